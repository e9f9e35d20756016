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
        self.levels.clear();
        self.discs.clear();

        let mut children = self.fit_leaves(shapes, engine);
        let sizes = children.iter().fold(K::Scalar::ZERO, |sum, leaf| sum + leaf.bounds.size().max_element());
        self.leaf_size = sizes.div_or_zero(Float::constant(children.len() as f64));
        while self.levels.is_empty() || children.len() > 1 {
            children = self.fit_level(&children, shapes, engine);
        }
        self.bounds = children[0].bounds;
    }

    fn fit_leaves(&mut self, shapes: &[K::Shape], engine: Engine) -> Vec<Summary<K::Point>> {
        let (order, count) = (&self.order, self.order.len().div_ceil(WIDTH));
        self.leaves.resize(count, Leaf { elements: Block::default(), labels: Row([Scalar::ZERO; WIDTH]) });
        let mut discs = vec![Block::default(); if K::FLAT { count } else { 0 }];
        let mut summaries = vec![Summary::empty(); count];

        let (least, mut all_discs) =
            (ELEMENTS_FOR_THREADS / WIDTH, discs.chunks_mut(ELEMENTS_FOR_THREADS / WIDTH));
        let parts = self.leaves.chunks_mut(least).zip(summaries.chunks_mut(least));
        let mut parts: Vec<_> = parts.map(|part| (part, all_discs.next().unwrap_or_default())).collect();
        for_each(engine, &mut parts, 1, |part, ((leaves, summaries), discs)| {
            for (at, elements) in order[part * least * WIDTH..].chunks(WIDTH).take(least).enumerate() {
                summaries[at] = fit_leaf(elements, shapes, &mut leaves[at], discs.get_mut(at));
            }
        });
        if K::FLAT {
            self.discs.push(discs);
        }

        let mut copies = 0u16;
        for position in 0..order.len() {
            let (before, element) = (order[position.saturating_sub(1)] as usize, order[position] as usize);
            let repeats = before < element && shapes[before] == shapes[element];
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
        shapes: &[K::Shape],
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
                    let elements = self.order[(index * WIDTH + slot) * span..].iter().take(span);
                    let corners = elements.flat_map(|&element| K::corners(shapes[element as usize]));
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

/// Fills a leaf and the discs of its elements, if it has those, from the numbers of up to eight elements.
fn fit_leaf<K: Kind>(
    elements: &[u32],
    shapes: &[K::Shape],
    leaf: &mut Leaf<K>,
    discs: Option<&mut Block<Disc<K::Point>>>,
) -> Summary<K::Point> {
    let mut own = Block::<K::Shape>::default();
    for slot in 0..WIDTH {
        let element = elements[slot.min(elements.len() - 1)];
        own.set(slot, shapes[element as usize]);
        leaf.labels.0[slot] = label(element);
    }
    // Loops over whole blocks, which the compiler vectorises.
    for slot in 0..WIDTH {
        leaf.elements.set(slot, K::prepare(own.get(slot)));
    }
    if let Some(discs) = discs {
        for slot in 0..WIDTH {
            let (middle, normal) = K::plate(&leaf.elements.get(slot));
            discs.set(slot, Disc::around(K::corners(own.get(slot)), middle, normal));
        }
    }
    let mut summary = Summary::empty();
    for slot in 0..elements.len() {
        summary.bounds = summary.bounds.union(bounds::<K>(own.get(slot)));
        summary.area_normal += K::plate(&leaf.elements.get(slot)).1;
    }
    Summary { bounds: widened(summary.bounds), ..summary }
}

/// The box, grown on every side by at least [`ROUNDING`] of its size, and by at least one float.
fn widened<V: PlainVector>(bounds: Aabb<V>) -> Aabb<V> {
    let slack = V::splat(bounds.size().max_element() * ROUNDING.of() + abreast_lanes::Real::MIN_POSITIVE);
    let step: V::Float = Epsilons(1.0).of();
    Aabb::new(bounds.min - (slack + bounds.min.abs() * step), bounds.max + (slack + bounds.max.abs() * step))
}
