//! The results of distance queries.

use crate::math::{Float, Vector, Vector3};

/// The point of a line, ray or segment that is closest to another point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Closest<V: Vector> {
    /// The distance between the two points.
    pub distance: V::Float,
    /// Its square. A batch of these takes no square root.
    pub distance_squared: V::Float,
    /// The closest point.
    pub point: V,
    /// Where that point lies: it is `shape.at(t)`.
    pub t: V::Float,
}

impl<V: Vector> Closest<V> {
    /// `gap` is the vector between the two points, computed from local coordinates.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(gap: V, point: V, t: V::Float) -> Self {
        let distance_squared = gap.length_squared();
        Self { distance: distance_squared.sqrt(), distance_squared, point, t }
    }
}

/// The point of a solid that is closest to another point. Inside the solid, it is that point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestPoint<V: Vector> {
    /// The distance between the two points.
    pub distance: V::Float,
    /// Its square. A batch of these takes no square root.
    pub distance_squared: V::Float,
    /// The closest point.
    pub point: V,
}

/// The point of a plane that is closest to another point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestOnPlane<V: Vector> {
    /// The distance between the two points.
    pub distance: V::Float,
    /// Its square. A batch of these takes no square root.
    pub distance_squared: V::Float,
    /// The distance, negative on the side that the normal points away from.
    pub signed_distance: V::Float,
    /// The closest point.
    pub point: V,
}

/// The point of a triangle that is closest to another point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestOnTriangle<V: Vector> {
    /// The distance between the two points.
    pub distance: V::Float,
    /// Its square. A batch of these takes no square root.
    pub distance_squared: V::Float,
    /// The closest point.
    pub point: V,
    /// The weights of the corners `a`, `b` and `c` in that point. None is negative.
    pub barycentric: Vector3<V::Float>,
}

/// The closest points of two lines, rays or segments.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestPair<V: Vector> {
    /// The distance between the two points.
    pub distance: V::Float,
    /// Its square. A batch of these takes no square root.
    pub distance_squared: V::Float,
    /// The closest point of the first shape.
    pub point_a: V,
    /// The closest point of the second shape.
    pub point_b: V,
    /// Where `point_a` lies: it is `a.at(s)`.
    pub s: V::Float,
    /// Where `point_b` lies: it is `b.at(t)`.
    pub t: V::Float,
}

impl<V: Vector> ClosestPair<V> {
    /// `gap` is the vector between the two points, computed from local coordinates.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(gap: V, (point_a, s): (V, V::Float), (point_b, t): (V, V::Float)) -> Self {
        let distance_squared = gap.length_squared();
        Self { distance: distance_squared.sqrt(), distance_squared, point_a, point_b, s, t }
    }
}

/// The closest points of a shape and a plane. Where they cross, the points are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestToPlane<V: Vector> {
    /// The distance between the two points.
    pub distance: V::Float,
    /// Its square. A batch of these takes no square root.
    pub distance_squared: V::Float,
    /// The distance, negative on the side that the normal points away from.
    pub signed_distance: V::Float,
    /// The closest point of the first shape.
    pub point_a: V,
    /// The closest point of the plane.
    pub point_b: V,
    /// Where `point_a` lies on a line or segment: it is `shape.at(t)`. For a plane it is 0.
    pub t: V::Float,
}

impl<V: Vector> ClosestToPlane<V> {
    /// `point` is `signed_distance` from the plane, along the unit vector `away`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(point: V, t: V::Float, signed_distance: V::Float, away: V) -> Self {
        Self {
            distance: signed_distance.abs(),
            distance_squared: signed_distance * signed_distance,
            signed_distance,
            point_a: point,
            point_b: point - away * signed_distance,
            t,
        }
    }
}

/// The closest points of a shape and a triangle. Where they overlap, the points are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestToTriangle<V: Vector> {
    /// The distance between the two points.
    pub distance: V::Float,
    /// Its square.
    pub distance_squared: V::Float,
    /// The distance, but negative for a ball or a capsule that overlaps: that of its center or axis, less
    /// the radius.
    pub separation: V::Float,
    /// The closest point of the shape.
    pub point_a: V,
    /// The closest point of the triangle.
    pub point_b: V,
    /// The unit vector from the triangle toward the shape, or toward its center or axis. Where even that
    /// touches, it is the triangle's normal on the side of the shape's middle, or zero if there is no area.
    pub normal: V,
}
