//! The nodes that a search has yet to visit.

use crate::index::tree::WIDTH;

/// Each of at most 10 levels holds 8 entries, and a power of two spares the bounds checks.
const CAPACITY: usize = 128;

/// A leaf or a node.
#[derive(Clone, Copy, Default)]
pub(in crate::index) struct Visit {
    pub(in crate::index) index: u32,
    pub(in crate::index) level: u16,
    /// The children that have been seen to.
    pub(in crate::index) done: u16,
}

impl Visit {
    #[inline(always)]
    pub(in crate::index) fn root(top: usize) -> Self {
        Self { index: 0, level: top as u16, done: 0 }
    }

    #[inline(always)]
    pub(in crate::index) fn child(self, slot: usize) -> Self {
        Self { index: self.index * WIDTH as u32 + slot as u32, level: self.level - 1, done: 0 }
    }

    /// Its level and index.
    #[inline(always)]
    pub(in crate::index) fn place(self) -> (usize, usize) {
        (self.level.into(), self.index as usize)
    }
}

/// Visits, each with a value: for a search, the bound of its measure.
pub(in crate::index) struct Stack<B> {
    visits: [Visit; CAPACITY],
    values: [B; CAPACITY],
    len: usize,
}

impl<B: Copy> Stack<B> {
    #[inline(always)]
    pub(in crate::index) fn new(filler: B) -> Self {
        Self { visits: [Visit::default(); CAPACITY], values: [filler; CAPACITY], len: 0 }
    }

    /// Starts a search at the root, or at the leaf that holds the position `seed`. From there it
    /// climbs, so the bound is tight by the time that it meets the large nodes.
    #[inline(always)]
    pub(in crate::index) fn start(&mut self, top: usize, seed: Option<u32>, value: B) {
        self.len = 0;
        let Some(seed) = seed else { return self.push_if(true, Visit::root(top), value) };
        for level in (1..=top).rev() {
            let child = seed >> (3 * level);
            self.push_if(
                true,
                Visit { index: child >> 3, level: level as u16, done: 1 << (child & 7) },
                value,
            );
        }
        self.push_if(true, Visit { index: seed >> 3, level: 0, done: 0 }, value);
    }

    /// Takes no branch.
    #[inline(always)]
    pub(in crate::index) fn push_if(&mut self, wanted: bool, visit: Visit, value: B) {
        self.visits[self.len % CAPACITY] = visit;
        self.values[self.len % CAPACITY] = value;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub(in crate::index) fn pop(&mut self) -> Option<(Visit, B)> {
        self.len = self.len.checked_sub(1)?;
        Some((self.visits[self.len % CAPACITY], self.values[self.len % CAPACITY]))
    }

    #[inline(always)]
    pub(in crate::index) fn len(&self) -> usize {
        self.len
    }

    /// Makes the entry at `place` the next one.
    #[inline(always)]
    pub(in crate::index) fn raise(&mut self, place: usize) {
        let (place, last) = (place % CAPACITY, self.len.wrapping_sub(1) % CAPACITY);
        self.visits.swap(place, last);
        self.values.swap(place, last);
    }
}

impl<B: Copy + PartialOrd> Stack<B> {
    /// Keeps the entries from `floor` up in order, with the least value on top.
    #[inline(always)]
    pub(in crate::index) fn insert(&mut self, floor: usize, visit: Visit, value: B) {
        let mut place = self.len;
        while place > floor && self.values[(place - 1) % CAPACITY] < value {
            self.visits[place % CAPACITY] = self.visits[(place - 1) % CAPACITY];
            self.values[place % CAPACITY] = self.values[(place - 1) % CAPACITY];
            place -= 1;
        }
        self.visits[place % CAPACITY] = visit;
        self.values[place % CAPACITY] = value;
        self.len += 1;
    }
}
