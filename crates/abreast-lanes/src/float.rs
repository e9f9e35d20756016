//! The number that kernels are written over.

use core::fmt::Debug;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::{Mask, Raw, Real, trig};

/// `f32`, `f64`, or several of them side by side in the lanes of a SIMD register.
///
/// Every operation gives the same bits in each lane as it does on a plain float, on every CPU.
/// The payload and sign of a NaN are exempt. The trait is sealed.
///
/// In place of `if`, compute both sides and [`select`](Self::select):
///
/// ```
/// use abreast_lanes::Float;
///
/// #[inline(always)]
/// fn dead_zone<F: Float>(x: F, width: F) -> F {
///     F::select(x.abs().less(width), F::zero(), x)
/// }
///
/// assert_eq!(dead_zone(0.05, 0.1), 0.0);
/// assert_eq!(dead_zone(-0.5, 0.1), -0.5);
/// ```
pub trait Float:
    Raw<<Self as Float>::Scalar>
    + Copy
    + Debug
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + DivAssign
{
    /// The number in each lane: `f32` or `f64`.
    type Scalar: Real;

    /// The result of a comparison.
    type Mask: Mask;

    /// How many numbers lie side by side.
    const LANES: usize;

    /// The same value in every lane.
    fn splat(value: Self::Scalar) -> Self;

    /// Fills each lane from its number, counted from 0.
    fn from_fn(lane: impl FnMut(usize) -> Self::Scalar) -> Self;

    /// Reads the first [`LANES`](Self::LANES) values. Panics if there are fewer.
    fn load(values: &[Self::Scalar]) -> Self;

    /// Overwrites the first [`LANES`](Self::LANES) values. Panics if there are fewer.
    fn store(self, values: &mut [Self::Scalar]);

    /// The value in one lane. `lane` wraps around at [`LANES`](Self::LANES).
    fn lane(self, lane: usize) -> Self::Scalar;

    /// `if_true` in the lanes where `mask` holds, and `if_false` in the others.
    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;

    /// `self < other`. Like every comparison, it is false for NaN.
    fn less(self, other: Self) -> Self::Mask;

    /// `self <= other`.
    fn less_eq(self, other: Self) -> Self::Mask;

    /// `self == other`.
    fn equals(self, other: Self) -> Self::Mask;

    /// `self` if it is less than `other`, and otherwise `other`: so `other` if either is NaN.
    fn min(self, other: Self) -> Self;

    /// `self` if it is greater than `other`, and otherwise `other`: so `other` if either is NaN.
    fn max(self, other: Self) -> Self;

    /// The correctly rounded square root.
    fn sqrt(self) -> Self;

    /// A literal, rounded to this precision, in every lane.
    #[inline(always)]
    fn constant(value: f64) -> Self {
        Self::splat(Self::Scalar::from_f64(value))
    }

    /// 0 in every lane.
    #[inline(always)]
    fn zero() -> Self {
        Self::constant(0.0)
    }

    /// 1 in every lane.
    #[inline(always)]
    fn one() -> Self {
        Self::constant(1.0)
    }

    /// Positive infinity in every lane.
    #[inline(always)]
    fn infinity() -> Self {
        Self::constant(f64::INFINITY)
    }

    /// `self > other`.
    #[inline(always)]
    fn greater(self, other: Self) -> Self::Mask {
        other.less(self)
    }

    /// `self >= other`.
    #[inline(always)]
    fn greater_eq(self, other: Self) -> Self::Mask {
        other.less_eq(self)
    }

    /// Where the value is NaN.
    #[inline(always)]
    fn is_nan(self) -> Self::Mask {
        !self.equals(self)
    }

    /// Where the value is neither infinite nor NaN.
    #[inline(always)]
    fn is_finite(self) -> Self::Mask {
        self.abs().less(Self::infinity())
    }

    /// The absolute value.
    #[inline(always)]
    fn abs(self) -> Self {
        self.and_bits(Self::splat(Self::Scalar::from_raw(Self::Scalar::SIGN_BIT - 1)))
    }

    /// `self`, negated where the sign bit of `sign` is set.
    ///
    /// The sign of a NaN differs among CPUs. Where `sign` may be NaN and must not show, pass `sign.min(one)`.
    #[inline(always)]
    fn times_sign(self, sign: Self) -> Self {
        self.xor_bits(sign.and_bits(Self::constant(-0.0)))
    }

    /// The magnitude of `self` with the sign of `sign`. See [`times_sign`](Self::times_sign) about NaN.
    #[inline(always)]
    fn copysign(self, sign: Self) -> Self {
        self.abs().times_sign(sign)
    }

    /// `self`, limited to `low..=high`. NaN stays NaN.
    #[inline(always)]
    fn clamp(self, low: Self, high: Self) -> Self {
        high.min(low.max(self))
    }

    /// `self / divisor`, or 0 where the divisor is 0.
    #[inline(always)]
    fn div_or_zero(self, divisor: Self) -> Self {
        Self::select(divisor.equals(Self::zero()), Self::zero(), self / divisor)
    }

    /// The nearest whole number, or the even one of two.
    #[inline(always)]
    fn round_ties_even(self) -> Self {
        // From here up every float is whole, so the sum has no room for a fraction.
        let whole = Self::one() / Self::splat(Self::Scalar::EPSILON);
        let rounded = ((self.abs() + whole) - whole).times_sign(self);
        Self::select(self.abs().less(whole), rounded, self)
    }

    /// The largest whole number that is not greater.
    #[inline(always)]
    fn floor(self) -> Self {
        let rounded = self.round_ties_even();
        rounded - Self::select(self.less(rounded), Self::one(), Self::zero())
    }

    /// The sine and the cosine of an angle in radians.
    ///
    /// Each is within 4 ulp for angles up to 6,000 in `f32` and 1,000,000 in `f64`. Past that the
    /// error grows with the angle, but the results stay within [-1, 1]. Infinity gives NaN.
    ///
    /// On a plain float, `x.sin_cos()` is the standard library's, which differs among platforms.
    /// Write `Float::sin_cos(x)` for this one, and likewise for the functions below.
    #[inline(always)]
    fn sin_cos(self) -> (Self, Self) {
        trig::sin_cos(self)
    }

    /// The sine. See [`sin_cos`](Self::sin_cos) for the range.
    #[inline(always)]
    fn sin(self) -> Self {
        self.sin_cos().0
    }

    /// The cosine. See [`sin_cos`](Self::sin_cos) for the range.
    #[inline(always)]
    fn cos(self) -> Self {
        self.sin_cos().1
    }

    /// The angle of the point (`x`, `self`), in [-pi, pi], within 4 ulp for all input.
    ///
    /// The origin gives a zero angle, whatever the sign of `x`.
    #[inline(always)]
    fn atan2(self, x: Self) -> Self {
        trig::atan2(self, x)
    }

    /// The inverse sine, within 4 ulp on [-1, 1] and NaN elsewhere.
    #[inline(always)]
    fn asin(self) -> Self {
        trig::asin(self)
    }

    /// The inverse cosine, within 4 ulp on [-1, 1] and NaN elsewhere.
    #[inline(always)]
    fn acos(self) -> Self {
        trig::acos(self)
    }
}
