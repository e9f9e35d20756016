//! Rotations in space.

use core::ops::{Mul, MulAssign};

use super::components::linear;
use super::{Float, Scalar, Vector, Vector3};

/// A rotation in 3D, as a unit quaternion. It is aligned to 16 bytes.
///
/// `a * b` is the rotation `b` followed by `a`, and `a * v` rotates a vector. `q` and `-q` are the
/// same rotation, though `==` tells them apart. The default is the identity.
///
/// ```
/// use abreast::prelude::*;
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
    #[inline(always)]
    fn default() -> Self {
        Self::from_xyzw(F::zero(), F::zero(), F::zero(), F::one())
    }
}

impl<F: Float> Quaternion<F> {
    /// A quaternion with these components, taken as they are.
    #[inline(always)]
    pub const fn from_xyzw(x: F, y: F, z: F, w: F) -> Self {
        Self { x, y, z, w }
    }

    /// The vector part.
    #[inline(always)]
    pub fn xyz(self) -> Vector3<F> {
        Vector3::new(self.x, self.y, self.z)
    }

    /// The dot product: for unit quaternions, the cosine of half the angle between them.
    #[inline(always)]
    pub fn dot(self, other: Self) -> F {
        (self.x * other.x + self.z * other.z) + (self.y * other.y + self.w * other.w)
    }

    /// The conjugate: for a unit quaternion, the opposite rotation.
    #[inline(always)]
    pub fn conjugate(self) -> Self {
        Self::from_xyzw(-self.x, -self.y, -self.z, self.w)
    }
}

impl<F: Float> Mul for Quaternion<F> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let Vector3 { x, y, z } = other.xyz() * self.w + self.xyz() * other.w + self.xyz().cross(other.xyz());
        Self { x, y, z, w: self.w * other.w - self.xyz().dot(other.xyz()) }
    }
}

impl<F: Float> MulAssign for Quaternion<F> {
    #[inline(always)]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl<F: Float> Mul<Vector3<F>> for Quaternion<F> {
    type Output = Vector3<F>;

    #[inline(always)]
    fn mul(self, vector: Vector3<F>) -> Vector3<F> {
        let half = self.xyz().cross(vector);
        let sideways = half + half;
        vector + (sideways * self.w + self.xyz().cross(sideways))
    }
}
