//! Where a ray passes through a ball.

use super::Span;
use crate::math::numeric::Rescaled;
use crate::math::{Float, Vector};
use crate::shape::{Ray, Sphere};

/// Finds where `ray` enters and leaves the solid ball.
///
/// A tangent ray hits. A ray with no direction hits if it starts inside, and never leaves. The point
/// at each `t` is within 8 u L over the cosine of incidence, with L at least the radius.
///
/// ```
/// use abreast::prelude::*;
///
/// let span = query::ray_sphere(Ray3::new(Vec3::ZERO, Vec3::X), Sphere::new(Vec3::X * 5.0, 2.0));
/// assert_eq!((span.t, span.t_exit), (3.0, 7.0));
/// ```
#[inline(always)]
pub fn ray_sphere<V: Vector>(ray: Ray<V>, sphere: Sphere<V>) -> Span<V::Float> {
    let zero = V::Float::zero();
    let (offset, direction) = (sphere.center - ray.origin, Rescaled::new(ray.direction));
    let middle = direction.coefficient(offset);
    // The textbook discriminant loses a small ball far away: this takes the miss distance from a vector.
    let radius_squared = sphere.radius * sphere.radius;
    let half_chord_squared = radius_squared - (offset - direction.vector * middle).length_squared();
    let still = direction.length_squared.equals(zero);
    let half = Float::select(
        still,
        Float::infinity(),
        (zero.max(half_chord_squared) / direction.length_squared).sqrt(),
    );

    let inside = offset.length_squared().less_eq(radius_squared) & !middle.is_nan();
    let hit = inside | half_chord_squared.greater_eq(zero) & middle.greater(zero);
    let enter = Float::select(inside, zero, zero.max(middle - half));
    Span::new(hit, direction.in_original_units(enter), direction.in_original_units(zero.max(middle + half)))
}
