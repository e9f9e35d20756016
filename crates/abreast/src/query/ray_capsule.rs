//! Where a ray enters a capsule, which is also where a moving ball first touches a segment.

use super::{SegmentHit, ray_sphere};
use crate::math::numeric::{Rescaled, rarely, ratio, to_3d};
use crate::math::{Float, Mask, Vector};
use crate::shape::{Capsule, Ray, Sphere};

/// Finds where `ray` enters the solid `capsule`: at 0 if it starts inside.
///
/// `s` is the parameter of the closest point of the axis. A capsule of no length acts as a ball. The
/// point at `t` is within 8 u L over the cosine of incidence, with L at least the radius. In 2D,
/// no ray slips between two capsules that share an end, even if they have no radius.
///
/// ```
/// use abreast::prelude::*;
///
/// let wall = Capsule::new(Segment::new(Vec2::ZERO, Vec2::Y * 4.0), 1.0);
/// let hit = query::ray_capsule(Ray2::new(Vec2::new(-5.0, 1.0), Vec2::X * 2.0), wall);
/// assert_eq!((hit.t, hit.s), (2.0, 0.25));
/// ```
#[inline(always)]
pub fn ray_capsule<V: Vector>(ray: Ray<V>, Capsule { segment, radius }: Capsule<V>) -> SegmentHit<V::Float> {
    let (zero, one, miss) = (V::Float::zero(), V::Float::one(), V::Float::infinity());
    let (offset, axis) = (ray.origin - segment.start, segment.direction());
    let (start, speed) = (
        ratio(offset.dot(axis), axis.length_squared()),
        ratio(ray.direction.dot(axis), axis.length_squared()),
    );

    // First the endless tube around the axis.
    let tube = if V::DIMENSIONS == 2 {
        // With one coordinate across the axis, no ray passes a tube by rounding, however thin it is.
        let (height, climb) = (cross(axis, offset), cross(axis, ray.direction));
        let (gap, closing) =
            (height.abs() - radius.abs() * axis.length_squared().sqrt(), -climb.times_sign(height));
        Float::select(
            gap.less_eq(zero) & !climb.is_nan(),
            zero,
            Float::select(closing.greater(zero), gap / closing, miss),
        )
    } else {
        let across = Ray::new(offset - axis * start, ray.direction - axis * speed);
        ray_sphere(across, Sphere::new(V::zero(), radius)).t
    };

    // A ray that enters the tube beyond an end can touch only that end first.
    let s = start + speed * tube;
    let (on_side, past_end) = (s.greater(zero) & s.less(one), s.greater_eq(one));
    let end = ray_sphere(ray, Sphere::new(V::select(past_end, segment.end, segment.start), radius)).t;
    // The ball at one end would not see a NaN in the other.
    let mut t = Float::select(on_side, tube, Float::select(start.is_nan(), miss, end));
    let mut s = Float::select(on_side, s, Float::select(past_end, one, zero));
    if V::DIMENSIONS == 2 {
        // A thin capsule can lose a ray between its side and its end. Whether the ray passes left or right
        // of a vertex is the same for both segments that share it, so none slips through an outline.
        let (first, last) = (segment.start - ray.origin, segment.end - ray.origin);
        let (a, b) = (cross(ray.direction, first), cross(ray.direction, last));
        let straddles = a.less_eq(zero) & b.greater_eq(zero) | a.greater_eq(zero) & b.less_eq(zero);
        let (a, b) = (first.dot(ray.direction), last.dot(ray.direction));
        let enters_tube = tube.greater(zero) & tube.less(miss);
        let lost = straddles & t.equals(miss) & (enters_tube | a.greater(zero) & b.greater(zero));
        if lost.any() {
            rarely();
            let at_end = enters_tube & past_end | !enters_tube & b.less(a);
            let direction = Rescaled::new(ray.direction);
            let passes = direction.in_original_units(direction.coefficient(V::select(at_end, last, first)));
            let found = lost & passes.greater_eq(zero) & !radius.is_nan();
            t = Float::select(found, passes, t);
            s = Float::select(found, Float::select(at_end, one, zero), s);
        }
    }
    SegmentHit { t, s: Float::select(t.less(miss), s, zero) }
}

#[inline(always)]
fn cross<V: Vector>(a: V, b: V) -> V::Float {
    to_3d(a).cross(to_3d(b)).z
}
