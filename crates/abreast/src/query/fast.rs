//! Approximations, for games. They use no estimate instruction, so their bits are the same everywhere too.

use core::f64::consts::{FRAC_PI_4, PI};

use abreast_lanes::{Raw, Real, polynomial};

use crate::math::cross::cross_length_squared;
use crate::math::numeric::ratio;
use crate::math::{Float, Vector};

/// A minimax fit of `(atan(t) - t pi / 4) / (t (1 - t^2))`, in `t^2` up to 1.
const ATAN: [f64; 3] = [0.213738, -0.106629, 0.037662];

/// The angle between two vectors in radians, within 1e-3. A zero vector gives 0.
///
/// ```
/// use abreast::prelude::*;
///
/// assert!((query::fast_angle(Vec3::X, Vec3::ONE) - 0.9553).abs() < 1e-3);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn fast_angle<V: Vector>(a: V, b: V) -> V::Float {
    let one = V::Float::one();
    let (cos, sin) = (a.dot(b), cross_length_squared(a, b).sqrt());
    // The tangent of the angle's distance from pi / 4, which spares a choice of octant.
    let t = one - ratio(sin + sin, cos.abs() + sin);
    let acute =
        (one - t) * V::Float::constant(FRAC_PI_4) - t * (one - t * t) * polynomial(t * t, &ATAN, &ATAN);
    Float::select(cos.less(Float::zero()), V::Float::constant(PI) - acute, acute)
}

/// The vector in the same direction whose length is within 2e-3 of 1. Zero gives zero.
///
/// ```
/// use abreast::prelude::*;
///
/// assert!((query::fast_normalize(Vec3::new(3.0, 4.0, 12.0)).length() - 1.0).abs() < 2e-3);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn fast_normalize<V: Vector>(vector: V) -> V {
    // Halving and negating a float's bits does so to its exponent, which is a first guess at the inverse
    // root. The offsets are those for which one Newton step then errs least: by 1.75e-3.
    let single = <V::Float as Float>::Scalar::MANTISSA_DIGITS == f32::MANTISSA_DIGITS;
    let offset = V::Float::splat(Real::from_raw(if single { 0x5f37_5a86 } else { 0x5fe6_eb50_c7b5_37a9 }));
    let square = vector.length_squared();
    let guess = offset.sub_half_bits(square);
    vector * (guess * (V::Float::constant(1.5) - square * V::Float::constant(0.5) * guess * guess))
}
