//! Rotations to and from pitch, yaw and roll.

use abreast_lanes::Real;

use super::axis_angle::half_sin_cos;
use super::{Float, Quaternion, Vector, Vector2};

/// A rotation as three angles in radians: `Ry(yaw) Rx(pitch) Rz(roll)`.
///
/// To one who faces -Z with +Y up, positive pitch looks up, positive yaw turns left, and positive
/// roll leans left.
///
/// ```
/// use abreast::prelude::*;
///
/// let rotation = Quat::from_euler(Euler { pitch: 0.25, yaw: -2.0, roll: 0.0 });
/// assert!((rotation * -Vec3::Z).y > 0.0);
/// assert!((rotation.to_euler().yaw + 2.0).abs() < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Euler<F = f32> {
    /// The turn about +X, which comes second.
    pub pitch: F,
    /// The turn about +Y, which comes last.
    pub yaw: F,
    /// The turn about +Z, which comes first.
    pub roll: F,
}

/// Euler angles in `f64`.
pub type DEuler = Euler<f64>;

impl<F: Float> Quaternion<F> {
    /// The rotation that these angles stand for. Each component is within 6 u.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_euler(angles: Euler<F>) -> Self {
        let (sin_pitch, cos_pitch) = half_sin_cos(angles.pitch);
        let (sin_yaw, cos_yaw) = half_sin_cos(angles.yaw);
        let (sin, cos) = half_sin_cos(angles.roll);
        let (x, y) = (cos_yaw * sin_pitch, sin_yaw * cos_pitch);
        let (minus_z, w) = (sin_yaw * sin_pitch, cos_yaw * cos_pitch);
        let rotation = Self::from_xyzw(
            x * cos + y * sin,
            y * cos - x * sin,
            w * sin - minus_z * cos,
            w * cos + minus_z * sin,
        );
        // Six sines and cosines can leave the length 4 u from 1, which rotating would make 16 u.
        rotation + rotation * ((F::one() - rotation.length_squared()) * F::constant(0.5))
    }

    /// The angles of this rotation: pitch from -pi / 2 to pi / 2, and yaw and roll from -pi to pi.
    ///
    /// They stand for a rotation within 16 u of this one, at every pitch. Straight up or down, where
    /// yaw and roll turn about one axis, the roll is 0.
    #[cfg_attr(optimized, inline(always))]
    pub fn to_euler(self) -> Euler<F> {
        let Self { x, y, z, w } = self;
        // These point along half of yaw + roll and of yaw - roll. Near a pole one shrinks to noise, but
        // both angles take the same noise from it, and the rotation does not depend on it there.
        let (sum, difference) = (Vector2::new(w - x, y + z), Vector2::new(w + x, y - z));
        let (sin, cos) = (w * x - y * z, (sum.length_squared() * difference.length_squared()).sqrt());

        // A pitch of 90 degrees misses the pole by this much, once its quaternion is rounded.
        let at_pole = cos.less(F::constant(2.0 * F::Scalar::EPSILON.to_f64()));
        let up = sin.greater(F::zero());
        let a = Vector2::select(at_pole & up, difference, sum);
        let b = Vector2::select(at_pole & !up, sum, difference);
        Euler {
            pitch: (sin + sin).atan2(F::select(at_pole, F::zero(), cos)),
            yaw: (a.y * b.x + a.x * b.y).atan2(a.x * b.x - a.y * b.y),
            roll: (a.y * b.x - a.x * b.y).atan2(a.x * b.x + a.y * b.y),
        }
    }
}
