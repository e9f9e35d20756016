//! Verlet particles, joined by links into ropes and cloth, that collide with a distance field.
//!
//! Each sub-step moves the particles by their velocities, pulls each link towards its length once, and
//! then walks each particle to its new place through the field, in steps too short to cross the surface.
//! Particles do not collide with one another, and links collide with nothing.
//!
//! ```
//! use abreast::prelude::*;
//! use abreast_physics::particles::{Particle, Particles};
//! use abreast_physics::sdf::Field;
//!
//! let floor = Field::half_space(Plane::new(Vec2::ZERO, Vec2::Y))?;
//! let mut particles = Particles::new();
//!
//! // A rope of 2 m, hung from 1 m above the floor.
//! let rope = particles.add_rope(Particle::new(Vec2::Y, 0.1, 0.02), Vec2::X * 2.0, 20)?;
//! particles.pin(rope.start, Vec2::Y)?;
//!
//! for _ in 0..60 {
//!     particles.step(1.0 / 60.0, &floor)?;
//! }
//! let positions = particles.positions().to_vec()?;
//! assert!(positions[0] == Vec2::Y && positions.iter().all(|position| position.y > 0.019));
//! # Ok::<(), abreast_physics::Error>(())
//! ```

mod collide;
mod links;
mod particle;
mod settings;
mod step;
mod weave;

use alloc::vec::Vec;

use abreast::batch::{Batch, Lazy};
use abreast::prelude::*;

pub use links::Link;
pub use particle::Particle;
pub use settings::ParticleSettings;

use self::links::Links;
use crate::error::{Error, require};

/// Keeps what one call can allocate, such as a cloth of mistaken size, to a few gigabytes.
const MOST_PARTICLES: usize = 1 << 24;

/// A set of up to 2^24 particles and their links, in 2D or 3D. See the [module](self) for an example.
///
/// Particles are numbered from 0 in the order of adding. The same calls give the same bits on every
/// backend and at any thread count.
#[derive(Clone, Debug)]
pub struct Particles<V: PlainVector> {
    settings: ParticleSettings<V>,
    engine: Engine,
    particles: Soa<Particle<V>>,
    /// The inverse of each mass, or 0 for a pinned particle.
    weights: Vec<V::Float>,
    /// Where each particle is bound in the current sub-step.
    targets: Vec<V>,
    links: Links<V>,
}

impl<V: PlainVector> Default for Particles<V> {
    fn default() -> Self {
        let (settings, engine, particles, weights, targets, links) = Default::default();
        Self { settings, engine, particles, weights, targets, links }
    }
}

impl<V: PlainVector> Particles<V> {
    /// An empty set with the default [`ParticleSettings`], on [`Engine::new`].
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// This set, on another engine. No result changes.
    #[must_use]
    pub fn on(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The settings.
    #[must_use]
    pub fn settings(&self) -> ParticleSettings<V> {
        self.settings
    }

    /// Changes the settings. See [`ParticleSettings`] for an example.
    ///
    /// # Errors
    /// [`Error::Invalid`] names the first that is out of its range. None is changed then.
    pub fn configure(&mut self, change: impl FnOnce(&mut ParticleSettings<V>)) -> Result<(), Error> {
        let mut settings = self.settings;
        change(&mut settings);
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// How many particles there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.particles.len()
    }

    /// Whether there is no particle.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.particles.is_empty()
    }

    /// Adds a particle, and gives its number.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a number is not finite, the mass or the radius is not positive, or the set is full.
    pub fn add(&mut self, particle: Particle<V>) -> Result<u32, Error> {
        particle.check()?;
        self.check_room(1)?;
        self.particles.push(particle);
        self.weights.push(particle.weight());
        self.targets.push(particle.position);
        self.links.add_particle();
        Ok(self.len() as u32 - 1)
    }

    fn check_room(&self, more: u64) -> Result<(), Error> {
        require(more <= (MOST_PARTICLES - self.len()) as u64, "number of particles", "at most 2^24")
    }

    /// The particle of this number, if there is one.
    #[must_use]
    pub fn get(&self, index: u32) -> Option<Particle<V>> {
        self.particles.get(index as usize)
    }

    fn existing(&self, index: u32) -> Result<Particle<V>, Error> {
        self.get(index).ok_or(Error::NoSuchParticle { index: index as usize, len: self.len() })
    }

    /// Replaces a particle, and keeps its links. A new position is taken at once, through any solid.
    ///
    /// # Errors
    /// As for [`add`](Self::add), and [`Error::NoSuchParticle`].
    pub fn set(&mut self, index: u32, particle: Particle<V>) -> Result<(), Error> {
        self.existing(index)?;
        particle.check()?;
        self.particles.set(index as usize, particle);
        self.weights[index as usize] = particle.weight();
        Ok(())
    }

    /// Holds a particle at `position`. Call it before each step to drag the particle.
    ///
    /// # Errors
    /// [`Error::NoSuchParticle`], or [`Error::Invalid`] if the position is not finite.
    pub fn pin(&mut self, index: u32, position: V) -> Result<(), Error> {
        self.set(index, Particle { position, velocity: V::zero(), pinned: true, ..self.existing(index)? })
    }

    /// Lets a particle go.
    ///
    /// # Errors
    /// [`Error::NoSuchParticle`].
    pub fn unpin(&mut self, index: u32) -> Result<(), Error> {
        self.set(index, Particle { pinned: false, ..self.existing(index)? })
    }

    /// Joins two particles.
    ///
    /// # Errors
    /// [`Error::NoSuchParticle`], or [`Error::Invalid`] if they are the same, or the length or the
    /// compliance is negative or not finite.
    pub fn link(&mut self, a: u32, b: u32, link: Link<V::Float>) -> Result<(), Error> {
        let distance = self.existing(a)?.position.distance(self.existing(b)?.position);
        require(a != b, "ends of a link", "two different particles")?;
        self.links.add(a, b, link.at_rest(distance)?);
        Ok(())
    }

    /// Cuts every link between two particles, and tells whether there was one. It searches all links.
    pub fn unlink(&mut self, a: u32, b: u32) -> bool {
        self.links.remove(a, b)
    }

    /// The two particles of each link, as for drawing. The order is not that of adding.
    pub fn links(&self) -> impl Iterator<Item = [u32; 2]> {
        self.links.iter()
    }

    /// Every particle, in columns.
    #[must_use]
    pub fn as_soa(&self) -> &Soa<Particle<V>> {
        &self.particles
    }

    /// Every position, to write out or to pass to a query.
    pub fn positions(&self) -> Lazy<impl Batch<Item = V>> {
        batch::of(&self.particles).on(self.engine).position()
    }
}
