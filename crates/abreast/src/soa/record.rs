//! Types that split into numbers, and so into columns and lanes.

use core::marker::PhantomData;

use abreast_lanes::Real;

use crate::fields::{Fields, One, for_each_tuple};
use crate::math::plain::{Components, Family};
use crate::math::{Float, Scalar};

/// A type made of numbers of one precision, which a batch can spread over SIMD lanes.
///
/// Numbers, vectors, shapes, query results and tuples of up to eight records are records.
/// [`record!`](crate::record) makes one of your own struct; there is no other way to implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a record of `f32` or `f64` numbers",
    note = "the parts of a record share one precision; `abreast::record!` makes a struct a record"
)]
pub trait Record: Copy + Send + Sync + 'static {
    /// `f32` or `f64`.
    type Scalar: Scalar;

    /// The same shape over lanes: `Vector3<F>` for `Vec3`.
    type Lanes<F: Float>: Copy;

    /// What a sink gives for each element: the record itself, but for [`Flag`] and [`Id`].
    type Plain: Copy + Send + Sync;

    #[doc(hidden)]
    type Fields<X: Send + Sync>: Fields<X>;

    #[doc(hidden)]
    fn split<F: Float>(lanes: Self::Lanes<F>) -> Self::Fields<F>;
    #[doc(hidden)]
    fn join<F: Float>(fields: Self::Fields<F>) -> Self::Lanes<F>;
    #[doc(hidden)]
    fn to_fields(plain: Self::Plain) -> Self::Fields<Self::Scalar>;
    #[doc(hidden)]
    fn from_fields(fields: Self::Fields<Self::Scalar>) -> Self::Plain;
}

/// The record `R` over the lane type `F`.
pub type Lanes<R, F> = <R as Record>::Lanes<F>;

/// A [`Record`] that is one value: a batch repeats it for every element, and slices of it are columns.
pub trait Value: Record<Plain = Self> {
    /// The numbers of the values in order, if that is how they lie in memory.
    #[doc(hidden)]
    #[cfg_attr(optimized, inline(always))]
    fn numbers(_: &[Self]) -> Option<&[Self::Scalar]> {
        None
    }

    #[doc(hidden)]
    #[cfg_attr(optimized, inline(always))]
    fn numbers_mut(_: &mut [Self]) -> Option<&mut [Self::Scalar]> {
        None
    }
}

/// How many numbers make up a record.
pub(crate) const fn width<R: Record>() -> usize {
    <R::Fields<()> as Fields<()>>::LEN
}

/// Builds a record over lanes from a function of each field's number.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn assemble<R: Record, F: Float>(field: impl FnMut(usize) -> F) -> R::Lanes<F> {
    R::join(Fields::make(field))
}

/// The same record in every lane.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn splat<R: Record, F: Float<Scalar = R::Scalar>>(value: R::Plain) -> R::Lanes<F> {
    let fields = R::to_fields(value);
    assemble::<R, F>(
        #[cfg_attr(optimized, inline(always))]
        |field| F::splat(*fields.get(field)),
    )
}

/// A value, as the packet of one lane that kernels take.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn to_one<R: Value>(value: R) -> Lanes<R, R::Scalar> {
    R::join(R::to_fields(value))
}

/// The inverse of [`to_one`].
#[cfg_attr(optimized, inline(always))]
pub(crate) fn from_one<R: Value>(lanes: Lanes<R, R::Scalar>) -> R {
    R::from_fields(R::split(lanes))
}

#[inline]
pub(crate) fn zeroed<R: Value>() -> R {
    R::from_fields(Fields::make(|_| Scalar::ZERO))
}

#[diagnostic::do_not_recommend]
impl<C: Components> Record for C {
    type Scalar = C::Number;
    type Lanes<F: Float> = <C::Family as Family>::Over<F>;
    type Plain = C;
    type Fields<X: Send + Sync> = C::Fields<X>;

    #[cfg_attr(optimized, inline(always))]
    fn split<F: Float>(lanes: Self::Lanes<F>) -> Self::Fields<F> {
        <C as Components>::split(lanes)
    }
    #[cfg_attr(optimized, inline(always))]
    fn join<F: Float>(fields: Self::Fields<F>) -> Self::Lanes<F> {
        <C as Components>::join(fields)
    }
    #[cfg_attr(optimized, inline(always))]
    fn to_fields(plain: C) -> Self::Fields<C::Number> {
        plain.into_numbers()
    }
    #[cfg_attr(optimized, inline(always))]
    fn from_fields(fields: Self::Fields<C::Number>) -> C {
        C::from_numbers(fields)
    }
}

#[diagnostic::do_not_recommend]
impl<C: Components> Value for C {
    numbers_in_order!();
}

macro_rules! tuple {
    ($first:ident $zero:tt $(, $part:ident $at:tt)*) => {
        tuple!(@ [$first: Record $(, $part: Record<Scalar = $first::Scalar>)*] $first; $first $zero $(, $part $at)*);
    };
    (@ [$($generics:tt)*] $first:ident; $($part:ident $at:tt),+) => {
        impl<$($generics)*> Record for ($($part,)+) {
            type Scalar = $first::Scalar;
            type Lanes<F: Float> = ($($part::Lanes<F>,)+);
            type Plain = ($($part::Plain,)+);
            type Fields<X: Send + Sync> = ($($part::Fields<X>,)+);

            #[cfg_attr(optimized, inline(always))]
            fn split<F: Float>(lanes: Self::Lanes<F>) -> Self::Fields<F> {
                ($($part::split(lanes.$at),)+)
            }
            #[cfg_attr(optimized, inline(always))]
            fn join<F: Float>(fields: Self::Fields<F>) -> Self::Lanes<F> {
                ($($part::join(fields.$at),)+)
            }
            #[cfg_attr(optimized, inline(always))]
            fn to_fields(plain: Self::Plain) -> Self::Fields<Self::Scalar> {
                ($($part::to_fields(plain.$at),)+)
            }
            #[cfg_attr(optimized, inline(always))]
            fn from_fields(fields: Self::Fields<Self::Scalar>) -> Self::Plain {
                ($($part::from_fields(fields.$at),)+)
            }
        }
    };
}

for_each_tuple!(tuple);

/// The item of a batch of conditions on numbers of type `T`. Kernels see a mask, and sinks give `bool`.
#[derive(Clone, Copy, Debug)]
pub struct Flag<T>(PhantomData<T>);

impl<T: Scalar> Record for Flag<T> {
    type Scalar = T;
    type Lanes<F: Float> = F::Mask;
    type Plain = bool;
    type Fields<X: Send + Sync> = One<X>;

    #[cfg_attr(optimized, inline(always))]
    fn split<F: Float>(mask: F::Mask) -> One<F> {
        One(F::select(mask, F::one(), F::zero()))
    }
    #[cfg_attr(optimized, inline(always))]
    fn join<F: Float>(One(field): One<F>) -> F::Mask {
        field.greater(F::zero())
    }
    #[cfg_attr(optimized, inline(always))]
    fn to_fields(plain: bool) -> One<T> {
        Self::split(plain)
    }
    #[cfg_attr(optimized, inline(always))]
    fn from_fields(fields: One<T>) -> bool {
        Self::join(fields)
    }
}

/// The item of a batch of element numbers, among numbers of type `T`. Sinks give `u32`.
///
/// Kernels see the integer's bits in a float lane: they may [`select`](Float::select) it, but
/// arithmetic on it has no meaning.
#[derive(Clone, Copy, Debug)]
pub struct Id<T>(PhantomData<T>);

impl<T: Scalar> Record for Id<T> {
    type Scalar = T;
    type Lanes<F: Float> = F;
    type Plain = u32;
    type Fields<X: Send + Sync> = One<X>;

    #[cfg_attr(optimized, inline(always))]
    fn split<F: Float>(bits: F) -> One<F> {
        One(bits)
    }
    #[cfg_attr(optimized, inline(always))]
    fn join<F: Float>(One(bits): One<F>) -> F {
        bits
    }
    #[cfg_attr(optimized, inline(always))]
    fn to_fields(id: u32) -> One<T> {
        One(Real::from_raw(id.into()))
    }
    #[cfg_attr(optimized, inline(always))]
    fn from_fields(One(bits): One<T>) -> u32 {
        bits.to_raw() as u32
    }
}

/// Makes a struct a [`Record`](crate::soa::Record), so that it can be stored in a
/// [`Soa`](crate::soa::Soa) and pass through kernels.
///
/// The struct is `Copy` and has one type parameter: a number, declared here as `<T: Scalar>`, or a
/// vector, declared as `<V: PlainVector>`. It has up to eight fields, each a record.
///
/// ```
/// use abreast::prelude::*;
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Particle<F> {
///     position: Vector3<F>,
///     mass: F,
/// }
/// abreast::record!(Particle<T: Scalar> { position: Vector3<T>, mass: T });
///
/// let particles: Soa<_> = [Particle { position: Vec3::X, mass: 2.0 }].into_iter().collect();
/// assert_eq!(particles.column(3), [2.0]);
/// ```
#[macro_export]
macro_rules! record {
    ($name:ident<$parameter:ident: $bound:ident> { $($field:ident: $type:ty),+ $(,)? }) => {
        $crate::__impl_record!($name<$parameter: $bound> { $($field: $type),+ });

        impl<$parameter: $crate::math::$bound> $crate::soa::Value for $name<$parameter> {}
    };
}

/// The part of `record!` that implements `Record`. It is no part of the API.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_record {
    ($name:ident<$parameter:ident: $bound:ident> { $($field:ident: $type:ty),+ $(,)? }) => {
        impl<$parameter: $crate::math::$bound> $crate::soa::Record for $name<$parameter> {
            type Scalar = <$parameter as $crate::soa::Record>::Scalar;
            type Lanes<Lane: $crate::math::Float> = $name<$crate::soa::Lanes<$parameter, Lane>>;
            type Plain = Self;
            type Fields<Field: Send + Sync> = ($(<$type as $crate::soa::Record>::Fields<Field>,)+);

            #[inline(always)]
            fn split<Lane: $crate::math::Float>(lanes: Self::Lanes<Lane>) -> Self::Fields<Lane> {
                ($(<$type as $crate::soa::Record>::split::<Lane>(lanes.$field),)+)
            }
            #[inline(always)]
            fn join<Lane: $crate::math::Float>(($($field,)+): Self::Fields<Lane>) -> Self::Lanes<Lane> {
                $name { $($field: <$type as $crate::soa::Record>::join::<Lane>($field)),+ }
            }
            #[inline(always)]
            fn to_fields(plain: Self) -> Self::Fields<Self::Scalar> {
                ($(<$type as $crate::soa::Record>::to_fields(plain.$field),)+)
            }
            #[inline(always)]
            fn from_fields(($($field,)+): Self::Fields<Self::Scalar>) -> Self {
                $name { $($field: <$type as $crate::soa::Record>::from_fields($field)),+ }
            }
        }
    };
}

/// The body of [`Value`] for a `Pod` type whose fields are listed in the order in which they lie.
macro_rules! numbers_in_order {
    () => {
        #[inline(always)]
        fn numbers(values: &[Self]) -> Option<&[Self::Scalar]> {
            Some(bytemuck::must_cast_slice(values))
        }
        #[inline(always)]
        fn numbers_mut(values: &mut [Self]) -> Option<&mut [Self::Scalar]> {
            Some(bytemuck::must_cast_slice_mut(values))
        }
    };
}

pub(super) use numbers_in_order;
