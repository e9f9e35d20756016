//! Where a batch can be written.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::element::Slot;
use super::{ColumnsMut, Record, Soa};
use crate::math::Float;

/// Something that a batch of `R` can be written to: a slice, array or `Vec` of
/// [`Element`](super::Element)s, a [`Soa`] or a [`ColumnsMut`]. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a batch of `{R}` cannot be written to `{Self}`",
    note = "an output is a `&mut` slice, array, `Vec`, `Soa` or `ColumnsMut` of the same precision and dimension",
    note = "to write one field of a result, name it first, as in `.distance()`"
)]
pub trait Output<R: Record> {
    #[doc(hidden)]
    fn target(&mut self) -> impl Target<R>;
}

/// A borrowed output, which threads can share out.
pub trait Target<R: Record>: Send + Sized {
    fn len(&self) -> usize;
    fn split(self, mid: usize) -> (Self, Self);
    fn load<F: Float<Scalar = R::Scalar>>(&self, at: usize) -> R::Lanes<F>;
    fn store<F: Float<Scalar = R::Scalar>>(&mut self, at: usize, lanes: R::Lanes<F>);
}

impl<R: Record, S: Slot<R>> Target<R> for &mut [S] {
    #[inline(always)]
    fn len(&self) -> usize {
        <[S]>::len(self)
    }

    #[inline(always)]
    fn split(self, mid: usize) -> (Self, Self) {
        self.split_at_mut(mid)
    }

    #[inline(always)]
    fn load<F: Float<Scalar = R::Scalar>>(&self, at: usize) -> R::Lanes<F> {
        S::load::<F>(&self[at..])
    }

    #[inline(always)]
    fn store<F: Float<Scalar = R::Scalar>>(&mut self, at: usize, lanes: R::Lanes<F>) {
        S::store::<F>(&mut self[at..], lanes);
    }
}

macro_rules! slice_like {
    ($([$($generics:tt)*] $type:ty),+) => {$(
        impl<R: Record, S: Slot<R>, $($generics)*> Output<R> for $type {
            #[inline]
            fn target(&mut self) -> impl Target<R> {
                &mut self[..]
            }
        }
    )+};
}

slice_like!([] [S], [] Vec<S>, [] Box<[S]>, [const N: usize] [S; N]);

impl<R: Record> Output<R> for Soa<R> {
    #[inline]
    fn target(&mut self) -> impl Target<R> {
        self.as_columns_mut()
    }
}

impl<R: Record> Output<R> for ColumnsMut<'_, R> {
    #[inline]
    fn target(&mut self) -> impl Target<R> {
        self.reborrow()
    }
}

impl<R: Record, O: Output<R> + ?Sized> Output<R> for &mut O {
    #[inline]
    fn target(&mut self) -> impl Target<R> {
        O::target(self)
    }
}
