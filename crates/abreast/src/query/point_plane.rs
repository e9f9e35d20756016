//! Closest point on a plane.

use super::ClosestOnPlane;
use crate::math::numeric::{rarely, ratio};
use crate::math::vector::Rescaled;
use crate::math::{Float, Mask, Vector};
use crate::shape::Plane;

/// Finds the point of `plane` closest to `point`, and on which side `point` is.
///
/// A plane with a zero normal acts as its point. The distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::point_plane(Vec3::new(1.0, -2.0, 0.0), Plane::new(Vec3::ZERO, Vec3::Y * 5.0));
/// assert_eq!((closest.signed_distance, closest.point), (-2.0, Vec3::X));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn point_plane<V: Vector>(point: V, plane: Plane<V>) -> ClosestOnPlane<V> {
    let offset = point - plane.point;
    let normal = normal_or(plane, offset);
    let signed_distance = ratio(offset.dot(normal.vector), normal.length());
    ClosestOnPlane {
        distance: signed_distance.abs(),
        distance_squared: signed_distance * signed_distance,
        signed_distance,
        point: point - normal.vector * normal.coefficient(offset),
    }
}

/// The plane's normal, or `fallback` where it has none.
///
/// A plane with no normal is a point. With the way from that point to the other shape as the
/// fallback, the distance to the plane is the distance to the point.
#[cfg_attr(optimized, inline(always))]
pub(super) fn normal_or<V: Vector>(plane: Plane<V>, fallback: V) -> Rescaled<V> {
    let normal = Rescaled::new(plane.normal);
    let collapsed = normal.length_squared.equals(Float::zero());
    if !collapsed.any() {
        return normal;
    }
    rarely();
    Rescaled::new(V::select(collapsed, fallback, plane.normal))
}
