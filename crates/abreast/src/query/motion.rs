//! One step of motion at constant velocity.

use crate::math::{Float, Quaternion, Transform3, Vector, Vector3};

/// Where `position` is after `time` at this `velocity`. Each component is within 2 u of its terms' sizes.
///
/// ```
/// use abreast::prelude::*;
///
/// let (mut positions, velocities) = (vec![Vec3::ZERO; 100], vec![Vec3::X; 100]);
/// batch::update(&mut positions, |position| batch::integrate_position(position, &velocities, 0.25))?;
/// assert_eq!(positions[99], Vec3::X * 0.25);
/// # Ok::<(), abreast::Error>(())
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn integrate_position<V: Vector>(position: V, velocity: V, time: V::Float) -> V {
    position + velocity * time
}

/// What `rotation` is after `time` of turning about `angular_velocity`, an axis in world space whose
/// length is radians per unit of time.
///
/// The step is exact for any size of turn, and the result is normalised, so that it never drifts. Each
/// component is within 8 u, times the angle of the step if that is over 1.
///
/// ```
/// use abreast::prelude::*;
///
/// let turned = query::integrate_rotation(Quat::IDENTITY, Vec3::Y * 4.0, 0.5);
/// assert!(turned.angle_between(Quat::from_rotation_y(2.0)) < 1e-6);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn integrate_rotation<F: Float>(
    rotation: Quaternion<F>,
    angular_velocity: Vector3<F>,
    time: F,
) -> Quaternion<F> {
    (Quaternion::from_scaled_axis(angular_velocity * time) * rotation).normalize()
}

/// [`integrate_position`] and [`integrate_rotation`] of one transform. Its scale stays.
///
/// ```
/// use abreast::prelude::*;
///
/// let mut bodies: Soa<Transform> = [Transform::IDENTITY; 20].into_iter().collect();
/// batch::update(&mut bodies, |body| batch::integrate(body, Vec3::X, Vec3::Y, 0.5))?;
/// assert!(bodies.iter().all(|body| body.position == Vec3::X * 0.5));
/// # Ok::<(), abreast::Error>(())
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn integrate<F: Float>(
    transform: Transform3<F>,
    velocity: Vector3<F>,
    angular_velocity: Vector3<F>,
    time: F,
) -> Transform3<F> {
    let position = integrate_position(transform.position, velocity, time);
    Transform3::new(position, integrate_rotation(transform.rotation, angular_velocity, time), transform.scale)
}
