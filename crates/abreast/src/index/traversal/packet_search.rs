//! The search of a packet for the elements that a [`Probe`] measures as least.

use abreast_lanes::Real;

use super::lanes::{around_lanes, greatest_lane};
use super::packet::{PacketVisitor, traverse};
use super::probe::{Probe, best_in_leaf, child_bound, gap_squared, reach};
use super::stack::Stack;
use crate::index::kind::{Kind, Place};
use crate::index::tree::{
    Disc, Leaf, LeafId, Node, NodeId, Row, SlotRecords, Slots, Tree, WIDTH, across, label,
};
use crate::math::{Float, Mask};
use crate::shape::Aabb;
use crate::soa::{Lanes, splat};

/// For up to this many lanes, measuring a whole leaf of triangles for each costs less than the test of
/// eight discs and then of the triangles that pass.
const FEW_LANES: u32 = 5;

/// A leaf, and a slot in it. With padding, a choice between two would go through memory.
pub(crate) type Seed = (LeafId, u32);

/// Keeps the best element of each lane.
pub(crate) trait PacketCollector<Q: Float> {
    /// The greatest measure that each lane would still take. It is negative once the lane has enough.
    fn limit(&self) -> Q;
    /// `label` is the [`label`] of the element at `place`.
    fn offer(&mut self, measure: Q, label: Q, place: Seed);
}

/// Queries that search together.
pub(crate) struct Packet<'a, K: Kind, P: Probe<K>, Q: Float> {
    pub(crate) queries: &'a [P::Query],
    /// The same, one in each lane. The last fills the lanes that are left.
    pub(crate) lanes: Lanes<P::Query, Q>,
    /// Whether they lie so far apart that the packet before has left little of use in the cache.
    pub(crate) is_sparse: bool,
}

impl<K: Kind, P: Probe<K>, Q: Float<Scalar = K::Scalar>> Packet<'_, K, P, Q> {
    /// `F` runs across the children of a node, or the elements of a leaf.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn search<F: Float<Scalar = K::Scalar>, C: PacketCollector<Q>>(
        self,
        tree: &Tree<K>,
        seed: Option<Seed>,
        stack: &mut Stack<Q>,
        found: &mut C,
    ) {
        let (state, limit) = (P::start::<Q>(self.lanes), found.limit());
        let starts = P::path::<Q>(self.lanes, splat::<Aabb<K::Point>, Q>(tree.bounds)).0.start;
        let mut search = Search::<K, P, F, Q, C> {
            tree,
            queries: self.queries,
            is_sparse: self.is_sparse,
            state,
            guide: P::start::<F>(splat::<P::Query, F>(self.queries[self.queries.len() / 2])),
            group: splat::<Aabb<K::Point>, F>(around_lanes::<K::Point, Q>(starts)),
            found,
            farthest: limit,
            farthest_of_all: F::zero(),
        };
        if let (true, Some((id, slot))) = (const { K::FLAT && P::IS_DISTANCE }, seed) {
            // One exact distance lets the discs turn away most of the first leaf.
            search.measure(id, tree.leaf(id), slot as usize);
        }
        search.tighten();
        traverse(tree, seed.map(|(leaf, _)| leaf), stack, &mut search);
    }
}

struct Search<'a, K: Kind, P: Probe<K>, F: Float, Q: Float, C> {
    tree: &'a Tree<K>,
    queries: &'a [P::Query],
    is_sparse: bool,
    state: P::State<Q>,
    /// One of the queries in every lane. It decides which child comes first.
    guide: P::State<F>,
    /// The box around the queries, if they are points.
    group: Aabb<Place<K, F>>,
    found: &'a mut C,
    farthest: Q,
    farthest_of_all: F,
}

impl<K, P, F, Q, C> PacketVisitor<K, Q> for Search<'_, K, P, F, Q, C>
where
    K: Kind,
    P: Probe<K>,
    F: Float<Scalar = K::Scalar>,
    Q: Float<Scalar = K::Scalar>,
    C: PacketCollector<Q>,
{
    type Across = F;
    const IS_ORDERED: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn reach(&self) -> Q {
        self.farthest
    }

    #[cfg_attr(optimized, inline(always))]
    fn children(&self, node: &Node<K>) -> (Row<K::Scalar>, Slots) {
        let (ranks, slots) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| {
                let boxes = node.boxes.load::<F>(first);
                let rank = P::box_bound::<F>(&self.guide, boxes);
                let is_near = gap_squared(self.group, boxes).less_eq(self.farthest_of_all)
                    | Mask::splat(!P::IS_DISTANCE);
                (rank.min(F::splat(Real::MAX)), is_near)
            },
        );
        (ranks, slots.among(node.children_for(1)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn bound(&mut self, id: NodeId, node: &Node<K>, slot: usize, _: Q) -> Q {
        if P::IS_DISTANCE && self.is_sparse {
            self.tree.prefetch::<F>(node.child(slot));
        }
        child_bound::<K, P, Q>(self.tree, &self.state, id, slot)
    }

    #[cfg_attr(optimized, inline(always))]
    fn leaf(&mut self, id: LeafId, lanes: Q::Mask) {
        let (leaf, lanes) = (self.tree.leaf(id), lanes.bits());
        let is_by_lane = lanes.count_ones() <= FEW_LANES || self.is_sparse && Q::LANES == F::LANES;
        if const { K::FLAT && P::IS_DISTANCE } && is_by_lane {
            for lane in Slots(lanes) {
                self.measure_all_for(lane, id, leaf);
            }
        } else {
            for slot in self.candidates(id).among(leaf.filled()) {
                self.measure(id, leaf, slot);
            }
        }
        self.tighten();
    }
}

impl<K, P, F, Q, C> Search<'_, K, P, F, Q, C>
where
    K: Kind,
    P: Probe<K>,
    F: Float<Scalar = K::Scalar>,
    Q: Float<Scalar = K::Scalar>,
    C: PacketCollector<Q>,
{
    #[cfg_attr(optimized, inline(always))]
    fn tighten(&mut self) {
        self.farthest = reach(self.found.limit());
        self.farthest_of_all = F::splat(greatest_lane(self.farthest));
    }

    /// The slots of a leaf that pass the test of their discs, if they have any.
    #[cfg_attr(optimized, inline(always))]
    fn candidates(&self, id: LeafId) -> Slots {
        let mut slots = 0;
        if const { K::FLAT && P::IS_DISTANCE } {
            let (mut discs, reach) = (SlotRecords::<Disc<K::Point>>::default(), self.farthest.sqrt());
            for part in 0..WIDTH / F::LANES {
                discs.store::<F>(part * F::LANES, self.tree.element_discs::<F>(id, part * F::LANES));
            }
            for slot in 0..WIDTH {
                slots |=
                    u32::from(P::near_disc::<Q>(&self.state, discs.splat::<Q>(slot), reach).any()) << slot;
            }
        } else {
            slots = u32::MAX;
        }
        Slots(slots)
    }

    /// Measures one element for all lanes.
    #[cfg_attr(optimized, inline(always))]
    fn measure(&mut self, id: LeafId, leaf: &Leaf<K>, slot: usize) {
        let measure = P::measure::<Q>(&self.state, leaf.elements.splat::<Q>(slot));
        self.found.offer(measure, Q::splat(label(leaf.element(slot))), (id, slot as u32));
    }

    /// Measures all elements of a leaf for one lane, and offers the best.
    #[cfg_attr(optimized, inline(always))]
    fn measure_all_for(&mut self, lane: usize, id: LeafId, leaf: &Leaf<K>) {
        let state = P::start::<F>(splat::<P::Query, F>(self.queries[lane.min(self.queries.len() - 1)]));
        let (least, slot) = best_in_leaf::<K, P, F>(&state, leaf);
        let this_lane = Q::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |lane| Float::constant(lane as f64),
        )
        .equals(Q::constant(lane as u8 as f64));
        let measure = Q::select(this_lane, Q::splat(least), Q::infinity());
        self.found.offer(measure, Q::splat(label(leaf.element(slot))), (id, slot as u32));
    }
}
