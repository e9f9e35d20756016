//! Turns masks of overlaps into pairs, with no branch on any one overlap.
//!
//! No store here has an address that waits on a slow load. Where the CPU may not guess past such a
//! store, as in many virtual machines, each step would wait for the one before.

use alloc::vec::Vec;

use abreast::__private::POSITIONS;
use abreast::prelude::*;

use super::boxes::BoxSet;
use super::levels::{Entry, GROUP};

/// Stands for a row's tag where no bucket is visited twice.
pub(super) const ANY_ROW: u32 = u32::MAX;

const CAPACITY: usize = 256;

const _: () = assert!(GROUP == u8::BITS as usize, "a test's mask is a byte, and a row of `POSITIONS`");

/// Stands for the query of a pair that is to be dropped.
const NO_BOX: u32 = u32::MAX;

/// Which index of a pair comes first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Leader {
    Lower,
    Query,
    Target,
}

/// A test of one box, the query, against a group of entries, the targets.
#[derive(Clone, Copy, Default)]
pub(super) struct Test {
    pub(super) query: u32,
    /// The row that it was looking in. A target from another is met again in its own.
    pub(super) row: u32,
    /// The first entry of the group.
    pub(super) first: u32,
}

/// Overlaps that are yet to become pairs.
pub(super) struct Hits<'a, V> {
    tests: [Test; CAPACITY],
    /// For each test, a bit for each target that the query overlaps.
    masks: [u8; CAPACITY],
    entries: &'a [Entry],
    /// The queries' set, and the targets'.
    sets: [BoxSet<'a, V>; 2],
    leader: Leader,
    pairs: &'a mut Vec<[u32; 2]>,
}

impl<'a, V: PlainVector> Hits<'a, V> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(
        entries: &'a [Entry],
        sets: [BoxSet<'a, V>; 2],
        leader: Leader,
        pairs: &'a mut Vec<[u32; 2]>,
    ) -> Self {
        Self { tests: [Test::default(); CAPACITY], masks: [0; CAPACITY], entries, sets, leader, pairs }
    }

    /// Adds to the `len` tests so far, and gives their new number. The caller keeps that, so that it
    /// stays in a register.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn push(&mut self, mut len: usize, test: Test, mask: u8) -> usize {
        if len >= CAPACITY {
            self.flush(CAPACITY);
            len = 0;
        }
        (self.tests[len], self.masks[len]) = (test, mask);
        len + 1
    }

    #[cold]
    #[inline(never)]
    pub(super) fn flush(&mut self, len: usize) {
        let Self { tests, masks, entries, sets, leader, pairs } = self;
        masks[len..].fill(0);
        let mut bits = [0; CAPACITY * GROUP];
        let count = set_bits(&masks[..len.next_multiple_of(8)], &mut bits);

        let (start, mut all_wanted) = (pairs.len(), true);
        pairs.extend(bits[..count].iter().map(|&bit| {
            let test = &tests[bit as usize / GROUP % CAPACITY];
            let target = &entries[test.first as usize + bit as usize % GROUP];
            let is_wanted = (test.row == ANY_ROW) | (test.row == target.row);
            all_wanted &= is_wanted;
            [if is_wanted { test.query } else { NO_BOX }, target.id]
        }));
        if !all_wanted || sets.iter().any(|set| set.layers.is_some()) {
            let is_unwanted = |&mut [query, target]: &mut [u32; 2]| {
                query == NO_BOX || !sets[0].layers_of(query).allows(sets[1].layers_of(target))
            };
            pairs.extract_if(start.., is_unwanted).for_each(drop);
        }
        let pairs = pairs[start..].iter_mut();
        match leader {
            Leader::Lower => pairs.for_each(|pair| *pair = [pair[0].min(pair[1]), pair[0].max(pair[1])]),
            Leader::Query => {}
            Leader::Target => pairs.for_each(|pair| pair.swap(0, 1)),
        }
    }
}

/// Lists the positions of the set bits in whole words of masks, and gives their number.
#[inline]
fn set_bits(masks: &[u8], positions: &mut [u32; CAPACITY * GROUP]) -> usize {
    let (mut count, mut first) = (0, 0);
    for &masks in masks.as_chunks::<8>().0 {
        let word = u64::from_le_bytes(masks);
        for (mask, bits) in masks.into_iter().zip(ones_in_each_byte(word).to_le_bytes()) {
            // A whole group is written, and what is past its count is overwritten next.
            positions[count..count + GROUP]
                .copy_from_slice(&POSITIONS[usize::from(mask)].map(|bit| first + bit));
            count += usize::from(bits);
            first += GROUP as u32;
        }
    }
    count
}

#[inline]
fn ones_in_each_byte(word: u64) -> u64 {
    let twos = word - (word >> 1 & 0x5555_5555_5555_5555);
    let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
    (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
}
