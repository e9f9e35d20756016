//! Where a ray meets a plane.

use crate::math::numeric::rarely;
use crate::math::{Float, Mask, Vector};
use crate::shape::{Plane, Ray};

/// Finds the `t` at which `ray` meets `plane`, from either side, or infinity for a miss.
///
/// `t` counts in units of the ray's direction, and is 0 where the origin lies in the plane. A
/// parallel ray misses, and nothing hits a plane with a zero normal. The relative error is within
/// 4 u times the sum of the conditions of the two dot products with the normal.
///
/// ```
/// use abreast::prelude::*;
///
/// let floor = Plane::new(Vec3::ZERO, Vec3::Y);
/// assert_eq!(query::ray_plane(Ray3::new(Vec3::Y, Vec3::new(1.0, -0.5, 0.0)), floor), 2.0);
/// assert_eq!(query::ray_plane(Ray3::new(Vec3::Y, Vec3::X), floor), f32::INFINITY);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn ray_plane<V: Vector>(ray: Ray<V>, plane: Plane<V>) -> V::Float {
    let zero = V::Float::zero();
    let depth = (plane.point - ray.origin).dot(plane.normal);
    let speed = ray.direction.dot(plane.normal);
    let t = depth / speed;
    let t = Float::select(t.greater_eq(zero), t, Float::infinity());

    let in_plane = depth.equals(zero);
    if !in_plane.any() {
        return t;
    }
    rarely();
    let valid = plane.normal.abs().max_element().greater(zero) & !speed.is_nan();
    Float::select(in_plane & valid, zero, t)
}
