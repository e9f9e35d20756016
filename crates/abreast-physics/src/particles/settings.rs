//! What holds for all particles of a set.

use abreast::prelude::*;

use crate::error::{Error, require, require_not_negative};
use crate::sdf::exact::along;

/// How a set of [`Particles`](super::Particles) moves.
///
/// ```
/// use abreast_physics::prelude::*;
///
/// let mut dust = Particles::new();
/// dust.configure(|settings| settings.gravity = Vec3::Y * -1.6)?;
/// assert_eq!(dust.settings().friction, 0.5);
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleSettings<V: PlainVector> {
    /// The acceleration of every free particle. By default it is 10 along -Y.
    pub gravity: V,
    /// The rate at which speed decays, per unit of time. By default it is 0.
    pub damping: V::Float,
    /// The coefficient of friction against the field. By default it is 0.5.
    pub friction: V::Float,
    /// Into how many parts a step is cut, from 1 to 65,535. Twice as many leave a quarter of the stretch in
    /// a rigid link. By default it is 8.
    pub sub_steps: u32,
}

impl<V: PlainVector> Default for ParticleSettings<V> {
    fn default() -> Self {
        Self {
            gravity: along(1, Float::constant(-10.0)),
            damping: Scalar::ZERO,
            friction: Float::constant(0.5),
            sub_steps: 8,
        }
    }
}

impl<V: PlainVector> ParticleSettings<V> {
    pub(super) fn check(self) -> Result<(), Error> {
        require(self.gravity.is_finite(), "gravity", "finite")?;
        require_not_negative(self.damping, "damping")?;
        require_not_negative(self.friction, "friction")?;
        require((1..=65_535).contains(&self.sub_steps), "number of sub-steps", "from 1 to 65,535")
    }
}
