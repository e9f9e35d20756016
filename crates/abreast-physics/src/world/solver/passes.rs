//! The passes over the contacts, with a contact in each lane.

use abreast::batch::{Task, packet};
use abreast::prelude::*;

use super::block::{Axis, Block, Point, WIDTH};
use super::{Bodies, Tuning};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// Works out the masses, and what the last step's impulses would do.
    Prepare,
    /// Solves the springs.
    Push,
    /// Solves the contacts as rigid, with no push.
    Relax,
    /// Gives impacts their rebound.
    Bounce,
}

/// One pass over one group.
pub(super) struct Sweep<'a, 'b, T> {
    pub(super) pass: Pass,
    pub(super) blocks: &'a mut [Block<T>],
    pub(super) bodies: &'a mut Bodies<'b, T>,
    pub(super) tuning: Tuning<T>,
}

impl<T: Scalar> Task<T> for Sweep<'_, '_, T> {
    type Output = ();

    #[inline(always)]
    fn run<F: Float<Scalar = T>>(self) {
        // Each impulse waits for the one before it.
        self.solve::<packet::Twice<F>>();
    }
}

impl<T: Scalar> Sweep<'_, '_, T> {
    #[inline(always)]
    fn solve<F: Float<Scalar = T>>(self) {
        let Self { pass, blocks, bodies, tuning } = self;
        let (per_h, push_speed) = (F::splat(T::ONE / tuning.h), F::splat(tuning.push_speed));
        for block in blocks.iter_mut().filter(|block| pass != Pass::Bounce || block.bounces) {
            for part in 0..WIDTH / F::LANES {
                let first = part * F::LANES;
                let changed =
                    if pass == Pass::Prepare { &mut *bodies.pushes } else { &mut *bodies.velocities };
                let mut pair = Pair::<F>::load(block, first, changed);
                match pass {
                    Pass::Prepare => pair.prepare(block, bodies.velocities),
                    Pass::Push => pair.push(block, per_h, push_speed),
                    Pass::Relax => pair.relax(block, bodies.travels, per_h),
                    Pass::Bounce => pair.bounce(block, F::splat(tuning.bounce_speed)),
                }
                let changed =
                    if pass == Pass::Prepare { &mut *bodies.pushes } else { &mut *bodies.velocities };
                if (pair.velocities[0].z + pair.velocities[1].z).is_nan().any() {
                    pair.spare_immovable(gather(block, first, changed));
                }
                packet::scatter::<Vector4<T>, F>(changed, &block.slots[0][first..], pair.velocities[0]);
                packet::scatter::<Vector4<T>, F>(changed, &block.slots[1][first..], pair.velocities[1]);
            }
        }
    }
}

/// The two bodies of each contact in a packet.
struct Pair<F> {
    /// The packet's first lane in its block.
    first: usize,
    velocities: [Vector4<F>; 2],
    inverse_masses: [F; 2],
    inverse_inertias: [F; 2],
    normal: Vector2<F>,
}

#[inline(always)]
fn gather<T: Scalar, F: Float<Scalar = T>>(
    block: &Block<T>,
    first: usize,
    bodies: &[Vector4<T>],
) -> [Vector4<F>; 2] {
    [
        packet::gather::<_, F>(bodies, &block.slots[0][first..]),
        packet::gather::<_, F>(bodies, &block.slots[1][first..]),
    ]
}

impl<T: Scalar, F: Float<Scalar = T>> Pair<F> {
    #[inline(always)]
    fn load(block: &Block<T>, first: usize, velocities: &[Vector4<T>]) -> Self {
        Self {
            first,
            velocities: gather(block, first, velocities),
            inverse_masses: [block.inverse_masses[0].get(first), block.inverse_masses[1].get(first)],
            inverse_inertias: [block.inverse_inertias[0].get(first), block.inverse_inertias[1].get(first)],
            normal: Vector2::new(block.normal.x.get(first), block.normal.y.get(first)),
        }
    }

    /// How much the second body's point gains on the first's along `direction`, by these motions.
    #[inline(always)]
    fn relative(&self, [a, b]: [Vector4<F>; 2], direction: Vector2<F>, axis: &Axis<T>) -> F {
        let turning = b.z * axis.levers[1].get(self.first) - a.z * axis.levers[0].get(self.first);
        direction.dot(Vector2::new(b.x - a.x, b.y - a.y)) + turning
    }

    #[inline(always)]
    fn apply(&mut self, impulse: F, direction: Vector2<F>, axis: &Axis<T>) {
        let [a, b] = &mut self.velocities;
        let (on_a, on_b) =
            (direction * self.inverse_masses[0] * impulse, direction * self.inverse_masses[1] * impulse);
        (a.x, a.y, b.x, b.y) = (a.x - on_a.x, a.y - on_a.y, b.x + on_b.x, b.y + on_b.y);
        a.z -= self.inverse_inertias[0] * axis.levers[0].get(self.first) * impulse;
        b.z += self.inverse_inertias[1] * axis.levers[1].get(self.first) * impulse;
    }

    /// An impulse that has overflowed, times an inverse mass of 0, is NaN, which always shows in the spin.
    /// Through the ground or a kinematic body, it would reach every body that rests on it.
    #[inline(always)]
    fn spare_immovable(&mut self, before: [Vector4<F>; 2]) {
        for (side, before) in before.into_iter().enumerate() {
            let is_spoilt = self.velocities[side].z.is_nan() & self.inverse_masses[side].equals(F::zero());
            self.velocities[side] = packet::select::<Vector4<T>, F>(is_spoilt, before, self.velocities[side]);
        }
    }

    /// Changes the impulse along an axis to `impulse`.
    #[inline(always)]
    fn settle(&mut self, impulse: F, direction: Vector2<F>, axis: &mut Axis<T>) {
        self.apply(impulse - axis.impulse.get(self.first), direction, axis);
        axis.impulse.set(self.first, impulse);
    }

    #[inline(always)]
    fn prepare(&mut self, block: &mut Block<T>, velocities: &[Vector4<T>]) {
        let (first, velocities) = (self.first, gather(block, self.first, velocities));
        for point in &mut block.points[..block.point_count] {
            let present: F = point.along_normal.mass.get(first);
            for (direction, axis) in
                [(self.normal, &mut point.along_normal), (self.normal.perp(), &mut point.along_tangent)]
            {
                let (a, b): (F, F) = (axis.levers[0].get(first), axis.levers[1].get(first));
                let give = self.inverse_masses[0]
                    + self.inverse_masses[1]
                    + self.inverse_inertias[0] * a * a
                    + self.inverse_inertias[1] * b * b;
                axis.mass.set(first, present.div_or_zero(give));
                self.apply(axis.impulse.get(first), direction, axis);
            }
            point.gap.set::<F>(first, point.first_gap.get(first));
            point.first_speed.set(first, self.relative(velocities, self.normal, &point.along_normal));
            point.total.set(first, F::zero());
        }
    }

    /// The impulse that would leave the gap growing at `-bias`, before it is kept from pulling.
    #[inline(always)]
    fn rigid(&self, point: &Point<T>, bias: F) -> F {
        let axis = &point.along_normal;
        axis.impulse.get::<F>(self.first)
            - axis.mass.get::<F>(self.first) * (self.relative(self.velocities, self.normal, axis) + bias)
    }

    /// Overstates how much deeper the first point of two is. Two springs alone resist tilting so little
    /// that a stack buckles under a top 100 times as heavy.
    #[inline(always)]
    fn tilt(&self, block: &Block<T>) -> F {
        if block.point_count == 1 {
            return F::zero();
        }
        let [a, b] = &block.points;
        let (gap_a, gap_b): (F, F) = (a.gap.get(self.first), b.gap.get(self.first));
        // A point that is missing has no overlap, and neither point may come to pull.
        let most = (-gap_a.max(gap_b)).max(F::zero());
        (gap_a - gap_b).clamp(-most, most)
    }

    #[inline(always)]
    fn push(&mut self, block: &mut Block<T>, per_h: F, push_speed: F) {
        let (push_rate, stiffness): (F, F) =
            (block.push_rate.get(self.first), block.stiffness.get(self.first));
        let tilt = self.tilt(block);
        for (point, tilt) in block.points[..block.point_count].iter_mut().zip([tilt, -tilt]) {
            // Across a gap, a contact only keeps the bodies from closing more than that in this sub-step.
            let gap: F = point.gap.get(self.first);
            let apart = gap.greater(F::zero());
            let bias = F::select(apart, gap * per_h, ((gap + tilt) * push_rate).max(-push_speed));
            let impulse = self.rigid(point, bias) * F::select(apart, F::one(), stiffness);
            self.settle(impulse.max(F::zero()), self.normal, &mut point.along_normal);
        }
        self.rub(block);
    }

    #[inline(always)]
    fn relax(&mut self, block: &mut Block<T>, travels: &[Vector4<T>], per_h: F) {
        let (first, travels) = (self.first, gather(block, self.first, travels));
        for point in &mut block.points[..block.point_count] {
            // Turning counts to first order. Turning the arms themselves would make a rolling circle sink.
            let gap =
                point.first_gap.get::<F>(first) + self.relative(travels, self.normal, &point.along_normal);
            point.gap.set(first, gap);
            let impulse = self.rigid(point, gap.max(F::zero()) * per_h).max(F::zero());
            self.settle(impulse, self.normal, &mut point.along_normal);
            point.total.set(first, point.total.get::<F>(first) + impulse);
        }
        self.rub(block);
    }

    /// Coulomb friction.
    #[inline(always)]
    fn rub(&mut self, block: &mut Block<T>) {
        let (first, tangent) = (self.first, self.normal.perp());
        for Point { along_normal, along_tangent: axis, .. } in &mut block.points[..block.point_count] {
            let most = block.friction.get::<F>(first) * along_normal.impulse.get(first);
            let sticking = axis.impulse.get::<F>(first)
                - axis.mass.get::<F>(first) * self.relative(self.velocities, tangent, axis);
            self.settle(sticking.clamp(-most, most), tangent, axis);
        }
    }

    /// The rebound is left out of the impulses that start the next step, since it does not recur.
    #[inline(always)]
    fn bounce(&mut self, block: &mut Block<T>, slowest: F) {
        let (first, zero) = (self.first, F::zero());
        let (restitution, pull): (F, F) = (block.restitution.get(first), block.pull.get(first));
        let mut added = [zero; 2];
        // Two points need a few rounds to share an impact evenly.
        for _ in 0..if block.point_count == 1 { 1 } else { 6 } {
            for (point, added) in block.points[..block.point_count].iter().zip(&mut added) {
                // The speed that the bodies would have here, had nothing stopped them. The speed at the
                // start of the step would lose the energy of the last stretch of each fall.
                let (first_speed, closed): (F, F) =
                    (point.first_speed.get(first), point.gap.get::<F>(first) - point.first_gap.get(first));
                let impact = (first_speed * first_speed + (pull + pull) * closed).max(zero).sqrt();
                let hit = first_speed.less(zero)
                    & impact.greater(slowest)
                    & point.total.get::<F>(first).greater(zero)
                    & restitution.greater(zero);

                let axis = &point.along_normal;
                let lacking = restitution * impact - self.relative(self.velocities, self.normal, axis);
                let impulse = F::select(hit, (*added + axis.mass.get::<F>(first) * lacking).max(zero), zero);
                self.apply(impulse - *added, self.normal, axis);
                *added = impulse;
            }
        }
        for (point, added) in block.points[..block.point_count].iter_mut().zip(added) {
            point.total.set(first, point.total.get::<F>(first) + added);
        }
    }
}
