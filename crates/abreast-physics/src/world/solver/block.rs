//! Eight contacts side by side, which share no body that they move.

use abreast::prelude::*;

use super::Mover;
use super::layout::EMPTY;
use crate::world::touch::{FIXED, Touch};

/// Two packets of the widest backend, and the same on all, so that the order of impulses is too.
pub(super) const WIDTH: usize = 16;

/// One number of each contact.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Row<T>([T; WIDTH]);

impl<T: Scalar> Row<T> {
    #[inline(always)]
    pub(super) fn get<F: Float<Scalar = T>>(&self, first: usize) -> F {
        F::load(&self.0[first..])
    }

    #[inline(always)]
    pub(super) fn set<F: Float<Scalar = T>>(&mut self, first: usize, value: F) {
        value.store(&mut self.0[first..]);
    }
}

/// Pairs are for the first body and the second. The normal points from the first to the second.
#[derive(Clone, Debug, Default)]
pub(super) struct Block<T> {
    pub(super) slots: [[u32; WIDTH]; 2],
    pub(super) inverse_masses: [Row<T>; 2],
    pub(super) inverse_inertias: [Row<T>; 2],
    pub(super) normal: Vector2<Row<T>>,
    pub(super) friction: Row<T>,
    /// The part of the overlap that the spring undoes in a second, and the part of a rigid impulse that it gives.
    pub(super) push_rate: Row<T>,
    pub(super) stiffness: Row<T>,
    /// How many points the contacts have, at most.
    pub(super) point_count: usize,
    pub(super) bounces: bool,
    pub(super) points: [Point<T>; 2],
    pub(super) restitution: Row<T>,
    /// The bodies' relative acceleration along the normal.
    pub(super) pull: Row<T>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Point<T> {
    pub(super) along_normal: Axis<T>,
    pub(super) along_tangent: Axis<T>,
    /// The gap at the start of the step, and now. It is negative for overlap.
    pub(super) first_gap: Row<T>,
    pub(super) gap: Row<T>,
    /// The rate at which the gap grew at the start of the step.
    pub(super) first_speed: Row<T>,
    /// The sum of the normal impulses of all sub-steps.
    pub(super) total: Row<T>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Axis<T> {
    /// The cross product of the way from each body's centre to the point with this axis.
    pub(super) levers: [Row<T>; 2],
    /// The impulse that changes the relative speed by 1. It is 0 where there is no point.
    pub(super) mass: Row<T>,
    /// The impulse of the present sub-step.
    pub(super) impulse: Row<T>,
}

/// A contact as a spring with this many oscillations in a sub-step, damped ten times over. At 1/4
/// a pyramid of base 50 rings, since each sub-step solves it only once. At 1/6 a pile of circles 100
/// deep overlaps by 9% of their width.
const FREQUENCY: f64 = 3.0 / 16.0;
const DAMPING_RATIO: f64 = 10.0;

/// The push rate times the sub-step, and the stiffness, of an implicit step of that spring.
const fn spring(frequency: f64) -> (f64, f64) {
    let turn = core::f64::consts::TAU * frequency;
    let resistance = 2.0 * DAMPING_RATIO + turn;
    (turn / resistance, turn * resistance / (1.0 + turn * resistance))
}

impl<T: Scalar> Block<T> {
    /// Takes in the contacts that `order` names. The masses are left to the first pass.
    #[inline]
    pub(super) fn fill(
        &mut self,
        order: &[u32; WIDTH],
        touches: &[Touch<T>],
        movers: &[Mover<T>],
        slot: impl Fn(u32) -> u32,
        h: T,
    ) {
        let (nothing, still, per_h) = (Touch::none(), Mover::default(), T::ONE / h);
        let contacts = order.map(|touch| touches.get(touch as usize).unwrap_or(&nothing));
        self.point_count = if contacts.iter().any(|touch| touch.point_count > 1) { 2 } else { 1 };
        self.bounces = contacts.iter().any(|touch| touch.restitution > T::ZERO);

        for (lane, touch) in contacts.into_iter().enumerate() {
            let bodies = touch.movers.map(|mover| movers.get(mover as usize).unwrap_or(&still));
            let (normal, tangent) = (touch.normal, touch.normal.perp());
            // What is fixed does not give way, so it can take a stiffer spring.
            let (rate, stiffness) = if touch.movers.contains(&FIXED) {
                const { spring(2.0 * FREQUENCY) }
            } else {
                const { spring(FREQUENCY) }
            };
            (self.push_rate.0[lane], self.stiffness.0[lane]) =
                (T::constant(rate) * per_h, T::constant(stiffness));
            (self.normal.x.0[lane], self.normal.y.0[lane], self.friction.0[lane]) =
                (normal.x, normal.y, touch.friction);
            for (side, body) in bodies.into_iter().enumerate() {
                self.slots[side][lane] = slot(touch.movers[side]);
                self.inverse_masses[side].0[lane] = body.inverse_mass;
                self.inverse_inertias[side].0[lane] = body.inverse_inertia;
            }
            if self.bounces {
                let pull = bodies[1].acceleration - bodies[0].acceleration;
                (self.restitution.0[lane], self.pull.0[lane]) =
                    (touch.restitution, normal.dot(Vector2::new(pull.x, pull.y)));
            }
            for (place, (point, given)) in
                self.points[..self.point_count].iter_mut().zip(&touch.points).enumerate()
            {
                for side in 0..2 {
                    point.along_normal.levers[side].0[lane] = given.arms[side].perp_dot(normal);
                    point.along_tangent.levers[side].0[lane] = given.arms[side].perp_dot(tangent);
                }
                point.along_normal.mass.0[lane] =
                    if place < touch.point_count.into() { T::ONE } else { T::ZERO };
                (point.along_normal.impulse.0[lane], point.along_tangent.impulse.0[lane]) =
                    given.impulse.to_array().into();
                point.first_gap.0[lane] = given.gap;
            }
        }
    }

    /// Hands the impulses back to the contacts.
    pub(super) fn report(&self, order: &[u32; WIDTH], touches: &mut [Touch<T>]) {
        for (lane, &touch) in order.iter().enumerate().filter(|&(_, &touch)| touch != EMPTY) {
            let touch = &mut touches[touch as usize];
            for (point, given) in self.points[..touch.point_count.into()].iter().zip(&mut touch.points) {
                given.impulse =
                    Vector2::new(point.along_normal.impulse.0[lane], point.along_tangent.impulse.0[lane]);
                touch.total_impulse += point.total.0[lane];
            }
        }
    }
}
