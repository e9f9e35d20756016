//! The description of a body that is yet to be added.

use alloc::vec::Vec;

use abreast::prelude::*;
use abreast::soa::Element;

use super::mass::Mass;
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
    pub(super) has_events: bool,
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
            has_events: false,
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

    /// With this velocity of its centre of mass. That of a kinematic body is its origin.
    pub fn with_velocity(self, velocity: Vector2<T>) -> Self {
        Self { velocity, ..self }
    }

    /// Turning anticlockwise about that centre, in radians a second.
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

    pub(super) fn check(&self) -> Result<Mass<T>, Error> {
        check_pose(self.position, self.angle)?;
        check_velocity(self.kind, self.velocity, self.spin)?;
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
            BodyShape::Parts(parts) if self.kind == Kind::Dynamic => Mass::of(parts, self.density, self.mass),
            _ => Ok(Mass::default()),
        }
    }
}

pub(super) fn check_pose<T: Scalar>(position: Vector2<T>, angle: T) -> Result<(), Error> {
    require(position.is_finite() && angle.is_finite(), "position and angle of a body", "finite")
}

pub(super) fn check_velocity<T: Scalar>(kind: Kind, velocity: Vector2<T>, spin: T) -> Result<(), Error> {
    require(velocity.is_finite() && spin.is_finite(), "velocity and spin of a body", "finite")?;
    require(
        kind != Kind::Fixed || (velocity, spin) == (Vector2::ZERO, T::ZERO),
        "velocity and spin of a fixed body",
        "0",
    )
}
