//! What 2D and 3D vectors share.

use core::fmt::Debug;
use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use abreast_lanes::Real;

use super::numeric::{is_moderate, normalizing_power, rarely};
use super::{Float, Mask};

pub trait Sealed {}

/// A [`Vector2`](super::Vector2) or [`Vector3`](super::Vector3) of any [`Float`]. The trait is sealed.
///
/// `*` and `/` between two vectors work component by component.
///
/// ```
/// use abreast::prelude::*;
///
/// #[inline(always)]
/// fn midpoint<V: Vector>(a: V, b: V) -> V {
///     (a + b) * V::Float::constant(0.5)
/// }
///
/// assert_eq!(midpoint(Vec2::ZERO, Vec2::new(2.0, 4.0)), Vec2::new(1.0, 2.0));
/// assert_eq!(midpoint(DVec3::X, -DVec3::X), DVec3::ZERO);
/// ```
pub trait Vector:
    Sealed
    + Copy
    + Debug
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Mul<<Self as Vector>::Float, Output = Self>
    + Div<<Self as Vector>::Float, Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign<<Self as Vector>::Float>
{
    /// The number that each component is.
    type Float: Float;

    /// A vector of as many dimensions, over another number.
    type With<G: Float>: Vector<Float = G>;

    /// 2 or 3.
    const DIMENSIONS: usize;

    /// Makes each component from its axis: 0 is x, 1 is y and 2 is z.
    fn from_fn(component: impl FnMut(usize) -> Self::Float) -> Self;

    /// The component along an axis: 0 is x, 1 is y and 2 is z. Past the last axis it is 0.
    fn component(self, axis: usize) -> Self::Float;

    /// The dot product.
    fn dot(self, other: Self) -> Self::Float;

    /// The smallest component.
    fn min_element(self) -> Self::Float;

    /// The largest component.
    fn max_element(self) -> Self::Float;

    /// The same value along every axis.
    #[cfg_attr(optimized, inline(always))]
    fn splat(value: Self::Float) -> Self {
        Self::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |_| value,
        )
    }

    /// The zero vector.
    #[cfg_attr(optimized, inline(always))]
    fn zero() -> Self {
        Self::splat(Self::Float::zero())
    }

    /// `if_true` in the lanes where `mask` holds, and `if_false` in the others.
    #[cfg_attr(optimized, inline(always))]
    fn select(mask: <Self::Float as Float>::Mask, if_true: Self, if_false: Self) -> Self {
        Self::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| Float::select(mask, if_true.component(axis), if_false.component(axis)),
        )
    }

    /// The smaller value along each axis, by [`Float::min`].
    #[cfg_attr(optimized, inline(always))]
    fn min(self, other: Self) -> Self {
        Self::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| self.component(axis).min(other.component(axis)),
        )
    }

    /// The larger value along each axis, by [`Float::max`].
    #[cfg_attr(optimized, inline(always))]
    fn max(self, other: Self) -> Self {
        Self::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| self.component(axis).max(other.component(axis)),
        )
    }

    /// The absolute value along each axis.
    #[cfg_attr(optimized, inline(always))]
    fn abs(self) -> Self {
        Self::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| self.component(axis).abs(),
        )
    }

    /// Where no component is infinite or NaN.
    #[cfg_attr(optimized, inline(always))]
    fn is_finite(self) -> <Self::Float as Float>::Mask {
        // Infinity times zero is NaN, and a sum of zeros cannot overflow.
        self.dot(Self::zero()).equals(Self::Float::zero())
    }

    /// The squared length, which needs no square root.
    #[cfg_attr(optimized, inline(always))]
    fn length_squared(self) -> Self::Float {
        self.dot(self)
    }

    /// The length, within 3 u over the whole range of floats.
    #[cfg_attr(optimized, inline(always))]
    fn length(self) -> Self::Float {
        Rescaled::new(self).original_length()
    }

    /// The squared distance between two points.
    #[cfg_attr(optimized, inline(always))]
    fn distance_squared(self, other: Self) -> Self::Float {
        (self - other).length_squared()
    }

    /// The distance between two points.
    #[cfg_attr(optimized, inline(always))]
    fn distance(self, other: Self) -> Self::Float {
        (self - other).length()
    }

    /// The unit vector in this direction, within 4 u over the whole range of floats. Zero gives zero.
    #[cfg_attr(optimized, inline(always))]
    #[must_use = "this gives a new value, and leaves the old one as it is"]
    fn normalize(self) -> Self {
        Rescaled::new(self).unit()
    }

    /// The point that is the fraction `t` of the way to `other`. `t` is not clamped.
    #[cfg_attr(optimized, inline(always))]
    fn lerp(self, other: Self, t: Self::Float) -> Self {
        self + (other - self) * t
    }
}

/// Where every component is 0, however small the others could be.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn is_zero<V: Vector>(vector: V) -> <V::Float as Float>::Mask {
    vector.abs().dot(V::splat(Float::one())).equals(Float::zero())
}

/// A direction, scaled by a power of two if its squared length would come near underflow or overflow.
#[derive(Clone, Copy)]
pub(crate) struct Rescaled<V: Vector> {
    pub(crate) vector: V,
    pub(crate) length_squared: V::Float,
    /// The squared length, or the least normal number if that is more.
    divisor: V::Float,
    /// What the original was multiplied by, if it was in any lane.
    scale: Option<V::Float>,
}

impl<V: Vector> Rescaled<V> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(vector: V) -> Self {
        let length_squared = vector.length_squared();
        let moderate = is_moderate(length_squared);
        if moderate.all() {
            return Self { vector, length_squared, divisor: length_squared, scale: None };
        }
        rarely();
        let scale = Float::select(moderate, Float::one(), normalizing_power(vector.abs().max_element()));
        let vector = vector * scale;
        let length_squared = vector.length_squared();
        let divisor = V::Float::splat(Real::MIN_POSITIVE).max(length_squared);
        Self { vector, length_squared, divisor, scale: Some(scale) }
    }

    /// The length of the scaled vector.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn length(self) -> V::Float {
        self.length_squared.sqrt()
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn original_length(self) -> V::Float {
        match self.scale {
            None => self.length(),
            // An infinite component has a scale of 0.
            Some(scale) => {
                Float::select(scale.equals(Float::zero()), Float::infinity(), self.length() / scale)
            }
        }
    }

    /// Turns a multiple of the scaled vector into a multiple of the original.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn in_original_units(self, multiple: V::Float) -> V::Float {
        match self.scale {
            None => multiple,
            Some(scale) => multiple * scale,
        }
    }

    /// The part of `other` that is perpendicular to this vector.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn reject(self, other: V) -> V {
        other - self.vector * self.coefficient(other)
    }

    /// The unit vector, or zero.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn unit(self) -> V {
        // Multiplying by a reciprocal would leave some vectors along an axis just short of 1.
        self.vector / V::Float::splat(Real::MIN_POSITIVE).max(self.length())
    }

    /// How many of the scaled vector make up the projection of `other` on it. 0 for a zero vector.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn coefficient(self, other: V) -> V::Float {
        other.dot(self.vector) / self.divisor
    }
}
