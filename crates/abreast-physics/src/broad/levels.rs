//! A set of boxes, sorted by level and then by bucket.

use alloc::vec::Vec;
use core::ops::Range;

use abreast::prelude::*;

use super::boxes::{Layers, along};
use super::cells::{Cells, DISTINCT_ROWS};

/// How many boxes are tested in one step, on every backend.
pub(super) const GROUP: usize = 8;

/// The length of a column: enough to read a group from its end, and such that no two columns
/// compete for the same sets of the cache.
#[cfg_attr(optimized, inline(always))]
pub(super) fn column_len(boxes: usize) -> usize {
    boxes.next_multiple_of(64) + 2 * GROUP
}

/// Where a box is filed: by the cell of its lowest corner.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    /// Its index in the input.
    pub(super) id: u32,
    /// Its bucket, above three bits that say along which axes it reaches into the next cell.
    pub(super) code: u32,
    pub(super) row: u32,
}

impl Entry {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn bucket(&self) -> usize {
        self.code as usize >> 3
    }

    /// Whether it reaches into the next cell along each axis whose bit is set.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn crosses(&self, axes: u32) -> bool {
        self.code & axes == axes
    }
}

/// Boxes of which none reaches past the next cell along any axis.
#[derive(Clone, Debug)]
pub(super) struct Level<V> {
    /// `None` for a plain list, which is searched from end to end.
    pub(super) cells: Option<Cells>,
    pub(super) entries: Range<usize>,
    /// Where its part of [`Levels::starts`] begins.
    pub(super) table: usize,
    /// Holds all of its boxes.
    pub(super) bounds: Aabb<V>,
    /// The union of its boxes' layers.
    pub(super) layers: Layers,
}

#[derive(Clone, Default)]
pub(super) struct Levels<V: PlainVector> {
    pub(super) levels: Vec<Level<V>>,
    pub(super) entries: Vec<Entry>,
    /// The corners of each entry's box: a column for each axis of `min`, and then of `max`.
    pub(super) columns: Vec<V::Float>,
    /// For each level, the first entry of each bucket, and then the end of the last.
    pub(super) starts: Vec<u32>,
    pub(super) skipped: Vec<u32>,
}

impl<V: PlainVector> Levels<V> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn corners(&self) -> Corners<'_, V> {
        let len = column_len(self.entries.len());
        let mut corners = Corners { min: [&[]; 3], max: [&[]; 3] };
        for axis in 0..V::DIMENSIONS {
            // Columns of one length share their bounds checks.
            corners.min[axis] = &self.columns[axis * len..][..len];
            corners.max[axis] = &self.columns[(V::DIMENSIONS + axis) * len..][..len];
        }
        corners
    }
}

/// The boxes of all entries, in columns.
#[derive(Clone, Copy)]
pub(super) struct Corners<'a, V: PlainVector> {
    min: [&'a [V::Float]; 3],
    max: [&'a [V::Float]; 3],
}

impl<V: PlainVector> Corners<'_, V> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn get(&self, at: usize) -> Aabb<V> {
        Aabb::new(
            V::from_fn(
                #[cfg_attr(optimized, inline(always))]
                |axis| self.min[axis][at],
            ),
            V::from_fn(
                #[cfg_attr(optimized, inline(always))]
                |axis| self.max[axis][at],
            ),
        )
    }

    /// A bit for each of the [`GROUP`] boxes from `first` on, set if it overlaps `aabb`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn overlapping<F: Float<Scalar = V::Float>>(&self, aabb: &Aabb<V>, first: usize) -> u32 {
        const { assert!(GROUP.is_multiple_of(F::LANES)) };
        let mut bits = 0;
        for packet in 0..GROUP / F::LANES {
            let lane = packet * F::LANES;
            let mut overlaps = F::Mask::splat(true);
            for axis in 0..V::DIMENSIONS {
                let min = F::load(&self.min[axis][first..first + GROUP][lane..]);
                let max = F::load(&self.max[axis][first..first + GROUP][lane..]);
                overlaps = overlaps
                    & min.less_eq(F::splat(aabb.max.component(axis)))
                    & max.greater_eq(F::splat(aabb.min.component(axis)));
            }
            bits |= overlaps.bits() << lane;
        }
        bits
    }
}

/// Where a level keeps the boxes that may overlap a given one.
pub(super) enum Reach {
    Nowhere,
    /// In a block of cells.
    Cells {
        first: [f64; 3],
        count: [usize; 3],
    },
    /// In so many cells that it is quicker to test every box.
    Everywhere,
}

impl<V: PlainVector> Level<V> {
    /// Where to look for `aabb`, and about how many steps that takes.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn reach(&self, aabb: &Aabb<V>) -> (Reach, f64) {
        if !aabb.overlaps(self.bounds) {
            return (Reach::Nowhere, 1.0);
        }
        let all = 1.0 + self.entries.len() as f64 / GROUP as f64;
        let Some(cells) = &self.cells else { return (Reach::Everywhere, all) };
        let (min, max) = (aabb.min.max(self.bounds.min), aabb.max.min(self.bounds.max));
        let (mut first, mut count) = ([0.0; 3], [1.0; 3]);
        for axis in 0..V::DIMENSIONS {
            // A box of the cell before may reach into the first.
            first[axis] = cells.cell(along(min, axis), axis) - 1.0;
            count[axis] = cells.cell(along(max, axis), axis) - first[axis] + 1.0;
        }
        // A row as long as the table costs `all` alone, so no block laps it.
        let steps = 4.0 + count[1] * count[2] * (1.5 + all * count[0] / cells.buckets as f64);
        if steps < all && count[1] <= DISTINCT_ROWS && count[2] <= DISTINCT_ROWS {
            let count = [count[0] as u32 as usize, count[1] as u32 as usize, count[2] as u32 as usize];
            (Reach::Cells { first, count }, steps)
        } else {
            (Reach::Everywhere, all)
        }
    }
}
