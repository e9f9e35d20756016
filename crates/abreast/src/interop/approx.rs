//! Approximate comparison, number by number.

use approx::{AbsDiffEq, RelativeEq, UlpsEq};

use crate::math::*;
use crate::shape::*;

fn all_numbers<S: bytemuck::Pod, T: Scalar>(a: &S, b: &S, close: impl Fn(&T, &T) -> bool) -> bool {
    let [a, b] = [a, b].map(|value| bytemuck::cast_slice::<S, T>(core::slice::from_ref(value)));
    a.iter().zip(b).all(|(a, b)| close(a, b))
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

approx!([]: Vector2<T>, Vector3<T>, Quaternion<T>);
approx!([V: PlainVector<Float = T>]: Segment<V>, Ray<V>, Line<V>, Plane<V>, Triangle<V>, Aabb<V>, Sphere<V>, Capsule<V>);
