//! Turns masks of overlaps into pairs, with no branch on any one overlap.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::Boxes;
use super::levels::{Entry, GROUP};

/// Stands for a row's tag where no bucket is visited twice.
pub(super) const ANY_ROW: u32 = u32::MAX;

const CAPACITY: usize = 256;

/// For each mask, the positions of its set bits, and how many there are.
static SET_BITS: ([[u32; GROUP]; 1 << GROUP], [u8; 1 << GROUP]) = {
    let (mut positions, mut counts) = ([[0; GROUP]; 1 << GROUP], [0; 1 << GROUP]);
    let mut mask = 0;
    while mask < counts.len() {
        let mut left = mask;
        while left != 0 {
            positions[mask][counts[mask] as usize] = left.trailing_zeros();
            counts[mask] += 1;
            left &= left - 1;
        }
        mask += 1;
    }
    (positions, counts)
};

/// Which index of a pair comes first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    Lower,
    Seeker,
    Target,
}

/// Overlaps that are yet to become pairs. A seeker is the box that looked, and a target the one it met.
pub(super) struct Hits<'a, V> {
    seekers: [u32; CAPACITY + GROUP],
    /// Positions in `entries`.
    targets: [u32; CAPACITY + GROUP],
    /// The row that the seeker was looking in. A target from another is met again in its own.
    rows: [u32; CAPACITY + GROUP],
    entries: &'a [Entry],
    /// The seekers' set, and the targets'.
    sets: [Boxes<'a, V>; 2],
    order: Order,
    pairs: &'a mut Vec<[u32; 2]>,
}

impl<'a, V: PlainVector> Hits<'a, V> {
    #[inline(always)]
    pub(super) fn new(
        entries: &'a [Entry],
        sets: [Boxes<'a, V>; 2],
        order: Order,
        pairs: &'a mut Vec<[u32; 2]>,
    ) -> Self {
        let empty = [0; CAPACITY + GROUP];
        Self { seekers: empty, targets: empty, rows: empty, entries, sets, order, pairs }
    }

    /// Adds the entry `first + bit` for each bit of `mask` to the `len` hits so far, and gives their
    /// new number. The caller keeps that, so that it stays in a register.
    #[inline(always)]
    pub(super) fn push(&mut self, mut len: usize, seeker: u32, row: u32, first: usize, mask: u8) -> usize {
        if len > CAPACITY {
            self.flush(len);
            len = 0;
        }
        // A whole group is written, and what is past the count is overwritten next time.
        let mut targets = SET_BITS.0[usize::from(mask)];
        for target in &mut targets {
            *target += first as u32;
        }
        self.targets[len..len + GROUP].copy_from_slice(&targets);
        self.seekers[len..len + GROUP].fill(seeker);
        self.rows[len..len + GROUP].fill(row);
        len + usize::from(SET_BITS.1[usize::from(mask)])
    }

    #[inline(never)]
    pub(super) fn flush(&mut self, len: usize) {
        let start = self.pairs.len();
        self.pairs.resize(start + len, [0; 2]);
        let pairs = &mut self.pairs[start..];
        let mut kept = 0;
        for ((&seeker, &target), &row) in self.seekers[..len].iter().zip(&self.targets).zip(&self.rows) {
            let target = self.entries[target as usize];
            pairs[kept] = [seeker, target.id];
            kept += usize::from((row == ANY_ROW) | (row == target.row));
        }
        if self.sets.iter().any(|set| set.layers.is_some()) {
            for at in 0..core::mem::take(&mut kept) {
                let [seeker, target] = pairs[at];
                pairs[kept] = [seeker, target];
                kept += usize::from(self.sets[0].layers_of(seeker).allows(self.sets[1].layers_of(target)));
            }
        }
        let pairs = pairs[..kept].iter_mut();
        match self.order {
            Order::Lower => pairs.for_each(|pair| *pair = [pair[0].min(pair[1]), pair[0].max(pair[1])]),
            Order::Seeker => {}
            Order::Target => pairs.for_each(|pair| pair.swap(0, 1)),
        }
        self.pairs.truncate(start + kept);
    }
}
