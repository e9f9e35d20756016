//! Numerical tools that kernels share.

pub(crate) use abreast_lanes::rarely;
use abreast_lanes::{Raw, Real};

use super::{Float, Mask, Vector, Vector3};

/// A constant that depends on the precision.
#[inline(always)]
pub(crate) fn by_precision<F: Float>(single: f64, double: f64) -> F {
    F::constant(if F::Scalar::MANTISSA_DIGITS == f32::MANTISSA_DIGITS { single } else { double })
}

/// `numerator / size` for a size that is not negative, and 0 where both are 0. It is one
/// instruction cheaper than [`Float::div_or_zero`], and keeps a NaN of either.
#[inline(always)]
pub(crate) fn ratio<F: Float>(numerator: F, size: F) -> F {
    numerator / F::splat(F::Scalar::MIN_POSITIVE).max(size)
}

/// The power of two that brings a magnitude to between 2 and 4, or near that for a subnormal.
#[inline(always)]
pub(crate) fn normalizing_power<F: Float>(magnitude: F) -> F {
    // Infinity is a mask of the exponent, and inverting the exponent's bits negates it.
    F::splat(F::Scalar::MIN_POSITIVE).max(magnitude).and_bits(F::infinity()).xor_bits(F::infinity())
}

/// Where a squared length is so far from both ends of the float range that its cube is safe.
#[inline(always)]
pub(crate) fn is_moderate<F: Float>(square: F) -> F::Mask {
    square.greater(by_precision(1e-11, 1e-90)) & square.less(by_precision(1e11, 1e90))
}

/// A direction, scaled by a power of two if its squared length would come near underflow or overflow.
#[derive(Clone, Copy)]
pub(crate) struct Rescaled<V: Vector> {
    pub(crate) vector: V,
    pub(crate) length_squared: V::Float,
    /// What the original was multiplied by, if it was in any lane.
    scale: Option<V::Float>,
}

impl<V: Vector> Rescaled<V> {
    #[inline(always)]
    pub(crate) fn new(vector: V) -> Self {
        let length_squared = vector.length_squared();
        let moderate = is_moderate(length_squared);
        if moderate.all() {
            return Self { vector, length_squared, scale: None };
        }
        rarely();
        let scale = Float::select(moderate, Float::one(), normalizing_power(vector.abs().max_element()));
        let vector = vector * scale;
        Self { vector, length_squared: vector.length_squared(), scale: Some(scale) }
    }

    /// The length of the scaled vector.
    #[inline(always)]
    pub(crate) fn length(self) -> V::Float {
        self.length_squared.sqrt()
    }

    #[inline(always)]
    pub(crate) fn original_length(self) -> V::Float {
        match self.scale {
            None => self.length(),
            // An infinite component has a scale of 0.
            Some(scale) => {
                Float::select(scale.equals(Float::zero()), Float::infinity(), self.length() / scale)
            }
        }
    }

    /// Turns a multiple of the scaled vector into a multiple of the original.
    #[inline(always)]
    pub(crate) fn in_original_units(self, multiple: V::Float) -> V::Float {
        match self.scale {
            None => multiple,
            Some(scale) => multiple * scale,
        }
    }

    /// The part of `other` that is perpendicular to this vector.
    #[inline(always)]
    pub(crate) fn reject(self, other: V) -> V {
        other - self.vector * self.coefficient(other)
    }

    /// The unit vector, or zero.
    #[inline(always)]
    pub(crate) fn unit(self) -> V {
        // Multiplying by a reciprocal would leave some vectors along an axis just short of 1.
        self.vector / V::Float::splat(Real::MIN_POSITIVE).max(self.length())
    }

    /// How many of the scaled vector make up the projection of `other` on it. 0 for a zero vector.
    #[inline(always)]
    pub(crate) fn coefficient(self, other: V) -> V::Float {
        ratio(other.dot(self.vector), self.length_squared)
    }
}

/// The product, and what its rounding lost: Dekker's method, which needs no fused multiply-add.
#[inline(always)]
pub(crate) fn exact_product<F: Float>(a: F, b: F) -> (F, F) {
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let product = a * b;
    (product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low)
}

/// Splits a number into two that have half its digits each.
#[inline(always)]
fn halves<F: Float>(value: F) -> (F, F) {
    let spread = value * by_precision(4097.0, 134217729.0);
    let high = spread - (spread - value);
    (high, value - high)
}

/// `a * b - c * d`, accurate however much cancels, and exactly 0 only if the products are equal.
#[inline(always)]
pub(crate) fn difference_of_products<F: Float>(a: F, b: F, c: F, d: F) -> F {
    let ((first, first_lost), (second, second_lost)) = (exact_product(a, b), exact_product(c, d));
    (first - second + first_lost) - second_lost
}

/// A vector in 3D, with z = 0 if it was in 2D.
#[inline(always)]
pub(crate) fn to_3d<V: Vector>(vector: V) -> Vector3<V::Float> {
    Vector3::new(vector.component(0), vector.component(1), vector.component(2))
}

/// The inverse of [`to_3d`].
#[inline(always)]
pub(crate) fn from_3d<V: Vector>(vector: Vector3<V::Float>) -> V {
    V::from_fn(
        #[inline(always)]
        |axis| vector.component(axis),
    )
}

/// The cross product, accurate in each component even for vectors that are almost parallel.
#[inline(always)]
pub(crate) fn accurate_cross<V: Vector>(a: V, b: V) -> Vector3<V::Float> {
    let (a, b) = (to_3d(a), to_3d(b));
    let z = difference_of_products(a.x, b.y, a.y, b.x);
    if V::DIMENSIONS == 2 {
        return Vector3::new(Float::zero(), Float::zero(), z);
    }
    Vector3::new(difference_of_products(a.y, b.z, a.z, b.y), difference_of_products(a.z, b.x, a.x, b.z), z)
}

/// Where every component is 0, however small the others could be.
#[inline(always)]
pub(crate) fn is_zero<V: Vector>(vector: V) -> <V::Float as Float>::Mask {
    vector.abs().dot(V::splat(Float::one())).equals(Float::zero())
}

/// The squared area of the parallelogram between two vectors.
#[inline(always)]
pub(crate) fn cross_length_squared<V: Vector>(a: V, b: V) -> V::Float {
    let cross = to_3d(a).cross(to_3d(b));
    if V::DIMENSIONS == 2 { cross.z * cross.z } else { cross.length_squared() }
}

/// The cross product, within 2 u of its length for angles above 1 / 128, at a third of the cost of
/// [`accurate_cross`]. The products of the leading halves are exact, and the rest is small.
#[inline(always)]
pub(crate) fn split_cross<V: Vector>(a: V, b: V) -> Vector3<V::Float> {
    let digits = <V::Float as Float>::Scalar::MANTISSA_DIGITS;
    let leading = V::Float::splat(Real::from_raw(u64::MAX << digits.div_ceil(2)));
    let (a, b) = (to_3d(a), to_3d(b));
    let a_high = Vector3::new(a.x.and_bits(leading), a.y.and_bits(leading), a.z.and_bits(leading));
    let b_high = Vector3::new(b.x.and_bits(leading), b.y.and_bits(leading), b.z.and_bits(leading));
    a_high.cross(b_high) + (a_high.cross(b - b_high) + (a - a_high).cross(b))
}
