//! Finds the best element for each query of a batch.

mod curve;
mod lanes;
mod packet;
mod probe;
mod run;
pub(super) mod single;
mod sort;
mod sorted;
mod stack;

use abreast_lanes::{Backend, Task, dispatch};

pub(super) use curve::load_some;
pub use probe::Hittable;
pub(crate) use probe::{Cast, Near, Probe, Slabs};
pub(super) use sorted::{Outcome, Queries, Sorted};
pub(super) use stack::Stack;

use self::lanes::{greatest_lane, least_lane};
use self::run::Run;
use self::single::Best;
use super::Kind;
use super::tree::{Tree, labelled};
use crate::Engine;
use crate::math::{Float, PlainVector, Scalar, Vector};
use crate::shape::{Aabb, Segment};
use crate::soa::{Lanes, Value, splat};

/// The answer of a query that found no element.
pub(super) const NOTHING: u32 = !INSIDE;

/// The bit of an answer that says that its point is inside.
pub(super) const INSIDE: u32 = 1 << 31;

/// Sets [`INSIDE`] in the answers of some neighbouring queries.
pub(crate) type MarkInside<'a, Q> = &'a (dyn Fn(Backend, &[Q], &mut [u32]) + Sync);

/// Answers each query with its best element within `limit`.
pub(super) fn best_of_each<K: Kind, P: Probe<K>>(
    tree: &Tree<K>,
    queries: Queries<'_, P::Query>,
    limit: K::Scalar,
    mark_inside: Option<MarkInside<'_, P::Query>>,
    engine: Engine,
) -> Sorted<P::Query> {
    let sorted = Sorted::new::<K, P>(tree, queries, engine);
    sorted.in_runs(engine, &|tickets, queries| {
        let found = &mut [NOTHING; sort::LONGEST_RUN][..queries.len()];
        let measures = &mut [Scalar::ZERO; sort::LONGEST_RUN][..queries.len()];
        dispatch(engine.backend(), Run::<K, P> { tree, queries, limit: finite(limit), found, measures });
        if let Some(mark_inside) = mark_inside {
            mark_inside(engine.backend(), queries, found);
        }
        for ((ticket, &found), &measure) in tickets.iter().zip(&*found).zip(&*measures) {
            sorted.answer(ticket.position(), Outcome { found, measure });
        }
    });
    sorted
}

/// The number of the best element within `limit`. It allocates nothing.
pub(super) fn best_of_one<K: Kind, P: Probe<K>>(
    tree: &Tree<K>,
    query: P::Query,
    limit: K::Scalar,
) -> Option<u32> {
    path::<K, P>(query, tree.bounds)?;
    dispatch(Backend::best(), One::<K, P> { tree, query, limit: finite(limit) })
}

/// A limit whose reach is finite, so that a bound of infinity is always beyond it. NaN admits nothing.
pub(super) fn finite<T: Scalar>(limit: T) -> T {
    if limit >= T::ZERO { limit.min(T::MAX * T::constant(0.5)) } else { -T::ONE }
}

/// [`Probe::path`] of one query, if it has one.
fn path<K: Kind, P: Probe<K>>(query: P::Query, bounds: Aabb<K::Point>) -> Option<Segment<K::Point>> {
    let (path, needed) = P::path::<K::Scalar>(to_one(query), to_one(bounds));
    needed.then(|| from_one::<Segment<K::Point>>(path))
}

/// A value, as the packet of one lane that kernels take.
#[inline(always)]
pub(crate) fn to_one<R: Value>(value: R) -> Lanes<R, R::Scalar> {
    R::join(R::to_fields(value))
}

/// The inverse of [`to_one`].
#[inline(always)]
pub(crate) fn from_one<R: Value>(lanes: Lanes<R, R::Scalar>) -> R {
    R::from_fields(R::split(lanes))
}

/// The box around the points in all lanes.
#[inline(always)]
pub(super) fn around_lanes<V: PlainVector, F: Float<Scalar = V::Float>>(points: V::With<F>) -> Aabb<V> {
    Aabb::new(
        V::from_fn(
            #[inline(always)]
            |axis| least_lane(points.component(axis)),
        ),
        V::from_fn(
            #[inline(always)]
            |axis| greatest_lane(points.component(axis)),
        ),
    )
}

struct One<'a, K: Kind, P: Probe<K>> {
    tree: &'a Tree<K>,
    query: P::Query,
    limit: K::Scalar,
}

impl<K: Kind, P: Probe<K>> Task<K::Scalar> for One<'_, K, P> {
    type Output = Option<u32>;

    #[inline(always)]
    fn run<F: Float<Scalar = K::Scalar>>(self) -> Option<u32> {
        let (state, mut best) = (P::start::<F>(splat::<P::Query, F>(self.query)), Best::within(self.limit));
        single::search::<K, P, F>(self.tree, &state, None, &mut Stack::new(Scalar::ZERO), &mut best);
        labelled(best.label)
    }
}
