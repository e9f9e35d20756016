//! Arranges bodies and contacts so that threads and lanes never share a body.
//!
//! The scene is cut into strips of equally many bodies. A thread takes a strip, with the contacts inside
//! it; the few contacts between strips, the seam, come after. Within each such group the contacts are
//! coloured, so that no two of one colour move the same body, and a colour fills whole blocks. All this
//! follows from the scene alone, so neither the threads nor the backend change the order of impulses.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::Mover;
use super::block::WIDTH;
use crate::world::touch::{FIXED, Touch};

/// A strip has at least this many bodies, which keeps the seam a small part of the contacts.
const BODIES_IN_A_STRIP: usize = 2048;
const MOST_STRIPS: usize = 16;

/// The resolution at which strips are cut.
const BINS: usize = 1024;

/// In the order of a group: a lane that holds no contact.
pub(super) const EMPTY: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// The strip and the slot of each mover.
    strips: Vec<u8>,
    slots: Vec<u32>,
    /// The first slot of each strip, which stands for all that is fixed, and the end of the last.
    first_slots: Vec<u32>,
    /// The colours that each mover has, in its strip and in the seam.
    palettes: Vec<[Palette; 2]>,
    /// The group and the colour of each contact.
    colours: Vec<(u8, u32)>,
    /// For each group, the next free place of each colour, and the contact in each lane of each block.
    places: Vec<Vec<u32>>,
    orders: Vec<Vec<[u32; WIDTH]>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Palette {
    /// A bit for each of the first 32 colours.
    taken: u32,
    /// How many colours past those are not free, such as for a plank under a thousand balls.
    beyond: u32,
}

impl Layout {
    pub(super) fn arrange<T: Scalar>(&mut self, movers: &[Mover<T>], touches: &[Touch<T>]) {
        self.cut(movers);
        self.colour(movers, touches);
    }

    /// How many strips there are, and one for the seam.
    pub(super) fn groups(&self) -> usize {
        self.first_slots.len()
    }

    pub(super) fn slot_count(&self) -> usize {
        self.first_slot(self.groups() - 1)
    }

    pub(super) fn first_slot(&self, strip: usize) -> usize {
        self.first_slots[strip] as usize
    }

    pub(super) fn slots(&self) -> &[u32] {
        &self.slots
    }

    /// A mover's slot as a group counts it: from the strip's first, or for the seam from the very first.
    #[inline]
    pub(super) fn slot_in(&self, group: usize, mover: u32) -> u32 {
        let first = if group + 1 == self.groups() { 0 } else { self.first_slots[group] };
        self.slots.get(mover as usize).map_or(0, |slot| slot - first)
    }

    pub(super) fn order(&self, group: usize) -> &[[u32; WIDTH]] {
        &self.orders[group]
    }

    fn cut<T: Scalar>(&mut self, movers: &[Mover<T>]) {
        let count = 1 << (movers.len() / BODIES_IN_A_STRIP).clamp(1, MOST_STRIPS).ilog2();
        self.strips.clear();
        if count == 1 {
            self.strips.resize(movers.len(), 0);
        } else {
            let (mean, spread) = mean_and_spread(movers);
            let axis = usize::from(spread.y > spread.x);
            let bins_a_unit = BINS as f64 / (8.0 * spread.component(axis));
            let bin = |mover: &Mover<T>| {
                let offset = mover.center.cast::<f64>().component(axis) - mean.component(axis);
                ((offset * bins_a_unit + (BINS / 2) as f64) as usize).min(BINS - 1)
            };
            let mut bins = [0; BINS];
            movers.iter().for_each(|mover| bins[bin(mover)] += 1);
            bins.iter_mut()
                .fold(0, |before, bin| before + core::mem::replace(bin, before * count / movers.len()));
            self.strips.extend(movers.iter().map(|mover| bins[bin(mover)] as u8));
        }

        let mut next = [1; MOST_STRIPS];
        self.strips.iter().for_each(|&strip| next[usize::from(strip)] += 1);
        self.first_slots.clear();
        let end = next[..count].iter_mut().fold(0, |first, size| {
            self.first_slots.push(first);
            first + core::mem::replace(size, first)
        });
        self.first_slots.push(end);
        self.slots.clear();
        self.slots.extend(self.strips.iter().map(|&strip| {
            next[usize::from(strip)] += 1;
            next[usize::from(strip)]
        }));
    }

    fn colour<T: Scalar>(&mut self, movers: &[Mover<T>], touches: &[Touch<T>]) {
        let seam = self.groups() - 1;
        self.places.resize(MOST_STRIPS + 1, Vec::new());
        self.orders.resize(MOST_STRIPS + 1, Vec::new());
        self.places.iter_mut().for_each(Vec::clear);
        self.palettes.clear();
        self.palettes.resize(movers.len(), Default::default());
        self.colours.clear();

        for touch in touches {
            let [a, b] =
                touch.movers.map(|mover| self.strips.get(mover as usize).map(|&strip| usize::from(strip)));
            let group = if a.zip(b).is_some_and(|(a, b)| a != b) { seam } else { a.or(b).unwrap_or(0) };
            // Lanes can share a body that no impulse moves.
            let moved = touch.movers.map(|mover| {
                (mover != FIXED && movers[mover as usize].inverse_mass > T::ZERO).then_some(mover as usize)
            });
            let which = usize::from(group == seam);
            let [a, b] =
                moved.map(|mover| mover.map_or(Palette::default(), |mover| self.palettes[mover][which]));
            let free = (a.taken | b.taken).trailing_ones();
            let colour = if free < u32::BITS { free } else { u32::BITS + a.beyond.max(b.beyond) };
            for mover in moved.into_iter().flatten() {
                let palette = &mut self.palettes[mover][which];
                match colour.checked_sub(u32::BITS) {
                    None => palette.taken |= 1 << colour,
                    Some(beyond) => palette.beyond = beyond + 1,
                }
            }
            let sizes = &mut self.places[group];
            if sizes.len() <= colour as usize {
                sizes.resize(colour as usize + 1, 0);
            }
            sizes[colour as usize] += 1;
            self.colours.push((group as u8, colour));
        }

        for (places, order) in self.places.iter_mut().zip(&mut self.orders) {
            let lanes = places.iter_mut().fold(0, |first, size| {
                first + core::mem::replace(size, first).next_multiple_of(WIDTH as u32)
            });
            order.clear();
            order.resize(lanes as usize / WIDTH, [EMPTY; WIDTH]);
        }
        for (touch, &(group, colour)) in (0..).zip(&self.colours) {
            let place = &mut self.places[usize::from(group)][colour as usize];
            self.orders[usize::from(group)].as_flattened_mut()[*place as usize] = touch;
            *place += 1;
        }
    }
}

/// The mean of the centres, and their mean distance from it along each axis. Unlike the bounds, these
/// hardly follow one body that has flown far away.
fn mean_and_spread<T: Scalar>(movers: &[Mover<T>]) -> (DVec2, DVec2) {
    let centers = || movers.iter().map(|mover| mover.center.cast::<f64>());
    let mean = centers().fold(DVec2::ZERO, |sum, center| sum + center) / movers.len() as f64;
    (mean, centers().fold(DVec2::ZERO, |sum, center| sum + (center - mean).abs()) / movers.len() as f64)
}
