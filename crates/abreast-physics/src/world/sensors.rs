//! Which bodies are in which sensors.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::cast::Cast;
use super::columns::Columns;
use super::events::{Event, only_in};
use super::pieces::Pieces;
use super::plane::linear;
use crate::handle::Handle;

/// Each list has a sensor and a body in it, in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Sensors {
    pub(super) inside: Vec<[Handle; 2]>,
    before: Vec<[Handle; 2]>,
}

impl Sensors {
    /// Reports who has entered and exited, once the bodies have travelled. Only what is awake searches, so a sensor
    /// with nothing near it costs nothing.
    pub(super) fn report<T: Scalar>(
        &mut self,
        bodies: &Columns<T>,
        pieces: &Pieces<T>,
        events: &mut Vec<Event<T>>,
    ) {
        let Self { inside, before } = self;
        core::mem::swap(inside, before);
        inside.clear();
        inside.extend(before.iter().filter(|&&pair| bodies.are_resting(pair)));

        // `moving` is awake, and so is no field.
        let mut test = |moving: u32, other: u32| {
            let [a, b] = [moving, other].map(|id| &pieces.list[id as usize]);
            if !a.layers.allows(b.layers) {
                return;
            }
            let [on_a, on_b] = [a, b].map(|piece| &bodies.tracks[piece.row as usize]);
            let pair =
                if a.is_sensor { [a, b] } else { [b, a] }.map(|piece| bodies.handles[piece.row as usize]);
            // Looking back along the way finds a body that went right through.
            let way = if before.binary_search(&pair).is_ok() {
                Vector2::ZERO
            } else {
                linear(on_b.travel - on_a.travel)
            };
            let cast = Cast { vertices: pieces.convex(a).vertices(), radius: a.radius, pose: on_a.pose, way };
            if cast.against(b, on_b.pose, pieces, T::ONE).is_some() {
                inside.push(pair);
            }
        };
        for &id in pieces.awake.iter().take_while(|_| pieces.sensors.len() > 0) {
            let bounds = pieces.covered(id);
            if pieces.list[id as usize].is_sensor {
                pieces.fixed.overlapping(bounds, |other| test(id, other));
                pieces.moving.overlapping(bounds, |other| {
                    if pieces.placed[other as usize].slot == 0 {
                        test(id, other);
                    }
                });
            } else {
                pieces.sensors.overlapping(bounds, |sensor| test(id, sensor));
            }
        }
        inside.sort_unstable();
        inside.dedup();
        events.extend(
            only_in(before, inside, |&pair| pair).map(|&[sensor, body]| Event::Exited { sensor, body }),
        );
        events.extend(
            only_in(inside, before, |&pair| pair).map(|&[sensor, body]| Event::Entered { sensor, body }),
        );
    }
}
