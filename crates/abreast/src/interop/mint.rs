//! mint's types, through which other maths crates convert: conversions, and their slices in batches.

use crate::math::*;
use crate::soa::Element;

/// Converts both ways through an array of the numbers.
macro_rules! through {
    ($($array:ty: $ours:ident <=> $($theirs:ident),+;)+) => {$($(
        impl<T: Scalar> From<mint::$theirs<T>> for $ours<T> {
            #[inline]
            fn from(value: mint::$theirs<T>) -> Self {
                bytemuck::must_cast::<$array, _>(value.into())
            }
        }

        impl<T: Scalar> From<$ours<T>> for mint::$theirs<T> {
            #[inline]
            fn from(value: $ours<T>) -> Self {
                bytemuck::must_cast::<_, $array>(value).into()
            }
        }

        impl<T: Scalar> Element for mint::$theirs<T> {
            type Record = $ours<T>;

            #[cfg_attr(optimized, inline(always))]
            fn to_record(&self) -> $ours<T> {
                (*self).into()
            }
            #[cfg_attr(optimized, inline(always))]
            fn set_record(&mut self, record: $ours<T>) {
                *self = record.into();
            }
        }
    )+)+};
}

through! {
    [T; 2]: Vector2 <=> Vector2, Point2;
    [T; 3]: Vector3 <=> Vector3, Point3;
    [T; 4]: Vector4 <=> Vector4;
    [T; 4]: Quaternion <=> Quaternion;
    [T; 16]: Matrix4 <=> ColumnMatrix4;
}

macro_rules! into_mint {
    ($($ours:ident => $theirs:ident),+) => {$(
        impl<T: Scalar> mint::IntoMint for $ours<T> {
            type MintType = mint::$theirs<T>;
        }
    )+};
}

into_mint!(Vector2 => Vector2, Vector3 => Vector3, Vector4 => Vector4, Quaternion => Quaternion, Matrix4 => ColumnMatrix4);
