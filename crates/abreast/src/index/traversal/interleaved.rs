//! The traversal of many unrelated queries, which take their steps in turn.
//!
//! A lone query spends most of its time waiting: for the next node to arrive, and for branches that it
//! could not foresee. Here a step takes no branch, and the next step is another query's, so the CPU
//! works on several at once.

use alloc::vec::Vec;

use abreast_lanes::bits::SetBits;

use super::lanes::least_of_row;
use super::probe::{Probe, best_in_leaf, child_bounds, reach};
use super::single::Collector;
use crate::index::kind::Kind;
use crate::index::tree::{Child, DEEPEST, LeafId, NodeId, Row, Subtree, Tree, WIDTH, across, holds};
use crate::math::Float;
use crate::soa::splat;

/// How many queries are under way at once. Each has a bit in a `u32`.
const UNDER_WAY: usize = 32;

/// Searches for each query, and offers its collector the best element of each leaf, nearest subtree first.
/// `finish` gets each collector back with its query's number, in no set order.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn search<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>, C: Collector<K::Scalar>>(
    tree: &Tree<K>,
    mut queries: impl Iterator<Item = (usize, P::Query, C)>,
    mut finish: impl FnMut(usize, &C),
) {
    let mut walks = Vec::with_capacity(UNDER_WAY);
    for (number, query, found) in queries.by_ref().take(UNDER_WAY) {
        let levels =
            [Level { bounds: Row([Float::infinity(); WIDTH]), children: [tree.root(); WIDTH] }; DEEPEST];
        walks.push((Walk::<K, P, F, C>::new(tree, number, query, found), levels));
    }
    let mut under_way = ((1u64 << walks.len()) - 1) as u32;
    let (mut at_nodes, mut at_leaves) = (under_way, 0);
    while under_way != 0 {
        for turn in SetBits(at_nodes) {
            let (walk, levels) = &mut walks[turn];
            if let Subtree::Node(node) = walk.next.get() {
                walk.open(tree, node, levels);
            }
        }
        for turn in SetBits(at_leaves) {
            let (walk, _) = &mut walks[turn];
            if let Subtree::Leaf(leaf) = walk.next.get() {
                walk.measure(tree, leaf);
            }
        }

        let (mut moved, mut leaves, mut climbed_out) = (0, 0, 0);
        for (walk, levels) in walks.iter_mut().rev() {
            moved = moved << 1 | u32::from(walk.advance(levels));
            leaves = leaves << 1 | u32::from(matches!(walk.next.get(), Subtree::Leaf(_)));
            climbed_out = climbed_out << 1 | u32::from(walk.depth == 0);
        }
        (at_nodes, at_leaves) = (moved & !leaves, moved & leaves);
        for turn in SetBits(at_leaves) {
            match walks[turn].0.next.get() {
                Subtree::Leaf(leaf) if P::IS_RAY => tree.leaf(leaf).prefetch_shapes::<F>(),
                Subtree::Leaf(leaf) => F::prefetch(tree.leaf(leaf)),
                Subtree::Node(_) => {}
            }
        }

        if P::IS_DISTANCE {
            for turn in SetBits(at_nodes) {
                tree.prefetch::<F>(walks[turn].0.next);
            }
        }

        for turn in SetBits(under_way & climbed_out & !moved) {
            let (walk, _) = &mut walks[turn];
            finish(walk.number, &walk.found);
            if let Some((number, query, found)) = queries.next() {
                *walk = Walk::new(tree, number, query, found);
                at_nodes |= 1 << turn;
            } else {
                under_way &= !(1 << turn);
            }
        }
    }
}

/// The children of a node on the way down. Those that are done with have a bound of infinity.
#[derive(Clone, Copy)]
struct Level<T> {
    bounds: Row<T>,
    children: [Child; WIDTH],
}

/// A query on its way through the tree.
struct Walk<K: Kind, P: Probe<K>, F: Float, C> {
    state: P::State<F>,
    found: C,
    number: usize,
    /// The greatest bound that still matters.
    farthest: K::Scalar,
    next: Child,
    /// How many of its levels have children to come back to.
    depth: usize,
}

impl<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>, C: Collector<K::Scalar>> Walk<K, P, F, C> {
    #[cfg_attr(optimized, inline(always))]
    fn new(tree: &Tree<K>, number: usize, query: P::Query, found: C) -> Self {
        let (state, farthest) = (P::start::<F>(splat::<P::Query, F>(query)), reach(found.limit()));
        Self { state, found, number, farthest, next: tree.root(), depth: 0 }
    }

    #[cfg_attr(optimized, inline(always))]
    fn open(&mut self, tree: &Tree<K>, id: NodeId, levels: &mut [Level<K::Scalar>; DEEPEST]) {
        let node = tree.node(id);
        let (bounds, slots) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| {
                let bound = child_bounds::<K, P, F>(tree, &self.state, id, first);
                let matters =
                    bound.less_eq(F::splat(self.farthest)) & holds::<F>(node.children_for(1), first);
                (F::select(matters, bound, F::infinity()), matters)
            },
        );
        levels[self.depth] = Level { bounds, children: node.children() };
        self.depth += usize::from(slots.0 != 0);
    }

    #[cfg_attr(optimized, inline(always))]
    fn measure(&mut self, tree: &Tree<K>, id: LeafId) {
        let leaf = tree.leaf(id);
        let (least, slot) = best_in_leaf::<K, P, F>(&self.state, leaf);
        self.found.offer(least, leaf.element(slot), id);
        self.farthest = reach(self.found.limit());
    }

    /// Takes the nearest child of the deepest level, and leaves a level that has no other. It is false if
    /// that child no longer matters.
    #[cfg_attr(optimized, inline(always))]
    fn advance(&mut self, levels: &mut [Level<K::Scalar>; DEEPEST]) -> bool {
        // With no level left, the first has no child that matters.
        let top = self.depth.saturating_sub(1);
        let level = &mut levels[top];
        let (_, matter) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| (F::zero(), F::load(&level.bounds.0[first..]).less_eq(F::splat(self.farthest))),
        );
        let (_, slot) = least_of_row::<F>(&level.bounds);
        (self.next, level.bounds.0[slot]) = (level.children[slot], Float::infinity());
        self.depth = top + usize::from(matter.0.count_ones() > 1);
        matter.0 != 0
    }
}
