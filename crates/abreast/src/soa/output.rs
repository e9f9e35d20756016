//! Where a batch can be written.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::element::Slot;
use super::{ColumnsMut, Record, Soa};
use crate::Error;
use crate::fields::Fields;
use crate::math::Float;

/// Something that a batch of `R` can be written to: a slice, array or `Vec` of
/// [`Element`](super::Element)s, a [`Soa`] or a [`ColumnsMut`]. A batch of pairs can also be written to
/// a pair of these, as in `.write(&mut (&mut positions, &mut normals))`. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a batch of `{R}` cannot be written to `{Self}`",
    note = "an output is a `&mut` slice, array, `Vec`, `Soa` or `ColumnsMut` of the same precision and dimension",
    note = "to write one field of a result, name it first, as in `.distance()`"
)]
pub trait Output<R: Record> {
    #[doc(hidden)]
    fn target(&mut self, _: Seal) -> impl Target<R>;
}

/// No other crate can name this, so none can implement [`Output`].
#[derive(Debug)]
pub struct Seal;

/// A borrowed output, which threads can share out.
pub trait Target<R: Record>: Send + Sized {
    /// Whether a record's numbers lie side by side.
    const IS_IN_ROWS: bool = false;

    /// The length, if all parts have the same.
    fn len(&self) -> Result<usize, Error>;
    fn split(self, mid: usize) -> (Self, Self);
    fn load<F: Float<Scalar = R::Scalar>>(&self, at: usize) -> R::Lanes<F>;
    fn store<F: Float<Scalar = R::Scalar>>(&mut self, at: usize, lanes: R::Lanes<F>);
}

impl<R: Record, S: Slot<R>> Target<R> for &mut [S] {
    const IS_IN_ROWS: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn len(&self) -> Result<usize, Error> {
        Ok(<[S]>::len(self))
    }

    #[cfg_attr(optimized, inline(always))]
    fn split(self, mid: usize) -> (Self, Self) {
        self.split_at_mut(mid)
    }

    #[cfg_attr(optimized, inline(always))]
    fn load<F: Float<Scalar = R::Scalar>>(&self, at: usize) -> R::Lanes<F> {
        S::load::<F>(&self[at..])
    }

    #[cfg_attr(optimized, inline(always))]
    fn store<F: Float<Scalar = R::Scalar>>(&mut self, at: usize, lanes: R::Lanes<F>) {
        S::store::<F>(&mut self[at..], lanes);
    }
}

impl<R: Record> Target<R> for ColumnsMut<'_, R> {
    #[cfg_attr(optimized, inline(always))]
    fn len(&self) -> Result<usize, Error> {
        Ok(self.as_columns().len())
    }

    #[cfg_attr(optimized, inline(always))]
    fn split(mut self, mid: usize) -> (Self, Self) {
        let left = Self::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |field| self.columns.get_mut(field).split_off_mut(..mid).expect("a split inside the columns"),
        );
        (left, self)
    }

    #[cfg_attr(optimized, inline(always))]
    fn load<F: Float<Scalar = R::Scalar>>(&self, at: usize) -> R::Lanes<F> {
        self.as_columns().load(at)
    }

    #[cfg_attr(optimized, inline(always))]
    fn store<F: Float<Scalar = R::Scalar>>(&mut self, at: usize, lanes: R::Lanes<F>) {
        let fields = R::split(lanes);
        self.columns.visit(
            #[cfg_attr(optimized, inline(always))]
            |field, column| fields.get(field).store(&mut column[at..]),
        );
    }
}

macro_rules! slice_like {
    ($([$($generics:tt)*] $type:ty),+) => {$(
        impl<R: Record, S: Slot<R>, $($generics)*> Output<R> for $type {
            #[inline]
            fn target(&mut self, _: Seal) -> impl Target<R> {
                &mut self[..]
            }
        }
    )+};
}

slice_like!([] [S], [] Vec<S>, [] Box<[S]>, [const N: usize] [S; N]);

impl<R: Record> Output<R> for Soa<R> {
    #[inline]
    fn target(&mut self, _: Seal) -> impl Target<R> {
        self.as_columns_mut()
    }
}

impl<R: Record> Output<R> for ColumnsMut<'_, R> {
    #[inline]
    fn target(&mut self, _: Seal) -> impl Target<R> {
        self.reborrow()
    }
}

impl<R: Record, O: Output<R> + ?Sized> Output<R> for &mut O {
    #[inline]
    fn target(&mut self, _: Seal) -> impl Target<R> {
        O::target(self, Seal)
    }
}

impl<R: Record, S: Record<Scalar = R::Scalar>, A: Output<R>, B: Output<S>> Output<(R, S)> for (A, B) {
    #[inline]
    fn target(&mut self, _: Seal) -> impl Target<(R, S)> {
        (self.0.target(Seal), self.1.target(Seal))
    }
}

impl<R: Record, S: Record<Scalar = R::Scalar>, A: Target<R>, B: Target<S>> Target<(R, S)> for (A, B) {
    #[cfg_attr(optimized, inline(always))]
    fn len(&self) -> Result<usize, Error> {
        Error::check_lengths(self.0.len()?, self.1.len()?)?;
        self.0.len()
    }

    #[cfg_attr(optimized, inline(always))]
    fn split(self, mid: usize) -> (Self, Self) {
        let (first, second) = (self.0.split(mid), self.1.split(mid));
        ((first.0, second.0), (first.1, second.1))
    }

    #[cfg_attr(optimized, inline(always))]
    fn load<F: Float<Scalar = R::Scalar>>(&self, at: usize) -> (R::Lanes<F>, S::Lanes<F>) {
        (self.0.load::<F>(at), self.1.load::<F>(at))
    }

    #[cfg_attr(optimized, inline(always))]
    fn store<F: Float<Scalar = R::Scalar>>(&mut self, at: usize, lanes: (R::Lanes<F>, S::Lanes<F>)) {
        self.0.store::<F>(at, lanes.0);
        self.1.store::<F>(at, lanes.1);
    }
}
