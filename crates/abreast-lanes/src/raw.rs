//! Bit operations and transposition: what `abreast` needs of a lane type, and its users do not.

use crate::{Float, Real};

/// No backend is wider than this.
pub const MAX_LANES: usize = 8;

pub trait Sealed {}

/// The hidden half of [`Float`]. `T` is the number in each lane.
pub trait Raw<T>: Sealed + Copy {
    /// The AND of the bits.
    fn and_bits(self, other: Self) -> Self;
    /// The OR of the bits.
    fn or_bits(self, other: Self) -> Self;
    /// The XOR of the bits.
    fn xor_bits(self, other: Self) -> Self;

    /// `self - other / 2`, with the bits of each lane taken as an unsigned integer.
    fn sub_half_bits(self, other: Self) -> Self;

    /// Starts to bring `value` into the cache, where the backend can.
    #[inline(always)]
    fn prefetch<X>(_value: &X) {}

    /// Reads one row of `N` adjacent numbers for each lane, and returns the columns.
    fn load_rows<const N: usize>(rows: &[T]) -> [Self; N];

    /// The inverse of [`load_rows`](Self::load_rows).
    fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [T]);

    /// Reads four adjacent numbers for each lane, from `data[start(lane)..]`, and returns the columns.
    fn load_quads(data: &[T], start: impl Fn(usize) -> usize) -> [Self; 4];

    /// The inverse of [`load_quads`](Self::load_quads).
    fn store_quads(columns: [Self; 4], data: &mut [T], start: impl Fn(usize) -> usize);
}

/// Evaluates a polynomial, lowest power first, from the coefficients fitted for `F`'s precision.
#[inline(always)]
pub fn polynomial<F: Float, const S: usize, const D: usize>(x: F, single: &[f64; S], double: &[f64; D]) -> F {
    if F::Scalar::MANTISSA_DIGITS == f32::MANTISSA_DIGITS { by_pairs(x, single) } else { by_pairs(x, double) }
}

/// One level of Estrin's scheme: the pairs are independent, which halves the chain of latencies.
#[inline(always)]
fn by_pairs<F: Float, const N: usize>(x: F, coefficients: &[f64; N]) -> F {
    let square = x * x;
    let mut at = (N - 1) & !1;
    let mut sum = F::constant(coefficients[at]);
    if at + 1 < N {
        sum += x * F::constant(coefficients[at + 1]);
    }
    while at > 0 {
        at -= 2;
        sum = sum * square + (F::constant(coefficients[at]) + x * F::constant(coefficients[at + 1]));
    }
    sum
}
