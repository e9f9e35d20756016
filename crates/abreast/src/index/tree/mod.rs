//! A complete eight-wide tree, which needs no pointers.
//!
//! Elements lie in an order that keeps neighbours together. Leaf `i` holds the elements `8 i..8 i + 8`
//! of that order, and node `i` of each level bounds the nodes `8 i..8 i + 8` of the level below. So
//! every node but the last of its level is full, no input makes the tree deep, and a search can start
//! at any leaf and climb.

mod block;
mod disc;
mod fit;
mod partition;

use alloc::vec::Vec;

pub(super) use block::{Block, Row, Slots, WIDTH, across};
pub(super) use disc::Disc;
pub(super) use fit::ROUNDING;

use super::Kind;
use super::kind::nothing;
use crate::Engine;
use crate::math::{Float, Scalar};
use crate::shape::Aabb;

/// Element numbers leave room for a flag, and for [`label`].
pub(super) const MOST_ELEMENTS: usize = 1 << 30;

#[derive(Clone)]
pub(super) struct Tree<K: Kind> {
    /// The number of the element at each position.
    order: Vec<u32>,
    pub(super) leaves: Vec<Leaf<K>>,
    /// The levels above the leaves, lowest first. The last has one node.
    pub(super) levels: Vec<Vec<Node<K>>>,
    /// For flat elements, the discs of each leaf's elements, and then of each node's children on the
    /// lowest levels.
    pub(super) discs: Vec<Vec<Block<Disc<K::Point>>>>,
    pub(super) bounds: Aabb<K::Point>,
    /// The longest side of a leaf's box, on average.
    pub(super) leaf_size: K::Scalar,
}

#[derive(Clone)]
pub(super) struct Leaf<K: Kind> {
    pub(super) elements: Block<K::Prepared>,
    /// The [`label`] of each element. The last leaf is filled up with copies of its last element.
    pub(super) labels: Row<K::Scalar>,
}

#[derive(Clone)]
pub(super) struct Node<K: Kind> {
    /// A box around each child, widened by as much as a kernel can err.
    pub(super) boxes: Block<Aabb<K::Point>>,
    /// For each child, how many copies of each of its elements come before that one, at least, with
    /// lower numbers. A child that is missing has `u16::MAX`.
    copies_before: [u16; WIDTH],
    /// The children that hold more than later copies.
    pub(super) fresh: u8,
}

impl<K: Kind> Node<K> {
    /// The children that can hold one of the `count` best elements. Leaving out the rest is what
    /// keeps a search short among a million duplicates, which all tie.
    #[inline(always)]
    pub(super) fn children_for(&self, count: usize) -> u8 {
        if count == 1 {
            return self.fresh;
        }
        let count = count.min(u16::MAX.into()) as u16;
        (0..WIDTH).fold(0, |children, child| children | u8::from(self.copies_before[child] < count) << child)
    }
}

impl<K: Kind> Tree<K> {
    pub(super) fn new(shapes: &[K::Shape], engine: Engine) -> Self {
        let order = partition::order::<K>(shapes, engine);
        let mut tree = Self {
            order,
            leaves: Vec::new(),
            levels: Vec::new(),
            discs: Vec::new(),
            bounds: nothing(),
            leaf_size: Scalar::ZERO,
        };
        tree.fit(shapes, engine);
        tree
    }

    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    /// The level of the root. The leaves are level 0.
    #[inline(always)]
    pub(super) fn top(&self) -> usize {
        self.levels.len()
    }

    #[inline(always)]
    pub(super) fn node(&self, level: usize, index: usize) -> &Node<K> {
        &self.levels[level - 1][index]
    }

    /// Starts to bring a leaf or a node into the cache.
    #[inline(always)]
    pub(super) fn prefetch<F: Float>(&self, level: usize, index: usize) {
        if level == 0 {
            return F::prefetch(&self.leaves[index]);
        }
        F::prefetch(self.node(level, index));
        if let Some(discs) = self.discs.get(level) {
            F::prefetch(&discs[index]);
        }
    }

    /// The slots of a leaf that hold elements of their own.
    #[inline(always)]
    pub(super) fn filled(&self, leaf: usize) -> u8 {
        ((1u32 << (self.len() - leaf * WIDTH).min(WIDTH)) - 1) as u8
    }

    pub(super) fn memory(&self) -> usize {
        let nodes: usize = self.levels.iter().map(|level| size_of_val(&level[..])).sum();
        let discs: usize = self.discs.iter().map(|level| size_of_val(&level[..])).sum();
        size_of_val(&self.order[..]) + size_of_val(&self.leaves[..]) + nodes + discs
    }
}

/// An element's number as a normal float, in the same order, so that lanes can break ties by it.
#[inline(always)]
pub(super) fn label<T: Scalar>(element: u32) -> T {
    T::from_raw(T::MIN_POSITIVE.to_raw() + u64::from(element))
}

/// The inverse of [`label`]. Infinity labels no element.
#[inline(always)]
pub(super) fn labelled<T: Scalar>(label: T) -> Option<u32> {
    (label < T::infinity()).then(|| (label.to_raw() - T::MIN_POSITIVE.to_raw()) as u32)
}

/// Calls `work` with each item and its index. Threads take at least `least` items at a time.
pub(super) fn for_each<T: Send>(
    engine: Engine,
    items: &mut [T],
    least: usize,
    work: impl Fn(usize, &mut T) + Sync,
) {
    fn from<T: Send>(
        first: usize,
        engine: Engine,
        items: &mut [T],
        least: usize,
        work: &(impl Fn(usize, &mut T) + Sync),
    ) {
        if items.len() < 2 * least {
            return items.iter_mut().enumerate().for_each(|(index, item)| work(first + index, item));
        }
        let half = items.len() / 2;
        let (left, right) = items.split_at_mut(half);
        engine.join(
            || from(first, engine, left, least, work),
            || from(first + half, engine, right, least, work),
        );
    }
    from(0, engine, items, least.max(1), &work);
}
