//! When moving convex parts first touch, by conservative advancement.
//!
//! No point closes the gap faster than a bound that the velocities give, so it is safe to let the time
//! pass that the gap would take at that speed, and to measure again.

use alloc::vec::Vec;

use abreast::batch::packet;
use abreast::math::{Float, Mask, Quaternion, Vector, Vector3, Vector4};

use super::cores::{Layout, Side, Wide};
use super::gjk;
use super::scene::{Bound, Scene};
use super::touch::Touch;
use super::worker::{Answers, Packet, Query};
use crate::shape::Space;
use crate::shape::frame::{epsilon, to_3d};

/// Shapes that do not turn take a few steps. One that spins close by another takes one step for each
/// time that its rim covers the gap.
const MOST_STEPS: usize = 256;

/// How a collider moves while `t` goes from 0 to 1. The default is at rest.
///
/// See [`NarrowPhase::impacts`](super::NarrowPhase::impacts) for an example.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Motion<V: Space> {
    /// How far its position moves, in a straight line.
    pub translation: V,
    /// How far it turns about its position, at a steady rate. In 3D the axis is in the world's frame.
    pub turn: V::Spin,
}

impl<V: Space> Motion<V> {
    /// A move while turning.
    #[inline]
    pub const fn new(translation: V, turn: V::Spin) -> Self {
        Self { translation, turn }
    }

    /// A move without turning.
    #[inline]
    pub fn linear(translation: V) -> Self {
        Self::new(translation, V::Spin::default())
    }

    pub(super) fn is_finite(&self) -> bool {
        self.translation.is_finite() && V::spin_vector(self.turn).is_finite()
    }
}

/// The first touch of two moving colliders. See [`NarrowPhase::impacts`](super::NarrowPhase::impacts).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PairImpact<V: Space> {
    /// The time, from 0 to 1, or infinity for a miss. The other fields of a miss are zero.
    pub t: V::Float,
    /// Midway between the surfaces at that time.
    pub point: V,
    /// The unit direction from the first collider to the second. It is zero if their cores meet at the start.
    pub normal: V,
    /// Which part of each collider's shape: 0 unless it is a compound.
    pub parts: [u32; 2],
    /// Whether the search ran out of steps. Nothing touches before `t`, but nothing need touch then.
    pub capped: bool,
}

impl<V: Space> PairImpact<V> {
    /// Whether the colliders were stopped, by a touch or for lack of steps.
    #[must_use]
    pub fn is_hit(self) -> bool {
        self.t <= Float::one()
    }

    pub(super) fn miss() -> Self {
        Self { t: Float::infinity(), point: V::zero(), normal: V::zero(), parts: [0; 2], capped: false }
    }
}

/// The motion of each collider.
pub(super) struct Impacts<'a, V: Space>(pub(super) &'a [Motion<V>]);

/// The motion of one side of a packet.
struct Moving<V: Space, F: Float> {
    velocity: Wide<V, F>,
    spin: Vector3<F>,
    /// How far the core reaches from the point that it turns about.
    reach: F,
}

impl<V: Space, F: Float<Scalar = V::Float>> Moving<V, F> {
    #[cfg_attr(optimized, inline(always))]
    fn load(motions: &[Motion<V>], side: &Side<V, F>, extent: F) -> Self {
        let (velocity, spin) = (
            packet::from_fn::<V, F>(
                #[cfg_attr(optimized, inline(always))]
                |lane| motions[side.colliders[lane] as usize].translation,
            ),
            packet::from_fn::<Vector3<V::Float>, F>(
                #[cfg_attr(optimized, inline(always))]
                |lane| V::spin_vector(motions[side.colliders[lane] as usize].turn),
            ),
        );
        Self { velocity, spin, reach: side.center.length() + extent }
    }

    /// What `rotation` has become at the time `t`.
    #[cfg_attr(optimized, inline(always))]
    fn turned(&self, rotation: Vector4<F>, t: F) -> Vector4<F> {
        let Vector4 { x, y, z, w } = rotation;
        if V::DIMENSIONS == 2 {
            let (sin, cos) = (self.spin.z * t).sin_cos();
            return Vector4::new(x * cos - y * sin, x * sin + y * cos, z, w);
        }
        let rate = self.spin.length();
        let (sin, cos) = (rate * t * F::constant(0.5)).sin_cos();
        let axis = self.spin * sin.div_or_zero(rate);
        (Quaternion::from_xyzw(axis.x, axis.y, axis.z, cos) * Quaternion::from_xyzw(x, y, z, w))
            .to_array()
            .into()
    }

    /// The greatest speed along `normal` that turning gives any point.
    #[cfg_attr(optimized, inline(always))]
    fn swing(&self, normal: Wide<V, F>) -> F {
        self.spin.cross(to_3d(normal)).length_squared().sqrt() * self.reach
    }
}

impl<V: Space> Query<V> for Impacts<'_, V> {
    /// With the number of its pair.
    type Answer = (u32, PairImpact<V>);

    fn pair_of(answer: &Self::Answer) -> u32 {
        answer.0
    }

    fn range(&self, scene: &Scene<'_, V>, colliders: [u32; 2], bounds: &[Vec<Bound<V>>; 2]) -> V::Float {
        let motions = colliders.map(|collider| self.0[collider as usize]);
        let swing = |side: usize| {
            let reaches = bounds[side].iter().map(|bound| scene.shapes.reach(bound.part as usize));
            // However far it turns, no point moves further than across its circle.
            let turn = V::spin_vector(motions[side].turn).length().min(Float::constant(2.0));
            reaches.fold(V::Float::zero(), Float::max) * turn
        };
        motions[0].translation.distance(motions[1].translation)
            + swing(0)
            + swing(1)
            + scene.margin(colliders)
    }

    #[cfg_attr(optimized, inline(always))]
    fn answer<F: Float<Scalar = V::Float>>(
        &self,
        packet: Packet<'_, V>,
        answers: &mut Answers<Self::Answer>,
    ) {
        let Packet { scene, jobs, .. } = packet;
        let ([a, b], [ref mut core_a, ref mut core_b], _) = packet.load::<F>();
        let (moving_a, moving_b) =
            (Moving::load(self.0, &a, core_a.extent), Moving::load(self.0, &b, core_b.extent));
        let (apart, velocity) = (b.position - a.position, moving_b.velocity - moving_a.velocity);
        let range = (a.radius + b.radius) + (a.margin + b.margin);
        // Time and place are no finer than this, however close the parts come.
        let resolution = (apart.abs().max_element() + moving_a.reach + moving_b.reach) * epsilon::<F>();

        let (mut t, mut point, mut normal) = (F::zero(), Wide::<V, F>::zero(), Wide::<V, F>::zero());
        let mut active = F::Mask::splat(true);
        for step in 0..MOST_STEPS {
            let rotations = [moving_a.turned(a.rotation, t), moving_b.turned(b.rotation, t)];
            let layout = Layout::new(apart + velocity * t, rotations, [a.center, b.center]);
            [core_a.frame, core_b.frame] = layout.frames;
            let tolerance = core_a.tolerance(core_b);
            let Touch { axis, on_a } =
                Touch::across(gjk::gap(core_a, core_b, Vector::zero(), tolerance, active).0);

            // Sharp shapes end with no gap to take a direction from, so they keep that of their approach.
            let least = tolerance * F::constant(if step == 0 { 1.0 } else { 256.0 });
            normal = Vector::select(active & axis.separation.greater(least), axis.normal, normal);
            let to_middle = (axis.separation + a.radius - b.radius) * F::constant(0.5);
            let middle = on_a + axis.normal * to_middle.clamp(F::zero(), axis.separation);
            point = Vector::select(active, layout.anchor + middle, point);

            let gap = axis.separation - range;
            active = active & !gap.less_eq(tolerance.max(resolution) * F::constant(4.0));
            let closing =
                moving_a.swing(axis.normal) + moving_b.swing(axis.normal) - velocity.dot(axis.normal);
            let next = t + gap / closing;
            // A touch at the very end must not be lost to rounding, so the last step goes only to 1.
            let is_in_time = closing.greater(F::zero()) & t.less(F::one()) & next.less(F::constant(1.001));
            t = F::select(active, F::select(is_in_time, next.min(F::one()), F::infinity()), t);
            active = active & is_in_time;
            if !active.any() {
                break;
            }
        }

        let point = a.position + (moving_a.velocity * t + point);
        for (lane, job) in jobs.iter().enumerate() {
            if t.lane(lane).is_finite() {
                let impact = PairImpact {
                    t: t.lane(lane),
                    point: packet::lane::<V, F>(point, lane),
                    normal: packet::lane::<V, F>(normal, lane),
                    parts: scene.part_numbers(job),
                    capped: active.bits() >> lane & 1 == 1,
                };
                answers.put(job, (job.pair, impact));
            }
        }
    }
}
