//! nalgebra's vectors, points, quaternions and matrices: conversions, and their slices in batches.

use crate::math::*;
use crate::soa::same_layout;

macro_rules! same_as_ours {
    ($($ours:ident <=> $($theirs:ident),+;)+) => {$($(
        same_layout! { [T: Scalar] nalgebra::$theirs<T> => $ours<T>; }

        impl<T: Scalar> From<nalgebra::$theirs<T>> for $ours<T> {
            #[inline]
            fn from(value: nalgebra::$theirs<T>) -> Self {
                bytemuck::must_cast(value)
            }
        }

        impl<T: Scalar> From<$ours<T>> for nalgebra::$theirs<T> {
            #[inline]
            fn from(value: $ours<T>) -> Self {
                bytemuck::must_cast(value)
            }
        }
    )+)+};
}

same_as_ours! {
    Vector2 <=> Vector2, Point2;
    Vector3 <=> Vector3, Point3;
    Vector4 <=> Vector4;
    Quaternion <=> Quaternion, UnitQuaternion;
    Matrix4 <=> Matrix4;
}

impl<T: Scalar> From<nalgebra::Isometry3<T>> for Transform3<T> {
    #[inline]
    fn from(pose: nalgebra::Isometry3<T>) -> Self {
        Self::new(pose.translation.vector.into(), pose.rotation.into(), Vector3::ONE)
    }
}

impl<T: Scalar> From<nalgebra::Similarity3<T>> for Transform3<T> {
    #[inline]
    fn from(pose: nalgebra::Similarity3<T>) -> Self {
        Self { scale: Vector3::splat(pose.scaling()), ..pose.isometry.into() }
    }
}
