//! What every list of components has: arithmetic, and conversion to and from arrays.

/// Implements an operator and its assigning form, between two values or with a number.
macro_rules! operator {
    ($type:ident { $($field:ident),+ } $trait:ident $method:ident $assign_trait:ident $assign:ident Self) => {
        impl<F: Float> core::ops::$trait for $type<F> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $method(self, other: Self) -> Self {
                Self { $($field: self.$field.$method(other.$field)),+ }
            }
        }
        $crate::math::components::operator!(@assign $type $trait $method $assign_trait $assign Self);
    };
    ($type:ident { $($field:ident),+ } $trait:ident $method:ident $assign_trait:ident $assign:ident F) => {
        impl<F: Float> core::ops::$trait<F> for $type<F> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $method(self, number: F) -> Self {
                Self { $($field: self.$field.$method(number)),+ }
            }
        }
        $crate::math::components::operator!(@assign $type $trait $method $assign_trait $assign F);
    };
    (@assign $type:ident $trait:ident $method:ident $assign_trait:ident $assign:ident $operand:ty) => {
        impl<F: Float> core::ops::$assign_trait<$operand> for $type<F> {
            #[cfg_attr(optimized, inline(always))]
            fn $assign(&mut self, other: $operand) {
                *self = core::ops::$trait::$method(*self, other);
            }
        }
    };
}

/// Implements sums, differences, negation, scaling and the conversions.
macro_rules! linear {
    ($type:ident { $($field:ident),+ }: $count:literal) => {
        $crate::math::components::operator!($type { $($field),+ } Add add AddAssign add_assign Self);
        $crate::math::components::operator!($type { $($field),+ } Sub sub SubAssign sub_assign Self);
        $crate::math::components::operator!($type { $($field),+ } Mul mul MulAssign mul_assign F);
        $crate::math::components::operator!($type { $($field),+ } Div div DivAssign div_assign F);
        $crate::math::components::linear!(@number_first $type f32 f64);

        impl<F: Float> core::ops::Neg for $type<F> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn neg(self) -> Self {
                Self { $($field: -self.$field),+ }
            }
        }

        impl<F> From<[F; $count]> for $type<F> {
            #[cfg_attr(optimized, inline(always))]
            fn from([$($field),+]: [F; $count]) -> Self {
                Self { $($field),+ }
            }
        }

        impl<F> From<$type<F>> for [F; $count] {
            #[cfg_attr(optimized, inline(always))]
            fn from(value: $type<F>) -> Self {
                [$(value.$field),+]
            }
        }

        impl<F: Float> $type<F> {
            /// Takes the components from an array, in the order of the fields.
            #[cfg_attr(optimized, inline(always))]
            pub const fn from_array([$($field),+]: [F; $count]) -> Self {
                Self { $($field),+ }
            }

            /// The components as an array, in the order of the fields.
            #[cfg_attr(optimized, inline(always))]
            pub const fn to_array(self) -> [F; $count] {
                [$(self.$field),+]
            }
        }

        impl<T: $crate::math::Scalar> $type<T> {
            /// The nearest value in another precision: `v.cast::<f64>()`.
            #[inline]
            pub fn cast<U: $crate::math::Scalar>(self) -> $type<U> {
                $type { $($field: U::from_f64(self.$field.to_f64())),+ }
            }
        }
    };
    (@number_first $type:ident $($number:ty)+) => {$(
        impl core::ops::Mul<$type<$number>> for $number {
            type Output = $type<$number>;

            #[cfg_attr(optimized, inline(always))]
            fn mul(self, value: $type<$number>) -> Self::Output {
                value * self
            }
        }
    )+};
}

/// Implements what a vector has beyond [`linear`]: products and quotients by component, and the
/// constants for zero, one and each axis.
macro_rules! vector {
    ($type:ident { $($field:ident),+ }: $count:literal, $axes:tt) => {
        $crate::math::components::linear!($type { $($field),+ }: $count);
        $crate::math::components::operator!($type { $($field),+ } Mul mul MulAssign mul_assign Self);
        $crate::math::components::operator!($type { $($field),+ } Div div DivAssign div_assign Self);

        impl<F> $type<F> {
            /// A vector with these components.
            #[cfg_attr(optimized, inline(always))]
            pub const fn new($($field: F),+) -> Self {
                Self { $($field),+ }
            }
        }

        impl<T: $crate::math::Scalar> $type<T> {
            /// All components 0.
            pub const ZERO: Self = Self { $($field: T::ZERO),+ };
            /// All components 1.
            pub const ONE: Self = Self { $($field: T::ONE),+ };
            $crate::math::components::vector!(@axes $axes);
        }
    };
    (@axes [$($axis:ident = ($($value:ident),+)),+]) => {$(
        #[doc = concat!("The unit vector along ", stringify!($axis), ".")]
        pub const $axis: Self = Self::new($(T::$value),+);
    )+};
}

pub(super) use {linear, operator, vector};
