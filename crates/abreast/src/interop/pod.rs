//! Casts to and from bytes. The derive refuses generic structs, so these are written out.

#![expect(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use crate::math::*;
use crate::shape::*;

/// Implements `Pod` for a struct, and checks that its forms hold just so many numbers.
macro_rules! pod {
    ($($type:ident<$parameter:ident: $bound:ident>: $($form:ident = $count:literal)|+;)+) => {$(
        // SAFETY: every field is made of `f32` or `f64`, for which zero bits are a value.
        unsafe impl<$parameter: $bound> Zeroable for $type<$parameter> {}

        // SAFETY: the struct is `repr(C)` and made of one kind of float, for which any bits are a
        // value. The bound is sealed, and the assertions below show that no form has padding.
        unsafe impl<$parameter: $bound> Pod for $type<$parameter> {}

        const _: () = {$(
            assert!(size_of::<$type<$form<f32>>>() == 4 * $count);
            assert!(size_of::<$type<$form<f64>>>() == 8 * $count);
        )+};
    )+};
}

type Number<T> = T;

pod! {
    Vector2<T: Scalar>: Number = 2;
    Vector3<T: Scalar>: Number = 3;
    Vector4<T: Scalar>: Number = 4;
    Quaternion<T: Scalar>: Number = 4;
    Euler<T: Scalar>: Number = 3;
    Matrix4<T: Scalar>: Number = 16;
    Frustum<T: Scalar>: Number = 24;
    Segment<V: PlainVector>: Vector2 = 4 | Vector3 = 6;
    Ray<V: PlainVector>: Vector2 = 4 | Vector3 = 6;
    Line<V: PlainVector>: Vector2 = 4 | Vector3 = 6;
    Triangle<V: PlainVector>: Vector2 = 6 | Vector3 = 9;
    Aabb<V: PlainVector>: Vector2 = 4 | Vector3 = 6;
    Sphere<V: PlainVector>: Vector2 = 3 | Vector3 = 4;
    Capsule<V: PlainVector>: Vector2 = 5 | Vector3 = 7;
    Plane<V: PlainVector>: Vector2 = 4 | Vector3 = 6;
}

// Shaders and packed instructions count on this.
const _: () = assert!(align_of::<Vec4>() == 16 && align_of::<Quat>() == 16 && align_of::<Mat4>() == 16);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn casts_keep_the_order_of_the_fields() {
        let segment = DSegment2::new(DVec2::new(1.0, 2.0), DVec2::new(3.0, 4.0));
        assert_eq!(bytemuck::cast::<_, [f64; 4]>(segment), [1.0, 2.0, 3.0, 4.0]);
        assert_eq!(bytemuck::cast::<_, Quat>([1.0f32, 2.0, 3.0, 4.0]), Quat::from_xyzw(1.0, 2.0, 3.0, 4.0));
        assert_eq!(bytemuck::cast_slice::<_, Vec3>(&[0.0f32, 1.0, 0.0, 1.0, 0.0, 0.0]), [Vec3::Y, Vec3::X]);
    }
}
