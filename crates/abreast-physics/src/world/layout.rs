//! Gives each body that is awake a slot in the solver.
//!
//! The scene is cut into strips of equally many bodies. A thread takes a strip, with the contacts inside it, and the
//! few contacts between strips, the seam, come after. The cut follows from the scene alone, so the threads do not
//! change the order of impulses.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::columns::Columns;

/// A strip has at least this many bodies, which keeps the seam a small part of the contacts.
const BODIES_IN_A_STRIP: usize = 2048;
const MOST_STRIPS: usize = 16;

/// The resolution at which strips are cut.
const BINS: usize = 1024;

/// The row of a slot that stands for all that is fixed.
pub(super) const NO_BODY: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// The strip and the slot of each body of [`Columns::awake`].
    pub(super) strips: Vec<u8>,
    pub(super) slots: Vec<u32>,
    /// The first slot of each strip, which stands for all that is fixed.
    pub(super) first_slots: Vec<u32>,
    /// The row in each slot.
    pub(super) rows: Vec<u32>,
}

impl Layout {
    pub(super) fn arrange<T: Scalar>(&mut self, bodies: &Columns<T>) {
        let len = bodies.awake.len();
        let count = 1 << (len / BODIES_IN_A_STRIP).clamp(1, MOST_STRIPS).ilog2();
        self.strips.clear();
        if count == 1 {
            self.strips.resize(len, 0);
        } else {
            let centers =
                || bodies.awake.iter().map(|&row| bodies.tracks[row as usize].pose.position.cast::<f64>());
            // Unlike the bounds, these hardly follow one body that has flown far away.
            let mean = centers().fold(DVec2::ZERO, |sum, center| sum + center) / len as f64;
            let spread = centers().fold(DVec2::ZERO, |sum, center| sum + (center - mean).abs()) / len as f64;
            let axis = usize::from(spread.y > spread.x);
            let bins_a_unit = BINS as f64 / (8.0 * spread.component(axis));
            let bin = |center: DVec2| {
                (((center - mean).component(axis) * bins_a_unit + (BINS / 2) as f64) as usize).min(BINS - 1)
            };
            let mut bins = [0; BINS];
            centers().for_each(|center| bins[bin(center)] += 1);
            bins.iter_mut().fold(0, |before, bin| before + core::mem::replace(bin, before * count / len));
            self.strips.extend(centers().map(|center| bins[bin(center)] as u8));
        }

        let mut next = [1; MOST_STRIPS];
        self.strips.iter().for_each(|&strip| next[usize::from(strip)] += 1);
        self.first_slots.clear();
        let end = next[..count].iter_mut().fold(0, |first, size| {
            self.first_slots.push(first);
            first + core::mem::replace(size, first)
        });
        self.slots.clear();
        self.rows.clear();
        self.rows.resize(end as usize, NO_BODY);
        for (&strip, &row) in self.strips.iter().zip(&bodies.awake) {
            let slot = &mut next[usize::from(strip)];
            *slot += 1;
            self.slots.push(*slot);
            self.rows[*slot as usize] = row;
        }
    }
}
