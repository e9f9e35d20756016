//! Closest point on a line or ray.

use super::Closest;
use crate::math::vector::Rescaled;
use crate::math::{Float, Vector};
use crate::shape::{Line, Ray};

/// Finds the point of `line` closest to `point`.
///
/// `t` counts in units of the line's direction. A line with no direction acts as its origin. The
/// distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::point_line(Vec2::new(-4.0, 3.0), Line2::new(Vec2::ZERO, Vec2::X * 2.0));
/// assert_eq!((closest.distance, closest.t), (3.0, -2.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn point_line<V: Vector>(point: V, line: Line<V>) -> Closest<V> {
    closest_past(point, line, -V::Float::infinity())
}

/// Finds the point of `ray` closest to `point`.
///
/// `t` counts in units of the ray's direction. A ray with no direction acts as its origin. The
/// distance is within 8 u L.
///
/// ```
/// use abreast::prelude::*;
///
/// let closest = query::point_ray(Vec2::new(-4.0, 3.0), Ray2::new(Vec2::ZERO, Vec2::X));
/// assert_eq!((closest.distance, closest.t), (5.0, 0.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn point_ray<V: Vector>(point: V, ray: Ray<V>) -> Closest<V> {
    closest_past(point, Line::new(ray.origin, ray.direction), Float::zero())
}

/// `least` is where the line starts: 0 or minus infinity.
#[cfg_attr(optimized, inline(always))]
fn closest_past<V: Vector>(point: V, line: Line<V>, least: V::Float) -> Closest<V> {
    let (offset, direction) = (point - line.origin, Rescaled::new(line.direction));
    let steps = least.max(direction.coefficient(offset));
    let along = direction.vector * steps;
    // Subtracting squared lengths instead would cancel near the line.
    Closest::new(offset - along, line.origin + along, direction.in_original_units(steps))
}
