//! The results of a search, and the batch that runs it.

use alloc::vec::Vec;
use core::any::TypeId;
use core::ops::{Deref, Range};

use abreast_lanes::{MAX_LANES, Real};

use super::search::{Answers, INSIDE, NOTHING, Queries};
use crate::batch::{Batch, Has, Kernel, Lazy, Plan, reader};
use crate::fields::{Fields, One};
use crate::math::{Float, Scalar};
use crate::soa::{Flag, Id, Lanes, Record, Value, assemble, gather_elements};
use crate::{Engine, Error};

/// The element that a search found, and the result of the query on it.
///
/// It dereferences to that result, so `found.distance` is `found.result.distance`. Where a batch of an
/// index found nothing, `element` is `u32::MAX` and every number is infinity.
///
/// ```
/// use abreast::{index::PointIndex, prelude::*};
///
/// let cloud = PointIndex::new(&[Vec2::ZERO, Vec2::X])?;
/// let found = cloud.nearest_within(&[Vec2::X * 3.0, Vec2::Y * 9.0], 5.0).to_vec()?;
/// assert_eq!((found[0].element, found[0].distance), (1, 2.0));
/// assert!(!found[1].is_some());
/// # Ok::<(), abreast::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found<R> {
    /// The number of the element.
    pub element: u32,
    /// The result of the query on that element.
    pub result: R,
}

impl<R> Found<R> {
    /// Whether an element was found.
    #[must_use]
    pub fn is_some(&self) -> bool {
        self.element != u32::MAX
    }
}

impl<R> Deref for Found<R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.result
    }
}

/// Kernels see a pair: the [`Id`] of the element, and the result.
impl<R: Value> Record for Found<R> {
    type Scalar = R::Scalar;
    type Lanes<F: Float> = (F, R::Lanes<F>);
    type Plain = Self;
    type Fields<X: Send + Sync> = (One<X>, R::Fields<X>);

    #[cfg_attr(optimized, inline(always))]
    fn split<F: Float>((element, result): Self::Lanes<F>) -> Self::Fields<F> {
        (One(element), R::split(result))
    }
    #[cfg_attr(optimized, inline(always))]
    fn join<F: Float>((One(element), result): Self::Fields<F>) -> Self::Lanes<F> {
        (element, R::join(result))
    }
    #[cfg_attr(optimized, inline(always))]
    fn to_fields(found: Self) -> Self::Fields<R::Scalar> {
        (Id::to_fields(found.element), R::to_fields(found.result))
    }
    #[cfg_attr(optimized, inline(always))]
    fn from_fields((element, result): Self::Fields<R::Scalar>) -> Self {
        Self { element: Id::from_fields(element), result: R::from_fields(result) }
    }
}

impl<R: Value> Value for Found<R> {}

impl<Name, R: Value + Has<Name>> Has<Name> for Found<R> {
    type Part = R::Part;

    #[cfg_attr(optimized, inline(always))]
    fn part<F: Float>((_, result): Self::Lanes<F>) -> Lanes<R::Part, F> {
        R::part::<F>(result)
    }
}

impl<R: Value, B: Batch<Item = Found<R>>> Lazy<B> {
    /// The number of the element that each search found, or `u32::MAX` for none.
    pub fn element(self) -> Lazy<impl Batch<Item = Id<R::Scalar>>> {
        self.map(Element)
    }
}

/// The kernel that picks the element.
pub(super) struct Element;

impl<R: Value> Kernel<Found<R>> for Element {
    type Output = Id<R::Scalar>;
    const COST: usize = 0;

    #[inline]
    fn __only_part() -> Option<TypeId> {
        Some(TypeId::of::<Self>())
    }

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(&self, (element, _): Lanes<Found<R>, F>) -> F {
        element
    }
}

/// A query, the row of the element that it found, and how its search went.
pub(crate) type Match<Q, R> = (Q, R, Answer<<Q as Record>::Scalar>);

/// How a search went.
#[derive(Clone, Copy)]
pub(crate) struct Answer<F> {
    /// The bits of the element's number.
    element: F,
    /// 1 if there is an element, and otherwise 0.
    found: F,
    /// -1 if the query is inside, and otherwise 1.
    side: F,
    /// The squared distance or the `t` that the search took. A result that is only this needs no second look at the element.
    pub(super) measure: F,
}

crate::record!(Answer<T: Scalar> { element: T, found: T, side: T, measure: T });

impl<F: Float> Answer<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn is_some(self) -> F::Mask {
        self.found.greater(F::zero())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn is_inside(self) -> F::Mask {
        self.side.less(F::zero())
    }

    /// As if nothing had been found, but where `keep` is true.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn only_if(self, keep: F::Mask) -> Self {
        Self { found: F::select(keep, self.found, F::zero()), ..self }
    }

    /// The lanes of a [`Found`].
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn with<R: Value>(self, result: R::Lanes<F>) -> Lanes<Found<R>, F> {
        let (found, fields) = (self.is_some(), R::split(result));
        let element = F::select(found, self.element, F::splat(Real::from_raw(u32::MAX.into())));
        (
            element,
            assemble::<R, F>(
                #[cfg_attr(optimized, inline(always))]
                |field| F::select(found, *fields.get(field), F::infinity()),
            ),
        )
    }
}

/// How the search at each lane's position went, and the row of `table` that has the number of its element.
#[cfg_attr(optimized, inline(always))]
pub(super) fn matched<R: Value, F: Float<Scalar = R::Scalar>>(
    all: &Answers<R::Scalar>,
    table: &[R],
    position: impl Fn(usize) -> usize,
) -> (Lanes<R, F>, Answer<F>) {
    let (mut answers, mut measures) = ([0; MAX_LANES], [Scalar::ZERO; MAX_LANES]);
    for lane in 0..F::LANES {
        let at = position(lane);
        (answers[lane], measures[lane]) = (all.found[at], all.measures[at]);
    }
    let mut rows = [0; MAX_LANES];
    for (row, answer) in rows.iter_mut().zip(&answers[..F::LANES]) {
        *row = if answer & !INSIDE == NOTHING { 0 } else { answer & !INSIDE };
    }
    let row = if table.is_empty() {
        assemble::<R, F>(
            #[cfg_attr(optimized, inline(always))]
            |_| F::zero(),
        )
    } else {
        gather_elements::<R, F>(table, &rows)
    };
    let answer = Answer {
        element: F::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |lane| Real::from_raw(rows[lane].into()),
        ),
        found: F::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |lane| if answers[lane] & !INSIDE == NOTHING { Scalar::ZERO } else { Scalar::ONE },
        ),
        side: F::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |lane| if answers[lane] & INSIDE == 0 { Scalar::ONE } else { -R::Scalar::ONE },
        ),
        measure: F::load(&measures),
    };
    (row, answer)
}

/// A batch that searches when it is prepared. Only the number and the measure of each element are kept:
/// a kernel computes the results from those, so they have the bits of the single query, and stay lazy.
pub(super) struct Searched<'a, B: Batch<Item: Value>, R, S> {
    input: B,
    /// What the results need of each element, by number.
    table: &'a [R],
    search: S,
    answers: Answers<<B::Item as Record>::Scalar>,
    /// 0 if one query stands for all, and otherwise 1.
    step: usize,
}

impl<
    'a,
    Q: Value,
    B: Batch<Item = Q>,
    R: Value<Scalar = Q::Scalar>,
    S: Fn(Queries<'_, Q>, Engine) -> Answers<Q::Scalar> + Sync,
> Searched<'a, B, R, S>
{
    pub(super) fn lazy(input: B, table: &'a [R], search: S) -> Lazy<Self> {
        Lazy::new(Self {
            input,
            table,
            search,
            answers: Answers { found: Vec::new(), measures: Vec::new() },
            step: 1,
        })
    }

    /// The packet of the queries that have these indices in the batch.
    #[cfg_attr(optimized, inline(always))]
    fn matched<F: Float<Scalar = Q::Scalar>>(
        &self,
        query: Lanes<Q, F>,
        index: impl Fn(usize) -> usize,
    ) -> Lanes<Match<Q, R>, F> {
        let (row, answer) = matched::<R, F>(
            &self.answers,
            self.table,
            #[cfg_attr(optimized, inline(always))]
            |lane| index(lane) * self.step,
        );
        (query, row, answer)
    }
}

impl<
    Q: Value,
    B: Batch<Item = Q>,
    R: Value<Scalar = Q::Scalar>,
    S: Fn(Queries<'_, Q>, Engine) -> Answers<Q::Scalar> + Sync,
> Batch for Searched<'_, B, R, S>
{
    type Item = Match<Q, R>;
    const COST: usize = 100 + B::COST;

    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
        let len = self.input.prepare(plan.detached())?;
        self.answers = (self.search)(Queries::new(&self.input, len, plan.engine)?, plan.engine);
        self.step = usize::from(len.is_some());
        Ok(len)
    }

    #[cfg_attr(optimized, inline(always))]
    fn packets<F: Float<Scalar = Q::Scalar>, C: Fields<F>>(
        &self,
        range: Range<usize>,
    ) -> impl Fn(usize, &C) -> Lanes<Self::Item, F> {
        let queries = reader::<B, F>(&self.input, range.clone());
        #[cfg_attr(optimized, inline(always))]
        move |at, _| {
            self.matched::<F>(
                queries(at),
                #[cfg_attr(optimized, inline(always))]
                |lane| range.start + at + lane,
            )
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick<F: Float<Scalar = Q::Scalar>>(&self, indices: &[u32]) -> Lanes<Self::Item, F> {
        self.matched::<F>(
            self.input.pick::<F>(indices),
            #[cfg_attr(optimized, inline(always))]
            |lane| indices[lane] as usize,
        )
    }
}

/// The kernel that tells whether each search found something.
pub(super) struct Succeeded;

impl<Q: Value, R: Value<Scalar = Q::Scalar>> Kernel<Match<Q, R>> for Succeeded {
    type Output = Flag<Q::Scalar>;
    const COST: usize = 0;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(&self, (_, _, answer): Lanes<Match<Q, R>, F>) -> F::Mask {
        answer.is_some()
    }
}
