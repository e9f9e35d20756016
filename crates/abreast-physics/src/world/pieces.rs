//! The pieces of all bodies: where each is, and the trees that find them.
//!
//! A piece that moves has a fat box, which holds all that it may touch in the step and is kept for as long as it
//! does. Only a piece whose fat box changes looks for new neighbors.

use alloc::vec::Vec;

use abreast::__private::share_each;
use abreast::prelude::*;

use super::body::Kind;
use super::bvh::Bvh;
use super::columns::{BODIES_FOR_A_THREAD, Columns};
use super::piece::{FAST, Piece, Solid};
use super::plane::{Bounds, finite_or_nowhere, grown, holds, linear, nowhere, swept};
use super::settings::WorldSettings;
use crate::picked::Picked;
use crate::shape::{Convex, Pose, Shapes};

/// A fat box has this part of the inner radius to spare all round, and room for this many more steps of a slow piece.
const PADDING: f64 = 0.2;
const STEPS_AHEAD: f64 = 2.0;

/// What the contacts of a piece read at each step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed<T: Scalar> {
    /// The center and rotation of the body, and where they would go unhindered.
    pub(super) pose: Pose<Vector2<T>>,
    pub(super) travel: Vector4<T>,
    /// Two pieces are in contact if their gap is at most the sum of their margins.
    pub(super) margin: T,
    /// How far the piece moved in the last step.
    pub(super) moved_by: T,
    /// The radius of a circle around the center, and negative for any other shape.
    pub(super) circle: T,
    /// The body's slot in the solver, or 0 unless it is awake, and its strip.
    pub(super) slot: u32,
    pub(super) strip: u8,
    pub(super) kind: Kind,
    pub(super) is_fast: bool,
    /// Whether the fat box has changed since the last step's contacts were found.
    pub(super) is_refitted: bool,
    /// Whether its pairs are to be dropped.
    pub(super) is_unpaired: bool,
    pub(super) fat: Bounds<T>,
}

/// Each list is by the number of the piece, which it keeps for life.
#[derive(Clone, Debug, Default)]
pub(super) struct Pieces<T: Scalar> {
    pub(super) shapes: Shapes<Vector2<T>>,
    pub(super) list: Vec<Piece<T>>,
    pub(super) placed: Vec<Placed<T>>,
    /// The fat box for which the present pairs were found.
    pub(super) paired: Vec<Bounds<T>>,
    /// Each piece is in one tree, with a box that holds its fat box and all its way in the last step.
    pub(super) fixed: Bvh<T>,
    pub(super) moving: Bvh<T>,
    pub(super) sensors: Bvh<T>,
    /// The pieces that are awake, in order, and whether each has left its fat box.
    pub(super) awake: Vec<u32>,
    escaped: Vec<bool>,
    /// The pieces that have those flags.
    pub(super) refitted: Vec<u32>,
    pub(super) unpaired: Vec<u32>,
    free: Vec<u32>,
}

impl<T: Scalar> Pieces<T> {
    pub(super) fn add(&mut self, piece: Piece<T>, pose: Pose<Vector2<T>>) -> u32 {
        let fat = resting_bounds(&piece, pose);
        let placed = Placed {
            pose,
            travel: Vector4::ZERO,
            margin: T::ZERO,
            moved_by: T::ZERO,
            circle: if piece.swing == T::ZERO { piece.radius } else { -T::ONE },
            slot: 0,
            strip: 0,
            kind: piece.kind,
            is_fast: false,
            is_refitted: false,
            is_unpaired: false,
            fat,
        };
        let id = if let Some(id) = self.free.pop() {
            (self.list[id as usize], self.placed[id as usize]) = (piece, placed);
            id
        } else {
            self.list.push(piece);
            self.placed.push(placed);
            self.paired.push(nowhere());
            self.list.len() as u32 - 1
        };
        self.tree_mut(id).insert(id, fat);
        self.note_refit(id);
        id
    }

    pub(super) fn remove(&mut self, id: u32) {
        self.tree_mut(id).remove(id);
        self.placed[id as usize].fat = nowhere();
        self.unpair(id);
        if let Solid::Convex(shape) = core::mem::take(&mut self.list[id as usize].solid) {
            self.shapes.remove(shape);
        }
    }

    /// Has the pairs of a piece dropped, and found anew.
    pub(super) fn unpair(&mut self, id: u32) {
        self.paired[id as usize] = nowhere();
        if !core::mem::replace(&mut self.placed[id as usize].is_unpaired, true) {
            self.unpaired.push(id);
        }
        self.note_refit(id);
    }

    /// Once no pair names a piece that is gone, its number is free.
    pub(super) fn finish_unpairing(&mut self) {
        for id in self.unpaired.drain(..) {
            self.placed[id as usize].is_unpaired = false;
            if matches!(self.list[id as usize].solid, Solid::Gone) {
                self.free.push(id);
            }
        }
    }

    pub(super) fn finish_refitting(&mut self) {
        self.refitted.drain(..).for_each(|id| self.placed[id as usize].is_refitted = false);
    }

    /// Puts a piece somewhere, with no way there.
    pub(super) fn teleport(&mut self, id: u32, pose: Pose<Vector2<T>>) {
        let fat = resting_bounds(&self.list[id as usize], pose);
        (self.placed[id as usize].pose, self.placed[id as usize].fat) = (pose, fat);
        self.tree_mut(id).set(id, fat);
        self.note_refit(id);
    }

    /// Leaves a piece where its body has fallen asleep.
    pub(super) fn lay_to_rest(&mut self, id: u32, pose: Pose<Vector2<T>>) {
        let placed = &mut self.placed[id as usize];
        *placed =
            Placed { pose, travel: Vector4::ZERO, moved_by: T::ZERO, slot: 0, is_fast: false, ..*placed };
    }

    /// Has the trees cover the true way of a piece, which may differ from the foreseen one.
    pub(super) fn cover(&mut self, id: u32, travel: Vector4<T>) {
        let Placed { pose, fat, .. } = self.placed[id as usize];
        let way = finite_or_nowhere(self.list[id as usize].bounds(pose, travel, T::ZERO));
        if !holds(fat, way) {
            self.tree_mut(id).set(id, fat.union(way));
        }
    }

    /// Works out where each piece that is awake would go, and refits those that would leave their fat boxes.
    pub(super) fn place(
        &mut self,
        bodies: &Columns<T>,
        settings: &WorldSettings<T>,
        seconds: T,
        engine: Engine,
    ) {
        let (list, least_margin) = (&self.list, settings.contact_margin);
        self.escaped.resize(self.awake.len(), false);
        let work = (Picked::new(&self.awake, &mut self.placed[..]), &mut self.escaped[..]);
        share_each(engine, work, BODIES_FOR_A_THREAD, |(picked, escaped)| {
            for ((id, at), escaped) in picked.rows().zip(escaped) {
                let (piece, placed) = (&list[id], &mut picked.table[at]);
                let row = piece.row as usize;
                placed.pose = bodies.tracks[row].pose;
                placed.moved_by = piece.distance_in(bodies.tracks[row].travel);
                placed.travel = bodies.foreseen_travel(row, settings.gravity, seconds);
                *escaped = placed.fit(piece, least_margin);
            }
        });
        for place in 0..self.awake.len() {
            if self.escaped[place] {
                let id = self.awake[place];
                let fat = self.placed[id as usize].fat;
                self.tree_mut(id).set(id, fat);
                self.note_refit(id);
            }
        }
    }

    pub(super) fn convex(&self, piece: &Piece<T>) -> &Convex<Vector2<T>> {
        &self.shapes.get(piece.shape()).expect("a piece keeps its shape")[0]
    }

    /// The box that its tree has for a piece.
    pub(super) fn covered(&self, id: u32) -> Bounds<T> {
        match &self.list[id as usize] {
            Piece { is_sensor: true, .. } => self.sensors.get(id),
            Piece { kind: Kind::Fixed, .. } => self.fixed.get(id),
            _ => self.moving.get(id),
        }
    }

    fn tree_mut(&mut self, id: u32) -> &mut Bvh<T> {
        match &self.list[id as usize] {
            Piece { is_sensor: true, .. } => &mut self.sensors,
            Piece { kind: Kind::Fixed, .. } => &mut self.fixed,
            _ => &mut self.moving,
        }
    }

    fn note_refit(&mut self, id: u32) {
        if !core::mem::replace(&mut self.placed[id as usize].is_refitted, true) {
            self.refitted.push(id);
        }
    }
}

impl<T: Scalar> Placed<T> {
    /// Sets the margin for the travel, and tells whether the fat box had to change.
    ///
    /// A slow piece gets a margin as wide as its travel. A fast one is swept instead. Fixed pieces have no margin,
    /// so the box has room for all of `contact_margin`.
    #[inline]
    fn fit(&mut self, piece: &Piece<T>, contact_margin: T) -> bool {
        let (distance, rest) = (piece.distance_in(self.travel), contact_margin * T::constant(0.5));
        self.is_fast = distance > (piece.inner * T::constant(FAST)).max(rest);
        let (reach, sweep, ahead) = if self.is_fast {
            (T::ZERO, self.travel, Vector2::ZERO)
        } else {
            (distance, Vector4::ZERO, linear(self.travel) * T::constant(STEPS_AHEAD))
        };
        self.margin = rest + reach;
        let needed = piece.bounds(self.pose, sweep, contact_margin + reach);
        let fat = grown(swept(needed, ahead), piece.inner * T::constant(PADDING) + rest);
        // A bullet that has stopped must not keep the box of its flight.
        let span = |bounds: Bounds<T>| bounds.size().x + bounds.size().y;
        let is_kept = holds(self.fat, needed) & (span(self.fat) <= span(fat) * T::constant(2.0));
        if !is_kept {
            self.fat = finite_or_nowhere(fat);
        }
        !is_kept
    }
}

/// The box around a piece, a few roundings wider than exact.
fn resting_bounds<T: Scalar>(piece: &Piece<T>, pose: Pose<Vector2<T>>) -> Bounds<T> {
    let rounding =
        (pose.position.abs().max_element() + piece.swing + piece.radius) * T::EPSILON * T::constant(4.0);
    finite_or_nowhere(piece.bounds(pose, Vector4::ZERO, rounding))
}
