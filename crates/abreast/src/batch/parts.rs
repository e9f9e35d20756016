//! One part of each result. What the other parts need is never computed.

use core::marker::PhantomData;

use super::{Batch, Kernel, Lazy};
use crate::math::{Float, PlainVector};
use crate::query::*;
use crate::soa::{Lanes, Record};

/// A record that has the part named by the marker `Name`.
#[diagnostic::on_unimplemented(
    message = "the results of this batch are `{Self}`, which has no such part",
    note = "a query that gives a plain number or vector is ready for a sink, such as `to_vec`"
)]
pub trait Has<Name>: Record {
    type Part: Record<Scalar = Self::Scalar>;

    fn part<F: Float>(lanes: Self::Lanes<F>) -> Lanes<Self::Part, F>;
}

struct Pick<Name>(PhantomData<fn() -> Name>);

impl<Name, R: Has<Name>> Kernel<R> for Pick<Name> {
    type Output = R::Part;
    const COST: usize = 0;

    #[inline(always)]
    fn apply<F: Float>(&self, lanes: R::Lanes<F>) -> Lanes<R::Part, F> {
        R::part::<F>(lanes)
    }
}

/// Gives [`Lazy`] a method for each name, and makes the name's marker type.
macro_rules! names {
    ($($(#[$meta:meta])* $name:ident;)+) => {
        #[expect(non_camel_case_types, reason = "a marker is spelt as its method, for `parts!` and for error messages")]
        pub(crate) mod name {
            $(#[derive(Debug)] pub struct $name;)+
        }

        impl<B: Batch> Lazy<B> {$(
            $(#[$meta])*
            pub fn $name(self) -> Lazy<impl Batch<Item = <B::Item as Has<name::$name>>::Part>>
            where
                B::Item: Has<name::$name>,
            {
                self.map(Pick::<name::$name>(PhantomData))
            }
        )+}
    };
}

/// Says which fields of a result over `V` can be picked, and their types.
macro_rules! parts {
    ($($record:ident { $($name:ident: $type:ty),+ })+) => {$($(
        impl<V: PlainVector> Has<name::$name> for $record<V> {
            type Part = $type;

            #[inline(always)]
            fn part<F: Float>(lanes: Self::Lanes<F>) -> Lanes<$type, F> {
                lanes.$name
            }
        }
    )+)+};
}

names! {
    /// The distance of each result.
    distance;
    /// The squared distance of each result, which takes no square root.
    distance_squared;
    /// The point of each result.
    point;
    /// The parameter of each result along its line, ray or segment.
    t;
}

parts! {
    Closest { distance: V::Float, distance_squared: V::Float, point: V, t: V::Float }
}
