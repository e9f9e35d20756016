//! What holds for all particles of a set.

use abreast::prelude::*;

use crate::Error;
use crate::sdf::exact::along;
use crate::sdf::{require, require_not_negative};

/// How a set of [`Particles`](super::Particles) moves.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::particles::{Particles, Settings};
///
/// let moon = Particles::new(Settings::default().with_gravity(Vec3::Y * -1.6).with_sub_steps(4))?;
/// assert_eq!(moon.settings().friction, 0.5);
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Settings<V: PlainVector = Vec3> {
    /// The acceleration of every free particle. By default it is 10 along -Y.
    pub gravity: V,
    /// The rate at which speed decays, per unit of time. By default it is 0.
    pub damping: V::Float,
    /// The coefficient of friction against the field. By default it is 0.5.
    pub friction: V::Float,
    /// The parts of each step. Twice as many leave a quarter of the stretch in a rigid link. By default 8.
    pub sub_steps: u16,
    /// Where steps run, which changes no result.
    pub engine: Engine,
}

impl<V: PlainVector> Default for Settings<V> {
    fn default() -> Self {
        Self {
            gravity: along(1, Float::constant(-10.0)),
            damping: Scalar::ZERO,
            friction: Float::constant(0.5),
            sub_steps: 8,
            engine: Engine::new(),
        }
    }
}

impl<V: PlainVector> Settings<V> {
    /// With another [`gravity`](Self::gravity).
    pub fn with_gravity(self, gravity: V) -> Self {
        Self { gravity, ..self }
    }

    /// With another [`damping`](Self::damping).
    pub fn with_damping(self, damping: V::Float) -> Self {
        Self { damping, ..self }
    }

    /// With another [`friction`](Self::friction).
    pub fn with_friction(self, friction: V::Float) -> Self {
        Self { friction, ..self }
    }

    /// With another number of [`sub_steps`](Self::sub_steps).
    pub fn with_sub_steps(self, sub_steps: u16) -> Self {
        Self { sub_steps, ..self }
    }

    /// With another [`engine`](Self::engine).
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    pub(super) fn check(self) -> Result<(), Error> {
        require(self.gravity.is_finite(), "gravity", "finite")?;
        require_not_negative(self.damping, "damping")?;
        require_not_negative(self.friction, "friction")?;
        require(self.sub_steps > 0, "number of sub-steps", "at least 1")
    }
}
