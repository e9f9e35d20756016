//! Fills a tree's leaves and bounds from its elements, from the bottom up.

use alloc::vec;
use alloc::vec::Vec;

use super::{Block, Disc, Leaf, Node, Row, Tree, WIDTH, for_each, label};
use crate::Engine;
use crate::index::Kind;
use crate::index::kind::{bounds, nothing};
use crate::math::{Float, PlainVector, Scalar, Vector};
use crate::shape::Aabb;

/// A multiple of the machine epsilon, which is 2 u.
#[derive(Clone, Copy)]
pub(in crate::index) struct Epsilons(f64);

impl Epsilons {
    #[inline(always)]
    pub(in crate::index) fn of<F: Float>(self) -> F {
        F::constant(self.0) * F::splat(abreast_lanes::Real::EPSILON)
    }
}

/// How far a kernel and a bound can err between them, as a part of an element's size and of its
/// distance. Kernels are within 8 u L, where L is up to the sum of both. Bounds are widened by this
/// much of their size, and searches reach further by this much of their square, so that nothing that
/// brute force would find is pruned.
pub(in crate::index) const ROUNDING: Epsilons = Epsilons(32.0);

/// Up to this level, children are flat enough for their discs to repay the test.
const HIGHEST_DISCS: usize = 3;

/// Threads take at least this many elements at a time.
const ELEMENTS_FOR_THREADS: usize = 4096;

/// What a parent needs to know of a child.
#[derive(Clone, Copy)]
struct Summary<V> {
    bounds: Aabb<V>,
    area_normal: V,
    copies_before: u16,
}

impl<V: PlainVector> Summary<V> {
    fn empty() -> Self {
        Self { bounds: nothing(), area_normal: V::zero(), copies_before: u16::MAX }
    }

    fn merge(self, other: &Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            area_normal: self.area_normal + other.area_normal,
            copies_before: self.copies_before.min(other.copies_before),
        }
    }
}

impl<K: Kind> Tree<K> {
    /// Keeps the order of the elements, and makes all else anew.
    pub(in crate::index) fn fit(&mut self, shapes: &[K::Shape], engine: Engine) {
        let ordered: Vec<_> = self.order.iter().map(|&element| shapes[element as usize]).collect();
        self.levels.clear();
        self.discs.clear();

        let mut children = self.fit_leaves(&ordered, engine);
        let sizes = children.iter().fold(K::Scalar::ZERO, |sum, leaf| sum + leaf.bounds.size().max_element());
        self.leaf_size = sizes.div_or_zero(Float::constant(children.len() as f64));
        while self.levels.is_empty() || children.len() > 1 {
            children = self.fit_level(&children, &ordered, engine);
        }
        self.bounds = children[0].bounds;
    }

    fn fit_leaves(&mut self, ordered: &[K::Shape], engine: Engine) -> Vec<Summary<K::Point>> {
        let count = ordered.len().div_ceil(WIDTH);
        let least = ELEMENTS_FOR_THREADS / WIDTH;
        self.leaves.resize(count, Leaf { elements: Block::default(), labels: Row([Scalar::ZERO; WIDTH]) });
        for_each(engine, &mut self.leaves, least, |index, leaf| {
            for slot in 0..WIDTH {
                let position = (index * WIDTH + slot).min(ordered.len() - 1);
                leaf.elements.set(slot, K::prepare(ordered[position]));
                leaf.labels.0[slot] = label(self.order[position]);
            }
        });

        if K::FLAT {
            let mut discs = vec![Block::default(); count];
            for_each(engine, &mut discs, least, |index, discs| {
                for (slot, &shape) in ordered[index * WIDTH..].iter().take(WIDTH).enumerate() {
                    let (middle, normal) = K::plate(&self.leaves[index].elements.get(slot));
                    discs.set(slot, Disc::around(K::corners(shape), middle, normal));
                }
            });
            self.discs.push(discs);
        }

        let mut summaries = vec![Summary::empty(); count];
        for_each(engine, &mut summaries, least, |index, summary| {
            for (slot, &shape) in ordered[index * WIDTH..].iter().take(WIDTH).enumerate() {
                summary.bounds = summary.bounds.union(bounds::<K>(shape));
                summary.area_normal += K::plate(&self.leaves[index].elements.get(slot)).1;
            }
            summary.bounds = widened(summary.bounds);
        });
        let mut copies = 0u16;
        for position in 0..ordered.len() {
            let repeats = position > 0
                && ordered[position - 1] == ordered[position]
                && self.order[position - 1] < self.order[position];
            copies = if repeats { (copies + 1).min(u16::MAX - 1) } else { 0 };
            let least = &mut summaries[position / WIDTH].copies_before;
            *least = copies.min(*least);
        }
        summaries
    }

    /// Adds a level of nodes over `children`, and summarises those nodes.
    fn fit_level(
        &mut self,
        children: &[Summary<K::Point>],
        ordered: &[K::Shape],
        engine: Engine,
    ) -> Vec<Summary<K::Point>> {
        let count = children.len().div_ceil(WIDTH).max(1);
        let family = |index: usize| children[index * WIDTH..].iter().take(WIDTH).enumerate();
        let nodes = (0..count).map(|index| {
            let mut node = Node { boxes: Block::default(), copies_before: [u16::MAX; WIDTH], fresh: 0 };
            for (slot, child) in family(index) {
                node.boxes.set(slot, child.bounds);
                node.copies_before[slot] = child.copies_before;
                node.fresh |= u8::from(child.copies_before == 0) << slot;
            }
            node
        });
        self.levels.push(nodes.collect());

        if K::FLAT && self.top() <= HIGHEST_DISCS {
            let span = WIDTH.pow(self.top() as u32);
            let mut discs = vec![Block::default(); count];
            for_each(engine, &mut discs, ELEMENTS_FOR_THREADS / (span * WIDTH), |index, discs| {
                for (slot, child) in family(index) {
                    let shapes = ordered[(index * WIDTH + slot) * span..].iter().take(span);
                    let corners = shapes.flat_map(|&shape| K::corners(shape));
                    discs.set(slot, Disc::around(corners, child.bounds.center(), child.area_normal));
                }
            });
            self.discs.push(discs);
        }
        (0..count)
            .map(|index| family(index).fold(Summary::empty(), |all, (_, child)| all.merge(child)))
            .collect()
    }
}

/// The box, grown on every side by at least [`ROUNDING`] of its size, and by at least one float.
fn widened<V: PlainVector>(bounds: Aabb<V>) -> Aabb<V> {
    let slack = V::splat(bounds.size().max_element() * ROUNDING.of() + abreast_lanes::Real::MIN_POSITIVE);
    let step: V::Float = Epsilons(1.0).of();
    Aabb::new(bounds.min - (slack + bounds.min.abs() * step), bounds.max + (slack + bounds.max.abs() * step))
}
