//! Takes pairs of convex pieces through the narrow phase.
//!
//! A speculative contact, one with a gap, stops all that closes in along its normal. That would include a body that
//! only passes by. So a pair that is about to close its gap is swept, and gets its contact at the time of impact or
//! not at all.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::near::Near;
use super::plane::{after, linear};
use super::touch::{Pair, Scene, TOLERANCE, Touch};
use crate::Error;
use crate::contact::{Manifold, Motion, NarrowPhase};
use crate::shape::Collider;

/// The narrow phase looks this many contact margins further, so that a pair that is apart needs no test for a while.
const LOOK_AHEAD: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Detector<T: Scalar> {
    narrow: NarrowPhase<Vector2<T>>,
    /// The pairs to test, as the contacts that they had, if any.
    pub(super) trials: Vec<Touch<T>>,
    sweeps: Vec<Sweep<T>>,
    /// Two colliders for each pair that goes to the narrow phase.
    colliders: Vec<Collider<Vector2<T>>>,
    motions: Vec<Motion<Vector2<T>>>,
    pairs: Vec<[u32; 2]>,
}

/// What a test has found.
pub(super) enum Verdict<T> {
    Touching(Touch<T>),
    Apart(Pair<T>),
}

/// A pair that is swept.
#[derive(Clone, Debug)]
struct Sweep<T> {
    /// Its contact where it is, which it keeps if the sweep finds none and `is_harmless`.
    touch: Touch<T>,
    is_harmless: bool,
    clearance: T,
    time: T,
}

impl<T: Scalar> Sweep<T> {
    fn missed(&self) -> Verdict<T> {
        let Self { touch, clearance, .. } = *self;
        if self.is_harmless {
            Verdict::Touching(touch)
        } else {
            Verdict::Apart(Pair { pieces: touch.pieces, clearance })
        }
    }
}

impl<T: Scalar> Detector<T> {
    pub(super) fn set_engine(&mut self, engine: Engine) {
        self.narrow = core::mem::take(&mut self.narrow).on(engine);
    }

    /// Gives a verdict on each of the `trials`, and empties them.
    pub(super) fn judge(
        &mut self,
        scene: &Scene<'_, T>,
        mut give: impl FnMut(Verdict<T>),
    ) -> Result<(), Error> {
        if !self.trials.is_empty() {
            self.test_in_place(scene, &mut give)?;
        }
        if !self.sweeps.is_empty() {
            self.sweep(scene, &mut give)?;
            self.test_at_impacts(scene, &mut give)?;
        }
        Ok(())
    }

    fn test_in_place(
        &mut self,
        scene: &Scene<'_, T>,
        give: &mut impl FnMut(Verdict<T>),
    ) -> Result<(), Error> {
        let Self { narrow, trials, sweeps, colliders, pairs, .. } = self;
        let look_ahead = scene.settings.contact_margin * T::constant(LOOK_AHEAD);
        colliders.clear();
        for trial in &*trials {
            let near = Near::new(scene, trial.pieces);
            colliders.extend(near.colliders(near.placed.map(|placed| placed.pose), near.range + look_ahead));
        }
        let pairs = in_twos(pairs, trials.len());
        let mut manifolds = narrow.contacts(&scene.pieces.shapes, colliders, pairs)?.iter().peekable();

        for (number, old) in (0..).zip(trials.drain(..)) {
            let near = Near::new(scene, old.pieces);
            let (poses, is_fast) =
                (near.placed.map(|placed| placed.pose), near.placed.iter().any(|it| it.is_fast));
            let mut miss = |clearance, is_swept| match is_swept {
                true => sweeps.push(Sweep { touch: old, is_harmless: false, clearance, time: T::ZERO }),
                false => give(Verdict::Apart(Pair { pieces: old.pieces, clearance })),
            };
            let manifold = manifolds.next_if(|manifold| manifold.pair == number);
            let gap = manifold.map_or(near.range + look_ahead, Manifold::separation);
            let Some(manifold) = manifold.filter(|_| gap <= near.range) else {
                miss(gap, is_fast);
                continue;
            };
            let (mut touch, arms) = near.touch(manifold, poses, &old);
            let (tolerance, is_moving) = (near.slop * T::constant(TOLERANCE), near.distance() > near.slop);
            if near.is_covered(manifold, poses) {
                miss(gap, (is_fast || is_moving) && gap > tolerance);
            } else if let Some(room) = near.room_at_corner(&touch, poses) {
                miss(near.range + room, is_moving);
            } else if is_moving && near.grazes(&touch) {
                miss(gap, false);
            } else {
                let travels = near.placed.map(|placed| placed.travel * scene.foresight());
                let closes = |place: usize| touch.points[place].gap + touch.opening(place, travels) < T::ZERO;
                let is_closing = is_moving && (0..touch.point_count.into()).any(closes);
                if gap > tolerance && (is_fast || is_closing) {
                    sweeps.push(Sweep { touch, is_harmless: !is_closing, clearance: gap, time: T::ZERO });
                    continue;
                }
                if touch.point_count == 2 {
                    touch.anchor(arms, near.placed, tolerance);
                }
                give(Verdict::Touching(touch));
            }
        }
        Ok(())
    }

    /// Keeps the sweeps that meet, each with its time.
    fn sweep(&mut self, scene: &Scene<'_, T>, give: &mut impl FnMut(Verdict<T>)) -> Result<(), Error> {
        let Self { narrow, sweeps, colliders, motions, pairs, .. } = self;
        colliders.clear();
        motions.clear();
        for sweep in &*sweeps {
            let near = Near::new(scene, sweep.touch.pieces);
            colliders.extend(near.colliders(near.placed.map(|placed| placed.pose), T::ZERO));
            motions.extend(near.placed.map(|placed| Motion::new(linear(placed.travel), placed.travel.z)));
        }
        let impacts =
            narrow.impacts(&scene.pieces.shapes, colliders, motions, in_twos(pairs, sweeps.len()))?;
        sweeps.iter_mut().zip(impacts).for_each(|(sweep, impact)| sweep.time = impact.t);
        sweeps.extract_if(.., |sweep| sweep.time > T::ONE).for_each(|sweep| give(sweep.missed()));
        Ok(())
    }

    fn test_at_impacts(
        &mut self,
        scene: &Scene<'_, T>,
        give: &mut impl FnMut(Verdict<T>),
    ) -> Result<(), Error> {
        let Self { narrow, sweeps, colliders, pairs, .. } = self;
        colliders.clear();
        for sweep in &*sweeps {
            let near = Near::new(scene, sweep.touch.pieces);
            let travels = near.travels_to(sweep.time);
            let poses = [0, 1].map(|side| after(near.placed[side].pose, travels[side]));
            // Far from the origin, rounding can leave the two a little apart.
            let rounding = poses[0].position.abs().max(poses[1].position.abs()).max_element() * T::EPSILON;
            colliders.extend(near.colliders(poses, near.range + rounding * T::constant(8.0)));
        }
        let pairs = in_twos(pairs, sweeps.len());
        let mut manifolds = narrow.contacts(&scene.pieces.shapes, colliders, pairs)?.iter().peekable();

        for (number, sweep) in (0..).zip(sweeps.drain(..)) {
            let near = Near::new(scene, sweep.touch.pieces);
            let poses = pairs[number as usize].map(|collider| colliders[collider as usize].pose);
            let manifold = manifolds.next_if(|manifold| manifold.pair == number);
            let manifold = manifold.filter(|manifold| !near.is_covered(manifold, poses));
            let touch = manifold.map(|manifold| near.touch(manifold, poses, &sweep.touch).0);
            let is_sound = |touch: &_| near.room_at_corner(touch, poses).is_none();
            give(touch.filter(is_sound).map_or(sweep.missed(), |mut touch| {
                let travels = near.travels_to(sweep.time);
                for place in 0..touch.point_count.into() {
                    touch.points[place].gap =
                        (touch.points[place].gap - touch.opening(place, travels)).max(T::ZERO);
                }
                touch.time = sweep.time;
                Verdict::Touching(touch)
            }));
        }
        Ok(())
    }
}

/// The pairs `[0, 1]`, `[2, 3]` and so on.
fn in_twos(pairs: &mut Vec<[u32; 2]>, len: usize) -> &[[u32; 2]] {
    pairs.extend((pairs.len() as u32..len as u32).map(|pair| [2 * pair, 2 * pair + 1]));
    &pairs[..len]
}
