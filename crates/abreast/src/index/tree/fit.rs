//! Fills a tree's leaves and bounds from its elements, from the bottom up.

use alloc::vec;
use alloc::vec::Vec;

use super::block::{SlotRecords, WIDTH};
use super::bvh::Tree;
use super::disc::{Disc, Span};
use super::node::{Leaf, Subtree};
use super::rounding::widened;
use crate::Engine;
use crate::batch::share::share_each;
use crate::index::kind::{Kind, bounds, nothing};
use crate::math::{Float, PlainVector, Scalar, Vector, Vector2};
use crate::shape::Aabb;
use crate::soa::{from_one, to_one};

/// The children of a node over more leaves than this curve too much for discs to repay their test.
const MOST_LEAVES_UNDER_DISCS: u32 = 768;

/// Threads take this many leaves at a time.
const LEAVES_FOR_THREADS: usize = 512;

/// What a parent needs to know of a child.
#[derive(Clone, Copy)]
struct Summary<V> {
    bounds: Aabb<V>,
    /// The sum of the elements' axes, each turned to agree with the rest.
    axis: V,
    copies_before: u16,
    /// Its first leaf, and the one after its last.
    leaves: [u32; 2],
}

impl<V: PlainVector> Summary<V> {
    fn empty() -> Self {
        Self { bounds: nothing(), axis: V::zero(), copies_before: u16::MAX, leaves: [u32::MAX, 0] }
    }

    fn merge(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            axis: aligned_sum(self.axis, other.axis),
            copies_before: self.copies_before.min(other.copies_before),
            leaves: [self.leaves[0].min(other.leaves[0]), self.leaves[1].max(other.leaves[1])],
        }
    }

    /// Whether discs around the children of this node would repay their test.
    fn needs_discs<K: Kind>(&self) -> bool {
        let leaves = self.leaves[1].saturating_sub(self.leaves[0]);
        if K::FLAT {
            return leaves <= MOST_LEAVES_UNDER_DISCS;
        }
        // Where elements span a quarter of the node, the boxes of its children mostly overlap.
        let quarters = V::Float::constant(f64::from(leaves) * WIDTH as f64 / 4.0);
        K::LONG && self.axis.abs().max_element() > self.bounds.size().max_element() * quarters
    }
}

#[inline]
fn aligned_sum<V: PlainVector>(a: V, b: V) -> V {
    a + b * V::Float::one().times_sign(a.dot(b).min(Float::one()))
}

impl<K: Kind> Tree<K> {
    /// Keeps each element in its leaf, and makes all else anew.
    #[inline(never)]
    pub(crate) fn fit(&mut self, shapes: &[K::Shape], engine: Engine) {
        let of_leaves = self.fit_leaves(shapes, engine);
        let mut of_nodes = vec![Summary::empty(); self.nodes.len()];
        for (index, node) in self.nodes.iter_mut().enumerate().rev() {
            node.fresh = 0;
            for slot in 0..node.len.into() {
                let child = summary_of(node.child(slot).get(), &of_nodes, &of_leaves);
                node.boxes.set(slot, child.bounds);
                node.copies_before[slot] = child.copies_before;
                node.fresh |= u8::from(child.copies_before == 0) << slot;
                of_nodes[index] = of_nodes[index].merge(child);
            }
            node.has_discs = of_nodes[index].needs_discs::<K>();
        }
        self.bounds = of_nodes[0].bounds;
        if const { K::FLAT } {
            self.fit_disc_sizes(engine);
        }
        if const { K::FLAT || K::LONG } && self.nodes.iter().any(|node| node.has_discs) {
            self.fit_discs(&of_nodes, &of_leaves, engine);
        }
        let sizes = self.leaf_parents.iter().fold(K::Scalar::ZERO, |sum, &link| sum + self.size_at(link));
        self.leaf_size = sizes.div_or_zero(Float::constant(of_leaves.len() as f64));
    }

    fn fit_leaves(&mut self, shapes: &[K::Shape], engine: Engine) -> Vec<Summary<K::Point>> {
        let count = self.leaves.len();
        let mut summaries = vec![Summary::empty(); count];
        let work = (0..count, (&mut self.leaves[..], &mut summaries[..]));
        share_each(engine, work, LEAVES_FOR_THREADS, |(indices, (leaves, summaries))| {
            // With no work between them, many reads of scattered elements are under way at once.
            let own: Vec<_> = leaves.iter().map(|leaf| gather::<K>(leaf, shapes)).collect();
            for (((index, leaf), summary), own) in indices.zip(leaves).zip(summaries).zip(&own) {
                *summary = Summary { leaves: [index as u32, index as u32 + 1], ..fit_leaf(leaf, own) };
            }
        });

        for index in 1..count {
            if summaries[index].bounds == summaries[index - 1].bounds {
                let (before, own) = (self.leaves[index - 1].members(), self.leaves[index].members());
                let is_copy = |&element: &u32| shapes[element as usize] == shapes[own[0] as usize];
                if before[before.len() - 1] < own[0] && before.iter().chain(own).all(is_copy) {
                    let copies = summaries[index - 1].copies_before.saturating_add(before.len() as u16);
                    summaries[index].copies_before = copies.min(u16::MAX - 1);
                }
            }
        }
        summaries
    }

    fn fit_disc_sizes(&mut self, engine: Engine) {
        let Self { leaves, disc_sizes, .. } = self;
        disc_sizes.resize(leaves.len(), SlotRecords::default());
        share_each(engine, (&leaves[..], &mut disc_sizes[..]), LEAVES_FOR_THREADS, |(leaves, sizes)| {
            leaves.iter().zip(sizes).for_each(|(leaf, sizes)| fit_element_discs(leaf, sizes));
        });
    }

    fn fit_discs(&mut self, of_nodes: &[Summary<K::Point>], of_leaves: &[Summary<K::Point>], engine: Engine) {
        let Self { nodes, leaves, discs, .. } = self;
        discs.resize(nodes.len(), SlotRecords::default());
        share_each(engine, (&nodes[..], &mut discs[..]), LEAVES_FOR_THREADS / WIDTH, |(nodes, discs)| {
            for (node, discs) in nodes.iter().zip(discs).filter(|(node, _)| node.has_discs) {
                for slot in 0..node.len.into() {
                    let child = summary_of(node.child(slot).get(), of_nodes, of_leaves);
                    let leaves = &leaves[child.leaves[0] as usize..child.leaves[1] as usize];
                    discs.set(slot, disc_around(leaves, child.bounds.center(), child.axis.normalize()));
                }
            }
        });
    }
}

fn summary_of<V: Copy>(child: Subtree, of_nodes: &[Summary<V>], of_leaves: &[Summary<V>]) -> Summary<V> {
    match child {
        Subtree::Node(node) => of_nodes[node.0 as usize],
        Subtree::Leaf(leaf) => of_leaves[leaf.0 as usize],
    }
}

fn gather<K: Kind>(leaf: &Leaf<K>, shapes: &[K::Shape]) -> SlotRecords<K::Shape> {
    let (mut own, members) = (SlotRecords::default(), leaf.members());
    for slot in 0..WIDTH {
        own.set(slot, shapes[members[slot.min(members.len() - 1)] as usize]);
    }
    own
}

// The loops below run over whole blocks, so that the compiler vectorises them.

fn fit_leaf<K: Kind>(leaf: &mut Leaf<K>, own: &SlotRecords<K::Shape>) -> Summary<K::Point> {
    for slot in 0..WIDTH {
        leaf.elements.set(slot, K::prepare(own.get(slot)));
    }
    let mut summary = Summary::empty();
    for slot in 0..leaf.members().len() {
        summary.bounds = summary.bounds.union(bounds::<K>(own.get(slot)));
        summary.axis = aligned_sum(summary.axis, K::axis(own.get(slot)));
    }
    Summary { bounds: widened(summary.bounds), copies_before: 0, ..summary }
}

fn fit_element_discs<K: Kind>(leaf: &Leaf<K>, sizes: &mut SlotRecords<Vector2<K::Scalar>>) {
    for slot in 0..WIDTH {
        let element = leaf.elements.get(slot);
        let (center, normal) = K::plate::<K::Scalar>(to_one(element));
        let (center, normal) = (from_one::<K::Point>(center), from_one::<K::Point>(normal));
        let span = Span::empty().with(K::prepared_corners(element), center, normal);
        let disc = Disc::around(span.centered(), center, normal);
        sizes.set(slot, Vector2::new(disc.radius, disc.half_thickness));
    }
}

fn disc_around<K: Kind>(leaves: &[Leaf<K>], middle: K::Point, normal: K::Point) -> Disc<K::Point> {
    let mut spans = SlotRecords::<Span<K::Scalar>>::default();
    (0..WIDTH).for_each(|slot| spans.set(slot, Span::empty()));
    for leaf in leaves {
        for slot in 0..WIDTH {
            spans.set(
                slot,
                spans.get(slot).with(K::prepared_corners(leaf.elements.get(slot)), middle, normal),
            );
        }
    }
    Disc::around((0..WIDTH).map(|slot| spans.get(slot)).fold(Span::empty(), Span::union), middle, normal)
}
