//! What every argument of a batch can do.

use core::any::TypeId;
use core::ops::Range;

use super::Engine;
use crate::Error;
use crate::fields::{Fields, for_each_tuple};
use crate::math::Float;
use crate::soa::{Lanes, Record};

/// A sequence of records that a batch query can take as an argument. The trait is sealed.
///
/// | Argument | Means |
/// |---|---|
/// | A value, such as `0.5` or `Vec3::Y`; with their features, those of glam, mint and nalgebra too | That value for every element |
/// | `&Soa`, [`Columns`](crate::soa::Columns), [`Rows`](crate::soa::Rows) | Their records |
/// | `&[E]`, `&[E; N]`, `&Vec<E>` | The records that the [`Element`](crate::soa::Element)s stand for |
/// | [`field`](super::field) | A part of each struct in a slice |
/// | [`gather`](super::gather) | Any batch, picked by indices |
/// | [`Lazy`](super::Lazy) | The results of another query |
/// | A tuple of batches | Their records side by side, for a [`Kernel`](super::Kernel) |
///
/// A function takes one as an [`Input`](super::Input), which has an example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an argument of a batch",
    label = "not a value, a column or a batch",
    note = "borrow a `Soa`, `Vec` or array with `&`, and pass a single value without it",
    note = "a slice of your own type needs `abreast::soa::Element` or `batch::field`"
)]
pub trait Batch: Sync {
    /// The record that each element is.
    type Item: Record;

    /// About how many instructions a packet takes.
    #[doc(hidden)]
    const COST: usize;

    /// Whether it gains from two packets at once.
    #[doc(hidden)]
    const LATENCY_BOUND: bool = false;

    /// Checks the input and gives its length, or `None` if it fits any.
    #[doc(hidden)]
    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error>;

    /// [`prepare`](Self::prepare) for a reader of one part alone, which has this name. The others may be noise.
    #[doc(hidden)]
    #[inline]
    fn prepare_part(&mut self, plan: Plan, _name: TypeId) -> Result<Option<usize>, Error> {
        self.prepare(plan)
    }

    /// A reader of the packet that starts at an offset into `range`. Its second argument is the
    /// output's present value, during an update.
    #[doc(hidden)]
    fn packets<F: Float<Scalar = Number<Self>>, C: Fields<F>>(
        &self,
        range: Range<usize>,
    ) -> impl Fn(usize, &C) -> Lanes<Self::Item, F>;

    /// The packet of the elements at the first `F::LANES` indices.
    #[doc(hidden)]
    fn pick<F: Float<Scalar = Number<Self>>>(&self, indices: &[u32]) -> Lanes<Self::Item, F>;
}

pub(crate) type Number<B> = <<B as Batch>::Item as Record>::Scalar;

/// How a batch is about to be run.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub(crate) engine: Engine,
    /// The record that is being updated, if the batch is read in step with it.
    pub(super) current: Option<TypeId>,
}

impl Plan {
    /// The plan for a batch that is no update.
    #[inline]
    pub(crate) fn new(engine: Engine) -> Self {
        Self { engine, current: None }
    }

    /// The plan for an input that is read out of step with the output.
    pub(crate) fn detached(self) -> Self {
        Self { current: None, ..self }
    }
}

/// The length that two inputs share.
#[inline]
pub(crate) fn common_length(a: Option<usize>, b: Option<usize>) -> Result<Option<usize>, Error> {
    if let (Some(a), Some(b)) = (a, b) {
        Error::check_lengths(a, b)?;
    }
    Ok(a.or(b))
}

macro_rules! tuple {
    ($first:ident $zero:tt $(, $part:ident $at:tt)*) => {
        tuple!(@ [$first: Batch $(, $part: Batch<Item: Record<Scalar = Number<$first>>>)*] $first; $first $zero $(, $part $at)*);
    };
    (@ [$($generics:tt)*] $first:ident; $($part:ident $at:tt),+) => {
        impl<$($generics)*> Batch for ($($part,)+) {
            type Item = ($($part::Item,)+);
            const COST: usize = 0 $(+ $part::COST)+;

            #[inline]
            fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
                let len = None;
                $(let len = common_length(len, self.$at.prepare(plan)?)?;)+
                Ok(len)
            }

            #[cfg_attr(optimized, inline(always))]
            fn packets<F: Float<Scalar = Number<Self>>, Current: Fields<F>>(
                &self,
                range: Range<usize>,
            ) -> impl Fn(usize, &Current) -> Lanes<Self::Item, F> {
                let parts = ($(self.$at.packets::<F, Current>(range.clone()),)+);
                #[cfg_attr(optimized, inline(always))]
                move |at, current| ($(parts.$at(at, current),)+)
            }

            #[cfg_attr(optimized, inline(always))]
            fn pick<F: Float<Scalar = Number<Self>>>(&self, indices: &[u32]) -> Lanes<Self::Item, F> {
                ($(self.$at.pick::<F>(indices),)+)
            }
        }
    };
}

for_each_tuple!(tuple);
