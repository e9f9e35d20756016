//! Reflection and refraction at a surface.

use crate::math::vector::Rescaled;
use crate::math::{Float, Vector};

/// Mirrors `vector` in the surface that has this `normal`, as a ball bounces.
///
/// The normal may have any length and face either way. A zero normal leaves the vector as it is.
/// Each component is within 16 u of the vector's largest.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::reflect(Vec3::new(1.0, 1.0, 0.0), Vec3::Y), Vec3::new(1.0, -1.0, 0.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn reflect<V: Vector>(vector: V, normal: V) -> V {
    let normal = Rescaled::new(normal);
    let along = normal.coefficient(vector);
    vector - normal.vector * (along + along)
}

/// Bends `vector` through the surface that has this `normal`, by Snell's law, and keeps its length.
///
/// `ratio` is the refractive index that the vector leaves over the one that it enters. The normal may
/// have any length and face either way. Total internal reflection gives zero, and a zero normal
/// leaves the vector as it is. Each component is within 16 u of the vector's length, times the
/// squared ratio if that is over 1, over the cosine of the angle of refraction.
///
/// ```
/// use abreast::prelude::*;
///
/// let bent = query::refract(Vec2::new(4.0, -3.0), Vec2::Y, 0.75);
/// assert_eq!(bent, Vec2::new(3.0, -4.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn refract<V: Vector>(vector: V, normal: V, ratio: V::Float) -> V {
    let (zero, one) = (V::Float::zero(), V::Float::one());
    let normal = normal.normalize();
    let incoming = vector.dot(normal);
    // Unlike subtracting the squared tangential part, this cancels nothing while the ratio is up to 1.
    let outgoing_squared =
        (one - ratio) * (one + ratio) * vector.length_squared() + (ratio * incoming) * (ratio * incoming);
    let bent = (vector - normal * incoming) * ratio + normal * outgoing_squared.sqrt().times_sign(incoming);
    let bent = V::select(outgoing_squared.less(zero), V::zero(), bent);
    V::select(normal.length_squared().equals(zero) & !ratio.is_nan(), vector, bent)
}
