//! Records of the crate's own whose fields have types that [`record!`](crate::record) cannot take.

/// Makes a struct a [`Value`](super::Value) that kernels see as the tuple of its fields.
macro_rules! tuple_record {
    ([$($generics:tt)*] $type:ty { $($field:ident: $record:ty),+ }) => {
        impl<$($generics)*> $crate::soa::Record for $type {
            type Scalar = <($($record,)+) as $crate::soa::Record>::Scalar;
            type Lanes<F: $crate::math::Float> = ($($crate::soa::Lanes<$record, F>,)+);
            type Plain = Self;
            type Fields<X: Send + Sync> = <($($record,)+) as $crate::soa::Record>::Fields<X>;

            #[cfg_attr(optimized, inline(always))]
            fn split<F: $crate::math::Float>(lanes: Self::Lanes<F>) -> Self::Fields<F> {
                <($($record,)+)>::split(lanes)
            }
            #[cfg_attr(optimized, inline(always))]
            fn join<F: $crate::math::Float>(fields: Self::Fields<F>) -> Self::Lanes<F> {
                <($($record,)+)>::join(fields)
            }
            #[cfg_attr(optimized, inline(always))]
            fn to_fields(Self { $($field),+ }: Self) -> Self::Fields<Self::Scalar> {
                <($($record,)+)>::to_fields(($($field,)+))
            }
            #[cfg_attr(optimized, inline(always))]
            fn from_fields(fields: Self::Fields<Self::Scalar>) -> Self {
                let ($($field,)+) = <($($record,)+)>::from_fields(fields);
                Self { $($field),+ }
            }
        }

        impl<$($generics)*> $crate::soa::Value for $type {}
    };
}

pub(crate) use tuple_record;
