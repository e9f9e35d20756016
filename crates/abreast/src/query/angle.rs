//! Angles between vectors, lines and planes.

use crate::math::cross::{accurate_cross, cross_length_squared, split_cross};
use crate::math::numeric::{by_precision, rarely};
use crate::math::vector::Rescaled;
use crate::math::{Angle, Float, Mask, Vector};
use crate::shape::{Line, Plane};

/// The angle between two vectors, from 0 to pi. A zero vector gives 0.
///
/// It is within 8 u of itself, down to 1e-18 in `f32` and 1e-140 in `f64`, for vectors of any length.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::angle(Vec3::X, Vec3::Y).degrees(), 90.0);
/// assert_eq!(query::angle(Vec3::X * 2.0, Vec3::X * 5.0).radians(), 0.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn angle<V: Vector>(a: V, b: V) -> Angle<V::Float> {
    // The inverse cosine of the dot product would lose half the digits near 0 and pi.
    let (cos, sin_squared) = (a.dot(b), cross_length_squared(a, b));
    let size = cos * cos + sin_squared;
    let in_range = size.greater(by_precision(1e-22, 1e-180)) & size.less(by_precision(1e22, 1e180));
    // Below a quarter of a radian the cross product cancels too much for the bound.
    let good = in_range & (cos * cos.abs()).less(sin_squared * Float::constant(16.0));
    if good.all() {
        return Angle::above(cos, sin_squared);
    }
    rarely();
    let angle = Angle::above(cos, Float::select(good, sin_squared, split_cross(a, b).length_squared()));
    // A subnormal number does not split into halves.
    let splits = a.length_squared().min(b.length_squared()).greater(Float::zero());
    let good = good | in_range & splits & (cos * cos.abs()).less(sin_squared * Float::constant(16384.0));
    if good.all() {
        return angle;
    }
    let (a, b) = (Rescaled::new(a).vector, Rescaled::new(b).vector);
    Angle::select(good, angle, Angle::toward(a.dot(b), accurate_cross(a, b).length()))
}

/// The angle of incidence: between `direction` and the surface's `normal`, whichever way that faces.
///
/// It runs from 0, head on, to pi / 2, grazing. A zero vector gives 0. It is within 8 u.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::incidence_angle(Vec2::new(1.0, -1.0), Vec2::Y).degrees(), 45.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn incidence_angle<V: Vector>(direction: V, normal: V) -> Angle<V::Float> {
    let direction = angle(direction, normal).direction;
    Angle::toward(direction.x.abs(), direction.y)
}

/// The angle between two lines, from 0 to pi / 2. A line with no direction gives 0. It is within 8 u.
///
/// ```
/// use abreast::prelude::*;
///
/// let (a, b) = (Line2::new(Vec2::ZERO, Vec2::X), Line2::new(Vec2::Y, Vec2::new(-1.0, 1.0)));
/// assert_eq!(query::line_line_angle(a, b).degrees(), 45.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn line_line_angle<V: Vector>(a: Line<V>, b: Line<V>) -> Angle<V::Float> {
    incidence_angle(a.direction, b.direction)
}

/// The angle between the normals of two planes, from 0 to pi. A zero normal gives 0. It is within 8 u
/// of itself.
///
/// ```
/// use abreast::prelude::*;
///
/// let (floor, ceiling) = (Plane::new(Vec3::ZERO, Vec3::Y), Plane::new(Vec3::Y, -Vec3::Y));
/// assert_eq!(query::plane_plane_angle(floor, ceiling).degrees(), 180.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn plane_plane_angle<V: Vector>(a: Plane<V>, b: Plane<V>) -> Angle<V::Float> {
    angle(a.normal, b.normal)
}

/// The angle at which `line` climbs out of `plane`, from -pi / 2 to pi / 2: positive along the normal.
///
/// A zero direction or normal gives 0. It is within 8 u.
///
/// ```
/// use abreast::prelude::*;
///
/// let dive = Line3::new(Vec3::ZERO, Vec3::new(1.0, -1.0, 0.0));
/// assert_eq!(query::line_plane_angle(dive, Plane::new(Vec3::ZERO, Vec3::Y)).degrees(), -45.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn line_plane_angle<V: Vector>(line: Line<V>, plane: Plane<V>) -> Angle<V::Float> {
    let direction = angle(line.direction, plane.normal).direction;
    Angle::toward(direction.y, direction.x)
}
