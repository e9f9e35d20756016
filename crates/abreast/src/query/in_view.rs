//! Whether a point is near enough, or in sight.

use crate::math::cross::cross_length_squared;
use crate::math::vector::Rescaled;
use crate::math::{Float, Vector};
use crate::shape::Cone;

/// Whether `point` is at most `radius` from `center`.
///
/// It compares the distance that [`point_point`](super::point_point) gives, as an index does. So it is right unless
/// that is within 4 u of the radius. A negative radius holds nothing.
///
/// ```
/// use abreast::prelude::*;
///
/// assert!(query::within_radius(Vec2::new(3.0, 4.0), Vec2::ZERO, 5.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn within_radius<V: Vector>(point: V, center: V, radius: V::Float) -> <V::Float as Float>::Mask {
    point.distance_squared(center).sqrt().less_eq(radius)
}

/// Whether `point` is inside a cone of view. It takes no inverse trigonometry.
///
/// The apex is inside, and a cone with no direction holds all that is in range. It is right unless the
/// point is within 32 u radians of the cone's edge, for narrow cones too.
///
/// ```
/// use abreast::prelude::*;
///
/// let view = Cone::new(Vec3::ZERO, -Vec3::Z, 60f32.to_radians());
/// assert!(query::in_cone(Vec3::new(1.0, 0.0, -2.0), view));
/// assert!(!query::in_cone(Vec3::new(1.0, 0.0, -1.0), view));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn in_cone<V: Vector>(point: V, cone: Cone<V>) -> <V::Float as Float>::Mask {
    let zero = V::Float::zero();
    let in_range =
        point.distance_squared(cone.apex).less_eq(cone.range * cone.range) & cone.range.greater_eq(zero);
    let (offset, direction) = (Rescaled::new(point - cone.apex).vector, Rescaled::new(cone.direction).vector);
    let (ahead, aside) = (offset.dot(direction), cross_length_squared(offset, direction).sqrt());
    // Comparing cosines alone could not tell narrow angles apart.
    let within_edge = (aside * cone.cos).less_eq(ahead * cone.sin);
    let (in_front, wide) = (ahead.greater_eq(zero), cone.cos.less(zero));
    (within_edge & (in_front | wide) | in_front & wide) & in_range
}
