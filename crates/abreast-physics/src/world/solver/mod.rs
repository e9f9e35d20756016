//! Moves bodies through one step, in sub-steps, with soft contacts between them.
//!
//! The scheme is Catto's "soft step". Each sub-step integrates velocities, applies the impulses of the
//! sub-step before, solves each contact once as a damped spring, integrates positions, and solves each
//! once more without the spring, which takes back the speed that pushing apart added.

mod bodies;
mod passes;
mod rows;

use alloc::vec::Vec;

use abreast::__private::{dispatch_narrow, share_each};
use abreast::prelude::*;

pub(super) use self::bodies::Tuning;
use self::bodies::{Bodies, Table};
use self::passes::{Pass, PassTask};
use self::rows::{ContactRows, WIDTH};
use super::columns::{Columns, Outcome};
use super::graph::Graph;
use super::group::Group;
use crate::picked::Picked;

#[derive(Clone, Debug, Default)]
pub(super) struct Solver<T> {
    table: Table<T>,
    /// The contacts of each group, color by color.
    rows: Vec<Vec<ContactRows<T>>>,
}

/// One group and its bodies, while it is being solved.
struct Share<'a, T: Scalar> {
    group: &'a mut Group<T>,
    rows: &'a mut Vec<ContactRows<T>>,
    bodies: Bodies<'a, T>,
}

type Stage<'a, T> = dyn Fn(&mut Share<'_, T>) + Sync + 'a;

impl<T: Scalar> Solver<T> {
    /// Solves one step, and leaves the impulses in the contacts.
    pub(super) fn solve(
        &mut self,
        columns: &Columns<T>,
        graph: &mut Graph<T>,
        tuning: Tuning<T>,
        engine: Engine,
    ) {
        let Graph { layout, groups, .. } = graph;
        self.table.resize(layout.rows.len());
        self.rows.resize(groups.len(), Vec::new());
        let seam_holds = core::mem::take(&mut groups[layout.first_slots.len()].notes.holds);
        let (Some((seam, strips)), Some((seam_rows, strip_rows))) =
            (groups.split_last_mut(), self.rows.split_last_mut())
        else {
            unreachable!("the last group is the seam")
        };

        // The strips move their bodies and go through a stage side by side, and then the seam goes through it.
        let mut run = |move_bodies: &Stage<'_, T>, stage: &Stage<'_, T>| {
            let work =
                (Picked::new(&layout.first_slots, self.table.bodies()), (&mut *strips, &mut *strip_rows));
            share_each(engine, work, 1, |(bodies, (groups, rows))| {
                let share = &mut Share { group: &mut groups[0], rows: &mut rows[0], bodies: bodies.table };
                move_bodies(share);
                stage(share);
            });
            stage(&mut Share { group: seam, rows: seam_rows, bodies: self.table.bodies() });
        };
        let pass = |pass: Pass| {
            move |Share { rows, bodies, .. }: &mut Share<'_, T>| {
                dispatch_narrow(engine.backend(), PassTask { pass, rows, bodies, tuning });
            }
        };
        let load = |Share { group, bodies, .. }: &mut Share<'_, T>| {
            let first = group.touches.first_slot as usize;
            let hold = |slot: usize| {
                group.notes.holds[slot] + seam_holds.get(first + slot).copied().unwrap_or(T::ZERO)
            };
            bodies.load(columns, &layout.rows[first..], hold, &tuning);
        };

        run(&load, &|share| {
            share.fill(tuning.max_restitution);
            pass(Pass::Prepare)(share);
        });
        for sub_step in 0..tuning.sub_steps {
            run(&|share| share.bodies.accelerate(sub_step == 0), &pass(Pass::Push));
            run(&|share| share.bodies.advance(tuning.h), &pass(Pass::Relax));
        }
        run(&|_| (), &|share| {
            pass(Pass::Bounce)(share);
            share.report();
        });
        seam.notes.holds = seam_holds;
    }

    #[inline]
    pub(super) fn outcome(&self, slot: u32) -> Outcome<T> {
        self.table.outcome(slot as usize)
    }
}

impl<T: Scalar> Share<'_, T> {
    fn fill(&mut self, max_restitution: T) {
        let packets = self.group.touches.colors.iter().flat_map(|touches| touches.chunks(WIDTH));
        self.rows.resize_with(packets.clone().count(), ContactRows::default);
        self.rows.iter_mut().zip(packets).for_each(|(rows, touches)| rows.fill(touches, max_restitution));
    }

    fn report(&mut self) {
        let packets = self.group.touches.colors.iter_mut().flat_map(|touches| touches.chunks_mut(WIDTH));
        for (rows, touches) in self.rows.iter().zip(packets) {
            for (lane, touch) in (0..WIDTH).zip(touches) {
                rows.report(lane, touch);
                self.bodies.note(touch);
            }
        }
    }
}
