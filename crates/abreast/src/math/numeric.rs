//! Numerical tools that kernels share.

use abreast_lanes::Real;
pub(crate) use abreast_lanes::rarely;

use super::Float;

/// A constant that depends on the precision.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn by_precision<F: Float>(single: f64, double: f64) -> F {
    F::constant(if F::Scalar::MANTISSA_DIGITS == f32::MANTISSA_DIGITS { single } else { double })
}

/// `numerator / size` for a size that is not negative, and 0 where both are 0. It is one
/// instruction cheaper than [`Float::div_or_zero`], and keeps a NaN of either.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn ratio<F: Float>(numerator: F, size: F) -> F {
    numerator / F::splat(F::Scalar::MIN_POSITIVE).max(size)
}

/// The power of two that brings a magnitude to between 2 and 4, or near that for a subnormal.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn normalizing_power<F: Float>(magnitude: F) -> F {
    // Infinity is a mask of the exponent, and inverting the exponent's bits negates it.
    F::splat(F::Scalar::MIN_POSITIVE).max(magnitude).and_bits(F::infinity()).xor_bits(F::infinity())
}

/// Where a squared length is so far from both ends of the float range that its cube is safe.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn is_moderate<F: Float>(square: F) -> F::Mask {
    square.greater(by_precision(1e-11, 1e-90)) & square.less(by_precision(1e11, 1e90))
}

/// The product, and what its rounding lost: Dekker's method, which needs no fused multiply-add.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn exact_product<F: Float>(a: F, b: F) -> (F, F) {
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let product = a * b;
    (product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low)
}

/// Splits a number into two that have half its digits each.
#[cfg_attr(optimized, inline(always))]
fn halves<F: Float>(value: F) -> (F, F) {
    let spread = value * by_precision(4097.0, 134217729.0);
    let high = spread - (spread - value);
    (high, value - high)
}

/// `a * b - c * d`, accurate however much cancels, and exactly 0 only if the products are equal.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn difference_of_products<F: Float>(a: F, b: F, c: F, d: F) -> F {
    let ((first, first_lost), (second, second_lost)) = (exact_product(a, b), exact_product(c, d));
    (first - second + first_lost) - second_lost
}
