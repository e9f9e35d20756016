//! A bounding volume hierarchy whose leaves come, move and go.
//!
//! It is a complete four-wide tree. A change refits the nodes above one leaf, and enough changes sort the leaves anew.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::plane::{Bounds, nowhere};

const WIDTH: usize = 4;

/// The item of a leaf that was removed.
const NO_ITEM: u32 = u32::MAX;

/// Adding or removing a leaf spoils the order as much as this many moves do.
const MOVES_IN_A_CHANGE: usize = 32;

/// A new leaf lies among strangers, which slows the searches of each step as much as this many moves do.
const MOVES_IN_A_STRAY: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Bvh<T: Scalar> {
    leaves: Vec<(Bounds<T>, u32)>,
    /// The nodes, from those above the leaves up to the root.
    levels: Vec<Vec<Bounds<T>>>,
    /// For each item.
    leaf_of: Vec<u32>,
    /// Since the leaves were sorted: how far their order is spoilt, and how many were added.
    moves: usize,
    strays: usize,
}

impl<T: Scalar> Bvh<T> {
    /// How many leaves there are, with those that were removed lately.
    pub(super) fn len(&self) -> usize {
        self.leaves.len()
    }

    pub(super) fn items(&self) -> impl Iterator<Item = u32> {
        self.leaves.iter().map(|&(_, item)| item).filter(|&item| item != NO_ITEM)
    }

    pub(super) fn get(&self, item: u32) -> Bounds<T> {
        self.leaves[self.leaf_of[item as usize] as usize].0
    }

    pub(super) fn insert(&mut self, item: u32, bounds: Bounds<T>) {
        self.leaf_of.resize(self.leaf_of.len().max(item as usize + 1), 0);
        self.leaf_of[item as usize] = self.leaves.len() as u32;
        self.leaves.push((nowhere(), item));
        self.size_levels();
        self.moves += MOVES_IN_A_CHANGE;
        self.strays += 1;
        self.set(item, bounds);
    }

    pub(super) fn remove(&mut self, item: u32) {
        self.leaves[self.leaf_of[item as usize] as usize].1 = NO_ITEM;
        self.moves += MOVES_IN_A_CHANGE;
        self.set(item, nowhere());
    }

    pub(super) fn set(&mut self, item: u32, bounds: Bounds<T>) {
        let mut node = self.leaf_of[item as usize] as usize;
        self.leaves[node].0 = bounds;
        for level in 0..self.levels.len() {
            node /= WIDTH;
            let fitted = self.fit(level, node);
            if core::mem::replace(&mut self.levels[level][node], fitted) == fitted {
                break;
            }
        }
        self.wear(1);
    }

    /// Counts a step, so that terrain that was added in any order is soon sorted, though it never moves.
    pub(super) fn age(&mut self) {
        self.wear(self.strays * MOVES_IN_A_STRAY);
    }

    /// Visits each item whose box overlaps `bounds`, in no fixed order.
    pub(super) fn overlapping(&self, bounds: Bounds<T>, mut visit: impl FnMut(u32)) {
        if let Some(top) = self.levels.len().checked_sub(1) {
            self.overlapping_below(top, 0, bounds, &mut visit);
        }
    }

    /// Visits the items whose boxes a cast enters by the time `limit`, early ones first. `entry` gives that time
    /// for a box, or infinity, and `visit` may lower the limit.
    pub(super) fn along(
        &self,
        limit: &mut T,
        entry: &impl Fn(Bounds<T>) -> T,
        visit: &mut impl FnMut(u32, &mut T),
    ) {
        if let Some(top) = self.levels.len().checked_sub(1) {
            self.along_below(top, 0, limit, entry, visit);
        }
    }

    fn overlapping_below(&self, level: usize, node: usize, bounds: Bounds<T>, visit: &mut impl FnMut(u32)) {
        for child in node * WIDTH..(node + 1) * WIDTH {
            // An endless box overlaps even the empty ones.
            let own = self.child(level, child);
            if own.overlaps(bounds) && own.min.x <= own.max.x {
                match level.checked_sub(1) {
                    Some(lower) => self.overlapping_below(lower, child, bounds, visit),
                    None => visit(self.leaves[child].1),
                }
            }
        }
    }

    fn along_below(
        &self,
        level: usize,
        node: usize,
        limit: &mut T,
        entry: &impl Fn(Bounds<T>) -> T,
        visit: &mut impl FnMut(u32, &mut T),
    ) {
        let mut children: [_; WIDTH] = core::array::from_fn(|place| {
            let (child, bounds) = (node * WIDTH + place, self.child(level, node * WIDTH + place));
            (if bounds.min.x <= bounds.max.x { entry(bounds) } else { T::infinity() }, child)
        });
        children.sort_unstable_by(|a, b| a.0.to_f64().total_cmp(&b.0.to_f64()));
        for (t, child) in children {
            if t <= *limit && t.is_finite() {
                match level.checked_sub(1) {
                    Some(lower) => self.along_below(lower, child, limit, entry, visit),
                    None => visit(self.leaves[child].1, limit),
                }
            }
        }
    }

    /// A box of the level below `level`.
    #[inline]
    fn child(&self, level: usize, child: usize) -> Bounds<T> {
        match level.checked_sub(1) {
            Some(lower) => self.levels[lower].get(child).copied(),
            None => self.leaves.get(child).map(|leaf| leaf.0),
        }
        .unwrap_or(nowhere())
    }

    #[inline]
    fn fit(&self, level: usize, node: usize) -> Bounds<T> {
        (0..WIDTH).fold(nowhere(), |all, place| all.union(self.child(level, node * WIDTH + place)))
    }

    /// Gives each level a node for every four below it, and fits those that are new.
    fn size_levels(&mut self) {
        let (mut len, mut level) = (self.leaves.len(), 0);
        while len > 1 || level == 0 {
            len = len.div_ceil(WIDTH);
            if level == self.levels.len() {
                self.levels.push(Vec::new());
            }
            for node in self.levels[level].len()..len {
                let fitted = self.fit(level, node);
                self.levels[level].push(fitted);
            }
            level += 1;
        }
        self.levels.truncate(level);
    }

    fn wear(&mut self, moves: usize) {
        self.moves += moves;
        if self.moves > MOVES_IN_A_CHANGE * (WIDTH + self.leaves.len() / 2) {
            self.rebuild();
        }
    }

    fn rebuild(&mut self) {
        self.leaves.retain(|&(_, item)| item != NO_ITEM);
        partition(&mut self.leaves);
        (0..).zip(&self.leaves).for_each(|(leaf, &(_, item))| self.leaf_of[item as usize] = leaf);
        self.levels.iter_mut().for_each(Vec::clear);
        self.size_levels();
        (self.moves, self.strays) = (0, 0);
    }
}

/// Orders leaves so that those below each node lie together.
fn partition<T: Scalar>(leaves: &mut [(Bounds<T>, u32)]) {
    if leaves.len() <= WIDTH {
        return;
    }
    let center =
        |bounds: Bounds<T>| if bounds.min.x <= bounds.max.x { bounds.center() } else { Vector2::ZERO };
    let centers = leaves.iter().map(|leaf| Aabb::new(center(leaf.0), center(leaf.0)));
    let size = centers.fold(nowhere(), Aabb::union).size();
    let key = |leaf: &(Bounds<T>, u32)| center(leaf.0).component(usize::from(size.y > size.x)).to_f64();

    let subtree = WIDTH.pow((leaves.len() - 1).ilog(WIDTH));
    let mid = leaves.len().div_ceil(subtree) / 2 * subtree;
    leaves.select_nth_unstable_by(mid, |a, b| key(a).total_cmp(&key(b)));
    let (low, high) = leaves.split_at_mut(mid);
    partition(low);
    partition(high);
}
