//! Angles that have a sense of rotation.

use abreast_lanes::Real;

use crate::math::cross::accurate_cross;
use crate::math::vector::Rescaled;
use crate::math::{Angle, Float, Vector, Vector2, Vector3};

/// The angle that turns `from` to `to` in 2D: positive anticlockwise, in (-pi, pi].
///
/// A zero vector gives 0. It is as accurate as [`angle`](super::angle).
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::signed_angle(Vec2::Y, Vec2::X).degrees(), -90.0);
/// assert_eq!(query::signed_angle(-Vec2::X, Vec2::X).degrees(), 180.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn signed_angle<F: Float>(from: Vector2<F>, to: Vector2<F>) -> Angle<F> {
    let (from, to) = (Rescaled::new(from).vector, Rescaled::new(to).vector);
    Angle::toward(from.dot(to), accurate_cross(from, to).z)
}

/// The angle about `axis` that turns `from` to `to`, once both are projected along the axis. It is
/// positive by the right-hand rule, in (-pi, pi].
///
/// A vector that is zero or along the axis gives 0, as does a zero axis. It is within 16 u.
///
/// ```
/// use abreast::prelude::*;
///
/// let angle = query::signed_angle_about(Vec3::new(1.0, 5.0, 0.0), -Vec3::Z, Vec3::Y);
/// assert_eq!(angle.degrees(), 90.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn signed_angle_about<F: Float>(from: Vector3<F>, to: Vector3<F>, axis: Vector3<F>) -> Angle<F> {
    let axis = Rescaled::new(axis);
    // Crossing with the axis projects both and turns both alike, and stays accurate near the axis.
    let from = Rescaled::new(accurate_cross(axis.vector, Rescaled::new(from).vector)).vector;
    let to = Rescaled::new(accurate_cross(axis.vector, Rescaled::new(to).vector)).vector;
    // Exactly opposite projections must come out as +pi, whatever the rounding above.
    let (cos, sin) = (from.dot(to), from.cross(to).dot(axis.unit()));
    let half_turn = sin.abs().less(-cos * F::splat(Real::EPSILON) * F::constant(2.0));
    Angle::toward(cos, F::select(half_turn, F::zero(), sin))
}

/// How far something at `position` that faces along `forward` must turn about `up` to face `target`.
///
/// It is positive to the left, in (-pi, pi]. A target straight above or below gives 0. It is
/// [`signed_angle_about`] with the way to the target.
///
/// ```
/// use abreast::prelude::*;
///
/// let yaw = query::yaw_toward(Vec3::ZERO, -Vec3::Z, Vec3::new(4.0, 1.0, 0.0), Vec3::Y);
/// assert_eq!(yaw.degrees(), -90.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn yaw_toward<F: Float>(
    position: Vector3<F>,
    forward: Vector3<F>,
    target: Vector3<F>,
    up: Vector3<F>,
) -> Angle<F> {
    signed_angle_about(forward, target - position, up)
}
