//! Closest point in a box.

use super::ClosestPoint;
use crate::math::{Float, Vector};
use crate::shape::Aabb;

/// Finds the point of the solid box closest to `point`. Inside the box, the distance is 0.
///
/// The point is exact, and the distance is within 4 u of itself.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::point_aabb(Vec2::new(4.0, 5.0), Aabb2::new(Vec2::ZERO, Vec2::ONE));
/// assert_eq!((closest.distance, closest.point), (5.0, Vec2::ONE));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn point_aabb<V: Vector>(point: V, aabb: Aabb<V>) -> ClosestPoint<V> {
    let closest = V::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |axis| {
            let (low, high) = (aabb.min.component(axis), aabb.max.component(axis));
            // A clamp alone would pass over a bound that is NaN.
            Float::select(low.is_nan() | high.is_nan(), low + high, point.component(axis).clamp(low, high))
        },
    );
    super::point_point(point, closest)
}
