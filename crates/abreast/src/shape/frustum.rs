//! What a camera sees.

use crate::math::vector::is_zero;
use crate::math::{Float, Matrix4, Vector, Vector4};

/// The space between six planes, each stored as `(a, b, c, d)`: a point is inside where
/// `a x + b y + c z + d` is not negative. The normal `(a, b, c)` has unit length, or is zero for a
/// plane at infinity.
///
/// ```
/// use abreast::prelude::*;
///
/// let view = Mat4::look_at(Vec3::ZERO, Vec3::X, Vec3::Y);
/// let frustum = Frustum::from_mat4(Mat4::perspective(1.0, 1.5, 0.1, 100.0) * view);
/// let balls = [-9.0, 9.0, 900.0].map(|x| Sphere::new(Vec3::X * x, 1.0));
/// assert_eq!(batch::sphere_in_frustum(&balls, frustum).indices()?, [1]);
/// # Ok::<(), abreast::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Frustum<F = f32> {
    /// The plane that maps to x = -1.
    pub left: Vector4<F>,
    /// The plane that maps to x = 1.
    pub right: Vector4<F>,
    /// The plane that maps to y = -1.
    pub bottom: Vector4<F>,
    /// The plane that maps to y = 1.
    pub top: Vector4<F>,
    /// The plane that maps to the least depth.
    pub near: Vector4<F>,
    /// The plane that maps to the greatest depth.
    pub far: Vector4<F>,
}

/// A [`Frustum`] in `f64`.
pub type DFrustum = Frustum<f64>;

impl<F: Float> Frustum<F> {
    /// What `projection * view` shows, for a projection with depth from 0 to 1. It may be parallel,
    /// infinite or reversed.
    #[cfg_attr(optimized, inline(always))]
    #[doc(alias = "from_view_projection")]
    pub fn from_mat4(view_projection: Matrix4<F>) -> Self {
        Self { near: unit_plane(view_projection.transpose().z_axis), ..Self::from_mat4_gl(view_projection) }
    }

    /// [`from_mat4`](Self::from_mat4) for a projection with depth from -1 to 1.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_mat4_gl(view_projection: Matrix4<F>) -> Self {
        let Matrix4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = view_projection.transpose();
        Self {
            left: unit_plane(w + x),
            right: unit_plane(w - x),
            bottom: unit_plane(w + y),
            top: unit_plane(w - y),
            near: unit_plane(w + z),
            far: unit_plane(w - z),
        }
    }
}

#[cfg_attr(optimized, inline(always))]
fn unit_plane<F: Float>(plane: Vector4<F>) -> Vector4<F> {
    plane / F::select(is_zero(plane.truncate()), F::one(), plane.truncate().length())
}
