//! Puts islands to sleep: sets of bodies that touch one another, and have all come to rest.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::body::Kind;
use super::columns::Columns;
use super::graph::Graph;
use super::pieces::Pieces;
use super::plane::distance_in;
use super::settings::WorldSettings;

/// A union-find over the solver's slots.
#[derive(Clone, Debug, Default)]
pub(super) struct Islands {
    parents: Vec<u32>,
    /// For the root of an island: whether any of its bodies is not ready to sleep.
    is_lively: Vec<bool>,
}

impl Islands {
    /// Counts the time for which each body has been still, and puts to sleep the islands where all have for long enough.
    pub(super) fn settle<T: Scalar>(
        &mut self,
        bodies: &mut Columns<T>,
        pieces: &mut Pieces<T>,
        graph: &Graph<T>,
        settings: &WorldSettings<T>,
        seconds: T,
    ) {
        let layout = &graph.layout;
        self.is_lively.clear();
        self.is_lively.resize(layout.rows.len(), true);
        for (&row, &slot) in bodies.awake.iter().zip(&layout.slots) {
            let (motion, nature) = (bodies.motion(row as usize), &bodies.natures[row as usize]);
            let (track, reach) = (&mut bodies.tracks[row as usize], nature.swing + nature.inner);
            // A kinematic body keeps its velocity, however low.
            let slowest = if nature.kind == Kind::Dynamic { settings.sleep_speed * seconds } else { T::ZERO };
            let is_still = distance_in(motion * seconds, reach) <= slowest
                && distance_in(track.travel, reach) <= slowest;
            track.still_time = if is_still { track.still_time + seconds } else { T::ZERO };
            self.is_lively[slot as usize] = !is_still || track.still_time < settings.sleep_time;
        }
        if !self.is_lively.contains(&false) {
            return;
        }

        self.parents.clear();
        self.parents.extend(0..layout.rows.len() as u32);
        for (touch, first_slot) in graph.touches().filter(|(touch, _)| !touch.slots.contains(&0)) {
            let [a, b] = touch.slots.map(|slot| self.root(first_slot + slot));
            self.parents[a.max(b)] = a.min(b) as u32;
            self.is_lively[a.min(b)] |= self.is_lively[a.max(b)];
        }
        // A root has the least slot of its island, so it starts the ring.
        for slot in 0..layout.rows.len() {
            let root = self.root(slot as u32);
            if !self.is_lively[root] {
                let (row, first) = (layout.rows[slot] as usize, layout.rows[root] as usize);
                let next = bodies.tracks[first].sleeps_with.replace(bodies.handles[row]);
                bodies.tracks[row].sleeps_with = next.or(Some(bodies.handles[row]));
                (bodies.velocities[row], bodies.spins[row], bodies.tracks[row].travel) = Default::default();
                bodies.pieces[row].iter().for_each(|&id| pieces.lay_to_rest(id, bodies.tracks[row].pose));
                bodies.is_awake_stale = true;
            }
        }
    }

    fn root(&mut self, slot: u32) -> usize {
        let mut slot = slot as usize;
        while self.parents[slot] as usize != slot {
            self.parents[slot] = self.parents[self.parents[slot] as usize];
            slot = self.parents[slot] as usize;
        }
        slot
    }
}
