//! The methods of vectors, as functions that batches share a name with.

use crate::math::{Float, Vector, Vector2, Vector3};

/// The dot product.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::dot(Vec2::new(1.0, 2.0), Vec2::new(3.0, 4.0)), 11.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn dot<V: Vector>(a: V, b: V) -> V::Float {
    a.dot(b)
}

/// The cross product.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::cross(Vec3::X, Vec3::Y), Vec3::Z);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn cross<F: Float>(a: Vector3<F>, b: Vector3<F>) -> Vector3<F> {
    a.cross(b)
}

/// The 2D cross product: positive where `b` is anticlockwise of `a`.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::perp_dot(Vec2::X, Vec2::Y), 1.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn perp_dot<F: Float>(a: Vector2<F>, b: Vector2<F>) -> F {
    a.perp_dot(b)
}

/// The length, within 3 u over the whole range of floats.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::length(Vec2::new(3.0, 4.0)), 5.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn length<V: Vector>(vector: V) -> V::Float {
    vector.length()
}

/// The squared length, which takes no square root.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::length_squared(Vec2::new(3.0, 4.0)), 25.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn length_squared<V: Vector>(vector: V) -> V::Float {
    vector.length_squared()
}

/// The distance between two points, within 4 u over the whole range of floats.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::distance(Vec2::ONE, Vec2::new(4.0, 5.0)), 5.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn distance<V: Vector>(a: V, b: V) -> V::Float {
    a.distance(b)
}

/// The squared distance between two points, which takes no square root.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::distance_squared(Vec2::X, Vec2::Y), 2.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn distance_squared<V: Vector>(a: V, b: V) -> V::Float {
    a.distance_squared(b)
}

/// The unit vector in the same direction, within 4 u over the whole range of floats. Zero gives zero.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::normalize(Vec3::Y * 1e-40), Vec3::Y);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn normalize<V: Vector>(vector: V) -> V {
    vector.normalize()
}
