//! What `abreast` needs beside the lane types, and its users do not.

use crate::{Float, Real};

/// No lane type of [`dispatch_narrow`](crate::dispatch_narrow) is wider than this.
pub const NARROW_LANES: usize = 8;

/// No lane type is wider than this, not even a [`Twice`](crate::Twice).
pub const MAX_LANES: usize = 16;

/// Marks a branch as seldom taken, so that the common path keeps the registers.
#[cold]
#[cfg_attr(optimized, inline(always))]
pub fn rarely() {}

/// Evaluates a polynomial, lowest power first, from the coefficients fitted for `F`'s precision.
#[cfg_attr(optimized, inline(always))]
pub fn polynomial<F: Float, const S: usize, const D: usize>(x: F, single: &[f64; S], double: &[f64; D]) -> F {
    if F::Scalar::MANTISSA_DIGITS == f32::MANTISSA_DIGITS { by_fours(x, single) } else { by_fours(x, double) }
}

/// Two levels of Estrin's scheme: the groups of four are independent, which shortens the chain of latencies.
#[cfg_attr(optimized, inline(always))]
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
#[cfg_attr(optimized, inline(always))]
fn cubic<F: Float>(x: F, square: F, coefficients: &[f64]) -> F {
    match coefficients {
        [_, _, high @ ..] if !high.is_empty() => linear(x, high) * square + linear(x, coefficients),
        _ => linear(x, coefficients),
    }
}

#[cfg_attr(optimized, inline(always))]
fn linear<F: Float>(x: F, coefficients: &[f64]) -> F {
    let constant = F::constant(coefficients[0]);
    if coefficients.len() > 1 { constant + x * F::constant(coefficients[1]) } else { constant }
}
