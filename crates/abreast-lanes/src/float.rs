//! The number that kernels are written over, and the traits that are defined in a circle with it.

use core::fmt::{Debug, Display};
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::{Backend, Mask};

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
    #[cfg_attr(optimized, inline(always))]
    fn constant(value: f64) -> Self {
        Self::splat(Self::Scalar::from_f64(value))
    }

    /// 0 in every lane.
    #[cfg_attr(optimized, inline(always))]
    fn zero() -> Self {
        Self::constant(0.0)
    }

    /// 1 in every lane.
    #[cfg_attr(optimized, inline(always))]
    fn one() -> Self {
        Self::constant(1.0)
    }

    /// Positive infinity in every lane.
    #[cfg_attr(optimized, inline(always))]
    fn infinity() -> Self {
        Self::constant(f64::INFINITY)
    }

    /// `self > other`.
    #[cfg_attr(optimized, inline(always))]
    fn greater(self, other: Self) -> Self::Mask {
        other.less(self)
    }

    /// `self >= other`.
    #[cfg_attr(optimized, inline(always))]
    fn greater_eq(self, other: Self) -> Self::Mask {
        other.less_eq(self)
    }

    /// Where the value is NaN.
    #[cfg_attr(optimized, inline(always))]
    fn is_nan(self) -> Self::Mask {
        !self.equals(self)
    }

    /// Where the value is neither infinite nor NaN.
    #[cfg_attr(optimized, inline(always))]
    fn is_finite(self) -> Self::Mask {
        self.abs().less(Self::infinity())
    }

    /// The absolute value.
    #[cfg_attr(optimized, inline(always))]
    fn abs(self) -> Self {
        self.and_bits(Self::splat(Self::Scalar::from_raw(Self::Scalar::SIGN_BIT - 1)))
    }

    /// `self`, negated where the sign bit of `sign` is set.
    ///
    /// The sign of a NaN differs among CPUs. Where `sign` may be NaN and must not show, pass `sign.min(one)`.
    #[cfg_attr(optimized, inline(always))]
    fn times_sign(self, sign: Self) -> Self {
        self.xor_bits(sign.and_bits(Self::constant(-0.0)))
    }

    /// The magnitude of `self` with the sign of `sign`. See [`times_sign`](Self::times_sign) about NaN.
    #[cfg_attr(optimized, inline(always))]
    fn copysign(self, sign: Self) -> Self {
        self.abs().times_sign(sign)
    }

    /// `self`, limited to `low..=high`. NaN stays NaN.
    #[cfg_attr(optimized, inline(always))]
    fn clamp(self, low: Self, high: Self) -> Self {
        high.min(low.max(self))
    }

    /// `self / divisor`, or 0 where the divisor is 0.
    #[cfg_attr(optimized, inline(always))]
    fn div_or_zero(self, divisor: Self) -> Self {
        Self::select(divisor.equals(Self::zero()), Self::zero(), self / divisor)
    }

    /// The nearest whole number, or the even one of two.
    #[cfg_attr(optimized, inline(always))]
    fn round_ties_even(self) -> Self {
        // From here up every float is whole, so the sum has no room for a fraction.
        let whole = Self::one() / Self::splat(Self::Scalar::EPSILON);
        let rounded = ((self.abs() + whole) - whole).times_sign(self);
        Self::select(self.abs().less(whole), rounded, self)
    }

    /// The largest whole number that is not greater.
    #[cfg_attr(optimized, inline(always))]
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
    fn sin_cos(self) -> (Self, Self);

    /// The sine. See [`sin_cos`](Self::sin_cos) for the range.
    #[cfg_attr(optimized, inline(always))]
    fn sin(self) -> Self {
        self.sin_cos().0
    }

    /// The cosine. See [`sin_cos`](Self::sin_cos) for the range.
    #[cfg_attr(optimized, inline(always))]
    fn cos(self) -> Self {
        self.sin_cos().1
    }

    /// The angle of the point (`x`, `self`), in [-pi, pi], within 4 ulp for all input.
    ///
    /// The origin gives a zero angle, whatever the sign of `x`.
    fn atan2(self, x: Self) -> Self;

    /// The inverse sine, within 4 ulp on [-1, 1] and NaN elsewhere.
    fn asin(self) -> Self;

    /// The inverse cosine, within 4 ulp on [-1, 1] and NaN elsewhere.
    fn acos(self) -> Self;
}

/// `f32` or `f64`: a [`Float`] of one lane. The trait is sealed.
pub trait Real: Float<Scalar = Self, Mask = bool> + PartialOrd + Default + Display + Widths {
    /// The gap between 1 and the next float.
    const EPSILON: Self;
    /// The smallest positive normal number.
    const MIN_POSITIVE: Self;
    /// The largest finite number.
    const MAX: Self;
    /// The bits of precision: 24 or 53.
    const MANTISSA_DIGITS: u32;
    #[doc(hidden)]
    const SIGN_BIT: u64;

    /// The nearest number of this precision.
    fn from_f64(value: f64) -> Self;

    /// The same number as an `f64`.
    fn to_f64(self) -> f64;

    #[doc(hidden)]
    fn from_raw(bits: u64) -> Self;
    #[doc(hidden)]
    fn to_raw(self) -> u64;
}

/// Work on numbers of type `T` that is written once for lanes of any width.
pub trait Task<T> {
    /// What the work gives.
    type Output;

    /// Does the work with `F` as the lane type.
    ///
    /// Mark this, and every function and closure between it and the arithmetic,
    /// `#[inline(always)]`. Code that stays out of line is right, but loses AVX2.
    fn run<F: Float<Scalar = T>>(self) -> Self::Output;
}

/// Names the lane types of a number, without making them public.
pub trait Widths: Sized {
    /// See [`dispatch`](crate::dispatch()).
    fn run_on<K: Task<Self>>(backend: Backend, task: K) -> K::Output;

    /// See [`dispatch_narrow`](crate::dispatch_narrow). It names no wider type, as
    /// even a dead branch would evaluate a task's const assertions.
    fn run_narrow<K: Task<Self>>(backend: Backend, task: K) -> K::Output;
}

pub trait Sealed {}

/// [`Raw::Twice`] of a lane type.
pub type Twice<F> = <F as Raw<<F as Float>::Scalar>>::Twice;

/// [`Raw::Narrow`] of a lane type.
pub type Narrow<F> = <F as Raw<<F as Float>::Scalar>>::Narrow;

/// The hidden half of [`Float`]: bit operations and transposition. `T` is the number in each lane.
pub trait Raw<T>: Sealed + Copy {
    /// Twice as many lanes, for work that waits on latency. It is `Self` where that would gain nothing:
    /// `Wide256` is two registers already, and `Avx512` is as wide as [`MAX_LANES`](crate::MAX_LANES).
    #[doc(hidden)]
    type Twice: Float<Scalar = T>;

    /// The lanes that [`dispatch_narrow`](crate::dispatch_narrow) has in place of those of 512 bits, for a task that
    /// needs both. The others are their own.
    #[doc(hidden)]
    type Narrow: Float<Scalar = T>;

    /// The AND of the bits.
    fn and_bits(self, other: Self) -> Self;
    /// The OR of the bits.
    fn or_bits(self, other: Self) -> Self;
    /// The XOR of the bits.
    fn xor_bits(self, other: Self) -> Self;

    /// `self - other / 2`, with the bits of each lane taken as an unsigned integer.
    fn sub_half_bits(self, other: Self) -> Self;

    /// Starts to bring `value` into the cache, where the backend can.
    #[cfg_attr(optimized, inline(always))]
    fn prefetch<X>(_value: &X) {}

    /// Writes `first + lane` to the start of `list` for each lane that is set in `bits`, and anything after them.
    /// The list has room for every lane.
    fn list_lanes(bits: u16, first: u32, list: &mut [u32]);

    /// Reads one row of `N` adjacent numbers for each lane, and returns the columns.
    fn load_rows<const N: usize>(rows: &[T]) -> [Self; N];

    /// The inverse of [`load_rows`](Self::load_rows).
    fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [T]);

    /// Reads four adjacent numbers for each lane, from `data[start(lane)..]`, and returns the columns.
    fn load_quads(data: &[T], start: impl Fn(usize) -> usize) -> [Self; 4];

    /// The inverse of [`load_quads`](Self::load_quads).
    fn store_quads(columns: [Self; 4], data: &mut [T], start: impl Fn(usize) -> usize);
}
