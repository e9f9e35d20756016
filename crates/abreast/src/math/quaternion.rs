//! Rotations in space.

use core::ops::{Mul, MulAssign};

use super::components::linear;
use super::numeric::ratio;
use super::{Float, Scalar, Vector, Vector3, Vector4};

/// A rotation in 3D, as a unit quaternion. It is aligned to 16 bytes.
///
/// `a * b` is the rotation `b` followed by `a`, and `a * v` rotates a vector. `q` and `-q` are the
/// same rotation, though `==` tells them apart. The default is the identity.
///
/// ```
/// use abreast::prelude::*;
///
/// let quarter_turn = Quat::from_axis_angle(Vec3::Y, 90f32.to_radians());
/// assert!((quarter_turn * Vec3::X).distance(-Vec3::Z) < 1e-6);
///
/// let half_turn = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
/// assert_eq!(half_turn * Vec3::X, -Vec3::X);
/// assert_eq!(half_turn * half_turn.conjugate(), Quat::IDENTITY);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(16))]
pub struct Quaternion<F> {
    /// The first component of the axis, times the sine of half the angle.
    pub x: F,
    /// The second component of the axis, times the sine of half the angle.
    pub y: F,
    /// The third component of the axis, times the sine of half the angle.
    pub z: F,
    /// The cosine of half the angle.
    pub w: F,
}

/// A quaternion of `f32`.
pub type Quat = Quaternion<f32>;
/// A quaternion of `f64`.
pub type DQuat = Quaternion<f64>;

linear!(Quaternion { x, y, z, w }: 4);

impl<T: Scalar> Quaternion<T> {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_xyzw(T::ZERO, T::ZERO, T::ZERO, T::ONE);
}

impl<F: Float> Default for Quaternion<F> {
    #[cfg_attr(optimized, inline(always))]
    fn default() -> Self {
        Self::from_xyzw(F::zero(), F::zero(), F::zero(), F::one())
    }
}

impl<F: Float> Quaternion<F> {
    /// A quaternion with these components, taken as they are.
    #[cfg_attr(optimized, inline(always))]
    pub const fn from_xyzw(x: F, y: F, z: F, w: F) -> Self {
        Self { x, y, z, w }
    }

    /// The vector part.
    #[cfg_attr(optimized, inline(always))]
    pub fn xyz(self) -> Vector3<F> {
        Vector3::new(self.x, self.y, self.z)
    }

    /// The dot product: for unit quaternions, the cosine of half the angle between them.
    #[cfg_attr(optimized, inline(always))]
    pub fn dot(self, other: Self) -> F {
        self.to_vec4().dot(other.to_vec4())
    }

    /// The conjugate: for a unit quaternion, the opposite rotation.
    #[cfg_attr(optimized, inline(always))]
    #[must_use = "this gives a new value, and leaves the old one as it is"]
    pub fn conjugate(self) -> Self {
        Self::from_xyzw(-self.x, -self.y, -self.z, self.w)
    }

    /// The quaternion whose product with this one is the identity, within 6 u of its length.
    ///
    /// Zero gives zero. For a unit quaternion, [`conjugate`](Self::conjugate) is the same and cheaper.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let q = Quat::from_xyzw(0.0, 2.0, 0.0, 0.0);
    /// assert_eq!(q * q.inverse(), Quat::IDENTITY);
    /// ```
    #[cfg_attr(optimized, inline(always))]
    #[must_use = "this gives a new value, and leaves the old one as it is"]
    pub fn inverse(self) -> Self {
        let (vector, scale) = self.to_vec4().rescaled();
        Self::from_vec4(vector).conjugate() * ratio(F::one(), vector.length_squared()) * scale
    }

    /// The squared length, which needs no square root.
    #[cfg_attr(optimized, inline(always))]
    pub fn length_squared(self) -> F {
        self.dot(self)
    }

    /// The length, within 3 u over the whole range of floats.
    #[cfg_attr(optimized, inline(always))]
    pub fn length(self) -> F {
        self.to_vec4().length()
    }

    /// The unit quaternion in this direction, within 4 u over the whole range of floats. Zero gives
    /// the identity.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let q = Quat::from_xyzw(0.0, 3.0, 0.0, 4.0);
    /// assert_eq!((q.length(), q.normalize().y), (5.0, 0.6));
    /// ```
    #[cfg_attr(optimized, inline(always))]
    #[must_use = "this gives a new value, and leaves the old one as it is"]
    pub fn normalize(self) -> Self {
        let (vector, _) = self.to_vec4().rescaled();
        let length = vector.length_squared().sqrt();
        Self::from_vec4(vector / length).or_identity(length.equals(F::zero()))
    }

    /// Where no component is infinite or NaN.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_finite(self) -> F::Mask {
        self.to_vec4().is_finite()
    }

    /// The angle of the shortest turn from this rotation to `other`: from 0 to pi, within 8 u.
    ///
    /// `q` is exactly 0 from both `q` and `-q`.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let angle = Quat::IDENTITY.angle_between(Quat::from_rotation_x(1e-5));
    /// assert!((angle - 1e-5).abs() < 1e-11);
    /// ```
    #[cfg_attr(optimized, inline(always))]
    pub fn angle_between(self, other: Self) -> F {
        let cos = self.dot(other);
        // The conjugate times `self` has no vector part, so `self` can be taken off a nearby `other`
        // first. What is left is exact, and small angles keep their digits.
        let near = F::select(cos.abs().greater(F::constant(0.875)), F::one().times_sign(cos), F::zero());
        let sin = (self.conjugate() * (other - self * near)).xyz().length();
        sin.atan2(cos.abs()) * F::constant(2.0)
    }

    /// A quaternion with the components of a vector, taken as they are.
    #[cfg_attr(optimized, inline(always))]
    pub const fn from_vec4(Vector4 { x, y, z, w }: Vector4<F>) -> Self {
        Self { x, y, z, w }
    }

    /// The components, as a vector.
    #[cfg_attr(optimized, inline(always))]
    pub const fn to_vec4(self) -> Vector4<F> {
        Vector4::new(self.x, self.y, self.z, self.w)
    }

    /// The identity where `undefined` holds, and this rotation elsewhere.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn or_identity(self, undefined: F::Mask) -> Self {
        Self::from_vec4(Vector4::select(undefined, Self::default().to_vec4(), self.to_vec4()))
    }
}

impl<F: Float> Mul for Quaternion<F> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn mul(self, other: Self) -> Self {
        let Vector3 { x, y, z } = other.xyz() * self.w + self.xyz() * other.w + self.xyz().cross(other.xyz());
        Self { x, y, z, w: self.w * other.w - self.xyz().dot(other.xyz()) }
    }
}

impl<F: Float> MulAssign for Quaternion<F> {
    #[cfg_attr(optimized, inline(always))]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl<F: Float> Mul<Vector3<F>> for Quaternion<F> {
    type Output = Vector3<F>;

    #[cfg_attr(optimized, inline(always))]
    fn mul(self, vector: Vector3<F>) -> Vector3<F> {
        let half = self.xyz().cross(vector);
        let sideways = half + half;
        vector + (sideways * self.w + self.xyz().cross(sideways))
    }
}
