//! Where a ray passes through a ball.

use super::Span;
use crate::math::cross::cross_length_squared;
use crate::math::numeric::ratio;
use crate::math::vector::Rescaled;
use crate::math::{Float, Vector};
use crate::shape::{Ray, Sphere};

/// Finds where `ray` enters and leaves the solid ball.
///
/// A tangent ray hits. A ray with no direction hits if it starts inside, and never leaves. The point
/// at `t` is within 8 u L over the cosine of incidence, with L at least the radius, and that at
/// `t_exit`, which can be further off than L, within 12 u L over it.
///
/// ```
/// use abreast::prelude::*;
///
/// let span = query::ray_sphere(Ray3::new(Vec3::ZERO, Vec3::X), Sphere::new(Vec3::X * 5.0, 2.0));
/// assert_eq!((span.t, span.t_exit), (3.0, 7.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn ray_sphere<V: Vector>(ray: Ray<V>, sphere: Sphere<V>) -> Span<V::Float> {
    let zero = V::Float::zero();
    let (offset, direction) = (sphere.center - ray.origin, Rescaled::new(ray.direction));
    // The textbook discriminant loses a small ball far away: this takes the miss distance from a cross
    // product. Dividing last keeps a tangent exact where the products are.
    let (middle, radius_squared) = (offset.dot(direction.vector), sphere.radius * sphere.radius);
    let discriminant =
        radius_squared * direction.length_squared - cross_length_squared(offset, direction.vector);
    let half = zero.max(discriminant).sqrt();

    let inside = offset.length_squared().less_eq(radius_squared) & !middle.is_nan();
    let hit = inside | discriminant.greater_eq(zero) & middle.greater(zero);
    let enter = ratio(Float::select(inside, zero, zero.max(middle - half)), direction.length_squared);
    let exit = ratio(zero.max(middle + half), direction.length_squared);
    let exit = Float::select(direction.length_squared.equals(zero), Float::infinity(), exit);
    Span::new(hit, direction.in_original_units(enter), direction.in_original_units(exit))
}
