//! Moves bodies through one step, in sub-steps, with soft contacts between them.
//!
//! The scheme is Catto's "soft step". Each sub-step integrates velocities, applies the impulses of the
//! sub-step before, solves each contact once as a damped spring, integrates positions, and solves each
//! once more without the spring, which takes back the speed that pushing apart added.

mod block;
mod layout;
mod passes;

use alloc::vec::Vec;

use abreast::prelude::*;

use self::block::Block;
use self::layout::Layout;
use self::passes::{Pass, Sweep};
use super::touch::Touch;

/// Fewer blocks of contacts than this are solved faster than threads can meet twice a sub-step.
const BLOCKS_FOR_THREADS: usize = 300;

/// What the solver needs of a body that can move. In each `Vector4`, z is the angular part.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mover<T> {
    pub(super) center: Vector2<T>,
    pub(super) velocity: Vector4<T>,
    pub(super) acceleration: Vector4<T>,
    /// The rate at which velocity decays.
    pub(super) damping: Vector4<T>,
    /// Both are 0 for a kinematic body.
    pub(super) inverse_mass: T,
    pub(super) inverse_inertia: T,
}

/// The settings of a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning<T> {
    pub(super) sub_steps: u32,
    /// The length of a sub-step.
    pub(super) h: T,
    /// The fastest that overlap is pushed apart.
    pub(super) push_speed: T,
    /// The slowest impact that bounces.
    pub(super) bounce_speed: T,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Solver<T> {
    layout: Layout,
    /// The contacts within each strip, and last those between strips.
    blocks: Vec<Vec<Block<T>>>,
    velocities: Vec<Vector4<T>>,
    travels: Vec<Vector4<T>>,
    pushes: Vec<Vector4<T>>,
    drives: Vec<Drive<T>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Drive<T> {
    /// What a sub-step adds to the velocity, and then what it multiplies it by.
    kick: Vector4<T>,
    keep: Vector4<T>,
    /// The velocity of this sub-step before any contact acted.
    unhindered: Vector4<T>,
}

/// The bodies of some strips, by slot.
struct Bodies<'a, T> {
    velocities: &'a mut [Vector4<T>],
    /// How far each has moved and turned in this step.
    travels: &'a mut [Vector4<T>],
    /// What the last step's impulses do to each velocity.
    pushes: &'a mut [Vector4<T>],
    drives: &'a mut [Drive<T>],
}

impl<T: Scalar> Bodies<'_, T> {
    fn split(&mut self, mid: usize) -> (Bodies<'_, T>, Bodies<'_, T>) {
        let (velocities, travels) = (self.velocities.split_at_mut(mid), self.travels.split_at_mut(mid));
        let (pushes, drives) = (self.pushes.split_at_mut(mid), self.drives.split_at_mut(mid));
        (
            Bodies { velocities: velocities.0, travels: travels.0, pushes: pushes.0, drives: drives.0 },
            Bodies { velocities: velocities.1, travels: travels.1, pushes: pushes.1, drives: drives.1 },
        )
    }

    /// What the contacts did to a velocity in the last sub-step is the sum of their impulses. So a warm
    /// start takes no pass over the contacts.
    fn accelerate(&mut self, is_first: bool) {
        for ((velocity, drive), &push) in self.velocities.iter_mut().zip(&mut *self.drives).zip(&*self.pushes)
        {
            let push = if is_first { push } else { *velocity - drive.unhindered };
            drive.unhindered = (*velocity + drive.kick) * drive.keep;
            *velocity = drive.unhindered + push;
        }
    }

    fn advance(&mut self, h: T) {
        self.travels
            .iter_mut()
            .zip(&*self.velocities)
            .for_each(|(travel, &velocity)| *travel += velocity * h);
    }
}

impl<T: Scalar> Solver<T> {
    /// Solves one step, and leaves the impulses in `touches`.
    pub(super) fn solve(
        &mut self,
        movers: &[Mover<T>],
        touches: &mut [Touch<T>],
        tuning: Tuning<T>,
        engine: Engine,
    ) {
        self.layout.arrange(movers, touches);
        let slots = self.layout.slot_count();
        for column in [&mut self.velocities, &mut self.travels, &mut self.pushes] {
            column.clear();
            column.resize(slots, Vector4::ZERO);
        }
        self.drives.clear();
        self.drives.resize(slots, Drive::default());
        for (mover, &slot) in movers.iter().zip(self.layout.slots()) {
            let keep = Vector4::ONE / (Vector4::ONE + mover.damping * tuning.h);
            self.velocities[slot as usize] = mover.velocity;
            self.drives[slot as usize] =
                Drive { kick: mover.acceleration * tuning.h, keep, unhindered: Vector4::ZERO };
        }
        if self.blocks.len() < self.layout.groups() {
            self.blocks.resize(self.layout.groups(), Vec::new());
        }

        if touches.len() < BLOCKS_FOR_THREADS * block::WIDTH || self.layout.groups() == 2 {
            self.run(movers, touches, tuning, engine.single_threaded());
        } else {
            // Entering the pool once keeps its threads awake from one pass to the next.
            engine.join(|| self.run(movers, touches, tuning, engine), || ());
        }
        for (group, blocks) in self.blocks[..self.layout.groups()].iter().enumerate() {
            blocks
                .iter()
                .zip(self.layout.order(group))
                .for_each(|(block, order)| block.report(order, touches));
        }
    }

    /// The velocity of a mover after the step, and how far it has moved.
    pub(super) fn outcome(&self, mover: usize) -> (Vector4<T>, Vector4<T>) {
        let slot = self.layout.slots()[mover] as usize;
        (self.velocities[slot], self.travels[slot])
    }

    fn run(&mut self, movers: &[Mover<T>], touches: &[Touch<T>], tuning: Tuning<T>, engine: Engine) {
        let Self { layout, blocks, velocities, travels, pushes, drives } = self;
        let mut bodies = Bodies { velocities, travels, pushes, drives };
        let (strips, [seam, ..]) = blocks.split_at_mut(layout.groups() - 1) else {
            unreachable!("the last group is the seam")
        };
        let fill = |group: usize, blocks: &mut Vec<Block<T>>| {
            blocks.resize(layout.order(group).len(), Block::default());
            for (block, order) in blocks.iter_mut().zip(layout.order(group)) {
                block.fill(order, touches, movers, |mover| layout.slot_in(group, mover), tuning.h);
            }
        };
        fill(strips.len(), seam);

        let mut sweep = |pass: Pass, before: &StripWork<'_, T>| {
            each_strip(engine, layout, 0, strips, &mut bodies, &|strip, blocks, bodies| {
                before(strip, blocks, bodies);
                engine.run(Sweep { pass, blocks, bodies, tuning });
            });
            engine.run(Sweep { pass, blocks: seam, bodies: &mut bodies, tuning });
        };
        sweep(Pass::Prepare, &|strip, blocks, _| fill(strip, blocks));
        for sub_step in 0..tuning.sub_steps {
            sweep(Pass::Push, &|_, _, bodies| bodies.accelerate(sub_step == 0));
            sweep(Pass::Relax, &|_, _, bodies| bodies.advance(tuning.h));
        }
        sweep(Pass::Bounce, &|_, _, _| ());
    }
}

/// Work on a strip: its number, its contacts and its bodies.
type StripWork<'a, T> = dyn Fn(usize, &mut Vec<Block<T>>, &mut Bodies<'_, T>) + Sync + 'a;

/// Shares out strips, from `first` on, each with its own bodies.
fn each_strip<T: Scalar>(
    engine: Engine,
    layout: &Layout,
    first: usize,
    strips: &mut [Vec<Block<T>>],
    bodies: &mut Bodies<'_, T>,
    work: &StripWork<'_, T>,
) {
    if let [blocks] = strips {
        return work(first, blocks, bodies);
    }
    let (left, right) = strips.split_at_mut(strips.len() / 2);
    let middle = first + left.len();
    let (mut low, mut high) = bodies.split(layout.first_slot(middle) - layout.first_slot(first));
    engine.join(
        || each_strip(engine, layout, first, left, &mut low, work),
        || each_strip(engine, layout, middle, right, &mut high, work),
    );
}
