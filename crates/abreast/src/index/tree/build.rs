//! Collapses the binary splits of the elements into nodes of up to eight children.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::block::{SlotRecords, WIDTH};
use super::bvh::{DEEPEST, Tree};
use super::node::{Child, Leaf, LeafId, Link, Node, NodeId, Subtree};
use super::partition::Partition;
use crate::Engine;
use crate::index::kind::{Kind, nothing};
use crate::math::Scalar;

impl<K: Kind> Tree<K> {
    /// The tree depends on the elements alone, and not on `engine`.
    #[inline(never)]
    pub(crate) fn new(shapes: &[K::Shape], engine: Engine) -> Self {
        let Outline { nodes, leaf_parents, starts, order, .. } =
            Outline::new(Partition::new::<K>(shapes, engine));
        let node = |Family { children, len, parent }| Node {
            boxes: SlotRecords::default(),
            children,
            copies_before: [u16::MAX; WIDTH],
            parent,
            len,
            fresh: 0,
            has_discs: false,
        };
        let leaf = |ends: &[u32]| Leaf {
            numbers: sorted(&order[ends[0] as usize..ends[1] as usize], Leaf::<K>::VACANT),
            elements: SlotRecords::default(),
        };
        let mut tree = Self {
            nodes: nodes.into_iter().map(node).collect(),
            leaves: starts.windows(2).map(leaf).collect(),
            leaf_parents,
            discs: Vec::new(),
            disc_sizes: Vec::new(),
            bounds: nothing(),
            leaf_size: Scalar::ZERO,
        };
        drop((order, starts));
        tree.fit(shapes, engine);
        tree
    }
}

/// The different `numbers` from the lowest, and then `vacant`. It takes no branch that depends on them.
fn sorted(numbers: &[u32], vacant: u32) -> [u32; WIDTH] {
    let (mut given, mut sorted) = ([vacant; WIDTH], [vacant; WIDTH]);
    given[..numbers.len()].copy_from_slice(numbers);
    for &number in numbers {
        sorted[given.iter().map(|&other| u32::from(other < number)).sum::<u32>() as usize % WIDTH] = number;
    }
    sorted
}

/// A tree with no bounds yet, of any kind.
struct Outline {
    nodes: Vec<Family>,
    leaf_parents: Vec<Link>,
    order: Vec<u32>,
    /// Where each leaf's elements start in `order`, and where the last one's end.
    starts: Vec<u32>,
    /// The depth of the split before each leaf.
    cuts: Vec<u8>,
}

struct Family {
    children: [Child; WIDTH],
    len: u8,
    parent: Option<Link>,
}

impl Outline {
    fn new(Partition { order, cuts }: Partition) -> Self {
        let borders = (0u32..).zip(cuts).filter(|&(position, cut)| position == 0 || cut > 0);
        let (mut starts, cuts): (Vec<_>, Vec<_>) = borders.unzip();
        starts.push(order.len() as u32);
        let leaf_parents = vec![Link { node: NodeId(0), slot: 0 }; cuts.len()];
        let mut outline = Self { nodes: Vec::new(), leaf_parents, order, starts, cuts };
        outline.add_node(0..outline.cuts.len(), None, DEEPEST);
        outline
    }

    /// Adds a node over some leaves, and the nodes below it, on no more than so many `levels`.
    fn add_node(&mut self, leaves: Range<usize>, parent: Option<Link>, levels: usize) -> NodeId {
        let node = NodeId(self.nodes.len() as u32);
        let is_cramped = leaves.len() as u64 > (WIDTH as u64).pow(levels as u32 - 1);
        let (borders, len) = self.borders(leaves, is_cramped);
        self.nodes.push(Family { children: [Child::default(); WIDTH], len: len as u8, parent });
        for slot in 0..len {
            let (leaves, link) = (borders[slot]..borders[slot + 1], Link { node, slot: slot as u8 });
            let child = if leaves.len() == 1 {
                self.leaf_parents[leaves.start] = link;
                Subtree::Leaf(LeafId(leaves.start as u32))
            } else {
                Subtree::Node(self.add_node(leaves, Some(link), levels - 1))
            };
            self.nodes[node.0 as usize].children[slot] = Child::new(child);
        }
        node
    }

    /// Where the leaves of each child start and the last one's end, and how many children there are. It
    /// splits the largest child first: at its cut or, if `evenly`, in half.
    fn borders(&self, leaves: Range<usize>, evenly: bool) -> ([usize; WIDTH + 1], usize) {
        let (mut borders, mut len) = ([leaves.end; WIDTH + 1], leaves.len().min(1));
        borders[0] = leaves.start;
        while len < WIDTH {
            // Leaves that one node can hold stay together, unless this one has room for them all.
            let may_split = |size: usize| size > WIDTH || size > 1 && len + size - 1 <= WIDTH;
            let sizes = (0..len).map(|child| (borders[child + 1] - borders[child], child));
            let Some((size, child)) = sizes.filter(|&(size, _)| may_split(size)).max() else { break };
            let cuts = &self.cuts[borders[child] + 1..borders[child + 1]];
            let first = cuts.iter().copied().min().filter(|_| !evenly);
            let at = first.and_then(|first| cuts.iter().position(|&cut| cut == first));
            borders.copy_within(child + 1..=len, child + 2);
            borders[child + 1] = borders[child] + at.map_or(size / 2, |at| at + 1);
            len += 1;
        }
        (borders, len)
    }
}
