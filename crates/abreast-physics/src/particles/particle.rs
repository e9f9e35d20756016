//! One particle.

use abreast::prelude::*;
use abreast::soa::Flag;

use crate::error::{Error, require};

/// A small ball that does not turn.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::particles::{Particle, Particles};
///
/// let mut particles = Particles::new();
/// let spark = particles.add(Particle::new(Vec3::Y, 0.001, 0.01).with_velocity(Vec3::X))?;
/// assert_eq!(particles.get(spark).unwrap().velocity, Vec3::X);
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Particle<V: Vector> {
    /// Its center.
    pub position: V,
    /// How far it moves in a unit of time.
    pub velocity: V,
    /// Its mass, which decides how much it yields to a link.
    pub mass: V::Float,
    /// How far its center keeps from solids. It should be well above the rounding of the position.
    pub radius: V::Float,
    /// Whether it stays where it is, whatever pulls or touches it.
    pub pinned: <V::Float as Float>::Mask,
    /// Whether the last step left it short of where it was bound, though no solid was in the way. Either it
    /// slid along a surface for more than about 100 radii in one sub-step, or its motion overflowed.
    pub held_back: <V::Float as Float>::Mask,
}

abreast::record!(Particle<V: PlainVector> {
    position: V,
    velocity: V,
    mass: V::Float,
    radius: V::Float,
    pinned: Flag<V::Float>,
    held_back: Flag<V::Float>,
});
abreast::parts!(Particle<V: PlainVector> { position: V });

impl<V: PlainVector> Particle<V> {
    /// A free particle at rest.
    #[must_use]
    pub fn new(position: V, mass: V::Float, radius: V::Float) -> Self {
        Self { position, velocity: V::zero(), mass, radius, pinned: false, held_back: false }
    }

    /// With another [`velocity`](Self::velocity).
    #[must_use]
    pub fn with_velocity(self, velocity: V) -> Self {
        Self { velocity, ..self }
    }

    pub(super) fn check(self) -> Result<(), Error> {
        require(self.position.is_finite(), "position", "finite")?;
        require(self.velocity.is_finite(), "velocity", "finite")?;
        require(is_positive(self.mass), "mass", "positive and finite")?;
        require(is_positive(self.radius), "radius", "positive and finite")
    }

    pub(super) fn weight(self) -> V::Float {
        if self.pinned { Scalar::ZERO } else { V::Float::ONE / self.mass }
    }
}

/// Whether a number and its inverse are both positive and finite.
pub(super) fn is_positive<T: Scalar>(number: T) -> bool {
    number >= T::MIN_POSITIVE && number.is_finite()
}

impl<V: PlainVector> PartialEq for Particle<V> {
    fn eq(&self, other: &Self) -> bool {
        let fields = |it: &Self| (it.position, it.velocity, it.mass, it.radius, it.pinned, it.held_back);
        fields(self) == fields(other)
    }
}
