//! Cross products of vectors of either dimension.

use abreast_lanes::{Raw, Real};

use super::numeric::difference_of_products;
use super::{Float, Vector, Vector3};

/// A vector in 3D, with z = 0 if it was in 2D.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn to_3d<V: Vector>(vector: V) -> Vector3<V::Float> {
    Vector3::new(vector.component(0), vector.component(1), vector.component(2))
}

/// The inverse of [`to_3d`].
#[cfg_attr(optimized, inline(always))]
pub(crate) fn from_3d<V: Vector>(vector: Vector3<V::Float>) -> V {
    V::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |axis| vector.component(axis),
    )
}

/// The cross product, accurate in each component even for vectors that are almost parallel.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn accurate_cross<V: Vector>(a: V, b: V) -> Vector3<V::Float> {
    let (a, b) = (to_3d(a), to_3d(b));
    let z = difference_of_products(a.x, b.y, a.y, b.x);
    if V::DIMENSIONS == 2 {
        return Vector3::new(Float::zero(), Float::zero(), z);
    }
    Vector3::new(difference_of_products(a.y, b.z, a.z, b.y), difference_of_products(a.z, b.x, a.x, b.z), z)
}

/// The squared area of the parallelogram between two vectors.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn cross_length_squared<V: Vector>(a: V, b: V) -> V::Float {
    let cross = to_3d(a).cross(to_3d(b));
    if V::DIMENSIONS == 2 { cross.z * cross.z } else { cross.length_squared() }
}

/// The cross product, within 2 u of its length for angles above 1 / 128, at a third of the cost of
/// [`accurate_cross`]. The products of the leading halves are exact, and the rest is small.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn split_cross<V: Vector>(a: V, b: V) -> Vector3<V::Float> {
    let digits = <V::Float as Float>::Scalar::MANTISSA_DIGITS;
    let leading = V::Float::splat(Real::from_raw(u64::MAX << digits.div_ceil(2)));
    let (a, b) = (to_3d(a), to_3d(b));
    let a_high = Vector3::new(a.x.and_bits(leading), a.y.and_bits(leading), a.z.and_bits(leading));
    let b_high = Vector3::new(b.x.and_bits(leading), b.y.and_bits(leading), b.z.and_bits(leading));
    a_high.cross(b_high) + (a_high.cross(b - b_high) + (a - a_high).cross(b))
}
