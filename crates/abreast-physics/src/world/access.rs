//! Reading and changing bodies between steps.

use abreast::prelude::*;

use super::body::{check_pose, check_velocity};
use super::{BodyShape, Handle, World, linear, rotation_by, turned};
use crate::error::{Error, require};
use crate::shape::Pose;

/// Where a body is, and how it moves.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::shape::Convex;
/// use abreast_physics::world::{Body, World};
///
/// let mut world = World::new();
/// let ball = world.add(Body::dynamic(Convex::sphere(1.0)?).with_mass(4.0))?;
/// world.set_pose(ball, Vec2::Y, 0.0)?;
/// world.apply_impulse(ball, Vec2::X * 8.0, Vec2::Y)?;
///
/// let state = world.state(ball).unwrap();
/// assert_eq!((state.position, state.velocity, state.spin), (Vec2::Y, Vec2::X * 2.0, 0.0));
/// assert_eq!((world.handles(), world.positions()), (&[ball][..], &[Vec2::Y][..]));
/// # Ok::<(), abreast_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState<T = f32> {
    /// The origin of its shape.
    pub position: Vector2<T>,
    /// How far it is turned anticlockwise, from -pi to pi.
    pub angle: T,
    /// Its centre of mass.
    pub center: Vector2<T>,
    /// The velocity of that centre.
    pub velocity: Vector2<T>,
    /// How fast it turns anticlockwise.
    pub spin: T,
    /// Its mass, which is infinite unless it is dynamic.
    pub mass: T,
    /// Its moment of inertia about its centre, likewise.
    pub inertia: T,
}

impl<T: Scalar> World<T> {
    /// How many bodies there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.bodies.handles.len()
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The handle of each body, in the order of the other columns. Removal changes that order.
    #[must_use]
    pub fn handles(&self) -> &[Handle] {
        &self.bodies.handles
    }

    /// The [`position`](BodyState::position) of each body.
    #[must_use]
    pub fn positions(&self) -> &[Vector2<T>] {
        &self.bodies.positions
    }

    /// The [`angle`](BodyState::angle) of each body.
    #[must_use]
    pub fn angles(&self) -> &[T] {
        &self.bodies.angles
    }

    /// The [`velocity`](BodyState::velocity) of each body.
    #[must_use]
    pub fn velocities(&self) -> &[Vector2<T>] {
        &self.bodies.velocities
    }

    /// The [`spin`](BodyState::spin) of each body.
    #[must_use]
    pub fn spins(&self) -> &[T] {
        &self.bodies.spins
    }

    /// The state of a body, or `None` if it is not here.
    #[must_use]
    pub fn state(&self, body: Handle) -> Option<BodyState<T>> {
        let (bodies, row) = (&self.bodies, self.bodies.row(body)?);
        let mass = bodies.natures[row].mass;
        Some(BodyState {
            position: bodies.positions[row],
            angle: bodies.angles[row],
            center: bodies.centers[row],
            velocity: bodies.velocities[row],
            spin: bodies.spins[row],
            mass: T::ONE / mass.inverse,
            inertia: T::ONE / mass.inverse_inertia,
        })
    }

    /// The shape of a body as it was added, or `None` if the body is not here. Its pose places it.
    ///
    /// ```
    /// use abreast_physics::prelude::*;
    ///
    /// let mut world = World::new();
    /// let post = world.add(Body::dynamic(Convex::capsule(Vec2::ZERO, Vec2::Y, 0.1)?).at(Vec2::X))?;
    ///
    /// let Some(BodyShape::Parts(parts)) = world.shape(post) else { panic!() };
    /// let top = world.pose_at(post, 1.0).unwrap().transform_point(parts[0].vertices()[1]);
    /// assert_eq!(top, Vec2::ONE);
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    #[must_use]
    pub fn shape(&self, body: Handle) -> Option<&BodyShape<T>> {
        Some(&self.bodies.shapes[self.bodies.row(body)?])
    }

    /// Where to draw a body: from its pose before the last step, at 0, to its pose now, at 1. It is
    /// `None` if the body is not here.
    #[must_use]
    pub fn pose_at(&self, body: Handle, fraction: T) -> Option<Pose<Vector2<T>>> {
        let (bodies, row) = (&self.bodies, self.bodies.row(body)?);
        let back = bodies.travels[row] * (T::ONE - fraction);
        let rotation = rotation_by(bodies.angles[row] - back.z);
        Some(Pose::new(
            bodies.centers[row] - linear(back) - turned(bodies.natures[row].mass.center, rotation),
            rotation,
        ))
    }

    /// Puts a body somewhere else at once, past whatever lies between.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Invalid`] if a number is not finite.
    pub fn set_pose(&mut self, body: Handle, position: Vector2<T>, angle: T) -> Result<(), Error> {
        let row = self.row(body)?;
        check_pose(position, angle)?;
        self.bodies.place(row, position, angle);
        Ok(())
    }

    /// Sets the velocity and the spin of a body.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Invalid`] if a number is not finite or a fixed body is to move.
    pub fn set_velocity(&mut self, body: Handle, velocity: Vector2<T>, spin: T) -> Result<(), Error> {
        let row = self.row(body)?;
        check_velocity(self.bodies.natures[row].kind, velocity, spin)?;
        (self.bodies.velocities[row], self.bodies.spins[row]) = (velocity, spin);
        Ok(())
    }

    /// Strikes a body at a point of the world. For a force, strike with it times the step, at each
    /// step. Only a dynamic body responds.
    ///
    /// # Errors
    /// As for [`set_velocity`](Self::set_velocity).
    pub fn apply_impulse(
        &mut self,
        body: Handle,
        impulse: Vector2<T>,
        point: Vector2<T>,
    ) -> Result<(), Error> {
        let (bodies, row) = (&self.bodies, self.row(body)?);
        require(impulse.is_finite() && point.is_finite(), "impulse and its point", "finite")?;
        let (mass, arm) = (bodies.natures[row].mass, point - bodies.centers[row]);
        self.set_velocity(
            body,
            bodies.velocities[row] + impulse * mass.inverse,
            bodies.spins[row] + arm.perp_dot(impulse) * mass.inverse_inertia,
        )
    }

    fn row(&self, body: Handle) -> Result<usize, Error> {
        self.bodies.row(body).ok_or(Error::NoSuchBody { body })
    }
}
