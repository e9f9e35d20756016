//! The best element for each query of a batch, or for one.

use alloc::vec;
use alloc::vec::Vec;

use abreast_lanes::Backend;

use super::packing::is_in_order;
use super::queries::Queries;
use super::rays;
use super::run::{NOTHING, Run};
use super::sort::LONGEST_RUN;
use super::sorted::Sorted;
use crate::Engine;
use crate::batch::share::{InPackets, share_each};
use crate::index::kind::Kind;
use crate::index::traversal::probe::{Probe, finite};
use crate::index::tree::Tree;
use crate::math::Scalar;
use crate::soa::Value;

/// Sets [`INSIDE`](super::run::INSIDE) in the answers of some neighboring queries.
pub(crate) type MarkInside<'a, Q> = &'a (dyn Fn(Backend, &[Q], &mut [u32]) + Sync);

/// What a search is after.
pub(crate) struct Goal<'a, Q: Value> {
    /// The greatest measure that counts.
    pub(crate) limit: Q::Scalar,
    /// Whether any element within the limit will do.
    pub(crate) takes_any: bool,
    pub(crate) mark_inside: Option<MarkInside<'a, Q>>,
}

impl<Q: Value> Goal<'_, Q> {
    /// The best element, if its measure is at most `limit`.
    pub(crate) fn within(limit: Q::Scalar) -> Self {
        Self { limit, takes_any: false, mark_inside: None }
    }
}

/// What a search found for each query, in the order of the batch.
pub(crate) struct Answers<T> {
    /// The element's number or [`NOTHING`], and perhaps [`INSIDE`](super::run::INSIDE).
    pub(crate) found: Vec<u32>,
    /// The probe's measure of that element, and noise if there is none.
    pub(crate) measures: Vec<T>,
}

#[inline(never)]
pub(crate) fn best_of_each<K: Kind, P: Probe<K>>(
    tree: &Tree<K>,
    queries: Queries<'_, P::Query>,
    Goal { limit, takes_any, mark_inside }: Goal<'_, P::Query>,
    engine: Engine,
) -> Answers<K::Scalar> {
    let (backend, limit, len) = (engine.backend(), finite(limit), queries.len());
    let search = |queries: &[P::Query], found: &mut [u32], measures: &mut [K::Scalar]| {
        let run = Run::<K, P> { tree, backend, limit, takes_any, queries, found, measures };
        if const { P::IS_RAY } {
            rays::search(run);
        } else {
            run.search();
        }
        if let Some(mark_inside) = mark_inside {
            mark_inside(backend, queries, found);
        }
    };
    // An inside test takes finite points only, in packets that it expects to be tight.
    if mark_inside.is_none() && is_in_order::<K, P>(tree, queries) {
        let (mut found, mut measures) = (vec![0; len], vec![Scalar::ZERO; len]);
        let work = InPackets((0..len, (&mut found[..], &mut measures[..])));
        share_each(engine, work, LONGEST_RUN, |InPackets((range, (found, measures)))| {
            search(&queries.read(range), found, measures);
        });
        return Answers { found, measures };
    }
    let sorted = Sorted::new::<K, P>(tree, queries, engine);
    sorted.in_runs(engine, &|sort_keys, queries| {
        let (mut found, mut measures) = (vec![0; queries.len()], vec![Scalar::ZERO; queries.len()]);
        search(queries, &mut found, &mut measures);
        for ((sort_key, found), measure) in sort_keys.iter().zip(found).zip(measures) {
            sorted.answer(sort_key.position(), found, measure);
        }
    });
    let (found, measures) = sorted.into_answers(engine);
    Answers { found, measures }
}

/// The number of the best element within `limit`. It allocates nothing.
#[inline(never)]
pub(crate) fn best_of_one<K: Kind, P: Probe<K>>(
    tree: &Tree<K>,
    query: P::Query,
    limit: K::Scalar,
) -> Option<u32> {
    let (backend, limit, found, measures) =
        (Backend::best(), finite(limit), &mut [NOTHING], &mut [Scalar::ZERO]);
    Run::<K, P> { tree, backend, limit, takes_any: false, queries: &[query], found, measures }.search();
    (found[0] != NOTHING).then_some(found[0])
}
