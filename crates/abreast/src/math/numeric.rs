//! Numerical tools that kernels share.

use abreast_lanes::Real;

use super::{Float, Mask, Vector};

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

/// Marks a branch as seldom taken, so that the common path keeps the registers.
#[cold]
#[inline(always)]
pub(crate) fn rarely() {}
