//! The traversal of a packet: several queries that lie close together, one in each lane.

use super::stack::{Stack, place_among};
use crate::index::kind::Kind;
use crate::index::tree::{Child, LeafId, Node, NodeId, Row, Slots, Subtree, Tree, WIDTH};
use crate::math::{Float, Mask};

/// Says which subtrees a packet of the lanes `Q` enters, and takes its leaves.
pub(crate) trait PacketVisitor<K: Kind, Q: Float<Scalar = K::Scalar>> {
    /// The lanes that run across the children of a node.
    type Across: Float<Scalar = K::Scalar>;
    /// Whether children are visited by rank.
    const IS_ORDERED: bool;

    /// The greatest bound that still matters to each lane.
    fn reach(&self) -> Q;
    /// One test of the whole packet against all children: the rank of each, which is not NaN, and those
    /// that some lane may enter.
    fn children(&self, node: &Node<K>) -> (Row<K::Scalar>, Slots);
    /// For each lane, at most the measure of anything in a child. `above` is the bound of the node itself.
    fn bound(&mut self, id: NodeId, node: &Node<K>, slot: usize, above: Q) -> Q;
    /// `lanes` are those that reach the leaf.
    fn leaf(&mut self, id: LeafId, lanes: Q::Mask);
}

/// Starts at the root, or at the leaf `seed`. From there it climbs, so that the reach is short by the time
/// that it meets the large nodes.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn traverse<K: Kind, Q: Float<Scalar = K::Scalar>, V: PacketVisitor<K, Q>>(
    tree: &Tree<K>,
    seed: Option<LeafId>,
    stack: &mut Stack<Q>,
    visitor: &mut V,
) {
    let mut above = seed.map(|leaf| tree.parent_of(leaf));
    stack.clear();
    stack.push_if(true, seed.map_or(tree.root(), |leaf| Child::new(Subtree::Leaf(leaf))), Q::zero());
    loop {
        let (id, own_bound, visited) = if let Some((child, bound)) = stack.pop() {
            let lanes = bound.less_eq(visitor.reach());
            match child.get() {
                _ if !lanes.any() => continue,
                Subtree::Node(id) => (id, bound, 0),
                Subtree::Leaf(id) => {
                    visitor.leaf(id, lanes);
                    continue;
                }
            }
        } else {
            let Some(link) = above else { return };
            above = tree.node(link.node).parent;
            (link.node, Q::zero(), 1 << link.slot)
        };

        let node = tree.node(id);
        let (ranks, slots) = visitor.children(node);
        let slots = slots.among(!visited);
        // Four bits for each place on the stack, which name the slot that goes there.
        let mut order = 0;
        if V::IS_ORDERED {
            for slot in slots {
                order |= (slot as u32) << (4 * place_among::<V::Across>(slot, slots, &ranks));
            }
        }
        for slot in slots {
            let slot = if V::IS_ORDERED { order as usize % WIDTH } else { slot };
            let bound = visitor.bound(id, node, slot, own_bound);
            stack.push_if(bound.less_eq(visitor.reach()).any(), node.child(slot), bound);
            order >>= 4;
        }
    }
}
