//! Finds the best element for each query of a batch.

mod curve;
mod lanes;
mod packet;
mod probe;
pub(super) mod single;
mod sort;
mod stack;

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};

use abreast_lanes::{Backend, Task, dispatch};

pub(super) use curve::load_some;
pub use probe::Hittable;
pub(crate) use probe::{Cast, Near, Probe, Slabs};
pub(super) use sort::Ticket;
pub(super) use stack::Stack;

use self::curve::{Curve, Keys};
use self::lanes::{greatest_lane, least_lane};
use self::packet::Packet;
use self::single::Best;
use super::Kind;
use super::tree::{Tree, WIDTH, labelled};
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

/// The number of the best element within `limit` for each query, or [`NOTHING`].
pub(super) fn best_of_each<K: Kind, P: Probe<K>>(
    tree: &Tree<K>,
    queries: &[P::Query],
    limit: K::Scalar,
    mark_inside: Option<MarkInside<'_, P::Query>>,
    engine: Engine,
) -> Vec<u32> {
    let answers: Vec<_> = queries.iter().map(|_| AtomicU32::new(NOTHING)).collect();
    in_runs::<K, P, ()>(tree, queries, engine, &|tickets, queries| {
        let found = &mut [NOTHING; sort::LONGEST_RUN][..queries.len()];
        dispatch(engine.backend(), Run::<K, P> { tree, queries, limit: finite(limit), found });
        if let Some(mark_inside) = mark_inside {
            mark_inside(engine.backend(), queries, found);
        }
        for (ticket, &found) in tickets.iter().zip(&*found) {
            answers[ticket.query()].store(found, Ordering::Relaxed);
        }
    });
    answers.into_iter().map(AtomicU32::into_inner).collect()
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

/// Calls `work` on runs of neighbouring queries, with their tickets. It leaves out the queries that
/// can find nothing.
pub(super) fn in_runs<K: Kind, P: Probe<K>, R: Send>(
    tree: &Tree<K>,
    queries: &[P::Query],
    engine: Engine,
    work: &(impl Fn(&[Ticket], &[P::Query]) -> R + Sync),
) -> Vec<R> {
    let curve = Curve::<K, P>::new(queries, tree.bounds);
    sort::in_runs(
        queries.len(),
        engine,
        &|first, keys| {
            dispatch(
                engine.backend(),
                Keys { curve: &curve, queries: &queries[first..][..keys.len()], keys },
            );
        },
        &|tickets| work(tickets, &tickets.iter().map(|ticket| queries[ticket.query()]).collect::<Vec<_>>()),
    )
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

/// Searches for a run of sorted queries: in packets where they lie close, and one by one elsewhere.
struct Run<'a, K: Kind, P: Probe<K>> {
    tree: &'a Tree<K>,
    queries: &'a [P::Query],
    limit: K::Scalar,
    found: &'a mut [u32],
}

impl<K: Kind, P: Probe<K>> Run<'_, K, P> {
    /// How far apart queries can be, and still share most of their search with each other.
    /// `last` is the measure that the query before them found at the position `seed`.
    #[inline(always)]
    fn widest_packet(tree: &Tree<K>, seed: Option<u32>, last: K::Scalar) -> K::Scalar {
        let Some(seed) = seed.filter(|_| P::IS_DISTANCE) else {
            return tree.leaf_size * Float::constant(4.0);
        };
        let leaf = seed as usize / WIDTH;
        let leaf_size = tree.node(1, leaf / WIDTH).boxes.get(leaf).size().max_element();
        leaf_size * Float::constant(16.0) + last.sqrt() * Float::constant(0.5)
    }
}

impl<K: Kind, P: Probe<K>> Task<K::Scalar> for Run<'_, K, P> {
    type Output = ();

    #[inline(always)]
    fn run<F: Float<Scalar = K::Scalar>>(self) {
        let (tree, bounds) = (self.tree, splat::<Aabb<K::Point>, F>(self.tree.bounds));
        let (mut packet_stack, mut single_stack) = (Stack::new(F::zero()), Stack::new(Scalar::ZERO));
        let (mut seed, mut last) = (None, Scalar::ZERO);
        for (queries, found) in self.queries.chunks(F::LANES).zip(self.found.chunks_mut(F::LANES)) {
            let lanes = load_some::<P::Query, F>(queries);
            let (path, _) = P::path::<F>(lanes, bounds);
            let group = around_lanes::<K::Point, F>(path.start);
            let width = group.size().max(around_lanes::<K::Point, F>(path.end).size()).max_element();

            if F::LANES > 1 && (tree.top() == 1 || width <= Self::widest_packet(tree, seed, last)) {
                let mut packet = Packet::<K, P, F> {
                    state: P::start::<F>(lanes),
                    guide: P::start::<F>(splat::<P::Query, F>(queries[queries.len() / 2])),
                    group: splat::<Aabb<K::Point>, F>(group),
                    is_sparse: width > tree.leaf_size * Float::constant(1.5),
                    best: F::splat(self.limit),
                    label: F::infinity(),
                    seed,
                };
                packet.search(tree, queries, &mut packet_stack);
                for (lane, found) in found.iter_mut().enumerate() {
                    *found = labelled(packet.label.lane(lane)).unwrap_or(NOTHING);
                }
                (seed, last) = (packet.seed, packet.best.lane(F::LANES - 1));
                continue;
            }
            for (&query, found) in queries.iter().zip(found) {
                let (state, mut best) =
                    (P::start::<F>(splat::<P::Query, F>(query)), Best::within(self.limit));
                single::search::<K, P, F>(
                    tree,
                    &state,
                    seed.filter(|_| P::IS_DISTANCE),
                    &mut single_stack,
                    &mut best,
                );
                *found = labelled(best.label).unwrap_or(NOTHING);
                (seed, last) = (best.position.or(seed), best.measure);
            }
        }
    }
}
