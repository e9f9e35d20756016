//! The traversal of one query, with a child or an element in each lane.

use super::probe::{Probe, child_bounds, reach};
use super::stack::{Stack, place_among};
use crate::index::kind::Kind;
use crate::index::tree::{LeafId, NodeId, Row, Slots, Subtree, Tree, WIDTH, across};
use crate::math::Float;

/// Keeps the best of the elements that a search measures.
pub(crate) trait Collector<T> {
    /// How many it keeps, at most.
    fn capacity(&self) -> usize;
    /// The greatest measure that it would still take. It is negative once it has enough.
    fn limit(&self) -> T;
    fn offer(&mut self, measure: T, element: u32, leaf: LeafId);
}

/// Offers `found` every element within its limit, nearest subtree first. `state` holds the query in every lane.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn search<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>>(
    tree: &Tree<K>,
    state: &P::State<F>,
    stack: &mut Stack<K::Scalar>,
    found: &mut impl Collector<K::Scalar>,
) {
    traverse::<K, F, _>(
        tree,
        stack,
        &mut Search::<K, P, F, _> { tree, state, farthest: reach(found.limit()), found },
    );
}

struct Search<'a, K: Kind, P: Probe<K>, F: Float, C> {
    tree: &'a Tree<K>,
    state: &'a P::State<F>,
    farthest: K::Scalar,
    found: &'a mut C,
}

impl<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>, C: Collector<K::Scalar>> Visitor<K>
    for Search<'_, K, P, F, C>
{
    const PREFETCHES: bool = P::IS_DISTANCE;

    #[cfg_attr(optimized, inline(always))]
    fn reach(&self) -> K::Scalar {
        self.farthest
    }

    #[cfg_attr(optimized, inline(always))]
    fn children(&self, id: NodeId) -> (Row<K::Scalar>, Slots) {
        let (bounds, slots) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| {
                let bound = child_bounds::<K, P, F>(self.tree, self.state, id, first);
                (bound, bound.less_eq(F::splat(self.farthest)))
            },
        );
        (bounds, slots.among(self.tree.node(id).children_for(self.found.capacity())))
    }

    #[cfg_attr(optimized, inline(always))]
    fn leaf(&mut self, id: LeafId) {
        let (leaf, limit) = (self.tree.leaf(id), F::splat(self.found.limit()));
        let (measures, slots) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| {
                let measure = P::measure::<F>(self.state, leaf.elements.load::<F>(first));
                (measure, measure.less_eq(limit))
            },
        );
        if slots.0 != 0 {
            for slot in slots.among(leaf.filled()) {
                self.found.offer(measures.0[slot % WIDTH], leaf.element(slot), id);
            }
            self.farthest = reach(self.found.limit());
        }
    }
}

/// Says which subtrees a traversal enters, and takes its leaves.
pub(super) trait Visitor<K: Kind> {
    /// Whether it is likely to come back for the next nearest children.
    const PREFETCHES: bool = false;

    /// The greatest bound that still matters.
    fn reach(&self) -> K::Scalar;
    /// The bound of each child of a node, and those that are within reach.
    fn children(&self, id: NodeId) -> (Row<K::Scalar>, Slots);
    fn leaf(&mut self, id: LeafId);
}

/// Visits the leaves within reach, nearest subtree first.
#[cfg_attr(optimized, inline(always))]
pub(super) fn traverse<K: Kind, F: Float<Scalar = K::Scalar>, V: Visitor<K>>(
    tree: &Tree<K>,
    stack: &mut Stack<K::Scalar>,
    visitor: &mut V,
) {
    let mut next = tree.root();
    stack.clear();
    loop {
        match next.get() {
            Subtree::Node(id) => {
                let (node, (bounds, slots)) = (tree.node(id), visitor.children(id));
                let mut rest = slots.into_iter();
                if let Some(first) = rest.next() {
                    let Some(second) = rest.next() else {
                        next = node.child(first);
                        continue;
                    };
                    if rest.0 == 0 {
                        let is_swapped = bounds.0[second % WIDTH] < bounds.0[first % WIDTH];
                        let near = core::hint::select_unpredictable(is_swapped, second, first);
                        let far = first + second - near;
                        stack.push_if(true, node.child(far), bounds.0[far % WIDTH]);
                        if V::PREFETCHES {
                            tree.prefetch::<F>(node.child(far));
                        }
                        next = node.child(near);
                        continue;
                    }
                    for slot in slots {
                        stack.put(
                            place_among::<F>(slot, slots, &bounds),
                            node.child(slot),
                            bounds.0[slot % WIDTH],
                        );
                    }
                    stack.raise(slots.0.count_ones() as usize);
                    if V::PREFETCHES {
                        tree.prefetch::<F>(stack.under(1));
                        tree.prefetch::<F>(stack.under(2));
                    }
                }
            }
            Subtree::Leaf(id) => visitor.leaf(id),
        }
        next = loop {
            match stack.pop() {
                Some((child, bound)) if bound <= visitor.reach() => break child,
                Some(_) => {}
                None => return,
            }
        };
    }
}
