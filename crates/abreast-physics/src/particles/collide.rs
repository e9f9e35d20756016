//! Moving a particle through a field.
//!
//! Sphere tracing stalls where a ball rests on a surface. So only the center is traced, which has the
//! radius to spare, and what is left of the motion is bent along each surface that the ball touches.
//! Every move is shorter than the distance from the center to the solid, also a move that resolves an
//! overlap. That is why nothing tunnels.

use abreast::prelude::*;

use super::Particle;
use crate::sdf::{Field, Sample};

/// Sliding takes two or three moves for each radius.
const MOST_MOVES: usize = 256;

/// How often a particle that has arrived moves again to resolve an overlap. In a gap narrower than itself
/// it would never finish.
const MOST_CORRECTIONS: f64 = 4.0;

/// Moves `particle` by `motion`, or as far as the solid lets it, and takes what that costs from its velocity.
#[cfg_attr(optimized, inline(always))]
pub(super) fn walk<V: PlainVector, F: Float<Scalar = V::Float>, W: Vector<Float = F>>(
    mut particle: Particle<W>,
    mut motion: W,
    field: &Field<V>,
    friction: F,
) -> Particle<W> {
    let (zero, one, quarter) = (F::zero(), F::one(), F::constant(0.25));
    let radius = particle.radius;
    let mut here = field.sample(particle.position);
    let (mut moving, mut corrections) = (!particle.pinned, zero);

    for _ in 0..MOST_MOVES {
        // From further off, the tangent plane would turn aside a particle that is about to pass a corner.
        let gap = here.distance - radius;
        let touching = moving & gap.less(radius * quarter);
        if touching.any() {
            let normal = here.gradient.normalize();
            let pressed = -motion.dot(normal) - gap.max(zero);
            let slid = slide(motion, normal, pressed.max(zero), friction);
            motion = W::select(touching, slid + normal * (-gap - slid.dot(normal)).max(zero), motion);

            let slowed =
                slide(particle.velocity, normal, (-particle.velocity.dot(normal)).max(zero), friction);
            let blocked = touching & (pressed.greater(zero) | gap.less_eq(zero));
            particle.velocity = W::select(blocked, slowed, particle.velocity);
        }

        let (needed, room) = (field.greatest_change(motion), room(here.distance, radius));
        let arrives = needed.less_eq(room);
        let share = F::select(arrives, one, room / needed);
        let position = particle.position + motion * share;
        // The usual case needs no second sample.
        let is_free = needed.less(gap.min(room));
        if !(moving & !is_free).any() {
            particle.position = W::select(moving & position.is_finite(), position, particle.position);
            return particle;
        }

        // A wedge would halve the clearance with each move, until rounding took the center through.
        let there = field.sample(position);
        let is_clear = there.distance.greater_eq(here.distance.min(radius * quarter));
        let accepted = moving & position.is_finite() & (is_clear | is_free | here.distance.less_eq(zero));
        particle.position = W::select(accepted, position, particle.position);
        particle.velocity = W::select(moving & !accepted & !is_free, W::zero(), particle.velocity);
        here = Sample::select(accepted, there, here);
        motion *= one - share;

        corrections += F::select(arrives, one, zero);
        let overlaps = here.distance.less(radius * F::constant(1023.0 / 1024.0));
        let unsettled = overlaps & corrections.less_eq(F::constant(MOST_CORRECTIONS));
        moving = accepted & !is_free & (!arrives | unsettled);
        if !moving.any() {
            return particle;
        }
    }
    Particle { held_back: particle.held_back | moving, ..particle }
}

/// How far a center at this distance from the solid may move.
#[cfg_attr(optimized, inline(always))]
fn room<F: Float>(distance: F, radius: F) -> F {
    let half = F::constant(0.5);
    // The margin keeps a long move from overshooting by rounding.
    let outside = ((distance - radius * half) * F::constant(1023.0 / 1024.0)).max(distance * half);
    F::select(distance.greater(F::zero()), outside, radius - distance)
}

/// Takes `pressed` from the part of `vector` that runs against `normal`, and friction from the rest.
#[cfg_attr(optimized, inline(always))]
fn slide<V: Vector>(vector: V, normal: V, pressed: V::Float, friction: V::Float) -> V {
    let tangent = vector - normal * vector.dot(normal);
    let lost = (friction * pressed).div_or_zero(tangent.length()).min(Float::one());
    vector + normal * pressed - tangent * lost
}
