//! Interpolation between rotations at constant angular speed.

use abreast_lanes::polynomial;

use crate::math::{Float, Quaternion};

/// A minimax fit of `a / sin(a)` as a quotient of polynomials in `cos(a)`, up to a right angle.
const ARC_F32: [f64; 3] = [37.7750616, 32.3486362, 4.57177315];
const SINE_F32: [f64; 4] = [24.0483514, 35.9034055, 13.7437215, 1.0];
const ARC_F64: [f64; 6] = [
    3016.2195161053564,
    6702.535883461413,
    5201.221040620279,
    1669.1399586904274,
    201.10850325991834,
    5.8770529298034235,
];
const SINE_F64: [f64; 7] = [
    1920.1849817536486,
    5489.394594402343,
    5845.764801165176,
    2854.3914775787407,
    632.0113601528924,
    53.354740014413096,
    1.0,
];

/// Minimax fits of `sin(a) / a` and `cos(a)`, in `a^2` up to `(pi / 4)^2`.
const SINC_F32: [f64; 4] = [1.0, -0.166666507, 0.00833197839, -0.000194956019];
const COS_F32: [f64; 4] = [1.0, -0.499998948, 0.0416562925, -0.00135977943];
const SINC_F64: [f64; 7] = [
    1.0,
    -0.166666666666666,
    0.008333333333316473,
    -0.00019841269825928248,
    2.755731254285891e-06,
    -2.505059995014888e-08,
    1.5888569624502592e-10,
];
const COS_F64: [f64; 7] = [
    1.0,
    -0.49999999999999484,
    0.041666666666503135,
    -0.0013888888871720774,
    2.480157901410369e-05,
    -2.755529597799667e-07,
    2.063356625560797e-09,
];

/// Turns the fraction `t` of the way from one rotation to another, along the shorter arc.
///
/// Both are unit quaternions, and `t` is clamped to [0, 1]. At 0 the result is exactly `from`, and
/// at 1 exactly `to` or `-to`. Each component is within 8 u.
///
/// ```
/// use abreast::prelude::*;
///
/// let half_turn = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
/// let quarter_turn = query::slerp(Quat::IDENTITY, half_turn, 0.5);
/// assert!((quarter_turn * Vec3::X).distance(-Vec3::Z) < 1e-6);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn slerp<F: Float>(from: Quaternion<F>, to: Quaternion<F>, t: F) -> Quaternion<F> {
    // Stepping from the nearer end keeps both ends exact, and the polynomials short.
    let past_middle = t.greater(F::constant(0.5));
    let fraction = F::zero().max(t.min(F::one() - t));
    let dot = from.dot(to);
    let cos = F::one().min(dot.abs());

    // For an arc a and a step s, the far end weighs sin(s) / sin(a), and the near end cos(s) less
    // cos(a) times that. Since s / sin(a) is smooth at a = 0, equal rotations need no branch.
    let step_over_sine =
        fraction * polynomial(cos, &ARC_F32, &ARC_F64) / polynomial(cos, &SINE_F32, &SINE_F64);
    let step_squared = step_over_sine * step_over_sine * (F::one() - cos * cos);
    let sinc = polynomial(step_squared, &SINC_F32, &SINC_F64);
    let far = step_over_sine * sinc;
    let near = polynomial(step_squared, &COS_F32, &COS_F64) - far * cos;
    from * F::select(past_middle, far, near) + to * F::select(past_middle, near, far).times_sign(dot)
}
