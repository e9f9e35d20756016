//! Closest points of two shapes that have no end: lines and rays.

use abreast_lanes::Real;

use super::{ClosestPair, Crossing};
use crate::math::cross::{accurate_cross, from_3d, to_3d};
use crate::math::vector::Rescaled;
use crate::math::{Float, Vector};
use crate::shape::{Line, Ray};

/// Finds the closest points of two lines, whether they cross, are parallel or are skew.
///
/// For parallel lines, `s` is 0. A line with no direction acts as its origin. The distance is within
/// 8 u L, however nearly parallel the lines are.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::line_line(Line3::new(Vec3::ZERO, Vec3::X), Line3::new(Vec3::Z, Vec3::Y));
/// assert_eq!((closest.distance, closest.point_b), (1.0, Vec3::Z));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn line_line<V: Vector>(a: Line<V>, b: Line<V>) -> ClosestPair<V> {
    solve(a, -V::Float::infinity(), b, -V::Float::infinity())
}

/// Finds the closest points of a line and a ray.
///
/// Where many pairs are equally close, it gives one of them. A collapsed shape acts as a point.
/// The distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::line_ray(Line2::new(Vec2::ZERO, Vec2::X), Ray2::new(Vec2::new(3.0, 2.0), Vec2::ONE));
/// assert_eq!((closest.distance, closest.s, closest.t), (2.0, 3.0, 0.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn line_ray<V: Vector>(a: Line<V>, b: Ray<V>) -> ClosestPair<V> {
    solve(a, -V::Float::infinity(), Line::new(b.origin, b.direction), Float::zero())
}

/// Finds the closest points of two rays.
///
/// Where many pairs are equally close, it gives one of them. A collapsed shape acts as a point.
/// The distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::ray_ray(Ray2::new(Vec2::X, Vec2::X), Ray2::new(-Vec2::X, -Vec2::X));
/// assert_eq!(closest.distance, 2.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn ray_ray<V: Vector>(a: Ray<V>, b: Ray<V>) -> ClosestPair<V> {
    solve(Line::new(a.origin, a.direction), Float::zero(), Line::new(b.origin, b.direction), Float::zero())
}

/// Finds where two lines meet.
///
/// In 2D, all lines meet but parallel ones. Lines that are parallel, or in 3D, meet if they pass
/// within 16 u L of each other; for a tolerance of your own, use [`line_line`]. Lines that coincide
/// meet where `s` is 0.
///
/// ```
/// use abreast::prelude::*;
///
/// let crossing = query::line_line_intersection(Line2::new(Vec2::Y, Vec2::X), Line2::new(Vec2::X * 3.0, Vec2::Y));
/// assert_eq!((crossing.point, crossing.s, crossing.t), (Vec2::new(3.0, 1.0), 3.0, 1.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn line_line_intersection<V: Vector>(a: Line<V>, b: Line<V>) -> Crossing<V> {
    let closest = line_line(a, b);
    let rounding =
        (b.origin - a.origin).abs().max_element() * Float::splat(Real::EPSILON) * Float::constant(8.0);
    let (meet, miss) = (closest.distance.less_eq(rounding), V::Float::infinity());
    Crossing {
        point: V::select(meet, closest.point_a, V::splat(miss)),
        s: Float::select(meet, closest.s, miss),
        t: Float::select(meet, closest.t, miss),
    }
}

/// Each line starts at its `least` parameter: 0 or minus infinity.
#[cfg_attr(optimized, inline(always))]
fn solve<V: Vector>(a: Line<V>, least_s: V::Float, b: Line<V>, least_t: V::Float) -> ClosestPair<V> {
    let offset = b.origin - a.origin;
    let (along_a, along_b) = (Rescaled::new(a.direction), Rescaled::new(b.direction));
    let normal = Rescaled::new(accurate_cross(along_a.vector, along_b.vector));
    let free_s = normal.in_original_units(normal.coefficient(accurate_cross(offset, along_b.vector)));
    // Solved for apart, almost parallel lines would get two points that do not face each other.
    let free_t = along_b.coefficient(along_a.vector * free_s - offset);
    let between = normal.length_squared.greater(Float::zero())
        & free_s.greater_eq(least_s)
        & free_t.greater_eq(least_t);

    // Otherwise one of the closest points is an origin.
    let t_from_a = least_t.max(-along_b.coefficient(offset));
    let s_from_b = least_s.max(along_a.coefficient(offset));
    let (gap_from_a, gap_from_b) = (offset + along_b.vector * t_from_a, offset - along_a.vector * s_from_b);
    let parallel_lines = normal.length_squared.equals(Float::zero())
        & least_t.less(Float::zero())
        & along_b.length_squared.greater(Float::zero());
    let from_b = gap_from_b.length_squared().less(gap_from_a.length_squared()) & !parallel_lines;

    // Almost parallel lines come closest so far away that the difference of the points is noise.
    let across = from_3d(normal.vector * normal.coefficient(to_3d(offset)));
    let gap = V::select(between, across, V::select(from_b, gap_from_b, gap_from_a));
    // Zero, but for a NaN in the input, which the selections may drop.
    let nan = (gap_from_a + gap_from_b).dot(V::zero());
    let s = Float::select(between, free_s, Float::select(from_b, s_from_b, Float::zero())) + nan;
    let t = Float::select(between, free_t, Float::select(from_b, Float::zero(), t_from_a)) + nan;
    ClosestPair::new(
        gap + V::splat(nan),
        (a.origin + along_a.vector * s, along_a.in_original_units(s)),
        (b.origin + along_b.vector * t, along_b.in_original_units(t)),
    )
}
