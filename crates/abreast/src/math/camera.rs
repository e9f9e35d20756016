//! The matrices of a camera, which looks down -Z with +Y up.

use super::axis_angle::half_sin_cos;
use super::basis::Basis;
use super::{Float, Matrix4, Vector, Vector3, Vector4};

impl<F: Float> Matrix4<F> {
    /// The view matrix of a camera at `eye` that looks at `target`: it takes the world to the camera's space.
    ///
    /// Its rotation is the inverse of [`Quaternion::look_at`](super::Quaternion::look_at), with the same
    /// fall-backs, and each of its entries is within 8 u.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let view = Mat4::look_at(Vec3::X * 5.0, Vec3::ZERO, Vec3::Y);
    /// assert_eq!(view.transform_point3(Vec3::ZERO), Vec3::Z * -5.0);
    /// ```
    #[cfg_attr(optimized, inline(always))]
    pub fn look_at(eye: Vector3<F>, target: Vector3<F>, up: Vector3<F>) -> Self {
        let (axes, aimless) = Basis::looking(target - eye, up);
        let turn =
            Self::affine(Basis::select(aimless, Self::default().basis(), axes), Vector3::zero()).transpose();
        Self { w_axis: (-turn.transform_vector3(eye)).extend(F::one()), ..turn }
    }

    /// The perspective projection that maps depth to 0 at `near` and 1 at `far`, as Vulkan, Direct3D,
    /// Metal and WebGPU expect.
    ///
    /// `fov_y` is the whole angle from bottom to top, and `aspect` is width over height. `far` may be
    /// infinite. To reverse depth, exchange `near` and `far`. Each entry is within 8 u of its own size,
    /// and one that would divide by zero is 0.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let lens = Mat4::perspective(1.0, 16.0 / 9.0, 1.0, 5.0);
    /// assert_eq!(lens.project_point3(Vec3::Z * -1.0).z, 0.0);
    /// assert_eq!(lens.project_point3(Vec3::Z * -5.0).z, 1.0);
    /// ```
    #[cfg_attr(optimized, inline(always))]
    pub fn perspective(fov_y: F, aspect: F, near: F, far: F) -> Self {
        let (near_share, far_share) = depth_shares(near, far);
        Self::lens(fov_y, aspect, far_share, depth_offset(near, far, near_share, far_share))
    }

    /// [`perspective`](Self::perspective) with no far plane.
    #[cfg_attr(optimized, inline(always))]
    pub fn perspective_infinite(fov_y: F, aspect: F, near: F) -> Self {
        Self::perspective(fov_y, aspect, near, F::infinity())
    }

    /// [`perspective`](Self::perspective) with depth from -1 to 1, as OpenGL expects.
    #[cfg_attr(optimized, inline(always))]
    pub fn perspective_gl(fov_y: F, aspect: F, near: F, far: F) -> Self {
        let (near_share, far_share) = depth_shares(near, far);
        let offset = depth_offset(near, far, near_share, far_share);
        Self::lens(fov_y, aspect, near_share + far_share, offset + offset)
    }

    /// The parallel projection of a box, which maps depth to 0 at `near` and 1 at `far`.
    ///
    /// Each entry is within 4 u of its own size. Along an axis where the box has no extent, all maps to 0.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let flat = Mat4::orthographic(0.0, 8.0, 0.0, 4.0, 0.0, 2.0);
    /// assert_eq!(flat.project_point3(Vec3::new(8.0, 0.0, -1.0)), Vec3::new(1.0, -1.0, 0.5));
    /// ```
    #[cfg_attr(optimized, inline(always))]
    pub fn orthographic(left: F, right: F, bottom: F, top: F, near: F, far: F) -> Self {
        let mut matrix = Self::orthographic_gl(left, right, bottom, top, near, far);
        matrix.z_axis.z *= F::constant(0.5);
        matrix.w_axis.z = near.div_or_zero(near - far);
        matrix
    }

    /// [`orthographic`](Self::orthographic) with depth from -1 to 1, as OpenGL expects.
    #[cfg_attr(optimized, inline(always))]
    pub fn orthographic_gl(left: F, right: F, bottom: F, top: F, near: F, far: F) -> Self {
        let (x, y, z) =
            (onto_unit_range(left, right), onto_unit_range(bottom, top), onto_unit_range(near, far));
        Self {
            w_axis: Vector4::new(x.1, y.1, z.1, F::one()),
            ..Self::from_scale(Vector3::new(x.0, y.0, -z.0))
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn lens(fov_y: F, aspect: F, depth_scale: F, depth_offset: F) -> Self {
        let ((sin, cos), zero) = (half_sin_cos(fov_y), F::zero());
        let zoom = cos.div_or_zero(sin);
        Self::from_cols(
            Vector4::new(zoom.div_or_zero(aspect), zero, zero, zero),
            Vector4::new(zero, zoom, zero, zero),
            Vector4::new(zero, zero, depth_scale, -F::one()),
            Vector4::new(zero, zero, depth_offset, zero),
        )
    }
}

/// `near / (near - far)` and `far / (near - far)`, or their limits if one is infinite.
#[cfg_attr(optimized, inline(always))]
fn depth_shares<F: Float>(near: F, far: F) -> (F, F) {
    (
        F::select(near.equals(F::infinity()), F::one(), near.div_or_zero(near - far)),
        F::select(far.equals(F::infinity()), -F::one(), far.div_or_zero(near - far)),
    )
}

/// `near far / (near - far)`, without the product, which could overflow.
#[cfg_attr(optimized, inline(always))]
fn depth_offset<F: Float>(near: F, far: F, near_share: F, far_share: F) -> F {
    F::select(far.less(near), far * near_share, near * far_share)
}

/// The factor and the offset that take `low` to -1 and `high` to 1.
#[cfg_attr(optimized, inline(always))]
fn onto_unit_range<F: Float>(low: F, high: F) -> (F, F) {
    (F::constant(2.0).div_or_zero(high - low), (high + low).div_or_zero(low - high))
}
