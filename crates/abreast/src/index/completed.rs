//! The batch of a search whose results are computed out of line, so that they too can be compiled once.

use alloc::vec::Vec;
use core::any::TypeId;
use core::ops::Range;

use abreast_lanes::{Backend, MAX_LANES, Real, Task, dispatch_narrow};

use super::found::{Element, Found, Match, matched};
use super::kind::Kind;
use super::search::{Answers, INSIDE, NOTHING, Queries};
use crate::batch::{Batch, Kernel, Lazy, Plan, name};
use crate::fields::Fields;
use crate::math::{Float, Scalar};
use crate::soa::{Lanes, Record, Value, assemble, gather_elements};
use crate::{Engine, Error};

/// How much of its results a batch is asked for. The optimiser cannot drop what is computed out of line.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    All,
    /// The element, or the search's own measure of it.
    Measure,
    /// The root of that measure, with the sign of the side.
    Distance,
}

/// What a search leaves for its results.
pub(super) struct Outcome<Q: Value> {
    answers: Answers<Q::Scalar>,
    /// Empty unless all is wanted.
    queries: Vec<Q>,
    wanted: Wanted,
    backend: Backend,
}

/// Some results, with a column for each field.
pub(super) struct Rows<R: Value> {
    /// Where in the batch they are. Those past `len` are 0.
    positions: [u32; MAX_LANES],
    len: usize,
    columns: <Found<R> as Record>::Fields<[R::Scalar; MAX_LANES]>,
}

impl<Q: Value> Outcome<Q> {
    /// Fills in the columns of `rows` as `kernel` has them, or at least the one that is wanted.
    pub(super) fn complete<S, R, N>(&self, shapes: &[S], kernel: N, rows: &mut Rows<R>)
    where
        S: Value<Scalar = Q::Scalar>,
        R: Value<Scalar = Q::Scalar>,
        N: Kernel<Match<Q, S>, Output = Found<R>>,
    {
        if self.wanted == Wanted::All {
            let backend = if rows.len == 1 { Backend::Scalar } else { self.backend };
            return dispatch_narrow(backend, Complete { outcome: self, shapes, kernel, rows });
        }
        let (mut values, mut signs) = ([Q::Scalar::ZERO; MAX_LANES], [Q::Scalar::ONE; MAX_LANES]);
        for (lane, &at) in rows.positions.iter().enumerate().take(rows.len) {
            let (answer, measure) = (self.answers.found[at as usize], self.answers.measures[at as usize]);
            let is_some = answer & !INSIDE != NOTHING;
            rows.columns.0.0[lane] = Real::from_raw(if is_some { answer & !INSIDE } else { u32::MAX }.into());
            values[lane] = Float::select(is_some, measure, Q::Scalar::infinity());
            signs[lane] = Float::select(answer & INSIDE == 0, Q::Scalar::ONE, -Q::Scalar::ONE);
        }
        if self.wanted == Wanted::Distance {
            // Adding zero keeps a point on the surface at +0.
            values
                .iter_mut()
                .zip(signs)
                .for_each(|(value, sign)| *value = value.sqrt() * sign + Scalar::ZERO);
        }
        rows.columns.1.visit(|_, column| *column = values);
    }
}

struct Complete<'a, Q: Value, S, R: Value, N> {
    outcome: &'a Outcome<Q>,
    shapes: &'a [S],
    kernel: N,
    rows: &'a mut Rows<R>,
}

impl<T: Scalar, Q, S, R, N> Task<T> for Complete<'_, Q, S, R, N>
where
    Q: Value<Scalar = T>,
    S: Value<Scalar = T>,
    R: Value<Scalar = T>,
    N: Kernel<Match<Q, S>, Output = Found<R>>,
{
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = T>>(self) {
        let Self { outcome, shapes, kernel, rows } = self;
        for first in (0..rows.len).step_by(F::LANES) {
            let positions = &rows.positions[first..];
            let (shape, answer) = matched::<S, F>(
                &outcome.answers,
                shapes,
                #[cfg_attr(optimized, inline(always))]
                |lane| positions[lane] as usize,
            );
            let query = gather_elements::<Q, F>(&outcome.queries, positions);
            let fields = Found::<R>::split::<F>(kernel.apply::<F>((query, shape, answer)));
            rows.columns.visit(
                #[cfg_attr(optimized, inline(always))]
                |field, column| fields.get(field).store(&mut column[first..]),
            );
        }
    }
}

/// A batch that searches when it is prepared, as [`Searched`](super::found::Searched) does.
pub(super) struct Completed<'a, K: Kind, B: Batch<Item: Value>, R: Value, S> {
    input: B,
    shapes: &'a [K::Shape],
    search: S,
    complete: Completer<K, B::Item, R>,
    /// The name of the part that is the search's measure.
    measure: TypeId,
    outcome: Outcome<B::Item>,
    /// 0 if one query stands for all, and otherwise 1.
    step: u32,
}

/// Calls [`Outcome::complete`] with some kernel.
type Completer<K, Q, R> = fn(&Outcome<Q>, &[<K as Kind>::Shape], &mut Rows<R>);

impl<'a, K: Kind, Q, B, R, S> Completed<'a, K, B, R, S>
where
    Q: Value<Scalar = K::Scalar>,
    B: Batch<Item = Q>,
    R: Value<Scalar = K::Scalar>,
    S: Fn(Queries<'_, Q>, Engine) -> Answers<K::Scalar> + Sync,
{
    pub(super) fn lazy(
        input: B,
        shapes: &'a [K::Shape],
        measure: TypeId,
        complete: Completer<K, Q, R>,
        search: S,
    ) -> Lazy<Self> {
        let answers = Answers { found: Vec::new(), measures: Vec::new() };
        let outcome = Outcome { answers, queries: Vec::new(), wanted: Wanted::All, backend: Backend::Scalar };
        Lazy::new(Self { input, shapes, search, complete, measure, outcome, step: 1 })
    }

    fn search(&mut self, plan: Plan, wanted: Wanted) -> Result<Option<usize>, Error> {
        let len = self.input.prepare(plan.detached())?;
        let queries = Queries::new(&self.input, len, plan.engine)?;
        let answers = (self.search)(queries, plan.engine);
        let queries = if wanted == Wanted::All { queries.read(0..queries.len()) } else { Vec::new() };
        self.outcome = Outcome { answers, queries, wanted, backend: plan.engine.backend() };
        self.step = len.is_some().into();
        Ok(len)
    }

    #[cfg_attr(optimized, inline(always))]
    fn packet<F: Float<Scalar = K::Scalar>>(&self, index: impl Fn(usize) -> u32) -> Lanes<Found<R>, F> {
        let mut positions = [0; MAX_LANES];
        for (lane, position) in positions[..F::LANES].iter_mut().enumerate() {
            *position = index(lane) * self.step;
        }
        let columns = Fields::make(
            #[cfg_attr(optimized, inline(always))]
            |_| [Scalar::ZERO; MAX_LANES],
        );
        let mut rows = Rows { positions, len: F::LANES, columns };
        (self.complete)(&self.outcome, self.shapes, &mut rows);
        assemble::<Found<R>, F>(
            #[cfg_attr(optimized, inline(always))]
            |field| F::load(rows.columns.get(field)),
        )
    }
}

impl<K: Kind, Q, B, R, S> Batch for Completed<'_, K, B, R, S>
where
    Q: Value<Scalar = K::Scalar>,
    B: Batch<Item = Q>,
    R: Value<Scalar = K::Scalar>,
    S: Fn(Queries<'_, Q>, Engine) -> Answers<K::Scalar> + Sync,
{
    type Item = Found<R>;
    const COST: usize = 200;

    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
        self.search(plan, Wanted::All)
    }

    fn prepare_part(&mut self, plan: Plan, part: TypeId) -> Result<Option<usize>, Error> {
        let wanted = if part == self.measure || part == TypeId::of::<Element>() {
            Wanted::Measure
        } else if part == TypeId::of::<name::distance>()
            && self.measure == TypeId::of::<name::distance_squared>()
        {
            Wanted::Distance
        } else {
            Wanted::All
        };
        self.search(plan, wanted)
    }

    #[cfg_attr(optimized, inline(always))]
    fn packets<F: Float<Scalar = K::Scalar>, C: Fields<F>>(
        &self,
        range: Range<usize>,
    ) -> impl Fn(usize, &C) -> Lanes<Self::Item, F> {
        #[cfg_attr(optimized, inline(always))]
        move |at, _| {
            self.packet::<F>(
                #[cfg_attr(optimized, inline(always))]
                |lane| (range.start + at + lane) as u32,
            )
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick<F: Float<Scalar = K::Scalar>>(&self, indices: &[u32]) -> Lanes<Self::Item, F> {
        self.packet::<F>(
            #[cfg_attr(optimized, inline(always))]
            |lane| indices[lane],
        )
    }
}
