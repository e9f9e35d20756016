//! Reading and changing bodies between steps.

use abreast::prelude::*;

use super::body::{BodyShape, Kind, check_gravity_scale, check_pose, check_velocity};
use super::plane::{linear, motion, rotation_by, turned};
use super::state::World;
use crate::broad::Layers;
use crate::error::{Error, require};
use crate::handle::Handle;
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
    /// Its center of mass.
    pub center: Vector2<T>,
    /// The velocity of that center.
    pub velocity: Vector2<T>,
    /// How fast it turns anticlockwise.
    pub spin: T,
    /// Its mass, which is infinite unless it is dynamic.
    pub mass: T,
    /// Its moment of inertia about its center, which is also infinite if its rotation is locked.
    pub inertia: T,
    /// Whether it is [asleep](super::WorldSettings::can_sleep). A fixed body never is.
    pub is_asleep: bool,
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
            center: bodies.tracks[row].pose.position,
            velocity: bodies.velocities[row],
            spin: bodies.spins[row],
            mass: T::ONE / mass.inverse,
            inertia: T::ONE / mass.inverse_inertia,
            is_asleep: bodies.tracks[row].sleeps_with.is_some(),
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
        let back = bodies.tracks[row].travel * (T::ONE - fraction);
        let rotation = rotation_by(bodies.angles[row] - back.z);
        Some(Pose::new(
            bodies.tracks[row].pose.position
                - linear(back)
                - turned(bodies.natures[row].mass.center, rotation),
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
        self.wake_around(row);
        self.bodies.place(row, position, angle);
        self.bodies.pieces[row].iter().for_each(|&id| self.pieces.teleport(id, self.bodies.tracks[row].pose));
        self.wake_around(row);
        Ok(())
    }

    /// Sets the velocity and the spin of a body.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Invalid`] if a number is not finite, a fixed body is to move, or one
    /// whose rotation is locked is to spin.
    pub fn set_velocity(&mut self, body: Handle, velocity: Vector2<T>, spin: T) -> Result<(), Error> {
        let row = self.row(body)?;
        let nature = &self.bodies.natures[row];
        check_velocity(nature.kind, nature.has_locked_rotation, velocity, spin)?;
        if motion(velocity, spin) != self.bodies.motion(row) {
            self.bodies.wake(row);
        }
        (self.bodies.velocities[row], self.bodies.spins[row]) = (velocity, spin);
        Ok(())
    }

    /// Strikes a body at a point of the world. Only a dynamic body responds.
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
        let (mass, arm) = (bodies.natures[row].mass, point - bodies.tracks[row].pose.position);
        self.set_velocity(
            body,
            bodies.velocities[row] + impulse * mass.inverse,
            bodies.spins[row] + arm.perp_dot(impulse) * mass.inverse_inertia,
        )
    }

    /// Sets the force at the center of a body, and the torque on it. They act at every step until they are set again.
    /// Only a dynamic body responds, and not while it is [asleep](super::WorldSettings::can_sleep).
    ///
    /// ```
    /// use abreast_physics::prelude::*;
    ///
    /// let mut world = World::new();
    /// let probe = world.add(Body::dynamic(Convex::sphere(1.0)?).with_mass(2.0).with_gravity_scale(0.0))?;
    /// world.set_force(probe, Vec2::X * 6.0, 0.0)?;
    /// world.step(1.0)?;
    /// assert_eq!(world.velocities(), [Vec2::X * 3.0]);
    /// # Ok::<(), abreast_physics::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Invalid`] if a number is not finite.
    pub fn set_force(&mut self, body: Handle, force: Vector2<T>, torque: T) -> Result<(), Error> {
        let row = self.row(body)?;
        require(force.is_finite() && torque.is_finite(), "force and torque", "finite")?;
        let nature = &mut self.bodies.natures[row];
        let thrust = motion(force * nature.mass.inverse, torque * nature.mass.inverse_inertia);
        if core::mem::replace(&mut nature.thrust, thrust) != thrust {
            self.bodies.wake(row);
        }
        Ok(())
    }

    /// Changes the [gravity scale](super::Body::with_gravity_scale) of a body.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Invalid`] if it is not finite.
    pub fn set_gravity_scale(&mut self, body: Handle, scale: T) -> Result<(), Error> {
        let row = self.row(body)?;
        check_gravity_scale(scale)?;
        let nature = &mut self.bodies.natures[row];
        if nature.kind == Kind::Dynamic && core::mem::replace(&mut nature.gravity_scale, scale) != scale {
            self.bodies.wake(row);
        }
        Ok(())
    }

    /// Changes the [layers](super::Body::with_layers) of a body.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`].
    pub fn set_layers(&mut self, body: Handle, layers: Layers) -> Result<(), Error> {
        let row = self.row(body)?;
        if self.bodies.pieces[row].iter().any(|&id| self.pieces.list[id as usize].layers != layers) {
            self.wake_around(row);
            for &id in &self.bodies.pieces[row] {
                self.pieces.list[id as usize].layers = layers;
                self.pieces.unpair(id);
            }
        }
        Ok(())
    }

    /// Wakes a body and those that it sleeps with. Any change to a body does so too.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`].
    pub fn wake(&mut self, body: Handle) -> Result<(), Error> {
        self.bodies.wake(self.row(body)?);
        Ok(())
    }

    /// The bodies that were in a [sensor](super::Body::sensor) after the last step, in the order of their handles.
    pub fn bodies_in(&self, sensor: Handle) -> impl Iterator<Item = Handle> {
        let inside = &self.sensors.inside;
        let first = inside.partition_point(|pair| pair[0] < sensor);
        inside[first..].iter().take_while(move |pair| pair[0] == sensor).map(|pair| pair[1])
    }

    fn row(&self, body: Handle) -> Result<usize, Error> {
        self.bodies.row(body).ok_or(Error::NoSuchBody { body })
    }
}
