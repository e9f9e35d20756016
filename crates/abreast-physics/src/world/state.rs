//! The world itself: its parts, its settings, and how bodies come and go.

use core::fmt;

use abreast::prelude::*;

use super::body::{Body, Kind};
use super::columns::Columns;
use super::events::Events;
use super::graph::Graph;
use super::guard::Guard;
use super::pairing::Pairing;
use super::piece::Piece;
use super::pieces::Pieces;
use super::sensors::Sensors;
use super::settings::WorldSettings;
use super::sleep::Islands;
use super::solver::Solver;
use crate::error::{Error, require};
use crate::handle::Handle;
use crate::shape::Convex;

/// Bodies, and the means to step them. See the [module](super) for an example.
///
/// The same calls give the same bits on every backend and at any thread count. Once its buffers have
/// grown to the scene, a step allocates nothing. A clone carries on exactly as the original does.
///
/// A clone has the handles of the original, and goes on to give out the same ones. So after going back to a clone,
/// forget each handle that was given out since it was made: it will name whichever body is added in its turn.
#[derive(Clone, Default)]
pub struct World<T: Scalar = f32> {
    pub(super) settings: WorldSettings<T>,
    pub(super) engine: Engine,
    pub(super) bodies: Columns<T>,
    pub(super) pieces: Pieces<T>,
    pub(super) pairing: Pairing<T>,
    pub(super) graph: Graph<T>,
    pub(super) solver: Solver<T>,
    pub(super) guard: Guard<T>,
    pub(super) events: Events<T>,
    pub(super) sensors: Sensors,
    pub(super) islands: Islands,
}

impl<T: Scalar> World<T> {
    /// An empty world with the default [`WorldSettings`], on [`Engine::new`].
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// This world, on another engine. No result changes.
    #[must_use]
    pub fn on(mut self, engine: Engine) -> Self {
        self.graph.set_engine(engine);
        Self { engine, pairing: Pairing::on(engine), ..self }
    }

    /// The settings.
    #[must_use]
    pub fn settings(&self) -> WorldSettings<T> {
        self.settings
    }

    /// Changes the settings, which wakes all bodies. See [`WorldSettings`] for an example.
    ///
    /// # Errors
    /// [`Error::Invalid`] names the first that is out of its range. None is changed then.
    pub fn configure(&mut self, change: impl FnOnce(&mut WorldSettings<T>)) -> Result<(), Error> {
        let mut settings = self.settings;
        change(&mut settings);
        settings.check()?;
        if core::mem::replace(&mut self.settings, settings) != settings {
            (0..self.bodies.handles.len()).for_each(|row| self.bodies.wake(row));
        }
        Ok(())
    }

    /// Adds a body.
    ///
    /// # Errors
    /// [`Error::Invalid`] names the first number that is out of its range, such as a position that is
    /// not finite, or the mass of a dynamic body that has no area.
    pub fn add(&mut self, body: Body<T>) -> Result<Handle, Error> {
        let (mass, row) = (body.check()?, self.bodies.handles.len());
        let pieces = Piece::all_of(&body, row, mass.center, &mut self.pieces.shapes)?;
        self.events.listeners += usize::from(body.has_events);
        if body.kind != Kind::Fixed && !body.is_sensor {
            self.guard.note_moving_body(mass.inverse);
        }
        let (is_fixed, handle) = (body.kind == Kind::Fixed, self.bodies.push(body, mass, &pieces));
        let pose = self.bodies.tracks[row].pose;
        self.bodies.pieces[row] = pieces.into_iter().map(|piece| self.pieces.add(piece, pose)).collect();
        // Any other body wakes what it touches in the next step.
        if is_fixed {
            self.wake_around(row);
        }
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
        let Some(row) = self.bodies.row(body) else { return false };
        self.wake_around(row);
        self.events.listeners -= usize::from(self.bodies.natures[row].has_events);
        self.bodies.pieces[row].iter().for_each(|&id| self.pieces.remove(id));
        self.bodies.remove(row);
        for &id in self.bodies.pieces.get(row).into_iter().flatten() {
            self.pieces.list[id as usize].row = row as u32;
        }
        true
    }

    /// Wakes a body, and all that may rest on it or overlap it.
    pub(super) fn wake_around(&mut self, row: usize) {
        let Self { bodies, pieces, settings, .. } = self;
        if !settings.can_sleep {
            return;
        }
        bodies.wake(row);
        for place in 0..bodies.pieces[row].len() {
            let bounds = pieces.covered(bodies.pieces[row][place]);
            for tree in [&pieces.moving, &pieces.sensors] {
                tree.overlapping(bounds, |id| bodies.wake(pieces.list[id as usize].row as usize));
            }
        }
    }
}

impl<T: Scalar> fmt::Debug for World<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("settings", &self.settings)
            .field("bodies", &self.bodies.handles.len())
            .finish_non_exhaustive()
    }
}
