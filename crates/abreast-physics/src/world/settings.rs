//! What holds for a whole world.

use abreast::prelude::*;

use crate::error::{Error, require, require_not_negative};

/// The settings of a [`World`](super::World). The defaults suit bodies of 0.1 to 10 units, as in metres.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::world::World;
///
/// let mut world = World::new();
/// world.configure(|settings| settings.gravity = Vec2::ZERO)?;
/// assert!(world.configure(|settings| settings.sub_steps = 0).is_err());
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldSettings<T = f32> {
    /// The acceleration of every dynamic body. By default it is 10, along -Y.
    pub gravity: Vector2<T>,
    /// Into how many parts a step is cut, from 1 to 1,024. More make contacts stiffer. By default it is 4.
    pub sub_steps: u32,
    /// The cap on restitution, from 0 to 1. By default it is 0.8, since bodies that bounce off several
    /// others at once can gain energy near 1.
    pub max_restitution: T,
    /// The slowest impact that bounces, so that bouncing comes to rest. By default it is 1.
    pub bounce_speed: T,
    /// The fastest that overlapping bodies are pushed apart. By default it is 3.
    pub push_speed: T,
    /// How near resting bodies must be for the solver to watch them. By default it is 0.02.
    pub contact_margin: T,
    /// A body whose center leaves this box is [reported](super::Event::LeftBounds). By default it
    /// reaches 1e6 each way, where `f32` positions are 0.06 apart.
    pub bounds: Aabb<Vector2<T>>,
    /// Whether bodies that have come to rest fall asleep, and then cost almost nothing. By default they do not.
    pub can_sleep: bool,
    /// Bodies that touch fall asleep together, once all have been slower than this for `sleep_time`. By default it
    /// is 0.05.
    pub sleep_speed: T,
    /// That time, in seconds. By default it is 0.5.
    pub sleep_time: T,
}

impl<T: Scalar> Default for WorldSettings<T> {
    fn default() -> Self {
        Self {
            gravity: Vector2::new(T::ZERO, T::constant(-10.0)),
            sub_steps: 4,
            max_restitution: T::constant(0.8),
            bounce_speed: T::ONE,
            push_speed: T::constant(3.0),
            contact_margin: T::constant(0.02),
            bounds: Aabb::around(Vector2::ZERO, Vector2::splat(T::constant(1e6))),
            can_sleep: false,
            sleep_speed: T::constant(0.05),
            sleep_time: T::constant(0.5),
        }
    }
}

impl<T: Scalar> WorldSettings<T> {
    pub(super) fn check(&self) -> Result<(), Error> {
        require(self.gravity.is_finite(), "gravity", "finite")?;
        require((1..=1024).contains(&self.sub_steps), "number of sub-steps", "from 1 to 1,024")?;
        require((T::ZERO..=T::ONE).contains(&self.max_restitution), "cap on restitution", "from 0 to 1")?;
        require_not_negative(self.bounce_speed, "speed for a bounce")?;
        require_not_negative(self.push_speed, "speed of pushing apart")?;
        require_not_negative(self.contact_margin, "contact margin")?;
        require_not_negative(self.sleep_speed, "speed for sleep")?;
        require_not_negative(self.sleep_time, "time before sleep")?;
        require(self.bounds.overlaps(self.bounds), "bounds", "a box with its least corner first")
    }
}
