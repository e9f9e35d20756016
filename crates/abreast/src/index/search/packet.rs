//! The search of several queries that lie close together, with a query in each lane.

use super::lanes::{greatest_lane, least_lane};
use super::probe::{Probe, gap_squared, reach};
use super::stack::{Stack, Visit};
use crate::index::Kind;
use crate::index::kind::Place;
use crate::index::tree::{Leaf, Slots, Tree, WIDTH, across};
use crate::math::{Float, Mask};
use crate::shape::Aabb;
use crate::soa::splat;

/// For up to this many lanes, measuring a whole leaf of triangles for each costs less than the test of
/// eight discs and then of the triangles that pass.
const FEW_LANES: u32 = 5;

/// `Q` has a lane for each query. `F` runs across the children of a node, or the elements of a leaf.
pub(super) struct Packet<K: Kind, P: Probe<K>, F: Float, Q: Float> {
    /// The queries.
    pub(super) state: P::State<Q>,
    /// One of them in every lane. It decides which child comes first.
    pub(super) guide: P::State<F>,
    /// The box around them in every lane, if they are points.
    pub(super) group: Aabb<Place<K, F>>,
    /// Whether they lie so far apart that the packet before has left little of use in the cache.
    pub(super) is_sparse: bool,
    /// The least measure so far, or the limit.
    pub(super) best: Q,
    /// The label of the element that has it.
    pub(super) label: Q,
    /// The position of the last lane's best element.
    pub(super) seed: Option<u32>,
}

impl<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>, Q: Float<Scalar = K::Scalar>> Packet<K, P, F, Q> {
    #[inline(always)]
    pub(super) fn search(&mut self, tree: &Tree<K>, queries: &[P::Query], stack: &mut Stack<Q>) {
        let seed = self.seed.filter(|_| P::IS_DISTANCE);
        stack.start(tree.top(), seed, Q::zero());
        if let (true, Some(seed)) = (K::FLAT, seed) {
            // One exact distance lets the discs turn away most of the first leaf.
            self.measure(&tree.leaves[seed as usize / WIDTH], seed as usize);
        }

        let mut farthest = reach(self.best);
        let mut farthest_of_all = F::splat(greatest_lane(farthest));
        while let Some((visit, bound)) = stack.pop() {
            let wanted = bound.less_eq(farthest).bits();
            if wanted == 0 {
                continue;
            }
            if visit.level > 0 {
                self.open_node(tree, visit, farthest, farthest_of_all, stack);
                continue;
            }
            let index = visit.index as usize;
            // For a sparse packet, a leaf's discs would be more cache misses than they save.
            let by_lane = wanted.count_ones() <= FEW_LANES || self.is_sparse && Q::LANES == F::LANES;
            if K::FLAT && P::IS_DISTANCE && by_lane {
                for lane in Slots(wanted) {
                    self.open_leaf_for(
                        lane,
                        queries[lane.min(queries.len() - 1)],
                        &tree.leaves[index],
                        index,
                    );
                }
            } else {
                self.open_leaf(tree, index, farthest);
            }
            farthest = reach(self.best);
            farthest_of_all = F::splat(greatest_lane(farthest));
        }
    }

    #[inline(always)]
    fn open_node(&self, tree: &Tree<K>, visit: Visit, farthest: Q, farthest_of_all: F, stack: &mut Stack<Q>) {
        let (level, index) = visit.place();
        let node = tree.node(level, index);
        let discs = if K::FLAT && P::IS_DISTANCE { tree.discs.get(level) } else { None };

        // One test of the whole group against all children spares most tests of a single child.
        let (ranks, children) = across(
            #[inline(always)]
            |first| {
                let boxes = node.boxes.load::<F>(first);
                let near = if P::IS_DISTANCE {
                    gap_squared(self.group, boxes).less_eq(farthest_of_all)
                } else {
                    Mask::splat(true)
                };
                (P::box_bound::<F>(&self.guide, boxes), near)
            },
        );

        let floor = stack.len();
        let (mut first, mut first_rank) = (floor, K::Scalar::infinity());
        for child in children.among(node.fresh & !visit.done as u8) {
            if self.is_sparse {
                tree.prefetch::<F>(level - 1, index * WIDTH + child);
            }
            let mut bound = P::box_bound::<Q>(&self.state, node.boxes.splat::<Q>(child));
            if let Some(discs) = discs {
                bound = P::disc_bound::<Q>(&self.state, discs[index].splat::<Q>(child)).max(bound);
            }
            let wanted = bound.less_eq(farthest).any();
            let leads = wanted & (ranks.0[child] < first_rank);
            first = core::hint::select_unpredictable(leads, stack.len(), first);
            first_rank = core::hint::select_unpredictable(leads, ranks.0[child], first_rank);
            stack.push_if(wanted, visit.child(child), bound);
        }
        if stack.len() > floor + 1 {
            stack.raise(first);
        }
    }

    /// Measures the elements of a leaf for all lanes, one element at a time.
    #[inline(always)]
    fn open_leaf(&mut self, tree: &Tree<K>, index: usize, farthest: Q) {
        let mut slots = Slots(tree.filled(index).into());
        if K::FLAT && P::IS_DISTANCE {
            let (discs, mut near) = (&tree.discs[0][index], 0);
            let reach = farthest.sqrt();
            for slot in 0..WIDTH {
                near |= u8::from(P::near_disc::<Q>(&self.state, discs.splat::<Q>(slot), reach).any()) << slot;
            }
            slots = slots.among(near);
        }
        let leaf = &tree.leaves[index];
        for slot in slots {
            self.measure(leaf, index * WIDTH + slot);
        }
    }

    /// Measures all elements of a leaf at once, for one lane. That is less work where few lanes want it.
    #[inline(always)]
    fn open_leaf_for(&mut self, lane: usize, query: P::Query, leaf: &Leaf<K>, index: usize) {
        let state = P::start::<F>(splat::<P::Query, F>(query));
        let mut least = F::infinity();
        let (measures, _) = across(
            #[inline(always)]
            |first| {
                let measure = P::measure::<F>(&state, leaf.elements.load::<F>(first));
                least = measure.min(least);
                (measure, Mask::splat(true))
            },
        );
        let least = least_lane(least);
        // A leaf's elements are in the order of their numbers, so the first of equals is the lowest.
        let (_, mut ties) = across(
            #[inline(always)]
            |first| (F::zero(), F::load(&measures.0[first..]).equals(F::splat(least))),
        );
        let slot = ties.next().unwrap_or(0);
        let this_lane = Q::from_fn(
            #[inline(always)]
            |lane| Float::constant(lane as f64),
        )
        .equals(Q::constant(lane as u8 as f64));
        self.offer(Q::select(this_lane, Q::splat(least), Q::infinity()), leaf, index * WIDTH + slot);
    }

    #[inline(always)]
    fn measure(&mut self, leaf: &Leaf<K>, position: usize) {
        self.offer(P::measure::<Q>(&self.state, leaf.elements.splat::<Q>(position)), leaf, position);
    }

    #[inline(always)]
    fn offer(&mut self, measure: Q, leaf: &Leaf<K>, position: usize) {
        let label = Q::splat(leaf.labels.0[position % WIDTH]);
        let better = measure.less(self.best) | measure.equals(self.best) & label.less(self.label);
        // No bound is negative, so a lane that has what it wants opens nothing more.
        self.best =
            if P::TAKES_FIRST { Q::select(better, -Q::one(), self.best) } else { measure.min(self.best) };
        self.label = Q::select(better, label, self.label);
        self.seed = core::hint::select_unpredictable(
            better.bits() >> (Q::LANES - 1) != 0,
            Some(position as u32),
            self.seed,
        );
    }
}
