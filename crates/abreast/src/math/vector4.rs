//! Vectors of four components.

use super::components::vector;
use super::numeric::{is_moderate, normalizing_power, rarely, ratio};
use super::{Float, Mask, Vector3};

/// A point in homogeneous coordinates, a column of a matrix or four weights. It is aligned to 16 bytes.
///
/// `*` and `/` between two vectors work component by component.
///
/// ```
/// use abreast::prelude::*;
///
/// let v = Vec3::new(1.0, 2.0, 2.0).extend(4.0);
/// assert_eq!((v.length(), v.dot(Vec4::W)), (5.0, 4.0));
/// assert_eq!((v + Vec4::ONE) * Vec4::splat(2.0), Vec4::new(4.0, 6.0, 6.0, 10.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(16))]
pub struct Vector4<F> {
    /// The first component.
    pub x: F,
    /// The second component.
    pub y: F,
    /// The third component.
    pub z: F,
    /// The fourth component.
    pub w: F,
}

/// A 4D vector of `f32`.
pub type Vec4 = Vector4<f32>;
/// A 4D vector of `f64`.
pub type DVec4 = Vector4<f64>;

vector!(Vector4 { x, y, z, w }: 4, [
    X = (ONE, ZERO, ZERO, ZERO), Y = (ZERO, ONE, ZERO, ZERO), Z = (ZERO, ZERO, ONE, ZERO), W = (ZERO, ZERO, ZERO, ONE)
]);

impl<F: Float> Vector3<F> {
    /// This vector with a fourth component.
    #[cfg_attr(optimized, inline(always))]
    pub const fn extend(self, w: F) -> Vector4<F> {
        Vector4::new(self.x, self.y, self.z, w)
    }
}

impl<F: Float> Vector4<F> {
    /// The same value in every component.
    #[cfg_attr(optimized, inline(always))]
    pub const fn splat(value: F) -> Self {
        Self::new(value, value, value, value)
    }

    /// This vector without its fourth component.
    #[cfg_attr(optimized, inline(always))]
    pub const fn truncate(self) -> Vector3<F> {
        Vector3::new(self.x, self.y, self.z)
    }

    /// `if_true` in the lanes where `mask` holds, and `if_false` in the others.
    #[cfg_attr(optimized, inline(always))]
    pub fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self::new(
            F::select(mask, if_true.x, if_false.x),
            F::select(mask, if_true.y, if_false.y),
            F::select(mask, if_true.z, if_false.z),
            F::select(mask, if_true.w, if_false.w),
        )
    }

    /// The smaller value of each component, by [`Float::min`].
    #[cfg_attr(optimized, inline(always))]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z), self.w.min(other.w))
    }

    /// The larger value of each component, by [`Float::max`].
    #[cfg_attr(optimized, inline(always))]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z), self.w.max(other.w))
    }

    /// The absolute value of each component.
    #[cfg_attr(optimized, inline(always))]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs(), self.w.abs())
    }

    /// The largest component.
    #[cfg_attr(optimized, inline(always))]
    pub fn max_element(self) -> F {
        self.x.max(self.z).max(self.y.max(self.w))
    }

    /// The sum of the components.
    #[cfg_attr(optimized, inline(always))]
    pub fn element_sum(self) -> F {
        (self.x + self.z) + (self.y + self.w)
    }

    /// Where no component is infinite or NaN.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_finite(self) -> F::Mask {
        (self * F::zero()).element_sum().equals(F::zero())
    }

    /// The dot product, within 3 u of the sum of its terms' sizes.
    #[cfg_attr(optimized, inline(always))]
    pub fn dot(self, other: Self) -> F {
        (self * other).element_sum()
    }

    /// The squared length, which needs no square root.
    #[cfg_attr(optimized, inline(always))]
    pub fn length_squared(self) -> F {
        self.dot(self)
    }

    /// The length, within 3 u over the whole range of floats.
    #[cfg_attr(optimized, inline(always))]
    pub fn length(self) -> F {
        let (vector, scale) = self.rescaled();
        // An infinite component has a scale of 0.
        F::select(scale.equals(F::zero()), F::infinity(), vector.length_squared().sqrt() / scale)
    }

    /// The unit vector in this direction, within 4 u over the whole range of floats. Zero gives zero.
    #[cfg_attr(optimized, inline(always))]
    #[must_use = "this gives a new value, and leaves the old one as it is"]
    pub fn normalize(self) -> Self {
        let (Self { x, y, z, w }, _) = self.rescaled();
        let length = Self::new(x, y, z, w).length_squared().sqrt();
        Self::new(ratio(x, length), ratio(y, length), ratio(z, length), ratio(w, length))
    }

    /// The point that is the fraction `t` of the way to `other`. `t` is not clamped.
    #[cfg_attr(optimized, inline(always))]
    pub fn lerp(self, other: Self, t: F) -> Self {
        self + (other - self) * t
    }

    /// This vector times a power of two that makes it safe to square, and that power.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn rescaled(self) -> (Self, F) {
        let moderate = is_moderate(self.length_squared());
        if moderate.all() {
            return (self, F::one());
        }
        rarely();
        let scale = F::select(moderate, F::one(), normalizing_power(self.abs().max_element()));
        (self * scale, scale)
    }
}
