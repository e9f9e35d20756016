//! Closest point in a ball, and its limit, a point.

use super::ClosestPoint;
use crate::math::{Float, Vector};
use crate::shape::Sphere;

/// Finds the distance from `point` to `other`, which is the closest point. It is within 4 u of itself.
///
/// [`distance`](super::distance) gives the bare number, and also outside the supported range.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::point_point(Vec2::ZERO, Vec2::new(3.0, 4.0)).distance, 5.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn point_point<V: Vector>(point: V, other: V) -> ClosestPoint<V> {
    let distance_squared = point.distance_squared(other);
    ClosestPoint { distance: distance_squared.sqrt(), distance_squared, point: other }
}

/// Finds the point of the solid ball closest to `point`. Inside the ball, the distance is 0.
///
/// The distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::point_sphere(Vec3::X * 4.0, Sphere::new(Vec3::ZERO, 1.0));
/// assert_eq!((closest.distance, closest.point), (3.0, Vec3::X));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn point_sphere<V: Vector>(point: V, sphere: Sphere<V>) -> ClosestPoint<V> {
    let (offset, radius) = (point - sphere.center, sphere.radius.abs());
    let from_center = offset.length_squared().sqrt();
    let distance = V::Float::zero().max(from_center - radius);
    let point =
        V::select(from_center.less_eq(radius), point, sphere.center + offset * (radius / from_center));
    ClosestPoint { distance, distance_squared: distance * distance, point }
}
