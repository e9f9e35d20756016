//! Position, rotation and scale.

use super::basis::Basis;
use super::{Float, Matrix4, Quaternion, Scalar, Vector, Vector3};

/// A scale along each axis, then a rotation, then a move to a position. The default is the identity.
///
/// Programs write the aliases [`Transform`] and [`DTransform`].
///
/// ```
/// use abreast::prelude::*;
///
/// let giant = Transform { position: Vec3::Y, scale: Vec3::splat(3.0), ..Transform::default() };
/// assert_eq!(giant.to_mat4().transform_point3(Vec3::X), Vec3::new(3.0, 1.0, 0.0));
/// assert_eq!(Transform::from_mat4(giant.to_mat4()), giant);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Transform3<F> {
    /// Where the origin goes.
    pub position: Vector3<F>,
    /// The rotation, as a unit quaternion.
    pub rotation: Quaternion<F>,
    /// The factor along each axis, before the rotation.
    pub scale: Vector3<F>,
}

/// A position, rotation and scale in `f32`.
pub type Transform = Transform3<f32>;
/// A position, rotation and scale in `f64`.
pub type DTransform = Transform3<f64>;

impl<T: Scalar> Transform3<T> {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self::new(Vector3::ZERO, Quaternion::IDENTITY, Vector3::ONE);

    /// The nearest transform in another precision: `t.cast::<f64>()`.
    #[inline]
    pub fn cast<U: Scalar>(self) -> Transform3<U> {
        Transform3::new(self.position.cast(), self.rotation.cast(), self.scale.cast())
    }
}

impl<F: Float> Default for Transform3<F> {
    #[cfg_attr(optimized, inline(always))]
    fn default() -> Self {
        Self::new(Vector3::zero(), Quaternion::default(), Vector3::splat(F::one()))
    }
}

impl<F: Float> Transform3<F> {
    /// The transform with these parts.
    #[cfg_attr(optimized, inline(always))]
    pub const fn new(position: Vector3<F>, rotation: Quaternion<F>, scale: Vector3<F>) -> Self {
        Self { position, rotation, scale }
    }

    /// The same map as a matrix. Each entry is within 16 u of its column's scale, and the position is exact.
    #[cfg_attr(optimized, inline(always))]
    pub fn to_mat4(self) -> Matrix4<F> {
        Matrix4::affine(Basis::from_rotation(self.rotation).scaled(self.scale), self.position)
    }

    /// Takes a matrix apart. Its shear and its bottom row are lost.
    ///
    /// A mirror gives a negative `scale.x`. An axis of zero length gives a scale of 0, and the others
    /// still give the rotation. Without shear, the parts stand for a matrix that is within 16 u of each
    /// column's length.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_mat4(matrix: Matrix4<F>) -> Self {
        let axes = matrix.basis();
        let unit = axes.unit_axes().completed();
        let side = F::select(unit.determinant().less(F::zero()), -F::one(), F::one());
        let unmirror = Vector3::new(side, F::one(), F::one());
        Self {
            position: matrix.w_axis.truncate(),
            rotation: axes.scaled(unmirror).nearest_rotation(unit.scaled(unmirror)),
            scale: Vector3::new(axes.x.length() * side, axes.y.length(), axes.z.length()),
        }
    }
}

impl<F: Float> Matrix4<F> {
    /// The matrix that scales, then rotates, then translates: see [`Transform3::to_mat4`].
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let matrix = Mat4::from_scale_rotation_translation(Vec3::splat(2.0), Quat::IDENTITY, Vec3::X);
    /// assert_eq!(matrix.to_scale_rotation_translation(), (Vec3::splat(2.0), Quat::IDENTITY, Vec3::X));
    /// ```
    #[cfg_attr(optimized, inline(always))]
    #[doc(alias = "from_trs")]
    pub fn from_scale_rotation_translation(
        scale: Vector3<F>,
        rotation: Quaternion<F>,
        translation: Vector3<F>,
    ) -> Self {
        Transform3::new(translation, rotation, scale).to_mat4()
    }

    /// The scale, the rotation and the translation: see [`Transform3::from_mat4`].
    #[cfg_attr(optimized, inline(always))]
    #[doc(alias = "to_trs", alias = "decompose")]
    pub fn to_scale_rotation_translation(self) -> (Vector3<F>, Quaternion<F>, Vector3<F>) {
        let Transform3 { position, rotation, scale } = Transform3::from_mat4(self);
        (scale, rotation, position)
    }
}

impl<F: Float> Quaternion<F> {
    /// The matrix of this rotation: see [`Matrix4::from_quat`].
    #[cfg_attr(optimized, inline(always))]
    pub fn to_mat4(self) -> Matrix4<F> {
        Matrix4::from_quat(self)
    }
}
