//! The bodies of a world: a column for each of their numbers, behind handles.

use alloc::vec::Vec;
use core::f64::consts::TAU;

use abreast::prelude::*;

use super::body::{Body, BodyShape, Kind};
use super::mass::Mass;
use super::solver::Mover;
use super::touch::Touch;
use super::{linear, rotation_by, turned};

/// Names a body for as long as it is in the [`World`](super::World) that gave the handle out, and no
/// other body after that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Handle {
    slot: u32,
    generation: u32,
}

/// What a step does not change.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nature<T> {
    pub(super) kind: Kind,
    pub(super) mass: Mass<T>,
    pub(super) friction: T,
    pub(super) restitution: T,
    damping: [T; 2],
    pub(super) has_events: bool,
}

/// Declares the columns, and how a body joins and leaves them all.
macro_rules! columns {
    ($($(#[$meta:meta])* $column:ident: $type:ty,)+) => {
        #[derive(Clone, Debug, Default)]
        pub(super) struct Columns<T: Scalar> {
            /// The row and the generation of each handle's slot, and the slots that are free.
            slots: Vec<(u32, u32)>,
            free: Vec<u32>,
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
    /// The origin of the shape, and the centre of mass.
    positions: Vector2<T>,
    centers: Vector2<T>,
    /// The angle, and its cosine and sine.
    angles: T,
    rotations: Vector2<T>,
    velocities: Vector2<T>,
    spins: T,
    /// How far the centre moves in the step, and as z how far it turns.
    travels: Vector4<T>,
    /// Whether a contact pushed it in the step.
    pushed: bool,
    is_outside: bool,
}

impl<T: Scalar> Columns<T> {
    pub(super) fn push(&mut self, body: Body<T>, mass: Mass<T>) -> Handle {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, 0));
            self.slots.len() as u32 - 1
        });
        let (row, generation) = &mut self.slots[slot as usize];
        *row = self.handles.len() as u32;
        let handle = Handle { slot, generation: *generation };
        let Body { kind, friction, restitution, damping, has_events, .. } = body;
        self.push_row(Row {
            handles: handle,
            natures: Nature { kind, mass, friction, restitution, damping, has_events },
            shapes: body.shape,
            positions: body.position,
            centers: body.position,
            angles: T::ZERO,
            rotations: Vector2::X,
            velocities: body.velocity,
            spins: body.spin,
            travels: Vector4::ZERO,
            pushed: false,
            is_outside: false,
        });
        self.place(self.handles.len() - 1, body.position, body.angle);
        handle
    }

    pub(super) fn row(&self, handle: Handle) -> Option<usize> {
        let &(row, _) = self.slots.get(handle.slot as usize)?;
        (self.handles.get(row as usize) == Some(&handle)).then_some(row as usize)
    }

    pub(super) fn remove(&mut self, handle: Handle) -> bool {
        let Some(row) = self.row(handle) else { return false };
        self.swap_remove_row(row);
        if let Some(moved) = self.handles.get(row) {
            self.slots[moved.slot as usize].0 = row as u32;
        }
        // A slot that has run out of generations is not used again.
        if let Some(next) = handle.generation.checked_add(1) {
            self.slots[handle.slot as usize].1 = next;
            self.free.push(handle.slot);
        }
        true
    }

    /// Puts a body's origin somewhere, with no way there.
    pub(super) fn place(&mut self, row: usize, position: Vector2<T>, angle: T) {
        self.turn_to(row, angle);
        self.positions[row] = position;
        self.centers[row] = position + turned(self.natures[row].mass.center, self.rotations[row]);
        self.travels[row] = Vector4::ZERO;
    }

    fn turn_to(&mut self, row: usize, angle: T) {
        self.angles[row] = angle - (angle * T::constant(1.0 / TAU)).round_ties_even() * T::constant(TAU);
        self.rotations[row] = rotation_by(self.angles[row]);
    }

    pub(super) fn motion(&self, row: usize) -> Vector4<T> {
        Vector4::new(self.velocities[row].x, self.velocities[row].y, self.spins[row], T::ZERO)
    }

    pub(super) fn movers(&self, gravity: Vector2<T>, movers: &mut Vec<Mover<T>>) {
        movers.clear();
        movers.extend(self.natures.iter().enumerate().map(|(row, nature)| {
            let ([drag, spin_drag], freedom) =
                (nature.damping, if nature.kind == Kind::Dynamic { T::ONE } else { T::ZERO });
            Mover {
                center: self.centers[row],
                velocity: self.motion(row),
                acceleration: Vector4::new(gravity.x, gravity.y, T::ZERO, T::ZERO) * freedom,
                damping: Vector4::new(drag, drag, spin_drag, T::ZERO) * freedom,
                inverse_mass: nature.mass.inverse,
                inverse_inertia: nature.mass.inverse_inertia,
            }
        }));
    }

    /// Takes each body's new velocity and its travel from the solver, whose sub-steps were `h` long.
    pub(super) fn take_outcome(
        &mut self,
        touches: &[Touch<T>],
        h: T,
        outcome: impl Fn(usize) -> (Vector4<T>, Vector4<T>),
    ) {
        self.pushed.fill(false);
        for touch in touches.iter().filter(|touch| touch.total_impulse > T::ZERO) {
            touch.bodies.iter().for_each(|&body| self.pushed[body as usize] = true);
        }
        for row in 0..self.handles.len() {
            let (motion, travel) = outcome(row);
            // Each sub-step moves a body at its final velocity, which keeps a resting body at rest but
            // drains energy in flight. There the mean velocity is exact, and differs by this.
            let drift = if self.pushed[row] {
                Vector4::ZERO
            } else {
                (motion - self.motion(row)) * (h * T::constant(0.5))
            };
            (self.velocities[row], self.spins[row], self.travels[row]) =
                (linear(motion), motion.z, travel - drift);
        }
    }

    pub(super) fn travel(&mut self) {
        for row in 0..self.handles.len() {
            let travel = self.travels[row];
            if travel.z != T::ZERO {
                self.turn_to(row, self.angles[row] + travel.z);
            }
            self.centers[row] += linear(travel);
            self.positions[row] =
                self.centers[row] - turned(self.natures[row].mass.center, self.rotations[row]);
        }
    }
}
