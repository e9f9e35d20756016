//! Closest points of a triangle and a segment, or another triangle.

use super::point_triangle::Frame;
use super::{ClosestToTriangle, Way};
use crate::math::{Float, Vector3};
use crate::shape::{Segment, Triangle};

/// Finds the closest points of a segment and a filled triangle.
///
/// Where many pairs are equally close, it gives one of them. A collapsed shape acts as the simpler
/// shape. The distance is within 16 u L, and exactly 0 where they touch or cross: so no segment slips
/// between two triangles.
///
/// ```
/// use abreast::prelude::*;
///
/// let floor = Triangle::new(Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0);
/// let closest = query::segment_triangle(Segment::new(Vec3::new(1.0, 1.0, 2.0), Vec3::Z * 9.0), floor);
/// assert_eq!((closest.distance, closest.point_b, closest.normal), (2.0, Vec3::new(1.0, 1.0, 0.0), Vec3::Z));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn segment_triangle<F: Float>(
    segment: Segment<Vector3<F>>,
    triangle: Triangle<Vector3<F>>,
) -> ClosestToTriangle<Vector3<F>> {
    let (frame, _) = Frame::new(triangle);
    let origin = frame.corners.a;
    Way::to_segment(frame, segment)
        .finish(frame.normal_toward((segment.start - origin) + (segment.end - origin)))
}

/// Finds the closest points of two filled triangles.
///
/// Where many pairs are equally close, it gives one of them. A collapsed shape acts as the simpler
/// shape. The distance is within 16 u L, and exactly 0 where they touch or cross.
///
/// ```
/// use abreast::prelude::*;
///
/// let floor = Triangle::new(Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0);
/// let sail = Triangle::new(Vec3::ONE, Vec3::new(1.0, 1.0, 5.0), Vec3::new(1.0, 3.0, 2.0));
/// assert_eq!(query::triangle_triangle(sail, floor).point_a, Vec3::ONE);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn triangle_triangle<F: Float>(
    a: Triangle<Vector3<F>>,
    b: Triangle<Vector3<F>>,
) -> ClosestToTriangle<Vector3<F>> {
    let (frame, _) = Frame::new(b);
    let origin = frame.corners.a;
    let toward_a = (a.a - origin) + (a.b - origin) + (a.c - origin);
    Way::to_triangle(frame, Frame::new(a).0).finish(frame.normal_toward(toward_a))
}
