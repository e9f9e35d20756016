//! Closest points of a line or segment and a plane.

use super::ClosestToPlane;
use super::point_plane::normal_or;
use super::point_segment::gap_to_segment;
use crate::math::numeric::ratio;
use crate::math::vector::{Rescaled, is_zero};
use crate::math::{Float, Vector};
use crate::shape::{Line, Plane, Segment};

/// Finds where `line` crosses `plane`, or how far from it a parallel line runs.
///
/// The line is parallel if the dot product of its direction and the normal comes out as 0, and `t` is
/// then 0. A plane with a zero normal acts as its point. The distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let floor = Plane::new(Vec3::ZERO, Vec3::Y);
/// assert_eq!(query::line_plane(Line3::new(Vec3::Y, Vec3::X), floor).distance, 1.0);
/// assert_eq!(query::line_plane(Line3::new(Vec3::Y, Vec3::ONE), floor).t, -1.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn line_plane<V: Vector>(line: Line<V>, plane: Plane<V>) -> ClosestToPlane<V> {
    let zero = V::Float::zero();
    let (offset, direction) = (line.origin - plane.point, Rescaled::new(line.direction));
    let collapsed = is_zero(plane.normal);
    let normal = normal_or(plane, direction.reject(offset));
    let (height, slope) = (offset.dot(normal.vector), direction.vector.dot(normal.vector));

    let apart = slope.equals(zero) | collapsed;
    // Zero, but for a NaN in the input.
    let nan = (height * zero + slope * zero).abs();
    let steps =
        Float::select(apart, Float::select(collapsed, -direction.coefficient(offset), nan), -height / slope);
    let level = Float::select(collapsed, normal.original_length(), ratio(height, normal.length()));
    let signed_distance = Float::select(apart, level, nan);
    ClosestToPlane::new(
        line.origin + direction.vector * steps,
        direction.in_original_units(steps),
        signed_distance,
        normal.unit(),
    )
}

/// Finds where `segment` crosses `plane`, or its end that is nearer to it.
///
/// For a parallel segment, `t` is 0. A plane with a zero normal acts as its point. The distance is
/// within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let floor = Plane::new(Vec3::ZERO, Vec3::Y);
/// let closest = query::segment_plane(Segment3::new(Vec3::Y * -3.0, -Vec3::Y), floor);
/// assert_eq!((closest.signed_distance, closest.t), (-1.0, 1.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn segment_plane<V: Vector>(segment: Segment<V>, plane: Plane<V>) -> ClosestToPlane<V> {
    let (zero, one) = (V::Float::zero(), V::Float::one());
    let (gap, t_near_point) = gap_to_segment(plane.point, segment);
    let (collapsed, normal) = (is_zero(plane.normal), normal_or(plane, -gap));
    let (first, last) =
        ((segment.start - plane.point).dot(normal.vector), (segment.end - plane.point).dot(normal.vector));

    let t = first.div_or_zero(first - last).clamp(zero, one);
    let crosses = first.less(zero) & last.greater(zero) | first.greater(zero) & last.less(zero);
    let height = Float::select(
        crosses,
        zero,
        Float::select(t.equals(zero), first, Float::select(t.is_nan(), t, last)),
    );
    let t = Float::select(collapsed, t_near_point, t);
    let signed_distance = Float::select(collapsed, normal.original_length(), ratio(height, normal.length()));
    ClosestToPlane::new(segment.at(t), t, signed_distance, normal.unit())
}
