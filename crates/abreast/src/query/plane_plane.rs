//! Two planes.

use super::point_plane::normal_or;
use super::{ClosestToPlane, point_plane};
use crate::math::cross::{accurate_cross, from_3d, to_3d};
use crate::math::numeric::ratio;
use crate::math::vector::{Rescaled, is_zero};
use crate::math::{Float, Vector, Vector3};
use crate::shape::{Line, Plane};

/// Finds the distance between parallel planes, or the point nearest to `a.point` at which others cross.
///
/// The sign tells on which side of `b` a parallel `a` lies. Planes are parallel only if their normals
/// are exactly so. A plane with a zero normal acts as its point. The distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let (floor, ceiling) = (Plane::new(Vec3::ZERO, Vec3::Y), Plane::new(Vec3::ONE * 3.0, -Vec3::Y));
/// assert_eq!(query::plane_plane(floor, ceiling).distance, 3.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn plane_plane<V: Vector>(a: Plane<V>, b: Plane<V>) -> ClosestToPlane<V> {
    let (step, along) = step_to_crossing(a, b);
    // Where `b` is a point, the closest point of `a` is the one under it.
    let start = V::select(is_zero(b.normal), point_plane(b.point, a).point, a.point);
    let offset = a.point - b.point;
    let normal = normal_or(b, V::select(is_zero(a.normal), offset, super::project(offset, a.normal)));
    let height = ratio(offset.dot(normal.vector), normal.length());
    // Zero, but for a NaN in the input.
    let nan = step.dot(V::zero()).abs();
    ClosestToPlane::new(start + step, nan, Float::select(is_zero(along), height, nan), normal.unit())
}

/// Finds the line along which two planes cross. Its direction is the unit vector along
/// `a.normal.cross(b.normal)`, and its origin is its point nearest to `a.point`.
///
/// Parallel planes, and planes with a zero normal, give `a.point` and a zero direction. The origin is
/// within 16 u L over the sine of the angle between the planes.
///
/// ```
/// use abreast::prelude::*;
///
/// let line = query::plane_plane_intersection(Plane::new(Vec3::ZERO, Vec3::X), Plane::new(Vec3::ONE, Vec3::Y));
/// assert_eq!(line, Line3::new(Vec3::Y, Vec3::Z));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn plane_plane_intersection<F: Float>(a: Plane<Vector3<F>>, b: Plane<Vector3<F>>) -> Line<Vector3<F>> {
    let (step, along) = step_to_crossing(a, b);
    Line::new(a.point + step, along)
}

/// The shortest step from `a.point` that stays in `a` and ends in `b`, and the unit vector along
/// both planes. Each is zero if they are parallel.
#[cfg_attr(optimized, inline(always))]
fn step_to_crossing<V: Vector>(a: Plane<V>, b: Plane<V>) -> (V, Vector3<V::Float>) {
    let (normal_a, normal_b) = (Rescaled::new(a.normal).vector, Rescaled::new(b.normal).vector);
    let along = Rescaled::new(accurate_cross(normal_a, normal_b));
    let depth = (b.point - a.point).dot(normal_b);
    // Unlike `div_or_zero`, dividing by infinity keeps a NaN.
    let divisor = Float::select(is_zero(along.vector), Float::infinity(), along.length_squared);
    let steps = along.in_original_units(depth / divisor);
    (from_3d(along.vector.cross(to_3d(normal_a)) * steps), along.unit())
}
