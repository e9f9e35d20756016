//! Where a ray passes through a box.

use super::Span;
use crate::math::{Float, Mask, Vector};
use crate::shape::{Aabb, Ray};

/// Finds where `ray` enters and leaves the solid box.
///
/// A ray that slides along a face or touches an edge hits. A ray with no direction hits if it starts
/// inside, and never leaves. Each `t` is within 2 u of itself.
///
/// ```
/// use abreast::prelude::*;
///
/// let span = query::ray_aabb(Ray2::new(-Vec2::X, Vec2::X * 0.5), Aabb2::new(Vec2::ZERO, Vec2::ONE));
/// assert_eq!((span.t, span.t_exit), (2.0, 4.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn ray_aabb<V: Vector>(ray: Ray<V>, aabb: Aabb<V>) -> Span<V::Float> {
    let zero = V::Float::zero();
    let (low, high) = (aabb.min - ray.origin, aabb.max - ray.origin);
    let (mut enter, mut exit, mut valid) =
        (zero, V::Float::infinity(), <V::Float as Float>::Mask::splat(true));
    for axis in 0..V::DIMENSIONS {
        // Adding zero turns -0 into +0.
        let (low, high, speed) =
            (low.component(axis), high.component(axis), ray.direction.component(axis) + zero);
        let backward = speed.less(zero);
        // Multiplying by a reciprocal would round the two sides of a touched edge apart. Sliding along
        // a face gives 0 / 0, which `max` and `min` drop as their first operand.
        enter = (Float::select(backward, high, low) / speed).max(enter);
        exit = (Float::select(backward, low, high) / speed).min(exit);
        valid = valid & low.less_eq(high) & speed.equals(speed);
    }
    Span::new(valid & enter.less_eq(exit), enter, exit + zero)
}
