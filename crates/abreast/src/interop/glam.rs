//! glam's vectors, quaternions and matrices: conversions, and their slices in batches.

use crate::math::*;
use crate::soa::{Element, same_layout};

macro_rules! conversions {
    ($ours:ty, $theirs:ty) => {
        impl From<$theirs> for $ours {
            #[inline]
            fn from(value: $theirs) -> Self {
                value.to_record()
            }
        }

        impl From<$ours> for $theirs {
            #[inline]
            fn from(value: $ours) -> Self {
                let mut converted = Self::default();
                converted.set_record(value);
                converted
            }
        }
    };
}

/// Everything for one version of glam.
macro_rules! version {
    ($glam:ident) => {
        version!($glam: Vec2, Vec3, Vec4, Quat, Mat4, DVec2, DVec3, DVec4, DQuat, DMat4);
        conversions!(Vec3, $glam::Vec3A);

        impl Element for $glam::Vec3A {
            type Record = Vec3;

            #[cfg_attr(optimized, inline(always))]
            fn to_record(&self) -> Vec3 {
                self.to_array().into()
            }
            #[cfg_attr(optimized, inline(always))]
            fn set_record(&mut self, record: Vec3) {
                *self = record.to_array().into();
            }
            #[cfg_attr(optimized, inline(always))]
            fn numbers(elements: &[Self]) -> Option<&[f32]> {
                Some(bytemuck::must_cast_slice(elements))
            }
            #[cfg_attr(optimized, inline(always))]
            fn numbers_mut(elements: &mut [Self]) -> Option<&mut [f32]> {
                Some(bytemuck::must_cast_slice_mut(elements))
            }
        }
    };
    ($glam:ident: $($name:ident),+) => {$(
        same_layout! { [] $glam::$name => $name; }
        conversions!($name, $glam::$name);
    )+};
}

#[cfg(feature = "glam")]
version!(glam);
#[cfg(feature = "glam033")]
version!(glam033);
