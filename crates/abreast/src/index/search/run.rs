//! The search for a run of sorted queries: in packets where they lie close, and one by one elsewhere.

use abreast_lanes::{Task, Twice};

use super::packet::Packet;
use super::single::{self, Best};
use super::{NOTHING, Probe, Stack, around_lanes, load_some};
use crate::index::Kind;
use crate::index::tree::{Tree, WIDTH, labelled};
use crate::math::{Float, Scalar, Vector};
use crate::shape::Aabb;
use crate::soa::splat;

pub(super) struct Run<'a, K: Kind, P: Probe<K>> {
    pub(super) tree: &'a Tree<K>,
    pub(super) queries: &'a [P::Query],
    pub(super) limit: K::Scalar,
    pub(super) found: &'a mut [u32],
    pub(super) measures: &'a mut [K::Scalar],
}

impl<K: Kind, P: Probe<K>> Task<K::Scalar> for Run<'_, K, P> {
    type Output = ();

    #[inline(always)]
    fn run<F: Float<Scalar = K::Scalar>>(self) {
        let Self { tree, queries, limit, found, measures } = self;
        let mut walk = Walk::<K> { tree, limit, found, measures, done: 0, seed: None, last: Scalar::ZERO };
        let mut stacks = (Stack::new(Twice::<F>::zero()), Stack::new(F::zero()), Stack::new(Scalar::ZERO));
        for queries in queries.chunks(Twice::<F>::LANES) {
            if const { P::IS_DISTANCE && Twice::<F>::LANES > F::LANES }
                && walk.packet::<P, F, Twice<F>>(queries, &mut stacks.0)
            {
                continue;
            }
            for queries in queries.chunks(F::LANES) {
                if const { F::LANES == 1 } || !walk.packet::<P, F, F>(queries, &mut stacks.1) {
                    walk.one_by_one::<P, F>(queries, &mut stacks.2);
                }
            }
        }
    }
}

/// What each search leaves for the next.
struct Walk<'a, K: Kind> {
    tree: &'a Tree<K>,
    limit: K::Scalar,
    found: &'a mut [u32],
    measures: &'a mut [K::Scalar],
    /// How many queries have their answers.
    done: usize,
    /// The position of the last element that was found.
    seed: Option<u32>,
    /// The measure of the last query.
    last: K::Scalar,
}

impl<K: Kind> Walk<'_, K> {
    /// How far apart queries can be, and still share most of their search with each other.
    #[inline(always)]
    fn widest_packet<P: Probe<K>>(&self, twice: bool) -> K::Scalar {
        let Some(seed) = self.seed.filter(|_| P::IS_DISTANCE) else {
            return self.tree.leaf_size * Float::constant(4.0);
        };
        let leaf = seed as usize / WIDTH;
        let leaf_size = self.tree.node(1, leaf / WIDTH).boxes.get(leaf).size().max_element();
        // Sparser than this, sixteen queries open nearly twice the leaves of eight.
        let leaves = if twice { 2.0 } else { 16.0 };
        leaf_size * Float::constant(leaves) + self.last.sqrt() * Float::constant(0.5)
    }

    /// Searches for all the queries at once, in the lanes of `Q`. It is false if they lie too far apart for that.
    #[inline(always)]
    fn packet<P: Probe<K>, F: Float<Scalar = K::Scalar>, Q: Float<Scalar = K::Scalar>>(
        &mut self,
        queries: &[P::Query],
        stack: &mut Stack<Q>,
    ) -> bool {
        let (tree, lanes) = (self.tree, load_some::<P::Query, Q>(queries));
        let (path, _) = P::path::<Q>(lanes, splat::<Aabb<K::Point>, Q>(tree.bounds));
        let group = around_lanes::<K::Point, Q>(path.start);
        let width = group.size().max(around_lanes::<K::Point, Q>(path.end).size()).max_element();
        if !(tree.top() == 1 || width <= self.widest_packet::<P>(Q::LANES > F::LANES)) {
            return false;
        }
        let mut packet = Packet::<K, P, F, Q> {
            state: P::start::<Q>(lanes),
            guide: P::start::<F>(splat::<P::Query, F>(queries[queries.len() / 2])),
            group: splat::<Aabb<K::Point>, F>(group),
            is_sparse: width > tree.leaf_size * Float::constant(1.5),
            best: Q::splat(self.limit),
            label: Q::infinity(),
            seed: self.seed,
        };
        packet.search(tree, queries, stack);
        for lane in 0..queries.len() {
            self.keep(packet.label.lane(lane), packet.best.lane(lane));
        }
        (self.seed, self.last) = (packet.seed, packet.best.lane(Q::LANES - 1));
        true
    }

    #[inline(always)]
    fn one_by_one<P: Probe<K>, F: Float<Scalar = K::Scalar>>(
        &mut self,
        queries: &[P::Query],
        stack: &mut Stack<K::Scalar>,
    ) {
        for &query in queries {
            let (state, mut best) = (P::start::<F>(splat::<P::Query, F>(query)), Best::within(self.limit));
            single::search::<K, P, F>(
                self.tree,
                &state,
                self.seed.filter(|_| P::IS_DISTANCE),
                stack,
                &mut best,
            );
            self.keep(best.label, best.measure);
            (self.seed, self.last) = (best.position.or(self.seed), best.measure);
        }
    }

    #[inline(always)]
    fn keep(&mut self, label: K::Scalar, measure: K::Scalar) {
        (self.found[self.done], self.measures[self.done]) = (labelled(label).unwrap_or(NOTHING), measure);
        self.done += 1;
    }
}
