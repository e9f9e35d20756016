//! The distances of pairs of convex parts.

use alloc::vec::Vec;

use abreast::batch::packet;
use abreast::math::{Float, Mask, Vector};

use super::gjk;
use super::scene::{Bound, Scene};
use super::touch::Touch;
use super::worker::{Answers, Packet, Query};
use crate::shape::Space;

/// The closest points of two colliders. See [`NarrowPhase::distances`](super::NarrowPhase::distances).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PairDistance<V: Space> {
    /// The distance, which is 0 if they overlap.
    pub distance: V::Float,
    /// The point of the first. If they overlap, both points are one that they share.
    pub point_a: V,
    /// The point of the second.
    pub point_b: V,
    /// Which part of each collider's shape: 0 unless it is a compound.
    pub parts: [u32; 2],
}

impl<V: Space> PairDistance<V> {
    /// The answer for a collider that is not finite.
    pub(super) fn unknown() -> Self {
        let nan = V::Float::constant(f64::NAN);
        Self { distance: nan, point_a: V::splat(nan), point_b: V::splat(nan), parts: [0; 2] }
    }
}

pub(super) struct Distances;

impl<V: Space> Query<V> for Distances {
    /// With the number of its pair.
    type Answer = (u32, PairDistance<V>);

    fn pair_of(answer: &Self::Answer) -> u32 {
        answer.0
    }

    fn range(&self, _: &Scene<'_, V>, _: [u32; 2], [a, b]: &[Vec<Bound<V>>; 2]) -> V::Float {
        // No two parts are further apart than the far sides of their bounds.
        let far_sides = |a: &Bound<V>, b: &Bound<V>| a.center.distance(b.center) + a.radius + b.radius;
        a.iter().flat_map(|a| b.iter().map(move |b| far_sides(a, b))).fold(Float::infinity(), Float::min)
    }

    #[cfg_attr(optimized, inline(always))]
    fn answer<F: Float<Scalar = V::Float>>(
        &self,
        packet: Packet<'_, V>,
        answers: &mut Answers<Self::Answer>,
    ) {
        let Packet { scene, jobs, .. } = packet;
        let ([a, b], [ref core_a, ref core_b], anchor) = packet.load::<F>();
        let tolerance = core_a.tolerance(core_b);
        let Touch { axis, on_a } =
            Touch::across(gjk::gap(core_a, core_b, Vector::zero(), tolerance, Mask::splat(true)).0);

        let apart = F::select(axis.separation.less_eq(tolerance), F::zero(), axis.separation);
        let distance = F::zero().max(apart - (a.radius + b.radius));
        let from = anchor + on_a + axis.normal * a.radius.min(apart);
        let (point_a, point_b) = (a.position + from, a.position + (from + axis.normal * distance));
        for (lane, job) in jobs.iter().enumerate() {
            let nearest = PairDistance {
                distance: distance.lane(lane),
                point_a: packet::lane::<V, F>(point_a, lane),
                point_b: packet::lane::<V, F>(point_b, lane),
                parts: scene.part_numbers(job),
            };
            answers.put(job, (job.pair, nearest));
        }
    }
}
