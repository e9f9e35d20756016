//! Vectors, rotations and transforms, generic over their number.
//!
//! The number is `f32`, `f64` or a SIMD lane type: any [`Float`]. Programs write the aliases, such
//! as [`Vec3`] for `f32` and [`DVec3`] for `f64`. Kernels write [`Vector3<F>`] or `V:` [`Vector`].
//!
//! ```
//! use abreast::prelude::*;
//!
//! let v = Vec3::new(3.0, 4.0, 0.0);
//! assert_eq!(v.length(), 5.0);
//! assert_eq!((v + Vec3::Z * 2.0).to_array(), [3.0, 4.0, 2.0]);
//! assert_eq!(DVec3::X.cross(DVec3::Y), DVec3::Z);
//! ```

mod aim;
mod angle;
mod axis_angle;
mod basis;
mod camera;
mod components;
pub(crate) mod cross;
mod euler;
mod inverse;
mod matrix4;
pub(crate) mod numeric;
pub(crate) mod plain;
mod quaternion;
mod transform;
pub(crate) mod vector;
mod vector2;
mod vector3;
mod vector4;

pub use abreast_lanes::{Float, Mask};
pub use angle::Angle;
pub use euler::{DEuler, Euler};
pub use matrix4::{DMat4, Mat4, Matrix4};
pub use plain::{PlainVector, Scalar};
pub use quaternion::{DQuat, Quat, Quaternion};
pub use transform::{DTransform, Transform, Transform3};
pub use vector::Vector;
pub use vector2::{DVec2, Vec2, Vector2};
pub use vector3::{DVec3, Vec3, Vector3};
pub use vector4::{DVec4, Vec4, Vector4};
