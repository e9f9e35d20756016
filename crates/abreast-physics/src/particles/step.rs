//! Advancing time.

use abreast::batch::Kernel;
use abreast::prelude::*;
use abreast::soa::Lanes;

use super::collide::walk;
use super::particle::is_positive;
use super::{Particle, Particles};
use crate::error::{Error, require};
use crate::sdf::Field;
use crate::sdf::exact::splat;

impl<V: PlainVector> Particles<V> {
    /// Advances by `time`, among the solids of `field`, which may be [empty](Field::empty).
    ///
    /// A center that is outside the solid never crosses its surface, at any speed or pull. One that is
    /// inside is moved out by the shortest way, and gains no speed from that. Particles do not bounce.
    ///
    /// On one thread, a step allocates nothing. Results depend on `time`, so keep it fixed to repeat a run.
    ///
    /// # Errors
    /// [`Error::Invalid`] if `time` is not positive, or the square of a sub-step is out of range.
    pub fn step(&mut self, time: V::Float, field: &Field<V>) -> Result<(), Error> {
        let settings = self.settings;
        let time = time / Float::constant(settings.sub_steps.into());
        require(
            is_positive(time) && is_positive(time * time),
            "time step",
            "positive, with a finite square",
        )?;

        let (engine, friction) = (self.engine, settings.friction);
        let kept = V::Float::ONE / (V::Float::ONE + settings.damping * time);
        let coast = Coast { time, kept, kick: settings.gravity * time };
        for sub_step in 0..settings.sub_steps {
            batch::map(coast, &self.particles).on(engine).write(&mut self.targets)?;
            self.links.solve(&mut self.targets, &self.weights, time, engine)?;
            let arrive = Arrive { coast, field, friction, is_first: sub_step == 0 };
            batch::update(&mut self.particles, |particles| {
                batch::map(arrive, (particles, &self.targets)).on(engine)
            })?;
        }
        Ok(())
    }
}

/// Where a particle would get in a sub-step with neither links nor solids.
#[derive(Clone, Copy)]
struct Coast<V: Vector> {
    time: V::Float,
    /// The share of the velocity that damping leaves.
    kept: V::Float,
    /// What gravity adds to the velocity.
    kick: V,
}

impl<V: PlainVector> Coast<V> {
    /// The velocity and the position after the sub-step.
    #[cfg_attr(optimized, inline(always))]
    fn advance<F: Float<Scalar = V::Float>>(
        &self,
        particle: Particle<V::With<F>>,
    ) -> (V::With<F>, V::With<F>) {
        let velocity = (particle.velocity + splat(self.kick)) * F::splat(self.kept);
        let velocity = Vector::select(particle.pinned, Vector::zero(), velocity);
        (velocity, particle.position + velocity * F::splat(self.time))
    }
}

impl<V: PlainVector> Kernel<Particle<V>> for Coast<V> {
    type Output = V;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = V::Float>>(&self, particle: Particle<V::With<F>>) -> V::With<F> {
        self.advance::<F>(particle).1
    }
}

/// Takes a particle as near to its target as the field allows.
struct Arrive<'a, V: PlainVector> {
    coast: Coast<V>,
    field: &'a Field<V>,
    friction: V::Float,
    is_first: bool,
}

impl<V: PlainVector> Kernel<(Particle<V>, V)> for Arrive<'_, V> {
    type Output = Particle<V>;
    const COST: usize = 800;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = V::Float>>(
        &self,
        (particle, target): Lanes<(Particle<V>, V), F>,
    ) -> Particle<V::With<F>> {
        // Verlet takes the velocity from the whole move. Taking only the links' part from it is the same,
        // but keeps the rounding of positions out of free flight.
        let (velocity, coasted) = self.coast.advance::<F>(particle);
        let velocity = velocity + (target - coasted) * F::splat(V::Float::ONE / self.coast.time);
        let motion = target - particle.position;

        let is_finite = velocity.is_finite() & motion.is_finite();
        let particle = Particle {
            velocity: Vector::select(is_finite, velocity, Vector::zero()),
            held_back: particle.held_back & F::Mask::splat(!self.is_first) | !is_finite,
            ..particle
        };
        walk(particle, Vector::select(is_finite, motion, Vector::zero()), self.field, F::splat(self.friction))
    }
}
