//! Closest points of a triangle and a ball or a capsule.

use super::point_triangle::Frame;
use super::{ClosestToTriangle, Way, segment_triangle};
use crate::math::{Float, Vector3};
use crate::shape::{Capsule, Sphere, Triangle};

/// Finds the closest points of a solid ball and a filled triangle.
///
/// Where they overlap, both points are the triangle's closest to the center. A triangle of no area acts
/// as its longest side. The distance is within 16 u L, with L at least the radius.
///
/// ```
/// use abreast::prelude::*;
///
/// let floor = Triangle::new(Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0);
/// let sunk = query::sphere_triangle(Sphere::new(Vec3::ONE, 1.5), floor);
/// assert_eq!((sunk.distance, sunk.separation, sunk.normal), (0.0, -0.5, Vec3::Z));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn sphere_triangle<F: Float>(
    sphere: Sphere<Vector3<F>>,
    triangle: Triangle<Vector3<F>>,
) -> ClosestToTriangle<Vector3<F>> {
    let (frame, _) = Frame::new(triangle);
    thickened(Way::to_point(frame, sphere.center).finish(frame.normal), sphere.radius)
}

/// Finds the closest points of a solid capsule and a filled triangle.
///
/// Where they overlap, both points are the triangle's closest to the axis. Where many pairs are equally
/// close, it gives one of them. A collapsed shape acts as the simpler shape. The distance is within
/// 16 u L, with L at least the radius.
///
/// ```
/// use abreast::prelude::*;
///
/// let floor = Triangle::new(Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0);
/// let post = Capsule::new(Segment::new(Vec3::new(1.0, 1.0, 2.0), Vec3::new(1.0, 1.0, 4.0)), 0.5);
/// assert_eq!(query::capsule_triangle(post, floor).point_a, Vec3::new(1.0, 1.0, 1.5));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn capsule_triangle<F: Float>(
    capsule: Capsule<Vector3<F>>,
    triangle: Triangle<Vector3<F>>,
) -> ClosestToTriangle<Vector3<F>> {
    thickened(segment_triangle(capsule.segment, triangle), capsule.radius)
}

/// The result for everything within `radius` of the shape that gave `core`.
#[cfg_attr(optimized, inline(always))]
fn thickened<F: Float>(core: ClosestToTriangle<Vector3<F>>, radius: F) -> ClosestToTriangle<Vector3<F>> {
    let separation = core.distance - radius.abs();
    let distance = F::zero().max(separation);
    let point_a = core.point_b + core.normal * distance;
    ClosestToTriangle { distance, distance_squared: distance * distance, separation, point_a, ..core }
}
