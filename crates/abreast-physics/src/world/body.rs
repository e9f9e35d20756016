//! The description of a body that is yet to be added.

use alloc::vec::Vec;

use abreast::prelude::*;
use abreast::soa::Element;

use super::mass::Mass;
use crate::broad::Layers;
use crate::error::{Error, require, require_not_negative};
use crate::sdf::Field;
use crate::shape::Convex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Dynamic,
    Kinematic,
    Fixed,
}

/// The shape of a body as it was given, in the body's own frame. See [`World::shape`](super::World::shape).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BodyShape<T: Scalar = f32> {
    /// One convex shape, or the parts of a compound.
    Parts(Vec<Convex<Vector2<T>>>),
    /// The vertices of a [`Body::polyline`].
    Polyline(Vec<Vector2<T>>),
    /// The solid of a [`Body::field`].
    Field(Field<Vector2<T>>),
}

/// A body to [add](super::World::add), which is where its numbers are checked.
///
/// Its shape is one [`Convex`], or an array, slice or `Vec` of them for a compound. Where two bodies touch, friction is the
/// geometric mean of theirs, and restitution the greater.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::shape::Convex;
/// use abreast_physics::world::{Body, World};
///
/// let mut world = World::new();
/// world.add(Body::polyline(&[[-9.0, 1.0], [0.0, 0.0], [9.0, 1.0]]).with_friction(0.9))?;
///
/// let hammer = [Convex::capsule(Vec2::ZERO, Vec2::Y, 0.1)?, Convex::cuboid(Vec2::new(0.4, 0.2))?];
/// let hammer = world.add(Body::dynamic(hammer).at(Vec2::Y * 3.0).with_spin(5.0).with_mass(2.0))?;
/// assert_eq!(world.state(hammer).unwrap().mass, 2.0);
/// assert!(world.add(Body::dynamic(Convex::sphere(1.0)?).with_mass(0.0)).is_err());
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a body does nothing until it is added to a world"]
pub struct Body<T: Scalar = f32> {
    pub(super) kind: Kind,
    pub(super) shape: BodyShape<T>,
    pub(super) position: Vector2<T>,
    pub(super) angle: T,
    pub(super) velocity: Vector2<T>,
    pub(super) spin: T,
    density: T,
    mass: Option<T>,
    pub(super) friction: T,
    pub(super) restitution: T,
    pub(super) damping: [T; 2],
    pub(super) gravity_scale: T,
    pub(super) layers: Layers,
    pub(super) has_events: bool,
    pub(super) has_locked_rotation: bool,
    pub(super) is_sensor: bool,
}

impl<T: Scalar> Body<T> {
    fn new(kind: Kind, shape: BodyShape<T>) -> Self {
        Self {
            kind,
            shape,
            position: Vector2::ZERO,
            angle: T::ZERO,
            velocity: Vector2::ZERO,
            spin: T::ZERO,
            density: T::ONE,
            mass: None,
            friction: T::constant(0.5),
            restitution: T::ZERO,
            damping: [T::ZERO; 2],
            gravity_scale: T::ONE,
            layers: Layers::ALL,
            has_events: false,
            has_locked_rotation: false,
            is_sensor: false,
        }
    }

    /// A body that gravity and contacts move.
    pub fn dynamic(shape: impl Into<Vec<Convex<Vector2<T>>>>) -> Self {
        Self::new(Kind::Dynamic, BodyShape::Parts(shape.into()))
    }

    /// A body that keeps its velocity, and pushes dynamic bodies out of its way.
    pub fn kinematic(shape: impl Into<Vec<Convex<Vector2<T>>>>) -> Self {
        Self::new(Kind::Kinematic, BodyShape::Parts(shape.into()))
    }

    /// A static body, which never moves by itself.
    pub fn fixed(shape: impl Into<Vec<Convex<Vector2<T>>>>) -> Self {
        Self::new(Kind::Fixed, BodyShape::Parts(shape.into()))
    }

    /// Static terrain along a line, which is solid from both sides. Nothing catches on its joints. To
    /// close it, repeat the first vertex.
    pub fn polyline<E: Element<Record = Vector2<T>>>(vertices: &[E]) -> Self {
        Self::new(Kind::Fixed, BodyShape::Polyline(vertices.iter().map(E::to_record).collect()))
    }

    /// Static terrain that is solid where `field` is negative.
    ///
    /// ```
    /// use abreast_physics::prelude::*;
    ///
    /// let ground = Field::half_space(Plane::new(Vec2::ZERO, Vec2::Y))?;
    /// let crater = Field::sphere(Circle::new(Vec2::ZERO, 2.0))?;
    ///
    /// let mut world = World::new();
    /// world.add(Body::field(ground.difference(crater)))?;
    /// let ball = world.add(Body::dynamic(Convex::sphere(0.5)?))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.state(ball).unwrap().position.y + 1.5).abs() < 0.01);
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    pub fn field(field: impl Into<Field<Vector2<T>>>) -> Self {
        Self::new(Kind::Fixed, BodyShape::Field(field.into()))
    }

    /// With the origin of its shape here.
    pub fn at(self, position: Vector2<T>) -> Self {
        Self { position, ..self }
    }

    /// Turned anticlockwise about that origin.
    pub fn with_angle(self, angle: T) -> Self {
        Self { angle, ..self }
    }

    /// With this velocity of its center of mass. That of a kinematic body is its origin.
    pub fn with_velocity(self, velocity: Vector2<T>) -> Self {
        Self { velocity, ..self }
    }

    /// Turning anticlockwise about that center, in radians a second.
    pub fn with_spin(self, spin: T) -> Self {
        Self { spin, ..self }
    }

    /// With this mass for each unit of area, in place of 1. Where parts overlap, both count.
    pub fn with_density(self, density: T) -> Self {
        Self { density, mass: None, ..self }
    }

    /// With this mass, spread evenly.
    pub fn with_mass(self, mass: T) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// With this coefficient of friction, in place of 0.5.
    pub fn with_friction(self, friction: T) -> Self {
        Self { friction, ..self }
    }

    /// Rebounding at this part of its speed, in place of 0, up to the world's [cap](super::WorldSettings::max_restitution).
    pub fn with_restitution(self, restitution: T) -> Self {
        Self { restitution, ..self }
    }

    /// With a velocity and a spin that decay at these rates a second, in place of 0. It applies to dynamic bodies.
    pub fn with_damping(self, linear: T, angular: T) -> Self {
        Self { damping: [linear, angular], ..self }
    }

    /// With [events](super::Event) for the contacts of this body.
    pub fn with_events(self) -> Self {
        Self { has_events: true, ..self }
    }

    /// With this share of the world's gravity, in place of 1. It applies to dynamic bodies, and may be negative.
    pub fn with_gravity_scale(self, gravity_scale: T) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Keeping its angle whatever strikes it, as a character does. Its spin must be 0.
    pub fn with_locked_rotation(self) -> Self {
        Self { has_locked_rotation: true, ..self }
    }

    /// On these layers, in place of all. Two bodies meet only if each is on a layer that the other pairs with.
    ///
    /// ```
    /// use abreast_physics::prelude::*;
    ///
    /// const GHOST: Layers = Layers::new(0b10, 0b10);
    /// let mut world = World::new();
    /// world.add(Body::polyline(&[-Vec2::X, Vec2::X]).with_layers(Layers::new(0b01, u32::MAX)))?;
    /// let ghost = world.add(Body::dynamic(Convex::sphere(0.5)?).at(Vec2::Y).with_layers(GHOST))?;
    /// (0..60).try_for_each(|_| world.step(1.0 / 60.0))?;
    /// assert!(world.state(ghost).unwrap().position.y < -3.0);
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// As a sensor, which nothing collides with. It reports each body that [enters](super::Event::Entered) or
    /// [exits](super::Event::Exited) it, but for other sensors. A fixed sensor ignores fixed bodies.
    ///
    /// ```
    /// use abreast_physics::prelude::*;
    ///
    /// let mut world = World::new();
    /// let goal = world.add(Body::fixed(Convex::sphere(1.0)?).sensor())?;
    /// let ball = world.add(Body::dynamic(Convex::sphere(0.1)?).at(Vec2::Y * 2.0))?;
    /// while world.events().is_empty() {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!(matches!(world.events(), [Event::Entered { sensor, body, .. }] if (*sensor, *body) == (goal, ball)));
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    pub fn sensor(self) -> Self {
        Self { is_sensor: true, ..self }
    }

    pub(super) fn check(&self) -> Result<Mass<T>, Error> {
        check_pose(self.position, self.angle)?;
        check_velocity(self.kind, self.has_locked_rotation, self.velocity, self.spin)?;
        check_gravity_scale(self.gravity_scale)?;
        require_not_negative(self.friction, "friction")?;
        require((T::ZERO..=T::ONE).contains(&self.restitution), "restitution", "from 0 to 1")?;
        self.damping.iter().try_for_each(|&damping| require_not_negative(damping, "damping"))?;
        match &self.shape {
            BodyShape::Parts(parts) if parts.is_empty() => {
                Err(Error::Invalid { what: "number of parts in a body", must_be: "at least 1" })
            }
            BodyShape::Polyline(line) if line.len() < 2 => {
                Err(Error::Invalid { what: "number of vertices in a polyline", must_be: "at least 2" })
            }
            BodyShape::Parts(parts) if self.kind == Kind::Dynamic => {
                let mass = Mass::of(parts, self.density, self.mass)?;
                Ok(if self.has_locked_rotation { Mass { inverse_inertia: T::ZERO, ..mass } } else { mass })
            }
            _ => Ok(Mass::default()),
        }
    }
}

pub(super) fn check_pose<T: Scalar>(position: Vector2<T>, angle: T) -> Result<(), Error> {
    require(position.is_finite() && angle.is_finite(), "position and angle of a body", "finite")
}

pub(super) fn check_gravity_scale<T: Scalar>(scale: T) -> Result<(), Error> {
    require(scale.is_finite(), "gravity scale", "finite")
}

pub(super) fn check_velocity<T: Scalar>(
    kind: Kind,
    has_locked_rotation: bool,
    velocity: Vector2<T>,
    spin: T,
) -> Result<(), Error> {
    require(velocity.is_finite() && spin.is_finite(), "velocity and spin of a body", "finite")?;
    require(!has_locked_rotation || spin == T::ZERO, "spin of a body whose rotation is locked", "0")?;
    require(
        kind != Kind::Fixed || (velocity, spin) == (Vector2::ZERO, T::ZERO),
        "velocity and spin of a fixed body",
        "0",
    )
}
