//! The last line against tunnelling.
//!
//! Contacts are found before a step is solved, so they miss a body that is struck during it, and a soft
//! contact gives way to enough force. So after solving, a small circle at the heart of each piece that has
//! moved far is swept along its true way, and the body stops where that would touch anything fixed. It
//! keeps its velocity, and the next step's contacts deal with it.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::body::Kind;
use super::columns::Columns;
use super::detect::FAST;
use super::fields::Terrain;
use super::pieces::{Piece, Pieces};
use super::touch::{FIXED, Touch};
use super::{edges, linear, rotation_by, turned};
use crate::Error;
use crate::broad::BroadPhase;

/// The swept circle's part of the inner radius. Smaller than the piece, it clears the ground that the piece slides on.
const HEART: f64 = 0.25;

#[derive(Clone, Debug, Default)]
pub(super) struct Guard<T: Scalar> {
    grid: BroadPhase<Vector2<T>>,
    /// For each body: how deep it is in something fixed, and the part of its travel that it may make.
    depths: Vec<T>,
    shares: Vec<T>,
    flights: Vec<Flight<T>>,
    flight_boxes: Vec<Aabb<Vector2<T>>>,
    walls: Vec<u32>,
    wall_boxes: Vec<Aabb<Vector2<T>>>,
}

/// The way of a piece's heart.
#[derive(Clone, Copy, Debug)]
struct Flight<T> {
    row: usize,
    start: Vector2<T>,
    way: Vector2<T>,
    radius: T,
}

impl<T: Scalar> Guard<T> {
    pub(super) fn on(engine: Engine) -> Self {
        Self { grid: BroadPhase::new().on(engine), ..Self::default() }
    }

    /// Cuts the travel of each body that would pass into something fixed.
    pub(super) fn hold_back(
        &mut self,
        bodies: &mut Columns<T>,
        pieces: &Pieces<T>,
        touches: &[Touch<T>],
    ) -> Result<(), Error> {
        self.find_flights(bodies, pieces, touches);
        if self.flights.is_empty() {
            return Ok(());
        }
        self.walls.clear();
        self.wall_boxes.clear();
        for (place, piece) in (0..).zip(&pieces.list).filter(|(_, piece)| piece.kind == Kind::Fixed) {
            let (center, bounds) = (
                bodies.centers[piece.owner.row as usize],
                piece.bounds(bodies.rotations[piece.owner.row as usize]),
            );
            self.walls.push(place);
            self.wall_boxes.push(Aabb::new(center + bounds.min, center + bounds.max));
        }

        self.shares.clear();
        self.shares.resize(bodies.handles.len(), T::ONE);
        let mut limit =
            |flight: &Flight<T>, share: T| self.shares[flight.row] = share.min(self.shares[flight.row]);
        for &[flight, wall] in self.grid.between(&self.flight_boxes, &self.wall_boxes)?.pairs {
            let flight = &self.flights[flight as usize];
            limit(
                flight,
                flight.share_before(&pieces.list[self.walls[wall as usize] as usize], bodies, pieces),
            );
        }
        for (flight, field) in
            self.flights.iter().flat_map(|flight| pieces.fields.iter().map(move |field| (flight, field)))
        {
            limit(flight, flight.share_in(&Terrain::new(field, bodies, flight.start)));
        }
        bodies.travels.iter_mut().zip(&self.shares).for_each(|(travel, &share)| *travel *= share);
        Ok(())
    }

    fn find_flights(&mut self, bodies: &Columns<T>, pieces: &Pieces<T>, touches: &[Touch<T>]) {
        self.depths.clear();
        self.depths.resize(bodies.handles.len(), T::ZERO);
        for touch in touches.iter().filter(|touch| touch.movers.contains(&FIXED)) {
            let depth = &mut self.depths[touch.movers[0].min(touch.movers[1]) as usize];
            *depth = touch.points().iter().fold(*depth, |deepest, point| (-point.gap).max(deepest));
        }
        self.flights.clear();
        self.flight_boxes.clear();
        for piece in pieces.list.iter().filter(|piece| piece.kind == Kind::Dynamic) {
            let row = piece.owner.row as usize;
            let travel = bodies.travels[row];
            if piece.distance_in(travel) + self.depths[row] <= piece.inner * T::constant(FAST) {
                continue;
            }
            let heart = turned(piece.heart, bodies.rotations[row]);
            let (start, way) = (
                bodies.centers[row] + heart,
                linear(travel) + (turned(heart, rotation_by(travel.z)) - heart),
            );
            let rounding = (start.abs() + way.abs()).max_element() * T::EPSILON * T::constant(8.0);
            let radius = (piece.inner * T::constant(HEART)).max(rounding.min(piece.inner));
            self.flights.push(Flight { row, start, way, radius });
            self.flight_boxes.push(
                Aabb::around(start, Vector2::splat(radius))
                    .union(Aabb::around(start + way, Vector2::splat(radius))),
            );
        }
    }
}

impl<T: Scalar> Flight<T> {
    /// The part of the way that is clear of a fixed piece. What is in it already may leave.
    fn share_before(&self, wall: &Piece<T>, bodies: &Columns<T>, pieces: &Pieces<T>) -> T {
        let (row, convex) = (wall.owner.row as usize, pieces.convex(wall));
        let back = Vector2::new(bodies.rotations[row].x, -bodies.rotations[row].y);
        let path = Ray::new(turned(self.start - bodies.centers[row], back), turned(self.way, back));
        if edges(convex.vertices()).all(|edge| edge.direction().perp_dot(path.origin - edge.start) > T::ZERO)
        {
            return T::ONE;
        }
        edges(convex.vertices()).fold(T::ONE, |share, edge| {
            let hit = query::ray_capsule(path, Capsule::new(edge, self.radius + convex.radius()));
            // The closest point of a long edge is too coarse along it to take a normal from.
            let (across, offset) = (edge.direction().perp(), path.origin - edge.at(hit.s));
            let away = if hit.s > T::ZERO && hit.s < T::ONE { across * across.dot(offset) } else { offset };
            if hit.t == T::ZERO && away.dot(path.direction) >= T::ZERO { share } else { hit.t.min(share) }
        })
    }

    /// The same for a field that is seen from the start.
    fn share_in(&self, terrain: &Terrain<'_, T>) -> T {
        match terrain.sample(Vector2::ZERO) {
            (distance, _) if distance <= T::ZERO => T::ONE,
            (distance, normal) if distance <= self.radius && normal.dot(self.way) < T::ZERO => T::ZERO,
            (distance, _) => {
                terrain.sweep(Vector2::ZERO, self.radius.min(distance) * T::constant(0.5), self.way)
            }
        }
    }
}
