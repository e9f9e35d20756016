//! Bit operations and transposition: what `abreast` needs of a lane type, and its users do not.

use crate::{Float, Real};

/// No backend is wider than this.
pub const BACKEND_LANES: usize = 8;

/// No lane type is wider than this, not even a [`Raw::Twice`].
pub const MAX_LANES: usize = 16;

pub trait Sealed {}

/// [`Raw::Twice`] of a lane type.
pub type Twice<F> = <F as Raw<<F as Float>::Scalar>>::Twice;

/// The hidden half of [`Float`]. `T` is the number in each lane.
pub trait Raw<T>: Sealed + Copy {
    /// Twice as many lanes, for work that waits on latency. It is `Self` where that would gain nothing:
    /// `Wide256` is two registers already.
    #[doc(hidden)]
    type Twice: Float<Scalar = T>;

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

/// Marks a branch as seldom taken, so that the common path keeps the registers.
#[cold]
#[inline(always)]
pub fn rarely() {}

/// Evaluates a polynomial, lowest power first, from the coefficients fitted for `F`'s precision.
#[inline(always)]
pub fn polynomial<F: Float, const S: usize, const D: usize>(x: F, single: &[f64; S], double: &[f64; D]) -> F {
    if F::Scalar::MANTISSA_DIGITS == f32::MANTISSA_DIGITS { by_fours(x, single) } else { by_fours(x, double) }
}

/// Two levels of Estrin's scheme: the groups of four are independent, which shortens the chain of latencies.
#[inline(always)]
fn by_fours<F: Float, const N: usize>(x: F, coefficients: &[f64; N]) -> F {
    let square = x * x;
    let mut at = (N - 1) & !3;
    let mut sum = cubic(x, square, &coefficients[at..]);
    while at > 0 {
        at -= 4;
        sum = sum * (square * square) + cubic(x, square, &coefficients[at..]);
    }
    sum
}

/// The sum of the first four terms, or of as many as there are.
#[inline(always)]
fn cubic<F: Float>(x: F, square: F, coefficients: &[f64]) -> F {
    match coefficients {
        [_, _, high @ ..] if !high.is_empty() => linear(x, high) * square + linear(x, coefficients),
        _ => linear(x, coefficients),
    }
}

#[inline(always)]
fn linear<F: Float>(x: F, coefficients: &[f64]) -> F {
    let constant = F::constant(coefficients[0]);
    if coefficients.len() > 1 { constant + x * F::constant(coefficients[1]) } else { constant }
}
