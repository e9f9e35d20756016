//! The passes over the contacts, with a contact in each lane.

use abreast::batch::{Task, packet};
use abreast::prelude::*;

use super::bodies::{Bodies, Tuning};
use super::rows::{Axis, ContactRows, Point, WIDTH};

/// A contact is a spring with this many oscillations in a sub-step, damped ten times over. At 7/32 a pyramid of base 50
/// rings, since each sub-step solves it only once. At 1/6 a pile of circles 100 deep overlaps by 9% of their width.
const FREQUENCY: f64 = 25.0 / 128.0;
const DAMPING_RATIO: f64 = 10.0;

/// Two points act as one if the determinant of their couplings is less than this.
const LEAST_DETERMINANT: f64 = 1e-3;

/// For an implicit step of that spring: the part of the overlap that it undoes, and the part of a rigid impulse that
/// it gives.
const fn spring(frequency: f64) -> (f64, f64) {
    let turn = core::f64::consts::TAU * frequency;
    let resistance = 2.0 * DAMPING_RATIO + turn;
    (turn / resistance, turn * resistance / (1.0 + turn * resistance))
}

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
pub(super) struct PassTask<'a, 'b, T> {
    pub(super) pass: Pass,
    pub(super) rows: &'a mut [ContactRows<T>],
    pub(super) bodies: &'a mut Bodies<'b, T>,
    pub(super) tuning: Tuning<T>,
}

impl<T: Scalar> Task<T> for PassTask<'_, '_, T> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = T>>(self) {
        // Each impulse waits for the one before it.
        self.solve::<packet::Twice<F>>();
    }
}

impl<T: Scalar> PassTask<'_, '_, T> {
    #[cfg_attr(optimized, inline(always))]
    fn solve<F: Float<Scalar = T>>(self) {
        const { assert!(F::LANES <= WIDTH, "the passes run through `dispatch_narrow`") };
        let Self { pass, rows, bodies, tuning } = self;
        let (per_h, push_speed) = (F::splat(T::ONE / tuning.h), F::splat(tuning.push_speed));
        for rows in rows.iter_mut().filter(|rows| pass != Pass::Bounce || rows.bounces) {
            for part in 0..WIDTH / F::LANES {
                let first = part * F::LANES;
                let changed = if pass == Pass::Prepare { &*bodies.pushes } else { &*bodies.velocities };
                let normal = Vector2::new(rows.normal.x.get(first), rows.normal.y.get(first));
                let mut pair = Pair::<F> { first, velocities: gather(rows, first, changed), normal };
                match pass {
                    Pass::Prepare => pair.prepare(rows, bodies),
                    Pass::Push => pair.push(rows, per_h, push_speed),
                    Pass::Relax => pair.relax(rows, bodies.travels, per_h),
                    Pass::Bounce => pair.bounce(rows, F::splat(tuning.bounce_speed)),
                }
                let changed =
                    if pass == Pass::Prepare { &mut *bodies.pushes } else { &mut *bodies.velocities };
                if (pair.velocities[0].z + pair.velocities[1].z).is_nan().any() {
                    pair.spare_immovable(rows, gather(rows, first, changed));
                }
                packet::scatter::<Vector4<T>, F>(changed, rows.slots(0, first), pair.velocities[0]);
                packet::scatter::<Vector4<T>, F>(changed, rows.slots(1, first), pair.velocities[1]);
            }
        }
    }
}

/// The two bodies of each contact in a packet.
struct Pair<F> {
    /// The packet's first lane in its rows.
    first: usize,
    velocities: [Vector4<F>; 2],
    normal: Vector2<F>,
}

#[cfg_attr(optimized, inline(always))]
fn gather<T: Scalar, F: Float<Scalar = T>>(
    rows: &ContactRows<T>,
    first: usize,
    bodies: &[Vector4<T>],
) -> [Vector4<F>; 2] {
    [
        packet::gather::<_, F>(bodies, rows.slots(0, first)),
        packet::gather::<_, F>(bodies, rows.slots(1, first)),
    ]
}

impl<T: Scalar, F: Float<Scalar = T>> Pair<F> {
    /// How much the second body's point gains on the first's along `direction`, by these motions.
    #[cfg_attr(optimized, inline(always))]
    fn relative(&self, [a, b]: [Vector4<F>; 2], direction: Vector2<F>, axis: &Axis<T>) -> F {
        let turning = b.z * axis.levers[1].get(self.first) - a.z * axis.levers[0].get(self.first);
        direction.dot(Vector2::new(b.x - a.x, b.y - a.y)) + turning
    }

    /// How much an impulse of 1 along one axis changes the relative speed along a parallel one.
    #[cfg_attr(optimized, inline(always))]
    fn give(&self, rows: &ContactRows<T>, one: &Axis<T>, other: &Axis<T>) -> F {
        let (first, mut give) = (self.first, F::zero());
        for side in 0..2 {
            let levers = one.levers[side].get::<F>(first) * other.levers[side].get(first);
            give +=
                rows.inverse_masses[side].get::<F>(first) + levers * rows.inverse_inertias[side].get(first);
        }
        give
    }

    /// The moment of an impulse about the center of each body.
    #[cfg_attr(optimized, inline(always))]
    fn moments(&self, impulse: F, axis: &Axis<T>) -> [F; 2] {
        [impulse * axis.levers[0].get(self.first), impulse * axis.levers[1].get(self.first)]
    }

    #[cfg_attr(optimized, inline(always))]
    fn apply(&mut self, rows: &ContactRows<T>, impulse: Vector2<F>, moments: [F; 2]) {
        let (first, [a, b]) = (self.first, &mut self.velocities);
        let (on_a, on_b) = (
            impulse * rows.inverse_masses[0].get::<F>(first),
            impulse * rows.inverse_masses[1].get::<F>(first),
        );
        (a.x, a.y, b.x, b.y) = (a.x - on_a.x, a.y - on_a.y, b.x + on_b.x, b.y + on_b.y);
        a.z -= moments[0] * rows.inverse_inertias[0].get(first);
        b.z += moments[1] * rows.inverse_inertias[1].get(first);
    }

    /// Applies an impulse along the normal at each point.
    #[cfg_attr(optimized, inline(always))]
    fn press(&mut self, rows: &ContactRows<T>, impulses: [F; 2]) {
        let (mut sum, mut moments) = (impulses[0], self.moments(impulses[0], &rows.points[0].axis));
        if rows.has_two {
            let more = self.moments(impulses[1], &rows.points[1].axis);
            (sum, moments) = (sum + impulses[1], [moments[0] + more[0], moments[1] + more[1]]);
        }
        self.apply(rows, self.normal * sum, moments);
    }

    /// An impulse that has overflowed, times an inverse mass of 0, is NaN, which always shows in the spin.
    /// Through the ground or a kinematic body, it would reach every body that rests on it.
    #[cfg_attr(optimized, inline(always))]
    fn spare_immovable(&mut self, rows: &ContactRows<T>, before: [Vector4<F>; 2]) {
        for (side, before) in before.into_iter().enumerate() {
            let is_immovable = rows.inverse_masses[side].get::<F>(self.first).equals(F::zero());
            let is_spoilt = self.velocities[side].z.is_nan() & is_immovable;
            self.velocities[side] = packet::select::<Vector4<T>, F>(is_spoilt, before, self.velocities[side]);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn prepare(&mut self, rows: &mut ContactRows<T>, bodies: &Bodies<'_, T>) {
        let (first, masses) = (self.first, gather::<T, F>(rows, self.first, bodies.masses));
        for (side, masses) in masses.into_iter().enumerate() {
            rows.inverse_masses[side].set(first, masses.w);
            rows.inverse_inertias[side].set(first, masses.z);
        }
        rows.tangent.mass.set(first, F::one().div_or_zero(self.give(rows, &rows.tangent, &rows.tangent)));
        for place in 0..1 + usize::from(rows.has_two) {
            let give = self.give(rows, &rows.points[place].axis, &rows.points[place].axis);
            let Point { axis, first_gap, gap, total } = &mut rows.points[place];
            let present = if place == 0 { F::one() } else { axis.mass.get(first) };
            axis.mass.set(first, present.div_or_zero(give));
            gap.set::<F>(first, first_gap.get(first));
            total.set(first, F::zero());
        }
        if rows.has_two {
            let [a, b] = &rows.points;
            let give = self.give(rows, &a.axis, &b.axis);
            let couplings = [give * a.axis.mass.get(first), give * b.axis.mass.get(first)];
            let determinant = F::one() - couplings[0] * couplings[1];
            rows.gain.set(
                first,
                F::select(
                    determinant.greater(F::constant(LEAST_DETERMINANT)),
                    F::one() / determinant,
                    F::zero(),
                ),
            );
            rows.couplings[0].set(first, couplings[0]);
            rows.couplings[1].set(first, couplings[1]);
        }
        if rows.bounces {
            let velocities = gather(rows, first, bodies.velocities);
            for place in 0..2 {
                rows.first_speeds[place]
                    .set(first, self.relative(velocities, self.normal, &rows.points[place].axis));
            }
            let [a, b] = masses;
            rows.pull.set(first, self.normal.dot(Vector2::new(b.x - a.x, b.y - a.y)));
        }
        self.press(rows, self.impulses(rows));
        let rubbing = rows.tangent.impulse.get(first);
        self.apply(rows, self.normal.perp() * rubbing, self.moments(rubbing, &rows.tangent));
    }

    #[cfg_attr(optimized, inline(always))]
    fn impulses(&self, rows: &ContactRows<T>) -> [F; 2] {
        let second = if rows.has_two { rows.points[1].axis.impulse.get(self.first) } else { F::zero() };
        [rows.points[0].axis.impulse.get(self.first), second]
    }

    /// By how much the impulse at a point exceeds the one that would leave its gap growing at `-bias`.
    #[cfg_attr(optimized, inline(always))]
    fn excess(&self, point: &Point<T>, bias: F) -> F {
        point.axis.mass.get::<F>(self.first)
            * (self.relative(self.velocities, self.normal, &point.axis) + bias)
    }

    /// The impulses that remove both excesses at once, as far as that takes no pull.
    ///
    /// The first point tries what it would get if both could pull. Then the second and the first in turn take what is
    /// best for them, which solves a complementarity problem of two unknowns exactly.
    #[cfg_attr(optimized, inline(always))]
    fn rigid(&self, rows: &ContactRows<T>, [a, b]: [F; 2], excess: [F; 2]) -> [F; 2] {
        let (first, zero) = (self.first, F::zero());
        if !rows.has_two {
            return [(a - excess[0]).max(zero), zero];
        }
        let (from_b, from_a): (F, F) = (rows.couplings[0].get(first), rows.couplings[1].get(first));
        let tried = ((from_b * excess[1] - excess[0]) * rows.gain.get(first)).max(-a);
        let second = (b - excess[1] - from_a * tried).max(zero);
        [(a - excess[0] - from_b * (second - b)).max(zero), second]
    }

    /// Changes the impulses along the normal from `old` to `new`, and then solves Coulomb friction.
    #[cfg_attr(optimized, inline(always))]
    fn settle(&mut self, rows: &mut ContactRows<T>, old: [F; 2], new: [F; 2]) {
        let (first, tangent) = (self.first, self.normal.perp());
        self.press(rows, [new[0] - old[0], new[1] - old[1]]);
        rows.points[0].axis.impulse.set(first, new[0]);
        if rows.has_two {
            rows.points[1].axis.impulse.set(first, new[1]);
        }
        let (axis, most) = (&rows.tangent, (new[0] + new[1]) * rows.friction.get(first));
        let before: F = axis.impulse.get(first);
        let sticking = before - self.relative(self.velocities, tangent, axis) * axis.mass.get(first);
        let rubbing = sticking.clamp(-most, most);
        self.apply(rows, tangent * (rubbing - before), self.moments(rubbing - before, axis));
        rows.tangent.impulse.set(first, rubbing);
    }

    #[cfg_attr(optimized, inline(always))]
    fn push(&mut self, rows: &mut ContactRows<T>, per_h: F, push_speed: F) {
        let (first, zero) = (self.first, F::zero());
        // What does not give way can take a stiffer spring.
        let is_firm =
            rows.inverse_masses[0].get::<F>(first).min(rows.inverse_masses[1].get(first)).equals(zero);
        let (soft, firm) = const { (spring(FREQUENCY), spring(2.0 * FREQUENCY)) };
        let rate = F::select(is_firm, F::constant(firm.0), F::constant(soft.0)) * per_h;
        let stiffness = F::select(is_firm, F::constant(firm.1), F::constant(soft.1));

        let (mut excess, mut shares) = ([zero; 2], [zero; 2]);
        for place in 0..2 {
            if place == 0 || rows.has_two {
                // Across a gap, a contact only keeps the bodies from closing more than that in this sub-step.
                let gap: F = rows.points[place].gap.get(first);
                let is_apart = gap.greater(zero);
                let bias = F::select(is_apart, gap * per_h, (gap * rate).max(-push_speed));
                excess[place] = self.excess(&rows.points[place], bias);
                shares[place] = F::select(is_apart, F::one(), stiffness);
            }
        }
        let old = self.impulses(rows);
        let [a, b] = self.rigid(rows, old, excess);
        self.settle(rows, old, [a * shares[0], b * shares[1]]);
    }

    #[cfg_attr(optimized, inline(always))]
    fn relax(&mut self, rows: &mut ContactRows<T>, travels: &[Vector4<T>], per_h: F) {
        let (first, travels) = (self.first, gather(rows, self.first, travels));
        let mut excess = [F::zero(); 2];
        for (place, point) in rows.points.iter_mut().enumerate() {
            if place == 0 || rows.has_two {
                // Turning counts to first order. Turning the arms themselves would make a rolling circle sink.
                let gap = point.first_gap.get::<F>(first) + self.relative(travels, self.normal, &point.axis);
                point.gap.set(first, gap);
                excess[place] = self.excess(point, gap.max(F::zero()) * per_h);
            }
        }
        let old = self.impulses(rows);
        let new = self.rigid(rows, old, excess);
        self.settle(rows, old, new);
        self.count(rows, new);
    }

    #[cfg_attr(optimized, inline(always))]
    fn count(&self, rows: &mut ContactRows<T>, impulses: [F; 2]) {
        for (place, Point { total, .. }) in rows.points.iter_mut().enumerate() {
            if place == 0 || rows.has_two {
                total.set(self.first, total.get::<F>(self.first) + impulses[place]);
            }
        }
    }

    /// The rebound is left out of the impulses that start the next step, since it does not recur.
    #[cfg_attr(optimized, inline(always))]
    fn bounce(&mut self, rows: &mut ContactRows<T>, slowest: F) {
        let (first, zero) = (self.first, F::zero());
        let (restitution, pull): (F, F) = (rows.restitution.get(first), rows.pull.get(first));
        // With so great an excess, a point that was not hit takes no impulse.
        let mut excess = [F::constant(1e30); 2];
        for (place, point) in rows.points[..1 + usize::from(rows.has_two)].iter().enumerate() {
            // The speed that the bodies would have here, had nothing stopped them. The speed at the
            // start of the step would lose the energy of the last stretch of each fall.
            let first_speed: F = rows.first_speeds[place].get(first);
            let closed = point.gap.get::<F>(first) - point.first_gap.get(first);
            let impact = (first_speed * first_speed + (pull + pull) * closed).max(zero).sqrt();
            let is_hit = first_speed.less(zero)
                & impact.greater(slowest)
                & point.total.get::<F>(first).greater(zero)
                & restitution.greater(zero);
            excess[place] = F::select(is_hit, self.excess(point, -restitution * impact), excess[place]);
        }
        let added = self.rigid(rows, [zero; 2], excess);
        self.press(rows, added);
        self.count(rows, added);
    }
}
