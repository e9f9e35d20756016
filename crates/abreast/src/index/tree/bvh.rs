//! What a tree tells its traversals.

use alloc::vec::Vec;

use super::block::{SlotRecords, WIDTH};
use super::disc::Disc;
use super::node::{Child, Leaf, LeafId, Link, Node, NodeId, Subtree};
use crate::index::kind::{Kind, Place};
use crate::math::{Float, Vector, Vector2};
use crate::shape::Aabb;

/// Element numbers leave room for a flag, and for a [`label`](super::node::label).
pub(crate) const MOST_ELEMENTS: usize = 1 << 30;

/// No leaf has more nodes above it.
pub(crate) const DEEPEST: usize = 17;

#[derive(Clone)]
pub(crate) struct Tree<K: Kind> {
    /// Each comes before its children. There is always a root, if only with no children.
    pub(super) nodes: Vec<Node<K>>,
    /// Those of each subtree lie together.
    pub(super) leaves: Vec<Leaf<K>>,
    pub(super) leaf_parents: Vec<Link>,
    /// The discs of each node's children, unless no node has any.
    pub(super) discs: Vec<SlotRecords<Disc<K::Point>>>,
    /// For flat elements, the radius and the half thickness of the disc of each leaf's elements.
    pub(super) disc_sizes: Vec<SlotRecords<Vector2<K::Scalar>>>,
    pub(crate) bounds: Aabb<K::Point>,
    /// The [size](Self::size_at) of a leaf, on average.
    pub(crate) leaf_size: K::Scalar,
}

impl<K: Kind> Tree<K> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn root(&self) -> Child {
        Child::new(Subtree::Node(NodeId(0)))
    }

    /// Whether all elements hang from the root, so that no order of queries beats another.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn is_small(&self) -> bool {
        self.leaves.len() <= WIDTH
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn node(&self, NodeId(node): NodeId) -> &Node<K> {
        &self.nodes[node as usize]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn leaf(&self, LeafId(leaf): LeafId) -> &Leaf<K> {
        &self.leaves[leaf as usize]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn parent_of(&self, LeafId(leaf): LeafId) -> Link {
        self.leaf_parents[leaf as usize]
    }

    /// The box of the child that hangs at `link`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn bounds_at(&self, link: Link) -> Aabb<K::Point> {
        self.node(link.node).boxes.get(link.slot.into())
    }

    /// The scale on which queries near the child at `link` stop sharing their way: the longest side of its box.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn size_at(&self, link: Link) -> K::Scalar {
        match self.discs(link.node) {
            // Rods overlap many times over, so queries part well within one.
            Some(rods) if K::LONG => rods.get(link.slot.into()).radius * Float::constant(0.25),
            _ => self.bounds_at(link).size().max_element(),
        }
    }

    /// The discs of a node's children, if they are flat or long enough for those to repay the test.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn discs(&self, node: NodeId) -> Option<&SlotRecords<Disc<K::Point>>> {
        if (K::FLAT || K::LONG) && self.node(node).has_discs { self.discs.get(node.0 as usize) } else { None }
    }

    /// The discs of a leaf's flat elements from the slot `first` on, one in each lane.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn element_discs<F: Float<Scalar = K::Scalar>>(
        &self,
        leaf: LeafId,
        first: usize,
    ) -> Disc<Place<K, F>> {
        let (center, normal) = K::plate::<F>(self.leaf(leaf).elements.load::<F>(first));
        let Vector2 { x: radius, y: half_thickness } = self.disc_sizes[leaf.0 as usize].load::<F>(first);
        Disc { center, normal, radius, half_thickness }
    }

    /// Starts to bring a leaf or a node into the cache.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn prefetch<F: Float>(&self, child: Child) {
        match child.get() {
            Subtree::Leaf(leaf) => F::prefetch(self.leaf(leaf)),
            Subtree::Node(node) => {
                F::prefetch(self.node(node));
                if let (true, Some(discs)) = (K::FLAT, self.discs.get(node.0 as usize)) {
                    F::prefetch(discs);
                }
            }
        }
    }

    pub(crate) fn memory(&self) -> usize {
        let discs = size_of_val(&self.discs[..]) + size_of_val(&self.disc_sizes[..]);
        size_of_val(&self.nodes[..])
            + size_of_val(&self.leaves[..])
            + size_of_val(&self.leaf_parents[..])
            + discs
    }
}
