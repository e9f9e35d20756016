//! Composing, blending and skinning.

use super::slerp;
use crate::math::{Float, Matrix4, Quaternion, Transform3, Vector3, Vector4};

/// The matrix that scales, then rotates, then moves to `position`: see [`Transform3::to_mat4`].
///
/// ```
/// use abreast::prelude::*;
///
/// let (positions, rotations) = (vec![Vec3::X; 100], vec![Quat::IDENTITY; 100]);
/// let mut upload = vec![Mat4::ZERO; 100];
/// batch::trs_matrix(&positions, &rotations, Vec3::ONE).write(&mut upload)?;
/// assert_eq!(upload[99], Mat4::from_translation(Vec3::X));
/// # Ok::<(), abreast::Error>(())
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn trs_matrix<F: Float>(position: Vector3<F>, rotation: Quaternion<F>, scale: Vector3<F>) -> Matrix4<F> {
    Transform3::new(position, rotation, scale).to_mat4()
}

/// The transform that is the fraction `t` of the way from one to another: linear in position and
/// scale, and by [`slerp`] in rotation.
///
/// `t` is clamped to [0, 1], and both ends are met exactly. Positions and scales are within 3 u of the
/// larger end.
///
/// ```
/// use abreast::prelude::*;
///
/// let raised = Transform { position: Vec3::Y * 4.0, ..Transform::IDENTITY };
/// assert_eq!(query::blend(Transform::IDENTITY, raised, 0.25).position, Vec3::Y);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn blend<F: Float>(from: Transform3<F>, to: Transform3<F>, t: F) -> Transform3<F> {
    let rotation = slerp(from.rotation, to.rotation, t);
    let t = t.clamp(F::zero(), F::one());
    let rest = F::one() - t;
    Transform3::new(from.position * rest + to.position * t, rotation, from.scale * rest + to.scale * t)
}

/// The weighted sum of four joints' matrices: linear blend skinning.
///
/// The weights are taken as they are, and should add up to 1. Each entry is within 3 u of the sum of
/// its terms' sizes.
#[cfg_attr(optimized, inline(always))]
pub fn skin_matrix<F: Float>([a, b, c, d]: [Matrix4<F>; 4], weights: Vector4<F>) -> Matrix4<F> {
    Matrix4::from_cols(
        weigh([a.x_axis, b.x_axis, c.x_axis, d.x_axis], weights),
        weigh([a.y_axis, b.y_axis, c.y_axis, d.y_axis], weights),
        weigh([a.z_axis, b.z_axis, c.z_axis, d.z_axis], weights),
        weigh([a.w_axis, b.w_axis, c.w_axis, d.w_axis], weights),
    )
}

/// A vertex's position and unit normal under its [`skin_matrix`]. Joints may scale unevenly.
///
/// ```
/// use abreast::prelude::*;
///
/// let joints = [1.0, 3.0, 0.0, 0.0].map(|y| Mat4::from_translation(Vec3::Y * y));
/// let weights = Vec4::new(0.5, 0.5, 0.0, 0.0);
/// assert_eq!(query::skin(joints, weights, Vec3::ZERO, Vec3::X), (Vec3::Y * 2.0, Vec3::X));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn skin<F: Float>(
    joints: [Matrix4<F>; 4],
    weights: Vector4<F>,
    position: Vector3<F>,
    normal: Vector3<F>,
) -> (Vector3<F>, Vector3<F>) {
    move_vertex(skin_matrix(joints, weights), position, normal)
}

#[cfg_attr(optimized, inline(always))]
pub(crate) fn move_vertex<F: Float>(
    matrix: Matrix4<F>,
    position: Vector3<F>,
    normal: Vector3<F>,
) -> (Vector3<F>, Vector3<F>) {
    (matrix.transform_point3(position), matrix.transform_normal3(normal))
}

#[cfg_attr(optimized, inline(always))]
fn weigh<F: Float>([a, b, c, d]: [Vector4<F>; 4], weights: Vector4<F>) -> Vector4<F> {
    let Matrix4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = Matrix4::from_cols(a, b, c, d).transpose();
    Vector4::new(weights.dot(x), weights.dot(y), weights.dot(z), weights.dot(w))
}
