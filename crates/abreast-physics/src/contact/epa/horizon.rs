//! The rim of the facets that a new point can see.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// Two points of the polytope, the lower first.
type Ridge = [u16; 2];

/// The buffers of a [`Rim`].
#[derive(Clone, Debug, Default)]
pub(super) struct Horizon {
    ridges: Vec<Ridge>,
    places: Vec<u16>,
}

impl Horizon {
    /// An empty rim, with room for so many ridges among so many points.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn start(&mut self, points: usize, ridges: usize) -> Rim<'_> {
        let keys = key([0, points as u16]);
        if self.ridges.len() <= ridges || self.places.len() < keys {
            self.ridges.resize(self.ridges.len().max(ridges + 1), [0; 2]);
            self.places.resize(self.places.len().max(keys), 0);
        }
        Rim { ridges: &mut self.ridges, places: &mut self.places, len: 0 }
    }
}

/// A sparse set of ridges (Briggs and Torczon, 1993), which takes no search and is never cleared.
pub(super) struct Rim<'a> {
    ridges: &'a mut [Ridge],
    /// Where each ridge is in the list. An entry counts only if the list bears it out.
    places: &'a mut [u16],
    len: usize,
}

impl Rim<'_> {
    /// Adds a ridge, or removes it if it is there: one between two seen facets comes up twice.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn toggle(&mut self, ridge: Ridge) {
        let place = usize::from(self.places[key(ridge)]);
        let is_there = (place < self.len) & (self.ridges[place] == ridge);
        let place = select_unpredictable(is_there, place, self.len);
        let moved = select_unpredictable(is_there, self.ridges[self.len.saturating_sub(1)], ridge);
        (self.ridges[place], self.places[key(moved)]) = (moved, place as u16);
        self.len = self.len + 1 - 2 * usize::from(is_there);
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn ridges(&self) -> impl Iterator<Item = Ridge> {
        self.ridges[..self.len].iter().copied()
    }
}

/// The place of a ridge in a triangular table.
#[cfg_attr(optimized, inline(always))]
fn key([low, high]: Ridge) -> usize {
    usize::from(high) * (usize::from(high) + 1) / 2 + usize::from(low)
}
