//! A packet of points, each of which gathers its neighbors.

use abreast_lanes::{MAX_LANES, Real};

use super::ranking::Rankings;
use crate::index::kind::{Kind, Place};
use crate::index::traversal::lanes::{around_lanes, greatest_lane};
use crate::index::traversal::packet::{PacketVisitor, traverse};
use crate::index::traversal::probe::{Near, Probe, gap_squared, reach};
use crate::index::traversal::stack::Stack;
use crate::index::tree::{LeafId, Node, NodeId, Row, Slots, Tree, WIDTH, across};
use crate::math::{Float, Mask};
use crate::shape::Aabb;
use crate::soa::splat;

/// A point in each of the lanes `Q`, and how far it looks. `F` runs across the children of a node.
pub(super) struct Group<'a, K: Kind, F: Float, Q: Float> {
    tree: &'a Tree<K>,
    points: Place<K, Q>,
    /// The box around them.
    bounds: Aabb<Place<K, F>>,
    k: usize,
    /// The greatest squared distance that each would still take.
    limit: Q,
    farthest_of_all: F,
    /// A leaf near them.
    seed: Option<LeafId>,
}

impl<'a, K: Kind, F: Float<Scalar = K::Scalar>, Q: Float<Scalar = K::Scalar>> Group<'a, K, F, Q> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(tree: &'a Tree<K>, points: Place<K, Q>, k: usize, limit: K::Scalar) -> Self {
        let bounds = splat::<Aabb<K::Point>, F>(around_lanes::<K::Point, Q>(points));
        let (limit, farthest_of_all) = (Q::splat(limit), F::splat(reach(limit)));
        Self { tree, points, bounds, k, limit, farthest_of_all, seed: None }
    }

    /// Ranks the `k` nearest of each point, and gives a leaf near them. `guide` is one of the points.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn gather_nearest(
        self,
        guide: K::Point,
        stack: &mut Stack<Q>,
        best: &mut Rankings,
    ) -> Option<LeafId> {
        let mut visitor = Nearest { group: self, guide: splat::<K::Point, F>(guide), best };
        traverse(visitor.group.tree, None, stack, &mut visitor);
        visitor.group.seed
    }

    /// The same for all within the limit. Each part of the packet, as wide as `F`, has rankings of its own.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn gather_all(
        self,
        stack: &mut Stack<Q>,
        unranked: &mut [Unranked<F>; 2],
        best: &mut [Rankings; 2],
    ) -> Option<LeafId> {
        let mut visitor = Within { group: self, unranked, best };
        traverse(visitor.group.tree, None, stack, &mut visitor);
        visitor.rank();
        visitor.group.seed
    }

    /// The children that some point may reach. `rank` orders their boxes.
    #[cfg_attr(optimized, inline(always))]
    fn children(&self, node: &Node<K>, rank: impl Fn(Aabb<Place<K, F>>) -> F) -> (Row<K::Scalar>, Slots) {
        let (ranks, slots) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| {
                let boxes = node.boxes.load::<F>(first);
                (rank(boxes), gap_squared(self.bounds, boxes).less_eq(self.farthest_of_all))
            },
        );
        (ranks, slots.among(node.children_for(self.k)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn bound(&self, node: &Node<K>, slot: usize) -> Q {
        <Near as Probe<K>>::box_bound::<Q>(&self.points, node.boxes.splat::<Q>(slot))
    }

    /// The squared distance of an element from each point, or infinity beyond its limit, and the lanes within.
    #[cfg_attr(optimized, inline(always))]
    fn measure(&self, leaf: LeafId, slot: usize) -> (Q, Q::Mask) {
        let measure = K::distance_squared::<Q>(self.points, self.tree.leaf(leaf).elements.splat::<Q>(slot));
        let is_within = measure.less_eq(self.limit);
        (Q::select(is_within, measure, Q::infinity()), is_within)
    }

    /// A negative limit ends the search.
    #[cfg_attr(optimized, inline(always))]
    fn tighten(&mut self, limit: Q) {
        self.limit = limit.min(self.limit);
        self.farthest_of_all = F::splat(reach(greatest_lane(self.limit)));
    }
}

/// Visits the nearest children first, and ranks each leaf at once, so that the limit shrinks early.
struct Nearest<'a, K: Kind, F: Float, Q: Float> {
    group: Group<'a, K, F, Q>,
    /// One of the points in every lane. It decides which child comes first.
    guide: Place<K, F>,
    best: &'a mut Rankings,
}

impl<K: Kind, F: Float<Scalar = K::Scalar>, Q: Float<Scalar = K::Scalar>> PacketVisitor<K, Q>
    for Nearest<'_, K, F, Q>
{
    type Across = F;
    const IS_ORDERED: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn reach(&self) -> Q {
        reach(self.group.limit)
    }

    #[cfg_attr(optimized, inline(always))]
    fn children(&self, node: &Node<K>) -> (Row<K::Scalar>, Slots) {
        self.group.children(
            node,
            #[cfg_attr(optimized, inline(always))]
            |boxes| <Near as Probe<K>>::box_bound::<F>(&self.guide, boxes).min(F::splat(Real::MAX)),
        )
    }

    #[cfg_attr(optimized, inline(always))]
    fn bound(&mut self, _: NodeId, node: &Node<K>, slot: usize, _: Q) -> Q {
        self.group.bound(node, slot)
    }

    #[cfg_attr(optimized, inline(always))]
    fn leaf(&mut self, id: LeafId, _: Q::Mask) {
        let (leaf, mut measures, mut gains) =
            (self.group.tree.leaf(id), [Q::infinity(); WIDTH], Q::Mask::splat(false));
        for (slot, kept) in measures.iter_mut().enumerate() {
            let (measure, is_within) = self.group.measure(id, slot);
            (*kept, gains) = (measure, gains | is_within);
        }
        if !gains.any() {
            return;
        }
        for slot in Slots((!leaf.filled()).into()) {
            measures[slot % WIDTH] = Q::infinity();
        }
        self.best.merge(&measures, leaf.numbers());
        self.group.tighten(self.best.worst());
        self.group.seed = self.group.seed.or(Some(id));
    }
}

/// Under a limit that never shrinks, no order of children beats another, and ranking can wait.
/// Most elements of a leaf are no lane's neighbor, and are then never ranked.
struct Within<'a, K: Kind, F: Float, Q: Float> {
    group: Group<'a, K, F, Q>,
    unranked: &'a mut [Unranked<F>; 2],
    best: &'a mut [Rankings; 2],
}

impl<K: Kind, F: Float<Scalar = K::Scalar>, Q: Float<Scalar = K::Scalar>> PacketVisitor<K, Q>
    for Within<'_, K, F, Q>
{
    type Across = F;
    const IS_ORDERED: bool = false;

    #[cfg_attr(optimized, inline(always))]
    fn reach(&self) -> Q {
        reach(self.group.limit)
    }

    #[cfg_attr(optimized, inline(always))]
    fn children(&self, node: &Node<K>) -> (Row<K::Scalar>, Slots) {
        self.group.children(
            node,
            #[cfg_attr(optimized, inline(always))]
            |_| F::zero(),
        )
    }

    #[cfg_attr(optimized, inline(always))]
    fn bound(&mut self, _: NodeId, node: &Node<K>, slot: usize, _: Q) -> Q {
        self.group.bound(node, slot)
    }

    #[cfg_attr(optimized, inline(always))]
    fn leaf(&mut self, id: LeafId, _: Q::Mask) {
        let (leaf, mut measures) = (self.group.tree.leaf(id), [K::Scalar::zero(); MAX_LANES]);
        let (filled, mut lens) = (leaf.filled(), [self.unranked[0].len, self.unranked[1].len]);
        for slot in 0..WIDTH {
            let (measure, is_within) = self.group.measure(id, slot);
            let lanes = is_within.bits() * u32::from(filled >> slot & 1);
            measure.store(&mut measures);
            for (part, (unranked, len)) in
                self.unranked.iter_mut().zip(&mut lens).enumerate().take(Self::PARTS)
            {
                unranked.measures[*len % ROOM] = F::load(&measures[part * F::LANES..]);
                unranked.elements[*len % ROOM] = leaf.element(slot);
                *len += usize::from(lanes >> (part * F::LANES) & ((1 << F::LANES) - 1) != 0);
            }
        }
        [self.unranked[0].len, self.unranked[1].len] = lens;
        self.group.seed = Some(id);
        if lens[0].max(lens[1]) > ROOM - WIDTH {
            self.rank();
        }
    }
}

impl<K: Kind, F: Float<Scalar = K::Scalar>, Q: Float<Scalar = K::Scalar>> Within<'_, K, F, Q> {
    const PARTS: usize = Q::LANES / F::LANES;

    #[cfg_attr(optimized, inline(always))]
    fn rank(&mut self) {
        const { assert!(Self::PARTS <= 2) };
        for part in 0..Self::PARTS {
            self.unranked[part].move_to(&mut self.best[part]);
            if self.best[part].is_too_long() {
                self.group.tighten(-Q::one());
            }
        }
    }
}

/// How many elements wait to be ranked, at most.
const ROOM: usize = 128;

/// Elements that are the neighbor of some lane, and have yet to be ranked.
pub(super) struct Unranked<F> {
    measures: [F; ROOM],
    elements: [u32; ROOM],
    len: usize,
}

impl<F: Float> Unranked<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new() -> Self {
        Self { measures: [F::zero(); ROOM], elements: [0; ROOM], len: 0 }
    }

    #[cfg_attr(optimized, inline(always))]
    fn move_to(&mut self, best: &mut Rankings) {
        let whole = self.len.next_multiple_of(WIDTH);
        self.measures[self.len..whole].fill(F::infinity());
        for (measures, &elements) in
            self.measures[..whole].as_chunks().0.iter().zip(self.elements.as_chunks().0)
        {
            best.merge(measures, elements);
        }
        self.len = 0;
    }
}
