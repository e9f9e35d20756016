//! Each operation on lanes gives what its documentation says of a plain float.

use abreast::prelude::*;
use abreast_lanes::{Task, dispatch};
use abreast_tests::harness::same_bits;

/// Each operation: its name, the code under test, and its meaning in `f64`. Rounding that to `f32`
/// gives the correctly rounded result, because `f64` has more than twice the digits.
macro_rules! operations {
    (|$a:ident, $b:ident| $($name:literal: $lanes:expr => $plain:expr;)+) => {
        const NAMES: &[&str] = &[$($name),+];

        fn on_lanes<F: Float>($a: F, $b: F) -> Vec<F> {
            vec![$($lanes),+]
        }

        fn expected($a: f64, $b: f64) -> Vec<f64> {
            vec![$(f64::from($plain)),+]
        }
    };
}

fn flag<F: Float>(mask: F::Mask) -> F {
    F::select(mask, F::one(), F::zero())
}

operations! { |a, b|
    "add": a + b => a + b;
    "sub": a - b => a - b;
    "mul": a * b => a * b;
    "div": a / b => a / b;
    "neg": -a => -a;
    "abs": a.abs() => a.abs();
    "sqrt": a.sqrt() => a.sqrt();
    "min": a.min(b) => if a < b { a } else { b };
    "max": a.max(b) => if a > b { a } else { b };
    "clamp": a.clamp(-F::one(), F::one()) => a.clamp(-1.0, 1.0);
    "copysign": a.copysign(b) => a.copysign(b);
    "times_sign": a.times_sign(b) => a * 1f64.copysign(b);
    "div_or_zero": a.div_or_zero(b) => if b == 0.0 { 0.0 } else { a / b };
    "round_ties_even": a.round_ties_even() => a.round_ties_even();
    "floor": a.floor() => a.floor();
    "less": flag(a.less(b)) => a < b;
    "less_eq": flag(a.less_eq(b)) => a <= b;
    "greater": flag(a.greater(b)) => a > b;
    "greater_eq": flag(a.greater_eq(b)) => a >= b;
    "equals": flag(a.equals(b)) => a == b;
    "is_nan": flag(a.is_nan()) => a.is_nan();
    "is_finite": flag(a.is_finite()) => a.is_finite();
    "and": flag(a.is_finite() & b.is_finite()) => a.is_finite() & b.is_finite();
    "or": flag(a.is_finite() | b.is_finite()) => a.is_finite() | b.is_finite();
    "xor": flag(a.is_finite() ^ b.is_finite()) => a.is_finite() ^ b.is_finite();
    "not": flag(!a.less(b)) => a >= b || a.is_nan() || b.is_nan();
    "select": F::select(a.less(F::zero()), a, b) => if a < 0.0 { a } else { b };
}

struct Operations;

impl<T: Scalar> Task<T> for Operations {
    type Output = ();

    fn run<F: Float<Scalar = T>>(self) {
        let whole = 1.0 / T::EPSILON.to_f64();
        let (least, most) = (T::MIN_POSITIVE.to_f64(), T::MAX.to_f64());
        let sizes = [
            0.0,
            least / whole,
            least,
            0.3,
            0.5,
            1.0,
            1.5,
            2.5,
            whole - 0.5,
            whole + 1.0,
            most,
            f64::INFINITY,
        ];
        let mut numbers: Vec<T> = sizes.iter().flat_map(|&x| [x, -x]).map(T::from_f64).collect();
        numbers.push(T::from_f64(f64::NAN));

        let (len, at) = (numbers.len(), |index: usize| numbers[index % numbers.len()]);
        for (first, shift) in (0..len).flat_map(|first| (0..len).map(move |shift| (first, shift))) {
            let (a, b) = (F::from_fn(|lane| at(first + lane)), F::from_fn(|lane| at(first + shift + lane)));
            let results = on_lanes(a, b);
            for lane in 0..F::LANES {
                let (a, b) = (at(first + lane).to_f64(), at(first + shift + lane).to_f64());
                for ((name, got), exact) in NAMES.iter().zip(&results).zip(expected(a, b)) {
                    let (got, exact) = (got.lane(lane).to_f64(), T::from_f64(exact).to_f64());
                    assert!(
                        same_bits(&[got], &[exact]),
                        "{name}({a:e}, {b:e}) is {got:e} in {} lanes",
                        F::LANES
                    );
                }
            }
        }
    }
}

struct MasksAndMemory;

impl<T: Scalar> Task<T> for MasksAndMemory {
    type Output = ();

    fn run<F: Float<Scalar = T>>(self) {
        let every = (1u32 << F::LANES) - 1;
        // All 65,536 masks of sixteen lanes would take seconds.
        let single = (0..F::LANES).flat_map(|lane| [1 << lane, every ^ 1 << lane]);
        for bits in (0..=every).step_by(1 + (every as usize >> 8)).chain(single).chain([every]) {
            let mask = F::from_fn(|lane| T::from_f64((bits >> lane & 1).into())).equals(F::one());
            assert_eq!((mask.bits(), mask.any(), mask.all()), (bits, bits != 0, bits == every));
        }
        assert_eq!((F::Mask::splat(true).bits(), F::Mask::splat(false).bits()), (every, 0));

        let (numbers, mut copy) = (crate::counting::<T>(F::LANES + 2), vec![T::ZERO; F::LANES + 2]);
        F::load(&numbers[1..]).store(&mut copy[1..]);
        assert_eq!(copy, [&[T::ZERO], &numbers[1..=F::LANES], &[T::ZERO]].concat());
        assert_eq!(F::load(&numbers).lane(F::LANES), numbers[0]);
    }
}

#[test]
fn each_operation_matches_the_plain_float() {
    for backend in Backend::available() {
        dispatch::<f32, _>(backend, Operations);
        dispatch::<f64, _>(backend, Operations);
    }
}

#[test]
fn masks_loads_and_stores_keep_the_order_of_lanes() {
    for backend in Backend::available() {
        dispatch::<f32, _>(backend, MasksAndMemory);
        dispatch::<f64, _>(backend, MasksAndMemory);
    }
}
