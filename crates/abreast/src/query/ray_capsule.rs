//! Where a ray enters a capsule, which is also where a moving ball first touches a segment.

use super::{SegmentHit, ray_sphere};
use crate::math::cross::to_3d;
use crate::math::numeric::ratio;
use crate::math::vector::Rescaled;
use crate::math::{Float, Vector};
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
#[cfg_attr(optimized, inline(always))]
pub fn ray_capsule<V: Vector>(ray: Ray<V>, capsule: Capsule<V>) -> SegmentHit<V::Float> {
    // Each finds where the ray enters the endless tube around the axis. If that is beyond an end, the ray
    // can touch only that end first.
    let SegmentHit { t, s } =
        if V::DIMENSIONS == 2 { in_plane(ray, capsule) } else { in_space(ray, capsule) };
    SegmentHit { t, s: Float::select(t.less(Float::infinity()), s, Float::zero()) }
}

#[cfg_attr(optimized, inline(always))]
fn in_space<V: Vector>(ray: Ray<V>, Capsule { segment, radius }: Capsule<V>) -> SegmentHit<V::Float> {
    let (zero, one, miss) = (V::Float::zero(), V::Float::one(), V::Float::infinity());
    let (offset, axis) = (ray.origin - segment.start, segment.direction());
    let start = ratio(offset.dot(axis), axis.length_squared());
    let speed = ratio(ray.direction.dot(axis), axis.length_squared());
    let across = Ray::new(offset - axis * start, ray.direction - axis * speed);
    let tube = ray_sphere(across, Sphere::new(V::zero(), radius)).t;

    let s = start + speed * tube;
    let (on_side, past_end) = (s.greater(zero) & s.less(one), s.greater_eq(one));
    let end = ray_sphere(ray, Sphere::new(V::select(past_end, segment.end, segment.start), radius)).t;
    SegmentHit {
        // The ball at one end would not see a NaN in the other.
        t: Float::select(on_side, tube, Float::select(start.is_nan(), miss, end)),
        s: Float::select(on_side, s, Float::select(past_end, one, zero)),
    }
}

/// With one coordinate across the axis and one across the ray, no ray passes by rounding.
#[cfg_attr(optimized, inline(always))]
fn in_plane<V: Vector>(ray: Ray<V>, Capsule { segment, radius }: Capsule<V>) -> SegmentHit<V::Float> {
    let (zero, one, miss) = (V::Float::zero(), V::Float::one(), V::Float::infinity());
    let (first, last) = (segment.start - ray.origin, segment.end - ray.origin);
    let (axis, scaled, radius) = (segment.direction(), Rescaled::new(ray.direction), radius.abs());
    let (direction, axis_squared) = (scaled.vector, axis.length_squared());

    let height = cross(first, axis);
    let gap = height.abs() - radius * axis_squared.sqrt();
    let closing = cross(direction, axis).times_sign(height);
    let (in_tube, enters_tube) = (gap.less_eq(zero), gap.greater(zero) & closing.greater(zero));
    let tube = Float::select(enters_tube, gap / closing, zero);
    let along = direction.dot(axis) * tube - first.dot(axis);
    let on_side = (in_tube | enters_tube) & along.greater(zero) & along.less(axis_squared);
    let past_end = along.greater(zero) & along.greater_eq(axis_squared);

    // Choosing the end first would make its root wait for the division above.
    let (first, last) = (Disc::new(first, radius, scaled), Disc::new(last, radius, scaled));
    let end = ratio(Float::select(past_end, last.entry, first.entry), scaled.length_squared);

    // A thin capsule could lose a ray between its side and its end. But the side on which a ray passes
    // a vertex is the same for both segments that share it, so by this test it hits one of them.
    let straddles = first.aside.min(last.aside).less_eq(zero) & first.aside.max(last.aside).greater_eq(zero);
    let crosses = straddles & (enters_tube | first.ahead.min(last.ahead).greater(zero));
    let on_end = past_end & last.is_hit(crosses) | !past_end & first.is_hit(crosses);

    let hit = (on_side | on_end) & !(along + gap).is_nan();
    SegmentHit {
        t: Float::select(hit, scaled.in_original_units(Float::select(on_side, tube, end)), miss),
        s: Float::select(on_side, along / axis_squared, Float::select(past_end, one, zero)),
    }
}

/// An end of a capsule, as a ray sees it. Lengths are multiplied by that of the ray's direction.
struct Disc<F: Float> {
    aside: F,
    ahead: F,
    /// How far ahead the ray enters it, or else passes it.
    entry: F,
    holds_origin: F::Mask,
    meets_line: F::Mask,
}

impl<F: Float> Disc<F> {
    #[cfg_attr(optimized, inline(always))]
    fn new<V: Vector<Float = F>>(center: V, radius: F, direction: Rescaled<V>) -> Self {
        let (aside, ahead) = (cross(direction.vector, center), direction.vector.dot(center));
        let reach = radius * direction.length();
        let half_chord = (F::zero().max(reach - aside.abs()) * (reach + aside.abs())).sqrt();
        let holds_origin = center.length_squared().less_eq(radius * radius);
        let entry = F::select(holds_origin, F::zero(), F::zero().max(ahead - half_chord));
        Self { aside, ahead, entry, holds_origin, meets_line: aside.abs().less_eq(reach) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn is_hit(&self, crosses_axis: F::Mask) -> F::Mask {
        self.holds_origin | (self.meets_line | crosses_axis) & self.ahead.greater(F::zero())
    }
}

#[cfg_attr(optimized, inline(always))]
fn cross<V: Vector>(a: V, b: V) -> V::Float {
    to_3d(a).cross(to_3d(b)).z
}
