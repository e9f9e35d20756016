//! Where a ray hits a segment in the plane.

use super::SegmentHit;
use crate::math::numeric::{rarely, ratio};
use crate::math::vector::Rescaled;
use crate::math::{Float, Mask, Vector, Vector2};
use crate::shape::{Ray, Segment};

/// Finds where a 2D `ray` first touches `segment`, from either side.
///
/// It is watertight: no ray slips between two segments that share an end. A ray along the segment hits
/// its first point. A ray with no direction misses. The point at `t` is within 8 u L over the cosine
/// of incidence.
///
/// ```
/// use abreast::prelude::*;
///
/// let wall = Segment2::new(Vec2::new(2.0, -1.0), Vec2::new(2.0, 3.0));
/// let hit = query::ray_segment(Ray2::new(Vec2::ZERO, Vec2::X), wall);
/// assert_eq!((hit.t, hit.s), (2.0, 0.25));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn ray_segment<F: Float>(ray: Ray<Vector2<F>>, segment: Segment<Vector2<F>>) -> SegmentHit<F> {
    let (zero, one) = (F::zero(), F::one());
    let direction = Rescaled::new(ray.direction);
    let (start, end) = (segment.start - ray.origin, segment.end - ray.origin);
    // Each end's side depends on that end alone, so neighbours agree on it.
    let (start_side, end_side) = (direction.vector.perp_dot(start), direction.vector.perp_dot(end));
    let (start_ahead, end_ahead) = (direction.coefficient(start), direction.coefficient(end));
    let straddles = start_side.less_eq(zero) & end_side.greater_eq(zero)
        | start_side.greater_eq(zero) & end_side.less_eq(zero);

    let crossing = start_side / (start_side - end_side);
    let ahead =
        F::select(end_side.equals(zero), end_ahead, start_ahead + (end_ahead - start_ahead) * crossing);
    let lengthwise = start_side.equals(end_side);
    let first = zero.max(start_ahead.min(end_ahead));
    let mut s = F::select(lengthwise, (first - start_ahead).div_or_zero(end_ahead - start_ahead), crossing);
    let mut steps = F::select(lengthwise, first, ahead);
    let mut hit = straddles & F::select(lengthwise, start_ahead.max(end_ahead), ahead).greater_eq(zero);

    // Rounding would put half of the origins that lie on the segment just past it.
    let in_line = start.perp_dot(end).equals(zero);
    if in_line.any() {
        rarely();
        let starts_on = in_line & start.dot(end).less_eq(zero);
        s = F::select(starts_on, ratio(start.dot(start - end), start.distance_squared(end)), s);
        steps = F::select(starts_on, zero, steps);
        hit = hit | starts_on;
    }

    let hit = hit & direction.length_squared.greater(zero);
    let t = direction.in_original_units(steps).abs();
    SegmentHit { t: F::select(hit, t, F::infinity()), s: F::select(hit, one.min(s.abs()), zero) }
}
