//! Closest point on a segment.

use super::Closest;
use crate::math::numeric::ratio;
use crate::math::{Float, Vector};
use crate::shape::Segment;

/// Finds the point of `segment` closest to `point`.
///
/// `t` runs from 0 at the start to 1 at the end. A segment of no length acts as its start. The
/// distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::point_segment(Vec2::new(1.0, 3.0), Segment2::new(Vec2::ZERO, Vec2::new(4.0, 0.0)));
/// assert_eq!((closest.distance, closest.point, closest.t), (3.0, Vec2::X, 0.25));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn point_segment<V: Vector>(point: V, segment: Segment<V>) -> Closest<V> {
    let (gap, t) = gap_to_segment(point, segment);
    Closest::new(gap, segment.at(t), t)
}

/// The vector from the closest point to `point`, and that point's parameter.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn gap_to_segment<V: Vector>(point: V, segment: Segment<V>) -> (V, V::Float) {
    let (offset, direction) = (point - segment.start, segment.direction());
    let t = ratio(offset.dot(direction), direction.length_squared()).clamp(Float::zero(), Float::one());
    // Subtracting the closest point itself would lose the gap far from the origin.
    (offset - direction * t, t)
}
