//! A 2D world of rigid bodies, for scenes with very many simple ones.
//!
//! It has no joints, sleeping, fluids or 3D bodies: for those, see [rapier](https://rapier.rs).
//!
//! ```
//! use core::time::Duration;
//! use abreast::prelude::*;
//! use abreast_physics::Clock;
//! use abreast_physics::shape::Convex;
//! use abreast_physics::world::{Body, World};
//!
//! let mut world = World::new();
//! world.enclose(Aabb::new(Vec2::ZERO, Vec2::splat(10.0)))?;
//! let ball = world.add(Body::dynamic(Convex::sphere(0.5)?).at(Vec2::new(5.0, 3.0)))?;
//!
//! let mut clock = Clock::default();
//! for _frame in 0..100 {
//!     for _ in 0..clock.advance(Duration::from_millis(20)) {
//!         world.step(clock.step())?;
//!     }
//! }
//! let drawn = world.pose_at(ball, clock.fraction()).unwrap();
//! assert!((drawn.position.y - 0.5).abs() < 0.01);
//! # Ok::<(), abreast_physics::Error>(())
//! ```

mod access;
mod body;
mod columns;
mod detect;
mod events;
mod fields;
mod guard;
mod mass;
mod pieces;
mod settings;
mod solver;
mod touch;

use alloc::vec::Vec;
use core::fmt;

use abreast::prelude::*;

pub use access::BodyState;
pub use body::{Body, BodyShape};
pub use columns::Handle;
pub use events::Event;
pub use settings::WorldSettings;

use self::columns::Columns;
use self::detect::Detector;
use self::events::Events;
use self::guard::Guard;
use self::pieces::{Pieces, Prepared};
use self::solver::{Mover, Solver, Tuning};
use self::touch::Touches;
use crate::error::{Error, require};
use crate::shape::Convex;

/// Bodies, and the means to step them. See the [module](self) for an example.
///
/// The same calls give the same bits on every backend and at any thread count. Once its buffers have
/// grown to the scene, a step allocates nothing. A clone carries on exactly as the original does.
#[derive(Clone, Default)]
pub struct World<T: Scalar = f32> {
    settings: WorldSettings<T>,
    engine: Engine,
    bodies: Columns<T>,
    pieces: Pieces<T>,
    movers: Vec<Mover<T>>,
    detector: Detector<T>,
    touches: Touches<T>,
    solver: Solver<T>,
    guard: Guard<T>,
    events: Events<T>,
}

impl<T: Scalar> World<T> {
    /// An empty world with the default [`WorldSettings`], on [`Engine::new`].
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// This world, on another engine. No result changes.
    #[must_use]
    pub fn on(self, engine: Engine) -> Self {
        Self { engine, detector: Detector::on(engine), guard: Guard::on(engine), ..self }
    }

    /// The settings.
    #[must_use]
    pub fn settings(&self) -> WorldSettings<T> {
        self.settings
    }

    /// Changes the settings. See [`WorldSettings`] for an example.
    ///
    /// # Errors
    /// [`Error::Invalid`] names the first that is out of its range. None is changed then.
    pub fn configure(&mut self, change: impl FnOnce(&mut WorldSettings<T>)) -> Result<(), Error> {
        let mut settings = self.settings;
        change(&mut settings);
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// Adds a body.
    ///
    /// # Errors
    /// [`Error::Invalid`] names the first number that is out of its range, such as a position that is
    /// not finite, or the mass of a dynamic body that has no area.
    pub fn add(&mut self, body: Body<T>) -> Result<Handle, Error> {
        let mass = body.check()?;
        let shape = Prepared::new(&body, mass.center)?;
        let handle = self.bodies.push(body, mass);
        self.pieces.add(handle, shape);
        Ok(handle)
    }

    /// Walls `inside` in with one fixed body, and makes the walls' outside the world's [bounds](WorldSettings::bounds).
    ///
    /// # Errors
    /// [`Error::Invalid`] unless the box is finite and has an area.
    pub fn enclose(&mut self, inside: Aabb<Vector2<T>>) -> Result<Handle, Error> {
        let size = inside.size();
        require(
            size.is_finite() && size.min_element() > T::ZERO,
            "size of an enclosure",
            "positive and finite",
        )?;
        let thickness = Vector2::splat(size.min_element() * T::constant(0.1));
        let (low, high) = (inside.min - thickness, inside.max + thickness);
        let wall = |a: Vector2<T>, b: Vector2<T>| {
            Convex::hull(&[a, Vector2::new(b.x, a.y), b, Vector2::new(a.x, b.y)])
        };
        let walls = [
            wall(low, Vector2::new(high.x, inside.min.y))?,
            wall(Vector2::new(low.x, inside.max.y), high)?,
            wall(low, Vector2::new(inside.min.x, high.y))?,
            wall(Vector2::new(inside.max.x, low.y), high)?,
        ];
        let handle = self.add(Body::fixed(walls))?;
        self.settings.bounds = Aabb::new(low, high);
        Ok(handle)
    }

    /// Removes a body, and tells whether it was here. Other handles stay valid.
    pub fn remove(&mut self, body: Handle) -> bool {
        let removed = self.bodies.remove(body);
        self.pieces.stale |= removed;
        removed
    }

    /// Moves time on by `seconds`. Keep that the same from step to step, as a [`Clock`](crate::Clock) does.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it is from a nanosecond to a million seconds.
    pub fn step(&mut self, seconds: T) -> Result<(), Error> {
        require(
            (T::constant(1e-9)..=T::constant(1e6)).contains(&seconds),
            "time step",
            "from 1e-9 to 1e6 seconds",
        )?;
        let Self { settings, engine, bodies, pieces, movers, detector, touches, solver, guard, events } =
            self;
        let tuning = Tuning {
            sub_steps: settings.sub_steps,
            h: seconds / T::constant(settings.sub_steps.into()),
            push_speed: settings.push_speed,
            bounce_speed: settings.bounce_speed,
        };
        pieces.refresh(bodies);
        bodies.movers(settings.gravity, movers);
        detector.find(bodies, pieces, settings, seconds, touches.begin())?;
        touches.warm();
        solver.solve(movers, &mut touches.now, tuning, *engine);

        bodies.take_outcome(&touches.now, tuning.h, |body| solver.outcome(body));
        guard.hold_back(bodies, pieces, &touches.now)?;
        events.report_touches(bodies, &touches.now);
        bodies.travel();
        events.report_leavers(bodies, settings.bounds);
        Ok(())
    }

    /// What happened in the last step. See [`Event`] for an example.
    #[must_use]
    pub fn events(&self) -> &[Event<T>] {
        &self.events.list
    }
}

impl<T: Scalar> fmt::Debug for World<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("settings", &self.settings)
            .field("bodies", &self.len())
            .finish_non_exhaustive()
    }
}

/// `vector`, turned by the angle whose cosine and sine are `rotation`.
#[inline]
fn turned<T: Scalar>(vector: Vector2<T>, rotation: Vector2<T>) -> Vector2<T> {
    rotation * vector.x + rotation.perp() * vector.y
}

#[inline]
fn rotation_by<T: Scalar>(angle: T) -> Vector2<T> {
    let (sin, cos) = Float::sin_cos(angle);
    Vector2::new(cos, sin)
}

/// The linear part of a velocity or a travel.
#[inline]
fn linear<T: Scalar>(motion: Vector4<T>) -> Vector2<T> {
    Vector2::new(motion.x, motion.y)
}

/// Each edge of a convex core, which for a single vertex is that vertex.
fn edges<T: Scalar>(vertices: &[Vector2<T>]) -> impl Iterator<Item = Segment<Vector2<T>>> {
    vertices.iter().zip(vertices.iter().cycle().skip(1)).map(|(&start, &end)| Segment::new(start, end))
}
