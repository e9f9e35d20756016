//! Whether a box and a triangle overlap.

use abreast_lanes::Real;

use super::point_triangle::Frame;
use crate::math::{Float, Vector, Vector3};
use crate::shape::{Aabb, Triangle};

/// Tells whether a solid box and a filled triangle share a point.
///
/// It is true wherever they touch, and may be where they pass within 32 u of the triangle's size. The
/// box may be flat or endless, and the triangle collapsed.
///
/// ```
/// use abreast::prelude::*;
///
/// let slope = Triangle::new(Vec3::X * 3.0, Vec3::Y * 3.0, Vec3::Z * 3.0);
/// assert!(query::aabb_overlaps_triangle(Aabb::new(Vec3::ZERO, Vec3::ONE), slope));
/// assert!(!query::aabb_overlaps_triangle(Aabb::new(Vec3::ZERO, Vec3::splat(0.9)), slope));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn aabb_overlaps_triangle<F: Float>(aabb: Aabb<Vector3<F>>, triangle: Triangle<Vector3<F>>) -> F::Mask {
    Frame::new(triangle).0.overlaps(aabb)
}

impl<F: Float> Frame<F> {
    /// Looks for a separating axis: one of the box's, the normal, or one across a side of each.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn overlaps(self, aabb: Aabb<Vector3<F>>) -> F::Mask {
        let (zero, half) = (F::zero(), F::constant(0.5));
        // Only the part of the box that is within the triangle's bounds matters, and that part is small.
        let (origin, bounds) = (self.corners.a, self.corners.bounds());
        let part = Aabb::new(bounds.min.max(aabb.min), bounds.max.min(aabb.max));
        let (low, high) = (part.min - origin, part.max - origin);
        let rounding = bounds.size().max_element() * F::splat(Real::EPSILON) * F::constant(4.0);
        let (center, half_size) = ((low + high) * half, (high - low) * half + Vector3::splat(rounding));
        let Triangle { a, b, c } = self.at_origin().corners;
        let mut corners = Triangle::new(a - center, b - center, c - center);

        let mut overlaps = part.overlaps(part) & meet_along(self.normal, corners, half_size);
        for _ in 0..3 {
            let Vector3 { x, y, z } = corners.b - corners.a;
            overlaps = overlaps
                & meet_along(Vector3::new(zero, z, -y), corners, half_size)
                & meet_along(Vector3::new(-z, zero, x), corners, half_size)
                & meet_along(Vector3::new(y, -x, zero), corners, half_size);
            corners = corners.turned();
        }
        overlaps
    }
}

/// Whether the shadows on `axis` of a triangle and of a box about the origin meet.
#[cfg_attr(optimized, inline(always))]
fn meet_along<F: Float>(
    axis: Vector3<F>,
    Triangle { a, b, c }: Triangle<Vector3<F>>,
    half_size: Vector3<F>,
) -> F::Mask {
    let (shadows, reach) = (Vector3::new(a.dot(axis), b.dot(axis), c.dot(axis)), half_size.dot(axis.abs()));
    shadows.min_element().less_eq(reach) & shadows.max_element().greater_eq(-reach)
}
