//! The subtrees that a traversal has yet to visit.

use crate::index::tree::{Child, DEEPEST, Row, Slots, WIDTH, across};
use crate::math::Float;

/// A power of two spares the bounds checks.
const CAPACITY: usize = (DEEPEST * (WIDTH - 1) + 2).next_power_of_two();

/// Subtrees, each with the bound of its measure.
pub(crate) struct Stack<B> {
    children: [Child; CAPACITY],
    bounds: [B; CAPACITY],
    len: usize,
}

impl<B: Float> Stack<B> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new() -> Self {
        Self { children: [Child::default(); CAPACITY], bounds: [B::zero(); CAPACITY], len: 0 }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// Takes no branch.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn push_if(&mut self, wanted: bool, child: Child, bound: B) {
        self.put(0, child, bound);
        self.raise(wanted.into());
    }

    /// Writes an entry so far above the top. It counts once the top is raised over it.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn put(&mut self, above: usize, child: Child, bound: B) {
        self.children[(self.len + above) % CAPACITY] = child;
        self.bounds[(self.len + above) % CAPACITY] = bound;
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn raise(&mut self, by: usize) {
        self.len += by;
    }

    /// The subtree that lies under `depth` others.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn under(&self, depth: usize) -> Child {
        self.children[self.len.wrapping_sub(depth + 1) % CAPACITY]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pop(&mut self) -> Option<(Child, B)> {
        self.len = self.len.checked_sub(1)?;
        Some((self.children[self.len % CAPACITY], self.bounds[self.len % CAPACITY]))
    }
}

/// How many of `slots` go onto a stack before `slot`, if the least of `ranks` is to end on top. No rank is NaN.
/// Unlike a sort, counting takes no branch.
#[cfg_attr(optimized, inline(always))]
pub(super) fn place_among<F: Float>(slot: usize, slots: Slots, ranks: &Row<F::Scalar>) -> usize {
    let rank = F::splat(ranks.0[slot % WIDTH]);
    let (_, greater) = across(
        #[cfg_attr(optimized, inline(always))]
        |first| (rank, F::load(&ranks.0[first..]).greater(rank)),
    );
    let (_, equal) = across(
        #[cfg_attr(optimized, inline(always))]
        |first| (rank, F::load(&ranks.0[first..]).equals(rank)),
    );
    ((greater.0 | equal.0 & !1 << slot) & slots.0).count_ones() as usize
}
