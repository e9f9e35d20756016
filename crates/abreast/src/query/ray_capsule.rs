//! Where a ray enters a capsule, which is also where a moving ball first touches a segment.

use super::{SegmentHit, ray_sphere};
use crate::math::numeric::{ratio, to_3d};
use crate::math::{Float, Vector};
use crate::shape::{Capsule, Ray, Sphere};

/// Finds where `ray` enters the solid `capsule`: at 0 if it starts inside.
///
/// `s` is the parameter of the closest point of the axis. A capsule of no length acts as a ball. The
/// point at `t` is within 8 u L over the cosine of incidence, with L at least the radius.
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
        let (height, climb) = (to_3d(axis).cross(to_3d(offset)).z, to_3d(axis).cross(to_3d(ray.direction)).z);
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
    let t = Float::select(on_side, tube, Float::select(start.is_nan(), miss, end));
    let s = Float::select(on_side, s, Float::select(past_end, one, zero));
    SegmentHit { t, s: Float::select(t.less(miss), s, zero) }
}
