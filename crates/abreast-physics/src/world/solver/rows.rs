//! Sixteen contacts side by side, which share no body that they move.

use abreast::prelude::*;

use crate::world::touch::Touch;

/// Two packets of eight lanes, and the same on all backends, so that the order of impulses is too.
pub(super) const WIDTH: usize = 16;

/// One number of each contact.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Row<T>([T; WIDTH]);

impl<T: Scalar> Row<T> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn get<F: Float<Scalar = T>>(&self, first: usize) -> F {
        F::load(&self.0[first..])
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn set<F: Float<Scalar = T>>(&mut self, first: usize, value: F) {
        value.store(&mut self.0[first..]);
    }
}

/// Pairs are for the first body and the second. The normal points from the first to the second. The fields keep
/// their order, so that contacts of one point that do not bounce read only the start.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(super) struct ContactRows<T> {
    /// Whether any contact has two points, and whether any bounces.
    pub(super) has_two: bool,
    pub(super) bounces: bool,
    pub(super) slots: [Row<u32>; 2],
    pub(super) inverse_masses: [Row<T>; 2],
    pub(super) inverse_inertias: [Row<T>; 2],
    pub(super) normal: Vector2<Row<T>>,
    pub(super) friction: Row<T>,
    pub(super) tangent: Axis<T>,
    pub(super) points: [Point<T>; 2],
    /// For each point: the impulse that makes up for an impulse of 1 at the other.
    pub(super) couplings: [Row<T>; 2],
    /// 1 over 1 less the product of those, or 0 if the points act as one.
    pub(super) gain: Row<T>,
    pub(super) restitution: Row<T>,
    /// The rate at which each gap grew at the start of the step, and the bodies' relative acceleration along the normal.
    pub(super) first_speeds: [Row<T>; 2],
    pub(super) pull: Row<T>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Point<T> {
    pub(super) axis: Axis<T>,
    /// The gap at the start of the step, and now. It is negative for overlap.
    pub(super) first_gap: Row<T>,
    pub(super) gap: Row<T>,
    /// The sum of the impulses of all sub-steps.
    pub(super) total: Row<T>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Axis<T> {
    /// The cross product of the way from each body's center to the point with this axis.
    pub(super) levers: [Row<T>; 2],
    /// The impulse that changes the relative speed by 1. It is 0 where there is no point.
    pub(super) mass: Row<T>,
    /// The impulse of the present sub-step.
    pub(super) impulse: Row<T>,
}

impl<T: Scalar> ContactRows<T> {
    /// Takes in up to [`WIDTH`] contacts. The masses are left to the first pass.
    #[inline]
    pub(super) fn fill(&mut self, touches: &[Touch<T>], max_restitution: T) {
        self.has_two = touches.iter().any(|touch| touch.point_count > 1);
        self.bounces = touches.iter().any(|touch| touch.restitution > T::ZERO);
        let nothing = Touch::none();
        for lane in 0..WIDTH {
            let touch = touches.get(lane).unwrap_or(&nothing);
            (self.normal.x.0[lane], self.normal.y.0[lane]) = (touch.normal.x, touch.normal.y);
            (self.friction.0[lane], self.tangent.impulse.0[lane]) = (touch.friction, touch.friction_impulse);
            for side in 0..2 {
                self.slots[side].0[lane] = touch.slots[side];
                self.tangent.levers[side].0[lane] = touch.friction_levers[side];
            }
            if self.bounces {
                self.restitution.0[lane] = touch.restitution.min(max_restitution);
            }
            for place in 0..1 + usize::from(self.has_two) {
                let (Point { axis, first_gap, .. }, given) = (&mut self.points[place], &touch.points[place]);
                (axis.levers[0].0[lane], axis.levers[1].0[lane]) = (given.levers[0], given.levers[1]);
                (axis.impulse.0[lane], first_gap.0[lane]) = (given.impulse, given.gap);
            }
            if self.has_two {
                self.points[1].axis.mass.0[lane] = if touch.point_count > 1 { T::ONE } else { T::ZERO };
            }
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn slots(&self, side: usize, first: usize) -> &[u32] {
        &self.slots[side].0[first..]
    }

    /// Hands the impulses in a lane back to its contact.
    #[inline]
    pub(super) fn report(&self, lane: usize, touch: &mut Touch<T>) {
        let [first, second] = &self.points;
        (touch.friction_impulse, touch.points[0].impulse) =
            (self.tangent.impulse.0[lane], first.axis.impulse.0[lane]);
        touch.total_impulse = first.total.0[lane];
        if touch.point_count > 1 {
            touch.points[1].impulse = second.axis.impulse.0[lane];
            touch.total_impulse += second.total.0[lane];
        }
    }
}
