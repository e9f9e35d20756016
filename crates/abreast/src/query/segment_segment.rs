//! Closest points of a segment and a segment, ray or line.

use super::ClosestPair;
use crate::math::numeric::ratio;
use crate::math::vector::Rescaled;
use crate::math::{Float, Vector};
use crate::shape::{Line, Ray, Segment};

/// Finds the closest points of two segments, whether they cross, are parallel or are skew.
///
/// Where many pairs are equally close, it gives one of them. A collapsed shape acts as a point.
/// The distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let a = Segment3::new(Vec3::ZERO, Vec3::X * 4.0);
/// let b = Segment3::new(Vec3::new(1.0, -1.0, 2.0), Vec3::new(1.0, 1.0, 2.0));
/// let closest = query::segment_segment(a, b);
/// assert_eq!((closest.distance, closest.s, closest.t), (2.0, 0.25, 0.5));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn segment_segment<V: Vector>(a: Segment<V>, b: Segment<V>) -> ClosestPair<V> {
    let (gap, s, t) = solve(a, Line::through(b.start, b.end), Float::zero(), Float::one());
    ClosestPair::new(gap, (a.at(s), s), (b.at(t), t))
}

/// Finds the closest points of a segment and a ray. For where a 2D ray hits, see [`ray_segment`](super::ray_segment).
///
/// Where many pairs are equally close, it gives one of them. A collapsed shape acts as a point.
/// The distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::segment_ray(Segment2::new(Vec2::ZERO, Vec2::X), Ray2::new(Vec2::new(0.5, 2.0), Vec2::Y));
/// assert_eq!((closest.distance, closest.s, closest.t), (2.0, 0.5, 0.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn segment_ray<V: Vector>(a: Segment<V>, b: Ray<V>) -> ClosestPair<V> {
    let direction = Rescaled::new(b.direction);
    let line = Line::new(b.origin, direction.vector);
    let (gap, s, t) = solve(a, line, Float::zero(), Float::infinity());
    ClosestPair::new(gap, (a.at(s), s), (line.at(t), direction.in_original_units(t)))
}

/// Finds the closest points of a line and a segment.
///
/// Where many pairs are equally close, it gives one of them. A collapsed shape acts as a point.
/// The distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::line_segment(Line2::new(Vec2::ZERO, Vec2::X), Segment2::new(Vec2::new(-5.0, 1.0), Vec2::Y * 3.0));
/// assert_eq!((closest.distance, closest.s, closest.t), (1.0, -5.0, 0.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn line_segment<V: Vector>(a: Line<V>, b: Segment<V>) -> ClosestPair<V> {
    let direction = Rescaled::new(a.direction);
    let line = Line::new(a.origin, direction.vector);
    let (gap, t, s) = solve(b, line, -V::Float::infinity(), Float::infinity());
    ClosestPair::new(gap, (line.at(s), direction.in_original_units(s)), (b.at(t), t))
}

/// The shortest vector from `a` to `b`, and the parameter on `a` at which it starts.
#[cfg_attr(optimized, inline(always))]
pub(super) fn gap_between<V: Vector>(a: Segment<V>, b: Segment<V>) -> (V, V::Float) {
    let (gap, s, _) = solve(a, Line::through(b.start, b.end), Float::zero(), Float::one());
    (gap, s)
}

/// The gap between a segment and the part of a line from `least` to `most`, and the parameter on each.
#[cfg_attr(optimized, inline(always))]
fn solve<V: Vector>(
    segment: Segment<V>,
    line: Line<V>,
    least: V::Float,
    most: V::Float,
) -> (V, V::Float, V::Float) {
    let (zero, one) = (V::Float::zero(), V::Float::one());
    let (offset, a, b) = (line.origin - segment.start, segment.direction(), line.direction);
    let (a_on_b, offset_on_b) =
        (ratio(a.dot(b), b.length_squared()), ratio(offset.dot(b), b.length_squared()));

    // Seen along the line, this is the distance from a point to a segment. The usual determinant,
    // a difference of squares, loses twice the digits when the two are almost parallel.
    let (a_across, offset_across) = (a - b * a_on_b, offset - b * offset_on_b);
    let s = ratio(offset_across.dot(a_across), a_across.length_squared()).clamp(zero, one);
    let t = (a_on_b * s - offset_on_b).clamp(least, most);

    let to_line = offset + b * t;
    let s = ratio(to_line.dot(a), a.length_squared()).clamp(zero, one);
    (to_line - a * s, s, t)
}
