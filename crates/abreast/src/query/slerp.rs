//! Interpolation between rotations at constant angular speed.

use abreast_lanes::polynomial;

use crate::math::{Float, Quaternion};

/// A Chebyshev fit of `acos(1 - x)^2 / x`, for `x` up to 1.
const ARC_F32: [f64; 7] =
    [2.00000047, 0.333287736, 0.0896019434, 0.0244833323, 0.0209522031, -0.00991156646, 0.00898615454];
const ARC_F64: [f64; 18] = [
    1.9999999999999996,
    0.3333333333336239,
    0.08888888885771423,
    0.028571429892690216,
    0.010158700722740374,
    0.0038484014402954602,
    0.001518746546455009,
    0.0006435290163823803,
    0.0001621991187772483,
    0.00043231604421005654,
    -0.0007406925707234721,
    0.0014727050312996629,
    -0.0019887061600475683,
    0.0020335817845567494,
    -0.001478354195700397,
    0.0007373475173037154,
    -0.00022509364339762017,
    3.276753615926729e-05,
];

/// A Chebyshev fit of `sin(a) / a`, in `a^2` up to `(pi / 2)^2`.
const SINC_F32: [f64; 5] = [1.0, -0.16666666, 0.00833324207, -0.000198227306, 2.63472766e-06];
const SINC_F64: [f64; 9] = [
    1.0,
    -0.16666666666666666,
    0.008333333333333316,
    -0.00019841269841254952,
    2.7557319219157402e-06,
    -2.5052107616253936e-08,
    1.6058977264345972e-10,
    -7.643968760703259e-13,
    2.7314256159111054e-15,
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
#[inline(always)]
pub fn slerp<F: Float>(from: Quaternion<F>, to: Quaternion<F>, t: F) -> Quaternion<F> {
    let t = t.clamp(F::zero(), F::one());
    let cos = from.dot(to);
    let versine = F::zero().max(F::one() - cos.abs());
    let arc_squared = versine * polynomial(versine, &ARC_F32, &ARC_F64);

    // The weight sin(t a) / sin(a) is t sinc(t a) / sinc(a), which is smooth at a = 0. So equal
    // rotations need no branch, and the arc itself needs no square root.
    let whole = polynomial(arc_squared, &SINC_F32, &SINC_F64);
    let rest = F::one() - t;
    let from_weight = rest * polynomial(rest * rest * arc_squared, &SINC_F32, &SINC_F64) / whole;
    let to_weight = t.times_sign(cos) * polynomial(t * t * arc_squared, &SINC_F32, &SINC_F64) / whole;
    from * from_weight + to * to_weight
}
