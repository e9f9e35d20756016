//! Rotations that are found from directions.

use abreast_lanes::Real;

use super::basis::{Basis, unit_or_perpendicular};
use super::cross::accurate_cross;
use super::vector::Rescaled;
use super::{Float, Matrix4, Quaternion, Scalar, Vector, Vector2, Vector3};

impl<F: Float> Quaternion<F> {
    /// The rotation that takes -Z to `forward`, and +Y as near to `up` as it can.
    ///
    /// Both may have any length. If `up` is zero or along `forward`, +X stays as near to itself as it
    /// can, or goes toward +Y when the view is along X. A zero `forward` gives the identity:
    /// [`try_look_at`](Self::try_look_at) reports it. The image of each axis is within 16 u.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let (eye, target) = (Vec3::new(0.0, 2.0, 0.0), Vec3::new(5.0, 2.0, 0.0));
    /// assert!((Quat::look_at(target - eye, Vec3::Y) * -Vec3::Z).distance(Vec3::X) < 1e-6);
    /// assert_eq!(Quat::try_look_at(eye - eye, Vec3::Y), None);
    /// ```
    #[cfg_attr(optimized, inline(always))]
    #[doc(alias = "look_to", alias = "look_rotation")]
    pub fn look_at(forward: Vector3<F>, up: Vector3<F>) -> Self {
        let (axes, aimless) = Basis::looking(forward, up);
        axes.to_rotation().or_identity(aimless)
    }

    /// The shortest turn that takes the direction `from` to the direction `to`.
    ///
    /// Both may have any length, and a zero gives the identity. Opposite directions give a half turn
    /// about some perpendicular. The image of each axis is within 16 u.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// assert_eq!(Quat::from_rotation_arc(Vec3::X, Vec3::X * -3.0) * Vec3::X, -Vec3::X);
    /// ```
    #[cfg_attr(optimized, inline(always))]
    #[doc(alias = "from_to")]
    pub fn from_rotation_arc(from: Vector3<F>, to: Vector3<F>) -> Self {
        let (from, to) = (Rescaled::new(from), Rescaled::new(to));
        let cross = accurate_cross(from.vector, to.vector);
        let (sin, cos) = (cross.length(), from.vector.dot(to.vector));
        let lengths = (from.length_squared * to.length_squared).sqrt();
        // The tangent of half the angle is both sin / (1 + cos) and (1 - cos) / sin. One does not cancel.
        let (acute, obtuse) = (Vector2::new(lengths + cos, sin), Vector2::new(sin, lengths - cos));
        let half = Vector2::select(cos.less(F::zero()), obtuse, acute);
        let turn = (unit_or_perpendicular(cross, from.unit()) * half.y).extend(half.x);
        Self::from_vec4(turn).normalize()
    }

    /// The rotation nearest to the upper left 3 by 3 part of `matrix`. Scale and shear are removed.
    ///
    /// A matrix that is not [right-handed](Matrix4::is_right_handed) gives the identity:
    /// [`try_from_mat4`](Self::try_from_mat4) reports it. For a matrix without shear, the image of
    /// each axis is within 16 u.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let matrix = Mat4::from_rotation_y(3.0) * Mat4::from_scale(Vec3::new(0.01, 2.0, 5.0));
    /// assert!(Quat::from_mat4(matrix).angle_between(Quat::from_rotation_y(3.0)) < 1e-6);
    /// assert_eq!(Quat::try_from_mat4(Mat4::from_scale(-Vec3::ONE)), None);
    /// ```
    #[cfg_attr(optimized, inline(always))]
    #[doc(alias = "from_matrix")]
    pub fn from_mat4(matrix: Matrix4<F>) -> Self {
        let unit = matrix.basis().unit_axes();
        matrix.basis().nearest_rotation(unit).or_identity(unit.determinant().less_eq(flat_volume()))
    }
}

impl<T: Scalar> Quaternion<T> {
    /// [`look_at`](Self::look_at), or `None` if `forward` is zero or either vector is not finite.
    #[inline]
    pub fn try_look_at(forward: Vector3<T>, up: Vector3<T>) -> Option<Self> {
        (forward != Vector3::ZERO && forward.is_finite() && up.is_finite())
            .then(|| Self::look_at(forward, up))
    }

    /// [`from_mat4`](Self::from_mat4), or `None` if the matrix mirrors or flattens, or is not finite.
    #[inline]
    pub fn try_from_mat4(matrix: Matrix4<T>) -> Option<Self> {
        matrix.is_right_handed().then(|| Self::from_mat4(matrix))
    }
}

impl<F: Float> Matrix4<F> {
    /// Where the first three axes are right-handed: they neither mirror space nor, to within
    /// rounding, flatten it. Their lengths do not matter.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_right_handed(self) -> F::Mask {
        self.basis().unit_axes().determinant().greater(flat_volume())
    }
}

/// The most that rounding makes of the volume between three unit vectors in one plane.
#[cfg_attr(optimized, inline(always))]
fn flat_volume<F: Float>() -> F {
    F::constant(4.0 * F::Scalar::EPSILON.to_f64())
}
