//! Geometry in the plane that all parts of the world use.
//!
//! A rotation is the cosine and sine of its angle. A velocity or a travel is a `Vector4` whose z is the angular part.

use abreast::prelude::*;

use crate::shape::Pose;

pub(super) type Bounds<T> = Aabb<Vector2<T>>;

#[inline]
pub(super) fn turned<T: Scalar>(vector: Vector2<T>, rotation: Vector2<T>) -> Vector2<T> {
    rotation * vector.x + rotation.perp() * vector.y
}

#[inline]
pub(super) fn unturned<T: Scalar>(vector: Vector2<T>, rotation: Vector2<T>) -> Vector2<T> {
    Vector2::new(rotation.dot(vector), rotation.perp_dot(vector))
}

#[inline]
pub(super) fn rotation_by<T: Scalar>(angle: T) -> Vector2<T> {
    let (sin, cos) = Float::sin_cos(angle);
    Vector2::new(cos, sin)
}

#[inline]
pub(super) fn linear<T: Scalar>(motion: Vector4<T>) -> Vector2<T> {
    Vector2::new(motion.x, motion.y)
}

#[inline]
pub(super) fn motion<T: Scalar>(linear: Vector2<T>, angular: T) -> Vector4<T> {
    Vector4::new(linear.x, linear.y, angular, T::ZERO)
}

/// Where a pose is after a travel.
#[inline]
pub(super) fn after<T: Scalar>(pose: Pose<Vector2<T>>, travel: Vector4<T>) -> Pose<Vector2<T>> {
    Pose::new(pose.position + linear(travel), turned(pose.rotation, rotation_by(travel.z)))
}

/// How far a travel's turn moves a point that is `radius` from the center, at most.
#[inline]
pub(super) fn swing_in<T: Scalar>(travel: Vector4<T>, radius: T) -> T {
    travel.z.abs().min(T::constant(2.0)) * radius
}

/// How far the whole travel moves such a point, at most.
#[inline]
pub(super) fn distance_in<T: Scalar>(travel: Vector4<T>, radius: T) -> T {
    linear(travel).length_squared().sqrt() + swing_in(travel, radius)
}

/// Each edge of a convex core, which for a single vertex is that vertex.
pub(super) fn edges<T: Scalar>(vertices: &[Vector2<T>]) -> impl Iterator<Item = Segment<Vector2<T>>> + Clone {
    vertices.iter().zip(vertices.iter().cycle().skip(1)).map(|(&start, &end)| Segment::new(start, end))
}

/// Whether a point is strictly inside the anticlockwise outline of these edges.
pub(super) fn encloses<T: Scalar>(
    mut edges: impl Iterator<Item = Segment<Vector2<T>>>,
    point: Vector2<T>,
) -> bool {
    edges.all(|edge| edge.direction().perp_dot(point - edge.start) > T::ZERO)
}

/// The box that overlaps none, and adds nothing to a union.
#[inline]
pub(super) fn nowhere<T: Scalar>() -> Bounds<T> {
    Aabb::new(Vector2::splat(T::infinity()), Vector2::splat(-T::infinity()))
}

/// A box, or [`nowhere`] if it has overflowed.
#[inline]
pub(super) fn finite_or_nowhere<T: Scalar>(bounds: Bounds<T>) -> Bounds<T> {
    if bounds.min.is_finite() & bounds.max.is_finite() { bounds } else { nowhere() }
}

#[inline]
pub(super) fn grown<T: Scalar>(bounds: Bounds<T>, margin: T) -> Bounds<T> {
    Aabb::new(bounds.min - Vector2::splat(margin), bounds.max + Vector2::splat(margin))
}

/// All that a box covers on its way.
#[inline]
pub(super) fn swept<T: Scalar>(bounds: Bounds<T>, way: Vector2<T>) -> Bounds<T> {
    Aabb::new(bounds.min + way.min(Vector2::ZERO), bounds.max + way.max(Vector2::ZERO))
}

#[inline]
pub(super) fn holds<T: Scalar>(outer: Bounds<T>, inner: Bounds<T>) -> bool {
    (outer.min.x <= inner.min.x)
        & (outer.min.y <= inner.min.y)
        & (inner.max.x <= outer.max.x)
        & (inner.max.y <= outer.max.y)
}
