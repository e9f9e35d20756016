//! The best element for each of a run of queries: in packets where they lie close, and in turns elsewhere.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::Range;

use abreast_lanes::{Backend, MAX_LANES, Narrow, Task, Twice, dispatch, dispatch_narrow};

use super::packing::{FEW_QUERIES, Paths, local_leaf_size};
use crate::index::kind::Kind;
use crate::index::traversal::interleaved;
use crate::index::traversal::lanes::load_some;
use crate::index::traversal::packet_search::{Packet, PacketCollector, Seed};
use crate::index::traversal::probe::{Probe, limit_of, path_of};
use crate::index::traversal::single::{self, Collector};
use crate::index::traversal::stack::Stack;
use crate::index::tree::{LeafId, Slots, Tree, labelled};
use crate::math::{Float, Mask, Scalar};
use crate::soa::{Lanes, splat, to_one};

/// The answer of a query that found no element.
pub(crate) const NOTHING: u32 = !INSIDE;

/// The bit of an answer that says that its point is inside.
pub(crate) const INSIDE: u32 = 1 << 31;

/// Queries, and room for their answers.
pub(super) struct Run<'a, K: Kind, P: Probe<K>> {
    pub(super) tree: &'a Tree<K>,
    pub(super) backend: Backend,
    /// It is [`finite`](crate::index::traversal::probe::finite).
    pub(super) limit: K::Scalar,
    /// Whether any element within the limit will do.
    pub(super) takes_any: bool,
    pub(super) queries: &'a [P::Query],
    /// The number of each query's element, or [`NOTHING`].
    pub(super) found: &'a mut [u32],
    /// Its measure, and noise where there is none.
    pub(super) measures: &'a mut [K::Scalar],
}

impl<K: Kind, P: Probe<K>> Run<'_, K, P> {
    pub(super) fn search(mut self) {
        /// Fewer queries than this do not repay setting up for packets, or for taking turns.
        const FEWEST_IN_PACKETS: usize = 4;
        self.found.fill(NOTHING);
        if const { P::PACKETS } && self.backend != Backend::Scalar && self.queries.len() >= FEWEST_IN_PACKETS
        {
            let (backend, search) = (self.backend, InPackets { run: self, seed: None });
            // Only triangles take so much arithmetic that the widest lanes repay their time to compile.
            if const { K::FLAT && P::IS_DISTANCE } {
                dispatch(backend, search);
            } else {
                dispatch_narrow(backend, search);
            }
            return;
        }
        for first in (0..self.queries.len()).step_by(32) {
            let has_path = |&query| u32::from(path_of::<K, P>(query, self.tree.bounds).is_some());
            let needed =
                self.queries[first..].iter().take(32).rfold(0, |bits, query| bits << 1 | has_path(query));
            dispatch_narrow(self.backend, OneByOne { run: &mut self, first, needed });
        }
    }

    /// Searches for the queries with these numbers, which share little of their way.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn in_turns<F: Float<Scalar = K::Scalar>>(self, numbers: &[usize]) {
        let Self { tree, limit, takes_any, queries, found, measures, .. } = self;
        let start = |&at: &usize| {
            let limit = limit_of::<K, P, K::Scalar>(to_one(queries[at]), limit);
            (at, queries[at], Best::new(limit, None, takes_any))
        };
        interleaved::search::<K, P, F, _>(tree, numbers.iter().map(start), |at, best| {
            (found[at], measures[at]) = (best.element, best.measure);
        });
    }
}

/// Searches for the queries that have a bit in `needed`, counting from `first`. It gives the last leaf that held an answer.
struct OneByOne<'a, 'b, K: Kind, P: Probe<K>> {
    run: &'a mut Run<'b, K, P>,
    first: usize,
    needed: u32,
}

impl<K: Kind, P: Probe<K>> Task<K::Scalar> for OneByOne<'_, '_, K, P> {
    type Output = Option<LeafId>;

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = K::Scalar>>(self) -> Option<LeafId> {
        let (Self { run, first, needed }, mut stack, mut leaf) = (self, Stack::new(), None);
        for at in Slots(needed) {
            let query = run.queries[first + at];
            let measure = limit_of::<K, P, K::Scalar>(to_one(query), run.limit);
            let mut best = Best::new(measure, leaf, run.takes_any);
            single::search::<K, P, F>(
                run.tree,
                &P::start::<F>(splat::<P::Query, F>(query)),
                &mut stack,
                &mut best,
            );
            (run.found[first + at], run.measures[first + at], leaf) = (best.element, best.measure, best.leaf);
        }
        leaf
    }
}

/// The one best element, and the lowest of equals.
pub(super) struct Best<T> {
    pub(super) measure: T,
    pub(super) element: u32,
    leaf: Option<LeafId>,
    takes_any: bool,
}

impl<T> Best<T> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(limit: T, leaf: Option<LeafId>, takes_any: bool) -> Self {
        Self { measure: limit, element: NOTHING, leaf, takes_any }
    }
}

impl<T: Scalar> Collector<T> for Best<T> {
    #[cfg_attr(optimized, inline(always))]
    fn capacity(&self) -> usize {
        1
    }

    #[cfg_attr(optimized, inline(always))]
    fn limit(&self) -> T {
        // A choice between floats would compile to a branch.
        let has_enough = self.takes_any & (self.element != NOTHING);
        T::from_raw(select_unpredictable(has_enough, (-T::ONE).to_raw(), self.measure.to_raw()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn offer(&mut self, measure: T, element: u32, leaf: LeafId) {
        let better = (measure < self.measure) | (measure == self.measure) & (element < self.element);
        self.measure = measure.min(self.measure);
        self.element = select_unpredictable(better, element, self.element);
        self.leaf = Some(leaf);
    }
}

/// [`Best`], for each lane.
pub(super) struct BestOfLanes<Q: Float> {
    measure: Q,
    label: Q,
    /// Where the last lane's element is.
    seed: Option<Seed>,
    takes_any: bool,
}

impl<T: Scalar, Q: Float<Scalar = T>> BestOfLanes<Q> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(limit: Q, seed: Option<Seed>, takes_any: bool) -> Self {
        Self { measure: limit, label: Q::infinity(), seed, takes_any }
    }

    /// Writes the answers of as many lanes as there is room for, and there is room for no more than all.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn write(&self, found: &mut [u32], measures: &mut [T]) {
        let (mut labels, mut own) = ([T::ZERO; MAX_LANES], [T::ZERO; MAX_LANES]);
        self.label.store(&mut labels);
        self.measure.store(&mut own);
        found.iter_mut().zip(labels).for_each(|(found, label)| *found = labelled(label).unwrap_or(NOTHING));
        measures.iter_mut().zip(own).for_each(|(kept, measure)| *kept = measure);
    }
}

impl<Q: Float> PacketCollector<Q> for BestOfLanes<Q> {
    #[cfg_attr(optimized, inline(always))]
    fn limit(&self) -> Q {
        self.measure
    }

    #[cfg_attr(optimized, inline(always))]
    fn offer(&mut self, measure: Q, label: Q, place: Seed) {
        let better = measure.less(self.measure) | measure.equals(self.measure) & label.less(self.label);
        self.measure = if self.takes_any {
            Q::select(better, -Q::one(), self.measure)
        } else {
            measure.min(self.measure)
        };
        self.label = Q::select(better, label, self.label);
        self.seed = select_unpredictable(better.bits() >> (Q::LANES - 1) != 0, Some(place), self.seed);
    }
}

struct InPackets<'a, K: Kind, P: Probe<K>> {
    run: Run<'a, K, P>,
    /// Where the last answer was. A search for a distance starts there.
    seed: Option<Seed>,
}

impl<K: Kind, P: Probe<K>> Task<K::Scalar> for InPackets<'_, K, P> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = K::Scalar>>(mut self) {
        if const { F::LANES == 1 } {
            self.run.backend = Backend::Scalar;
            self.run.search();
        } else if const { size_of::<F>() == 16 } {
            dispatch_narrow(Backend::Wide128, self);
        } else {
            self.search::<Narrow<F>, Twice<F>>();
        }
    }
}

impl<K: Kind, P: Probe<K>> InPackets<'_, K, P> {
    /// A packet has the lanes `Q`, or else `F`, which also run across a node.
    #[cfg_attr(optimized, inline(always))]
    fn search<F: Float<Scalar = K::Scalar>, Q: Float<Scalar = K::Scalar>>(mut self) {
        // Distances have packets of both widths. A stack that goes unused is not even filled.
        let (mut wide_stack, mut narrow_stack) = (Stack::new(), None);
        let mut loners = Vec::new();
        for first in (0..self.run.queries.len()).step_by(Q::LANES) {
            let len = Q::LANES.min(self.run.queries.len() - first);
            let lanes = load_some::<P::Query, Q>(&self.run.queries[first..]);
            let paths = Paths::<K, Q>::new::<P>(self.run.tree, lanes);
            let has_narrow = const { P::IS_DISTANCE && Q::LANES > F::LANES };
            let width = paths.width(0..len);
            if width <= self.widest(first, has_narrow) {
                self.packet::<F, Q>(first..first + len, lanes, width, &mut wide_stack);
                continue;
            }
            let step = if has_narrow { F::LANES } else { len };
            for start in (0..len).step_by(step) {
                let (part, first) = (start..len.min(start + step), first + start);
                let (width, needed) = (paths.width(part.clone()), paths.needed(part.clone()));
                if const { P::IS_DISTANCE && Q::LANES > F::LANES } && width <= self.widest(first, false) {
                    let lanes = load_some::<P::Query, F>(&self.run.queries[first..]);
                    self.packet::<F, F>(
                        first..first + part.len(),
                        lanes,
                        width,
                        narrow_stack.get_or_insert_with(Stack::new),
                    );
                } else if needed != 0 {
                    // In a long run, the last is searched for now. Its answer tells how wide the next packet may be.
                    let last = u32::from(self.run.queries.len() > FEW_QUERIES) << needed.ilog2();
                    let needed_now = if P::IS_DISTANCE { last } else { needed };
                    loners.extend(Slots(needed & !needed_now).into_iter().map(|lane| first + lane));
                    if needed_now != 0 {
                        let search = OneByOne { run: &mut self.run, first, needed: needed_now };
                        self.seed = dispatch_narrow(search.run.backend, search).map(|leaf| (leaf, 0));
                    }
                }
            }
        }
        if const { P::IS_DISTANCE } && !loners.is_empty() {
            self.run.in_turns::<F>(&loners);
        }
    }

    /// How far apart the queries from `first` on can be, and still share most of their search.
    #[cfg_attr(optimized, inline(always))]
    fn widest(&self, first: usize, could_halve: bool) -> K::Scalar {
        let Some((leaf, _)) = self.seed.filter(|_| P::IS_DISTANCE) else {
            return local_leaf_size(self.run.tree, None) * Float::constant(4.0);
        };
        // Sparser than this, sixteen queries open nearly twice the leaves of eight.
        let leaves = if could_halve { 1.75 } else { 10.0 };
        let (size, last) = (local_leaf_size(self.run.tree, Some(leaf)), self.run.measures[first - 1]);
        // From afar, a curved surface gathers the answers. A flat one does not, so there is a cap.
        let gathered =
            (last.max(Scalar::ZERO).sqrt() * Float::constant(0.5)).min(size * Float::constant(8.0));
        size * Float::constant(leaves) + gathered
    }

    #[cfg_attr(optimized, inline(always))]
    fn packet<F: Float<Scalar = K::Scalar>, Q: Float<Scalar = K::Scalar>>(
        &mut self,
        range: Range<usize>,
        lanes: Lanes<P::Query, Q>,
        width: K::Scalar,
        stack: &mut Stack<Q>,
    ) {
        let Run { tree, limit, takes_any, queries, .. } = self.run;
        let seed = self.seed.filter(|_| P::IS_DISTANCE);
        let mut best = BestOfLanes::new(limit_of::<K, P, Q>(lanes, limit), seed, takes_any);
        let is_sparse = width > tree.leaf_size * Float::constant(1.25);
        Packet::<K, P, Q> { queries: &queries[range.clone()], lanes, is_sparse }
            .search::<F, _>(tree, seed, stack, &mut best);
        best.write(&mut self.run.found[range.clone()], &mut self.run.measures[range]);
        self.seed = best.seed;
    }
}
