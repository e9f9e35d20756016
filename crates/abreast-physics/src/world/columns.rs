//! The bodies of a world: a column for each of their numbers, behind handles.

use alloc::vec::Vec;
use core::f64::consts::TAU;

use abreast::__private::{share, share_each};
use abreast::prelude::*;

use super::body::{Body, BodyShape, Kind};
use super::mass::Mass;
use super::piece::{FAST, Piece};
use super::plane::{Bounds, distance_in, linear, motion, rotation_by, turned};
use crate::handle::Handle;
use crate::picked::Picked;
use crate::shape::Pose;

/// A pass over fewer bodies than this takes less time than handing it to a thread does.
pub(super) const BODIES_FOR_A_THREAD: usize = 2048;

/// What a step does not change.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nature<T> {
    pub(super) kind: Kind,
    pub(super) has_events: bool,
    pub(super) has_locked_rotation: bool,
    pub(super) mass: Mass<T>,
    pub(super) friction: T,
    pub(super) restitution: T,
    /// The rates at which velocity and spin decay, and the share of gravity. All are 0 unless the body is dynamic.
    pub(super) damping: [T; 2],
    pub(super) gravity_scale: T,
    /// What the force and the torque on the body add to its acceleration.
    pub(super) thrust: Vector4<T>,
    /// The least [`inner`](Piece::inner) and the greatest [`swing`](Piece::swing) of its pieces.
    pub(super) inner: T,
    pub(super) swing: T,
}

impl<T: Scalar> Nature<T> {
    #[inline]
    pub(super) fn acceleration(&self, gravity: Vector2<T>) -> Vector4<T> {
        motion(gravity * self.gravity_scale, T::ZERO) + self.thrust
    }
}

/// What a step keeps track of for a body, beside the columns that users read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track<T: Scalar> {
    /// The center of mass and the rotation, and how far they moved in the last step.
    pub(super) pose: Pose<Vector2<T>>,
    pub(super) travel: Vector4<T>,
    /// How deep it then was in anything much heavier, and whether any contact pushed it.
    depth: T,
    is_pushed: bool,
    pub(super) is_outside: bool,
    /// For how long it has been slow enough to sleep.
    pub(super) still_time: T,
    /// While it sleeps: the next body of its island, in a ring.
    pub(super) sleeps_with: Option<Handle>,
}

impl<T: Scalar> Track<T> {
    /// Whether something that moves so far, on top of how deep the body is, could get half way to `inner`.
    #[inline]
    pub(super) fn could_tunnel(&self, distance: T, inner: T) -> bool {
        distance + self.depth > inner * T::constant(FAST)
    }
}

/// The tracks, positions and angles of some rows.
type Poses<'a, T> = (&'a mut [Track<T>], (&'a mut [Vector2<T>], &'a mut [T]));

/// What the solver has done with a body.
pub(super) struct Outcome<T> {
    pub(super) velocity: Vector4<T>,
    pub(super) travel: Vector4<T>,
    pub(super) depth: T,
    pub(super) is_pushed: bool,
}

/// Declares the columns, and how a body joins and leaves them all.
macro_rules! columns {
    ($($(#[$meta:meta])* $column:ident: $type:ty,)+) => {
        #[derive(Clone, Debug, Default)]
        pub(super) struct Columns<T: Scalar> {
            /// The row and the generation of each handle's slot, and the slots that are free.
            slots: Vec<(u32, u32)>,
            free: Vec<u32>,
            /// The rows of the bodies that are awake, in order, as of the last [`Self::list_awake`].
            pub(super) awake: Vec<u32>,
            /// Those bodies and the ones that have woken since, and whether any has woken, slept or gone.
            risen: Vec<Handle>,
            pub(super) is_awake_stale: bool,
            $($(#[$meta])* pub(super) $column: Vec<$type>,)+
        }

        struct Row<T: Scalar> {
            $($column: $type,)+
        }

        impl<T: Scalar> Columns<T> {
            fn push_row(&mut self, row: Row<T>) {
                $(self.$column.push(row.$column);)+
            }

            fn swap_remove_row(&mut self, row: usize) {
                $(self.$column.swap_remove(row);)+
            }
        }
    };
}

columns! {
    handles: Handle,
    natures: Nature<T>,
    /// For reading back. A step reads the pieces instead.
    shapes: BodyShape<T>,
    pieces: Vec<u32>,
    tracks: Track<T>,
    /// The origin of the shape.
    positions: Vector2<T>,
    angles: T,
    velocities: Vector2<T>,
    spins: T,
}

impl<T: Scalar> Columns<T> {
    /// Adds the last row. The numbers of its `pieces` are left to the caller.
    pub(super) fn push(&mut self, body: Body<T>, mass: Mass<T>, pieces: &[Piece<T>]) -> Handle {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, 0));
            self.slots.len() as u32 - 1
        });
        let (row, generation) = &mut self.slots[slot as usize];
        *row = self.handles.len() as u32;
        let handle = Handle { slot, generation: *generation };
        let Body { kind, friction, restitution, has_events, has_locked_rotation, .. } = body;
        let if_dynamic = |number| if kind == Kind::Dynamic { number } else { T::ZERO };
        self.push_row(Row {
            handles: handle,
            natures: Nature {
                kind,
                has_events,
                has_locked_rotation,
                mass,
                friction,
                restitution,
                damping: body.damping.map(if_dynamic),
                gravity_scale: if_dynamic(body.gravity_scale),
                thrust: Vector4::ZERO,
                inner: pieces.iter().fold(T::infinity(), |least, piece| piece.inner.min(least)),
                swing: pieces.iter().fold(T::ZERO, |most, piece| piece.swing.max(most)),
            },
            shapes: body.shape,
            pieces: Vec::new(),
            tracks: Track {
                pose: Pose::default(),
                travel: Vector4::ZERO,
                depth: T::ZERO,
                is_pushed: false,
                is_outside: false,
                still_time: T::ZERO,
                sleeps_with: None,
            },
            positions: body.position,
            angles: T::ZERO,
            velocities: body.velocity,
            spins: body.spin,
        });
        self.place(self.handles.len() - 1, body.position, body.angle);
        if kind != Kind::Fixed {
            self.risen.push(handle);
            self.is_awake_stale = true;
        }
        handle
    }

    pub(super) fn row(&self, handle: Handle) -> Option<usize> {
        let &(row, _) = self.slots.get(handle.slot as usize)?;
        (self.handles.get(row as usize) == Some(&handle)).then_some(row as usize)
    }

    /// Moves the last row into the place of this one.
    pub(super) fn remove(&mut self, row: usize) {
        let handle = self.handles[row];
        self.swap_remove_row(row);
        self.is_awake_stale = true;
        if let Some(moved) = self.handles.get(row) {
            self.slots[moved.slot as usize].0 = row as u32;
        }
        // A slot that has run out of generations is not used again.
        if let Some(next) = handle.generation.checked_add(1) {
            self.slots[handle.slot as usize].1 = next;
            self.free.push(handle.slot);
        }
    }

    #[inline]
    pub(super) fn is_awake(&self, row: usize) -> bool {
        self.natures[row].kind != Kind::Fixed && self.tracks[row].sleeps_with.is_none()
    }

    /// Whether both bodies are here and neither is awake, so that nothing between them can have changed.
    pub(super) fn are_resting(&self, pair: [Handle; 2]) -> bool {
        pair.iter().all(|&body| self.row(body).is_some_and(|row| !self.is_awake(row)))
    }

    /// Wakes a body and its island.
    pub(super) fn wake(&mut self, mut row: usize) {
        self.tracks[row].still_time = T::ZERO;
        while let Some(next) = self.tracks[row].sleeps_with.take() {
            self.tracks[row].still_time = T::ZERO;
            self.risen.push(self.handles[row]);
            self.is_awake_stale = true;
            row = self.row(next).expect("an island wakes before it loses a body");
        }
    }

    /// Brings `awake` up to date.
    pub(super) fn list_awake(&mut self) {
        let mut awake = core::mem::take(&mut self.awake);
        awake.clear();
        let rows = self.risen.iter().filter_map(|&body| self.row(body));
        awake.extend(rows.filter(|&row| self.is_awake(row)).map(|row| row as u32));
        awake.sort_unstable();
        awake.dedup();
        self.risen.clear();
        self.risen.extend(awake.iter().map(|&row| self.handles[row as usize]));
        (self.awake, self.is_awake_stale) = (awake, false);
    }

    /// Puts a body's origin somewhere, with no way there.
    pub(super) fn place(&mut self, row: usize, position: Vector2<T>, angle: T) {
        (self.positions[row], self.angles[row]) = (position, wrapped(angle));
        let (track, rotation) = (&mut self.tracks[row], rotation_by(self.angles[row]));
        track.pose = Pose::new(position + turned(self.natures[row].mass.center, rotation), rotation);
        (track.travel, track.is_pushed) = (Vector4::ZERO, false);
    }

    #[inline]
    pub(super) fn motion(&self, row: usize) -> Vector4<T> {
        motion(self.velocities[row], self.spins[row])
    }

    /// Where a body is likely to go. One that contacts have just pushed is likely to be held up again.
    #[inline]
    pub(super) fn foreseen_travel(&self, row: usize, gravity: Vector2<T>, seconds: T) -> Vector4<T> {
        let coasting = self.motion(row) * seconds;
        if self.tracks[row].is_pushed {
            return coasting;
        }
        coasting + self.natures[row].acceleration(gravity) * (seconds * seconds * T::constant(0.5))
    }

    /// Takes the new velocity and the travel of each body that is awake from the solver, whose sub-steps were `h`
    /// long. `outcome` gets the body's place in `awake`. `is_restless` is set for each body that moves by more than
    /// `calm`, or could tunnel.
    pub(super) fn take_outcomes(
        &mut self,
        outcome: impl Fn(usize) -> Outcome<T> + Sync,
        [h, calm]: [T; 2],
        is_restless: &mut [bool],
        engine: Engine,
    ) {
        let table = (&mut self.tracks[..], (&mut self.velocities[..], &mut self.spins[..]));
        let work = (Picked::new(&self.awake, table), (0..self.awake.len(), is_restless));
        share_each(engine, work, BODIES_FOR_A_THREAD, |(picked, (places, is_restless))| {
            let (rows, (tracks, (velocities, spins))) = (picked.rows(), picked.table);
            for (((row, at), place), is_restless) in rows.zip(places).zip(is_restless) {
                let Outcome { velocity, mut travel, depth, is_pushed } = outcome(place);
                // Each sub-step moves a body at its final velocity, which keeps a resting body at rest but
                // drains energy in flight. There the mean velocity is exact, and differs by this.
                if !is_pushed {
                    travel -= (velocity - motion(velocities[at], spins[at])) * (h * T::constant(0.5));
                }
                (velocities[at], spins[at]) = (linear(velocity), velocity.z);
                let (track, nature) = (&mut tracks[at], &self.natures[row]);
                (track.travel, track.depth, track.is_pushed) = (travel, depth, is_pushed);
                let distance = distance_in(travel, nature.swing);
                *is_restless = (distance > calm) | track.could_tunnel(distance, nature.inner);
            }
        });
    }

    /// Moves each body that is awake by its travel, and tells whether any has crossed `bounds`.
    pub(super) fn travel(&mut self, bounds: Bounds<T>, engine: Engine) -> bool {
        let table = (&mut self.tracks[..], (&mut self.positions[..], &mut self.angles[..]));
        let run = |picked: Picked<'_, Poses<'_, T>>| {
            let (rows, (tracks, (positions, angles))) = (picked.rows(), picked.table);
            let mut has_crossed = false;
            for (row, at) in rows {
                let Track { pose, travel, is_outside, .. } = &mut tracks[at];
                if travel.z != T::ZERO {
                    angles[at] = wrapped(angles[at] + travel.z);
                    pose.rotation = rotation_by(angles[at]);
                }
                pose.position += linear(*travel);
                positions[at] = pose.position - turned(self.natures[row].mass.center, pose.rotation);
                has_crossed |= bounds.contains(pose.position) == *is_outside;
            }
            has_crossed
        };
        share(engine, Picked::new(&self.awake, table), BODIES_FOR_A_THREAD, &run, &|a, b| a | b)
    }
}

/// The same angle, from -pi to pi.
#[inline]
fn wrapped<T: Scalar>(angle: T) -> T {
    angle - (angle * T::constant(1.0 / TAU)).round_ties_even() * T::constant(TAU)
}
