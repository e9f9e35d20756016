//! Approximate comparison, number by number.

use approx::{AbsDiffEq, RelativeEq, UlpsEq};

use crate::fields::Fields;
use crate::math::*;
use crate::shape::*;
use crate::soa::{Value, width};

fn all_numbers<R: Value>(a: &R, b: &R, close: impl Fn(&R::Scalar, &R::Scalar) -> bool) -> bool {
    let (a, b) = (R::to_fields(*a), R::to_fields(*b));
    (0..width::<R>()).all(|field| close(a.get(field), b.get(field)))
}

macro_rules! approx {
    ($generics:tt: $($type:ty),+) => { $(approx!(@ $generics $type);)+ };
    (@ [$($generics:tt)*] $type:ty) => {
        impl<T: Scalar + AbsDiffEq<Epsilon = T>, $($generics)*> AbsDiffEq for $type {
            type Epsilon = T;

            fn default_epsilon() -> T {
                T::default_epsilon()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: T) -> bool {
                all_numbers(self, other, |a: &T, b| a.abs_diff_eq(b, epsilon))
            }
        }

        impl<T: Scalar + RelativeEq<Epsilon = T>, $($generics)*> RelativeEq for $type {
            fn default_max_relative() -> T {
                T::default_max_relative()
            }

            fn relative_eq(&self, other: &Self, epsilon: T, max_relative: T) -> bool {
                all_numbers(self, other, |a: &T, b| a.relative_eq(b, epsilon, max_relative))
            }
        }

        impl<T: Scalar + UlpsEq<Epsilon = T>, $($generics)*> UlpsEq for $type {
            fn default_max_ulps() -> u32 {
                T::default_max_ulps()
            }

            fn ulps_eq(&self, other: &Self, epsilon: T, max_ulps: u32) -> bool {
                all_numbers(self, other, |a: &T, b| a.ulps_eq(b, epsilon, max_ulps))
            }
        }
    };
}

approx!([]: Vector2<T>, Vector3<T>, Vector4<T>, Quaternion<T>, Euler<T>, Matrix4<T>, Transform3<T>, Frustum<T>);
approx!([V: PlainVector<Float = T>]: Segment<V>, Ray<V>, Line<V>, Plane<V>, Triangle<V>, Aabb<V>, Sphere<V>, Capsule<V>);
