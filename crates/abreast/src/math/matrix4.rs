//! Matrices of four rows and columns.

use core::ops::{Mul, MulAssign};

use abreast_lanes::Real;

use super::basis::Basis;
use super::{Float, Quaternion, Scalar, Vector, Vector3, Vector4};

/// A 4 by 4 matrix that acts on column vectors. It lies in memory column after column, as shaders
/// expect, and is aligned to 16 bytes.
///
/// `a * b` is the map `b` followed by `a`. The default is the identity.
///
/// ```
/// use abreast::prelude::*;
///
/// let model = Mat4::from_translation(Vec3::Y) * Mat4::from_scale(Vec3::splat(2.0));
/// assert_eq!(model.transform_point3(Vec3::X), Vec3::new(2.0, 1.0, 0.0));
/// assert_eq!(model.transform_vector3(Vec3::X), Vec3::new(2.0, 0.0, 0.0));
/// assert_eq!(model.transpose() * Vec4::Y, Vec4::new(0.0, 2.0, 0.0, 1.0));
/// assert_eq!(bytemuck::bytes_of(&model).len(), 64);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Matrix4<F> {
    /// The first column: the image of +X.
    pub x_axis: Vector4<F>,
    /// The second column: the image of +Y.
    pub y_axis: Vector4<F>,
    /// The third column: the image of +Z.
    pub z_axis: Vector4<F>,
    /// The fourth column: the image of the origin.
    pub w_axis: Vector4<F>,
}

/// A 4 by 4 matrix of `f32`.
pub type Mat4 = Matrix4<f32>;
/// A 4 by 4 matrix of `f64`.
pub type DMat4 = Matrix4<f64>;

impl<T: Scalar> Matrix4<T> {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::from_cols(Vector4::X, Vector4::Y, Vector4::Z, Vector4::W);
    /// All entries 0.
    pub const ZERO: Self = Self::from_cols(Vector4::ZERO, Vector4::ZERO, Vector4::ZERO, Vector4::ZERO);

    /// Takes the entries column after column.
    #[inline]
    pub fn from_cols_array(entries: &[T; 16]) -> Self {
        bytemuck::must_cast(*entries)
    }

    /// The entries, column after column.
    #[inline]
    pub fn to_cols_array(self) -> [T; 16] {
        bytemuck::must_cast(self)
    }

    /// Takes an array of columns.
    #[inline]
    pub fn from_cols_array_2d(columns: &[[T; 4]; 4]) -> Self {
        bytemuck::must_cast(*columns)
    }

    /// An array of the columns.
    #[inline]
    pub fn to_cols_array_2d(self) -> [[T; 4]; 4] {
        bytemuck::must_cast(self)
    }

    /// The nearest matrix in another precision: `m.cast::<f64>()`.
    #[inline]
    pub fn cast<U: Scalar>(self) -> Matrix4<U> {
        Matrix4::from_cols(self.x_axis.cast(), self.y_axis.cast(), self.z_axis.cast(), self.w_axis.cast())
    }
}

impl<F: Float> Default for Matrix4<F> {
    #[cfg_attr(optimized, inline(always))]
    fn default() -> Self {
        Self::from_scale(Vector3::splat(F::one()))
    }
}

impl<F: Float> Matrix4<F> {
    /// The matrix with these columns.
    #[cfg_attr(optimized, inline(always))]
    pub const fn from_cols(
        x_axis: Vector4<F>,
        y_axis: Vector4<F>,
        z_axis: Vector4<F>,
        w_axis: Vector4<F>,
    ) -> Self {
        Self { x_axis, y_axis, z_axis, w_axis }
    }

    /// Moves points by `translation`.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_translation(translation: Vector3<F>) -> Self {
        Self { w_axis: translation.extend(F::one()), ..Self::default() }
    }

    /// Stretches each axis by its factor.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_scale(Vector3 { x, y, z }: Vector3<F>) -> Self {
        let zero = F::zero();
        Self::linear([x, zero, zero], [zero, y, zero], [zero, zero, z])
    }

    /// Turns by `angle` about +X, which takes +Y toward +Z.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_rotation_x(angle: F) -> Self {
        let ((sin, cos), zero) = (angle.sin_cos(), F::zero());
        Self::linear([F::one(), zero, zero], [zero, cos, sin], [zero, -sin, cos])
    }

    /// Turns by `angle` about +Y, which takes +Z toward +X.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_rotation_y(angle: F) -> Self {
        let ((sin, cos), zero) = (angle.sin_cos(), F::zero());
        Self::linear([cos, zero, -sin], [zero, F::one(), zero], [sin, zero, cos])
    }

    /// Turns by `angle` about +Z, which takes +X toward +Y.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_rotation_z(angle: F) -> Self {
        let ((sin, cos), zero) = (angle.sin_cos(), F::zero());
        Self::linear([cos, sin, zero], [-sin, cos, zero], [zero, zero, F::one()])
    }

    /// The matrix of [`Quaternion::from_axis_angle`], bit for bit. Each entry is within 20 u.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_axis_angle(axis: Vector3<F>, angle: F) -> Self {
        Self::from_quat(Quaternion::from_axis_angle(axis, angle))
    }

    /// The matrix of a rotation. Each entry is within 16 u.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_quat(rotation: Quaternion<F>) -> Self {
        Self::affine(Basis::from_rotation(rotation), Vector3::zero())
    }

    /// The matrix with rows and columns exchanged.
    #[cfg_attr(optimized, inline(always))]
    #[must_use = "this gives a new value, and leaves the old one as it is"]
    pub const fn transpose(self) -> Self {
        let Self { x_axis: a, y_axis: b, z_axis: c, w_axis: d } = self;
        Self::from_cols(
            Vector4::new(a.x, b.x, c.x, d.x),
            Vector4::new(a.y, b.y, c.y, d.y),
            Vector4::new(a.z, b.z, c.z, d.z),
            Vector4::new(a.w, b.w, c.w, d.w),
        )
    }

    /// Where no entry is infinite or NaN.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_finite(self) -> F::Mask {
        (self * Vector4::splat(F::zero())).is_finite()
    }

    /// The image of a point. The bottom row is not read: a projection needs
    /// [`project_point3`](Self::project_point3).
    ///
    /// Each component is within 4 u of the sum of its terms' sizes.
    #[cfg_attr(optimized, inline(always))]
    pub fn transform_point3(self, point: Vector3<F>) -> Vector3<F> {
        self.transform_vector3(point) + self.w_axis.truncate()
    }

    /// The image of a direction, which translation does not move.
    ///
    /// Each component is within 3 u of the sum of its terms' sizes.
    #[cfg_attr(optimized, inline(always))]
    pub fn transform_vector3(self, vector: Vector3<F>) -> Vector3<F> {
        self.basis().apply(vector)
    }

    /// The unit normal of the image of a surface, also under uneven scale, shear and mirroring.
    ///
    /// The normal may have any length. It is zero if the surface collapses to a line. Under a rotation
    /// and an even scale, each component is within 8 u.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let stretch = Mat4::from_scale(Vec3::new(4.0, 3.0, 1.0));
    /// assert_eq!(stretch.transform_normal3(Vec3::new(1.0, 1.0, 0.0)), Vec3::new(0.6, 0.8, 0.0));
    /// ```
    #[cfg_attr(optimized, inline(always))]
    pub fn transform_normal3(self, normal: Vector3<F>) -> Vector3<F> {
        let basis = self.basis();
        // Adding zero keeps a determinant of -0 from counting as a mirror.
        // `min` drops the sign of a NaN, which differs among CPUs.
        let side = F::one().times_sign((basis.determinant() + F::zero()).min(F::one()));
        (basis.cofactors().apply(normal) * side).normalize()
    }

    /// The image of a point, divided by its `w`: through a camera's matrix, its device coordinates.
    ///
    /// Where `w` is 0, as it is level with the eye, each component is huge, infinite or 0.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let lens = Mat4::perspective(90f32.to_radians(), 1.0, 1.0, f32::INFINITY);
    /// assert!(lens.project_point3(Vec3::new(1.0, 0.0, -4.0)).distance(Vec3::new(0.25, 0.0, 0.75)) < 1e-6);
    /// ```
    #[cfg_attr(optimized, inline(always))]
    pub fn project_point3(self, point: Vector3<F>) -> Vector3<F> {
        let image = self * point.extend(F::one());
        image.truncate() / F::select(image.w.equals(F::zero()), F::splat(F::Scalar::MIN_POSITIVE), image.w)
    }

    /// The product of two matrices whose bottom rows are taken to be 0 0 0 1.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn mul_affine(self, other: Self) -> Self {
        let (x, y) = (self.turn(other.x_axis), self.turn(other.y_axis));
        Self::from_cols(x, y, self.turn(other.z_axis), self.turn(other.w_axis) + self.w_axis).to_affine()
    }

    /// The product with a vector whose `w` is taken to be 0. Whole columns make packed instructions.
    #[cfg_attr(optimized, inline(always))]
    fn turn(self, vector: Vector4<F>) -> Vector4<F> {
        self.x_axis * vector.x + self.y_axis * vector.y + self.z_axis * vector.z
    }

    /// This matrix with a bottom row of 0 0 0 1.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn to_affine(self) -> Self {
        Self::affine(self.basis(), self.w_axis.truncate())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn basis(self) -> Basis<F> {
        Basis { x: self.x_axis.truncate(), y: self.y_axis.truncate(), z: self.z_axis.truncate() }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn affine(Basis { x, y, z }: Basis<F>, origin: Vector3<F>) -> Self {
        Self::from_cols(
            x.extend(F::zero()),
            y.extend(F::zero()),
            z.extend(F::zero()),
            origin.extend(F::one()),
        )
    }

    #[cfg_attr(optimized, inline(always))]
    fn linear(x: [F; 3], y: [F; 3], z: [F; 3]) -> Self {
        Self::affine(Basis { x: x.into(), y: y.into(), z: z.into() }, Vector3::zero())
    }
}

impl<F: Float> Mul<Vector4<F>> for Matrix4<F> {
    type Output = Vector4<F>;

    #[cfg_attr(optimized, inline(always))]
    fn mul(self, vector: Vector4<F>) -> Vector4<F> {
        self.turn(vector) + self.w_axis * vector.w
    }
}

impl<F: Float> Mul for Matrix4<F> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn mul(self, other: Self) -> Self {
        Self::from_cols(self * other.x_axis, self * other.y_axis, self * other.z_axis, self * other.w_axis)
    }
}

impl<F: Float> MulAssign for Matrix4<F> {
    #[cfg_attr(optimized, inline(always))]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}
