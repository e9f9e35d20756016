//! Rotations to and from an axis and an angle.

use super::vector::{Rescaled, is_zero};
use super::{Float, Quaternion, Vector, Vector3};

impl<F: Float> Quaternion<F> {
    /// The turn by `angle` about `axis`, anticlockwise as seen from its tip.
    ///
    /// The axis may have any length, and a zero axis gives the identity. Each component is within 6 u.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_axis_angle(axis: Vector3<F>, angle: F) -> Self {
        let (sin, cos) = half_sin_cos(angle);
        Self::from_vec4((axis.normalize() * sin).extend(cos)).or_identity(is_zero(axis) & angle.is_finite())
    }

    /// The turn about `vector` by its length. Zero gives the identity.
    ///
    /// Each component is within 6 u, times the angle if that is over 1.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// assert_eq!(Quat::from_scaled_axis(Vec3::Y * 0.5), Quat::from_rotation_y(0.5));
    /// ```
    #[cfg_attr(optimized, inline(always))]
    pub fn from_scaled_axis(vector: Vector3<F>) -> Self {
        let axis = Rescaled::new(vector);
        let (sin, cos) = half_sin_cos(axis.original_length());
        Self::from_vec4((axis.unit() * sin).extend(cos))
    }

    /// The turn by `angle` about +X, which takes +Y toward +Z.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_rotation_x(angle: F) -> Self {
        let (sin, cos) = half_sin_cos(angle);
        Self::from_xyzw(sin, F::zero(), F::zero(), cos)
    }

    /// The turn by `angle` about +Y, which takes +Z toward +X.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_rotation_y(angle: F) -> Self {
        let (sin, cos) = half_sin_cos(angle);
        Self::from_xyzw(F::zero(), sin, F::zero(), cos)
    }

    /// The turn by `angle` about +Z, which takes +X toward +Y.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_rotation_z(angle: F) -> Self {
        let (sin, cos) = half_sin_cos(angle);
        Self::from_xyzw(F::zero(), F::zero(), sin, cos)
    }

    /// The unit axis, within 4 u, and the angle from 0 to pi, within 8 u. No rotation gives +X and 0.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let (axis, angle) = Quat::from_rotation_z(-0.5).to_axis_angle();
    /// assert!(axis == -Vec3::Z && (angle - 0.5).abs() < 1e-6);
    /// ```
    #[cfg_attr(optimized, inline(always))]
    pub fn to_axis_angle(self) -> (Vector3<F>, F) {
        // `min` drops the sign of a NaN, which differs among CPUs.
        let vector = Rescaled::new(self.xyz() * F::one().times_sign(self.w.min(F::one())));
        let x = Vector3::new(F::one(), F::zero(), F::zero());
        let axis = Vector3::select(vector.length_squared.equals(F::zero()), x, vector.unit());
        (axis, vector.original_length().atan2(self.w.abs()) * F::constant(2.0))
    }
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn half_sin_cos<F: Float>(angle: F) -> (F, F) {
    (angle * F::constant(0.5)).sin_cos()
}
