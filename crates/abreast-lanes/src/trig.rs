//! Trigonometry from the operations that round alike on every CPU.
//!
//! Each polynomial is a Chebyshev fit of the function that its comment names.

use core::f64::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};

use crate::{Float, Mask, Real, polynomial, rarely};

/// The trigonometric methods of an implementation of [`Float`].
macro_rules! methods {
    () => {
        #[cfg_attr(optimized, inline(always))]
        fn sin_cos(self) -> (Self, Self) {
            $crate::trig::sin_cos(self)
        }
        #[cfg_attr(optimized, inline(always))]
        fn atan2(self, x: Self) -> Self {
            $crate::trig::atan2(self, x)
        }
        #[cfg_attr(optimized, inline(always))]
        fn asin(self) -> Self {
            $crate::trig::asin(self)
        }
        #[cfg_attr(optimized, inline(always))]
        fn acos(self) -> Self {
            $crate::trig::acos(self)
        }
    };
}

pub(crate) use methods;

/// `(sin(r) / r - 1) / r^2`, in `r^2` up to `(pi / 4)^2`.
const SIN_F32: [f64; 3] = [-0.166666645, 0.00833272317, -0.000195825242];
const SIN_F64: [f64; 6] = [
    -0.16666666666666663,
    0.008333333333330684,
    -0.00019841269836362113,
    2.755731589908745e-06,
    -2.5051089888500053e-08,
    1.591513837397633e-10,
];

/// `(cos(r) - 1 + r^2 / 2) / r^4`, on the same range.
const COS_F32: [f64; 3] = [0.0416666645, -0.00138882779, 2.4542564e-05];
const COS_F64: [f64; 6] = [
    0.041666666666666664,
    -0.0013888888888887233,
    2.480158729851767e-05,
    -2.755731714444461e-07,
    2.0876120020701785e-09,
    -1.1380761312687717e-11,
];

/// `(atan(t) - t) / t^3`, in `t^2` up to `tan(pi / 8)^2`.
const ATAN_F32: [f64; 4] = [-0.333332865, 0.199912339, -0.140240697, 0.0852015339];
const ATAN_F64: [f64; 11] = [
    -0.3333333333333333,
    0.19999999999995513,
    -0.1428571428466518,
    0.11111111015146714,
    -0.0909090457366906,
    0.07692183087342025,
    -0.06664509989818035,
    0.05858136251906062,
    -0.050853834888423544,
    0.03922974453659738,
    -0.019174543572001743,
];

/// `(asin(s) / s - 1) / s^2`, in `s^2` up to 1/4.
const ASIN_F32: [f64; 5] = [0.166666724, 0.0749885507, 0.0450013801, 0.0265545422, 0.0380850236];
const ASIN_F64: [f64; 12] = [
    0.1666666666666665,
    0.07500000000020765,
    0.044642857103423646,
    0.03038194736709848,
    0.02237204763174451,
    0.017355259955786323,
    0.013929652902326633,
    0.011875494382636922,
    0.0078029494773533175,
    0.01603551434914882,
    -0.010749050339697808,
    0.028169218060881414,
];

/// `pi / 2` as a sum. All parts but the last are short enough (12 and 33 bits) that their product
/// with a number of quarter turns is exact.
const QUARTER_TURN_F32: [f64; 4] =
    [1.57080078125, -4.453584551811218e-06, -8.706138032721356e-10, 6.223372171896613e-14];
const QUARTER_TURN_F64: [f64; 4] =
    [1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21, 8.4784276603689e-32];

#[cfg_attr(optimized, inline(always))]
pub(crate) fn sin_cos<F: Float>(angle: F) -> (F, F) {
    let single = F::Scalar::MANTISSA_DIGITS == f32::MANTISSA_DIGITS;
    let [first, second, third, fourth] = if single { QUARTER_TURN_F32 } else { QUARTER_TURN_F64 };

    // Adding `shift` rounds to a whole number of quarter turns, and leaves it in the lowest bits.
    let shift = F::constant(1.5 / F::Scalar::EPSILON.to_f64());
    let shifted = angle * F::constant(FRAC_2_PI) + shift;
    let turns = shifted - shift;
    let rest = angle
        - turns * F::constant(first)
        - turns * F::constant(second)
        - turns * F::constant(third)
        - turns * F::constant(fourth);
    // Far out of range the rest can be anything, and the polynomials would overflow.
    let rest = rest.clamp(F::constant(-0.8), F::constant(0.8));

    let square = rest * rest;
    let sin = rest + rest * square * polynomial(square, &SIN_F32, &SIN_F64);
    let cos = F::one() + square * (square * polynomial(square, &COS_F32, &COS_F64) - F::constant(0.5));

    let (quarter_turn, half_turn) = (has_bit(shifted, 1), has_bit(shifted, 2));
    let sign = F::select(half_turn, F::constant(-0.0), F::zero());
    (F::select(quarter_turn, cos, sin).xor_bits(sign), F::select(quarter_turn, -sin, cos).xor_bits(sign))
}

/// Tests a low bit of the mantissa by copying it into the number 1.
#[cfg_attr(optimized, inline(always))]
fn has_bit<F: Float>(value: F, bit: u64) -> F::Mask {
    value.and_bits(F::splat(F::Scalar::from_raw(bit))).or_bits(F::one()).greater(F::one())
}

#[cfg_attr(optimized, inline(always))]
pub(crate) fn atan2<F: Float>(y: F, x: F) -> F {
    let (rise, run) = (y.abs(), x.abs());
    let steep = rise.greater(run);
    // Either order passes a NaN on: `min` and `max` give their second operand.
    let (mut small, mut large) = (run.min(rise), rise.max(run));
    let ordinary = large.greater(F::constant(1e-30)) & large.less(F::constant(1e30));
    if !ordinary.all() {
        rarely();
        // Two zeros or two infinities have no quotient, and the sum of two huge sides overflows.
        let equal = F::select(large.equals(F::zero()), F::zero(), F::one());
        small = F::select(ordinary, small, F::select(small.equals(large), equal, small / large));
        large = F::select(ordinary, large, F::one());
    }

    // Measure from the nearest multiple of pi / 4. All but the polynomial is settled before the
    // division, which keeps the chain that waits for it short.
    let (diagonal, backward) = (small.greater(large * F::constant(SQRT_2 - 1.0)), x.less(F::zero()));
    let start = F::select(diagonal, F::constant(FRAC_PI_4), only(steep, F::constant(FRAC_PI_2)));
    let start = F::select(backward, F::constant(PI) - start, start);
    let turn = (small - only(diagonal, large)).xor_bits(only(steep ^ backward, F::constant(-0.0)));
    let tangent = turn / (large + only(diagonal, small));
    let square = tangent * tangent;
    (start + (tangent + tangent * square * polynomial(square, &ATAN_F32, &ATAN_F64))).times_sign(y)
}

/// `value` where the mask holds, and otherwise 0.
#[cfg_attr(optimized, inline(always))]
fn only<F: Float>(mask: F::Mask, value: F) -> F {
    F::select(mask, value, F::zero())
}

/// Gives `asin(|x|)` for small `x`, and half of `acos(|x|)` for `x` near 1 or -1, with a mask of the latter.
#[cfg_attr(optimized, inline(always))]
fn reduced_asin<F: Float>(x: F) -> (F, F::Mask) {
    let half = F::constant(0.5);
    let near_one = x.abs().greater(half);
    let square = F::select(near_one, (F::one() - x.abs()) * half, x * x);
    let sine = F::select(near_one, square.sqrt(), x.abs());
    (sine + sine * square * polynomial(square, &ASIN_F32, &ASIN_F64), near_one)
}

#[cfg_attr(optimized, inline(always))]
pub(crate) fn asin<F: Float>(x: F) -> F {
    let (angle, near_one) = reduced_asin(x);
    F::select(near_one, F::constant(FRAC_PI_2) - (angle + angle), angle).times_sign(x)
}

#[cfg_attr(optimized, inline(always))]
pub(crate) fn acos<F: Float>(x: F) -> F {
    let (angle, near_one) = reduced_asin(x);
    let from_pole = F::select(x.less(F::zero()), F::constant(PI) - (angle + angle), angle + angle);
    F::select(near_one, from_pole, F::constant(FRAC_PI_2) - angle.times_sign(x))
}
