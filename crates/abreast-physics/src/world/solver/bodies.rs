//! The bodies as the solver sees them, by slot. In each `Vector4`, z is the angular part unless it says otherwise.

use alloc::vec::Vec;

use abreast::__private::Split;
use abreast::prelude::*;

use crate::world::columns::{Columns, Outcome};
use crate::world::mass::outweighs;
use crate::world::touch::Touch;

/// Contacts that are solved once a pass resist bending about as well as a spring does, however hard they are pressed.
/// So a column of 20 boxes would sway for ever, and one of 30 buckle. A body that its neighbors hold flat is
/// therefore braced: its inertia grows by its [hold](crate::world::group::Notes::holds) times this many seconds, and
/// that part carries no spin on. The hold is 0 once an edge lifts, so the bracing never keeps a body from tipping.
const BRACING_TIME: f64 = 2.0;

/// Bracing fades out up to this spin, in radians a second.
const BRACED_SPIN: f64 = 0.1;

/// The settings of a step.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Tuning<T> {
    pub(in crate::world) sub_steps: u32,
    /// The length of a sub-step.
    pub(in crate::world) h: T,
    pub(in crate::world) gravity: Vector2<T>,
    /// The fastest that overlap is pushed apart.
    pub(in crate::world) push_speed: T,
    /// The slowest impact that bounces.
    pub(in crate::world) bounce_speed: T,
    pub(in crate::world) max_restitution: T,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Table<T> {
    columns: [Vec<Vector4<T>>; 4],
    drives: Vec<Drive<T>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Drive<T> {
    /// What a sub-step adds to the velocity, and then what it multiplies it by.
    kick: Vector4<T>,
    keep: Vector4<T>,
    /// The velocity of this sub-step before any contact acted.
    unhindered: Vector4<T>,
    depth: T,
    is_pushed: bool,
}

/// The bodies of some strips.
pub(super) struct Bodies<'a, T> {
    pub(super) velocities: &'a mut [Vector4<T>],
    /// How far each has moved and turned in this step.
    pub(super) travels: &'a mut [Vector4<T>],
    /// What the last step's impulses do to each velocity.
    pub(super) pushes: &'a mut [Vector4<T>],
    /// The acceleration as x and y, the inverse inertia as z, and the inverse mass as w.
    pub(super) masses: &'a mut [Vector4<T>],
    drives: &'a mut [Drive<T>],
}

impl<T: Scalar> Table<T> {
    pub(super) fn resize(&mut self, slots: usize) {
        self.columns.iter_mut().for_each(|column| column.resize(slots, Vector4::ZERO));
        self.drives.resize(slots, Drive::default());
    }

    pub(super) fn bodies(&mut self) -> Bodies<'_, T> {
        let [velocities, travels, pushes, masses] = &mut self.columns;
        Bodies { velocities, travels, pushes, masses, drives: &mut self.drives }
    }

    #[inline]
    pub(super) fn outcome(&self, slot: usize) -> Outcome<T> {
        let ([velocities, travels, ..], Drive { depth, is_pushed, .. }) = (&self.columns, self.drives[slot]);
        Outcome { velocity: velocities[slot], travel: travels[slot], depth, is_pushed }
    }
}

impl<T: Scalar> Split for Bodies<'_, T> {
    fn size(&self) -> usize {
        self.drives.len()
    }

    fn split(self, mid: usize) -> (Self, Self) {
        let [velocities, travels, pushes, masses] =
            [self.velocities, self.travels, self.pushes, self.masses].map(|column| column.split_at_mut(mid));
        let drives = self.drives.split_at_mut(mid);
        (
            Self {
                velocities: velocities.0,
                travels: travels.0,
                pushes: pushes.0,
                masses: masses.0,
                drives: drives.0,
            },
            Self {
                velocities: velocities.1,
                travels: travels.1,
                pushes: pushes.1,
                masses: masses.1,
                drives: drives.1,
            },
        )
    }
}

impl<T: Scalar> Bodies<'_, T> {
    /// Takes in one strip, whose slots have these `rows`.
    pub(super) fn load(
        &mut self,
        columns: &Columns<T>,
        rows: &[u32],
        hold: impl Fn(usize) -> T,
        tuning: &Tuning<T>,
    ) {
        self.travels.fill(Vector4::ZERO);
        self.pushes.fill(Vector4::ZERO);
        (self.velocities[0], self.masses[0], self.drives[0]) = Default::default();
        for (slot, &row) in rows[..self.drives.len()].iter().enumerate().skip(1) {
            let (nature, velocity) = (&columns.natures[row as usize], columns.motion(row as usize));
            let calm = (T::ONE - velocity.z.abs() * T::constant(1.0 / BRACED_SPIN)).max(T::ZERO);
            let bracing =
                hold(slot).max(T::ZERO) * calm * T::constant(BRACING_TIME) * nature.mass.inverse_inertia;
            let [linear, angular] = nature.damping.map(|rate| T::ONE + rate * tuning.h);
            let keep = Vector4::ONE / Vector4::new(linear, linear, angular + bracing, T::ONE + bracing);
            let acceleration = nature.acceleration(tuning.gravity);
            self.velocities[slot] = velocity;
            self.masses[slot] =
                Vector4 { z: nature.mass.inverse_inertia * keep.w, w: nature.mass.inverse, ..acceleration };
            self.drives[slot] = Drive { kick: acceleration * tuning.h, keep, ..Drive::default() };
        }
    }

    /// What the contacts did to a velocity in the last sub-step is the sum of their impulses. So a warm
    /// start takes no pass over the contacts.
    pub(super) fn accelerate(&mut self, is_first: bool) {
        for ((velocity, drive), &push) in self.velocities.iter_mut().zip(&mut *self.drives).zip(&*self.pushes)
        {
            let push = if is_first { push } else { *velocity - drive.unhindered };
            drive.unhindered = (*velocity + drive.kick) * drive.keep;
            *velocity = drive.unhindered + push;
        }
    }

    pub(super) fn advance(&mut self, h: T) {
        self.travels
            .iter_mut()
            .zip(&*self.velocities)
            .for_each(|(travel, &velocity)| *travel += velocity * h);
    }

    /// Notes what a contact that has been solved did to its bodies.
    #[inline]
    pub(super) fn note(&mut self, touch: &Touch<T>) {
        let [a, b] = touch.slots.map(|slot| slot as usize);
        let is_pushed = touch.total_impulse > T::ZERO;
        self.drives[a].is_pushed |= is_pushed;
        self.drives[b].is_pushed |= is_pushed;
        for [heavy, light] in [[a, b], [b, a]] {
            if outweighs(self.masses[heavy].w, self.masses[light].w) {
                self.drives[light].depth = (-touch.gap()).max(self.drives[light].depth);
            }
        }
    }
}
