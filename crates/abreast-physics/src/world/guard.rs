//! Continuous collision after the solver: the last line against tunnelling.
//!
//! Contacts are found before a step is solved, so they miss a body that is struck during it. They are flat, so they
//! lose a body that an arm swings round. And a soft contact gives way to enough force. So each piece that has moved far
//! sweeps an inner circle along its true way, in the frame of each obstacle: a body that is fixed, kinematic or much
//! heavier. From where that touches, the body moves with the obstacle. It keeps its velocity, and the next step's
//! contacts deal with it.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::body::Kind;
use super::columns::Columns;
use super::fields::Terrain;
use super::mass::outweighs;
use super::piece::Piece;
use super::pieces::Pieces;
use super::plane::{after, edges, encloses, linear, motion, rotation_by, swept, turned, unturned};
use crate::shape::{Convex, Pose};

/// The swept circle's part of the inner radius. Smaller than the piece, it clears the ground that the piece slides on.
const CORE_CIRCLE: f64 = 0.25;

/// In the frame of an obstacle that turns, the way is curved. It is cut into chords of this angle, up to so many.
const CHORD_ANGLE: f64 = 0.1;
const MOST_CHORDS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Guard<T> {
    /// For each body that is awake: whether it has moved by more than its margin, or could tunnel.
    pub(super) is_restless: Vec<bool>,
    /// The rows of the bodies to sweep.
    rows: Vec<u32>,
    /// The least and the greatest inverse mass that a moving body has had. Among equals nothing is searched.
    inverse_masses: [T; 2],
}

impl<T: Scalar> Default for Guard<T> {
    fn default() -> Self {
        Self { is_restless: Vec::new(), rows: Vec::new(), inverse_masses: [T::infinity(), T::ZERO] }
    }
}

/// The way of a piece's inner circle.
#[derive(Clone, Copy, Debug)]
struct CorePath<T> {
    start: Vector2<T>,
    way: Vector2<T>,
    radius: T,
}

/// When a body first meets an obstacle, which pieces meet, and where the inner circle then is.
struct Meeting<T> {
    t: T,
    pieces: [u32; 2],
    point: Vector2<T>,
}

impl<T: Scalar> Guard<T> {
    pub(super) fn note_moving_body(&mut self, inverse_mass: T) {
        let [least, greatest] = self.inverse_masses;
        self.inverse_masses = [least.min(inverse_mass), greatest.max(inverse_mass)];
    }

    /// Changes the travel of each body that would pass into an obstacle, and has the trees cover the true ways.
    pub(super) fn hold_back(&mut self, bodies: &mut Columns<T>, pieces: &mut Pieces<T>) {
        self.choose_rows(bodies, pieces);
        for row in self.rows.iter().map(|&row| row as usize) {
            let has_heavier = outweighs(self.inverse_masses[0], bodies.natures[row].mass.inverse);
            let Some(Meeting { t, pieces: [_, obstacle], point }) =
                first_meeting(row, has_heavier, bodies, pieces)
            else {
                continue;
            };
            let obstacle = bodies.tracks[pieces.list[obstacle as usize].row as usize];
            bodies.tracks[row].travel *= t;
            if obstacle.travel != Vector4::ZERO {
                let (arm, rest) = (
                    point - obstacle.pose.position - linear(obstacle.travel * t),
                    obstacle.travel * (T::ONE - t),
                );
                bodies.tracks[row].travel +=
                    motion(linear(rest) + (turned(arm, rotation_by(rest.z)) - arm), T::ZERO);
                // What is fixed has the last word.
                if let Some(Meeting { t, .. }) = first_meeting(row, false, bodies, pieces) {
                    bodies.tracks[row].travel *= t;
                }
                bodies.pieces[row].iter().for_each(|&id| pieces.cover(id, bodies.tracks[row].travel));
            }
        }
    }

    /// Lists the bodies that could tunnel, and those that a heavier one could pass through. Heavy ones come first, so
    /// that each obstacle has its final travel.
    fn choose_rows(&mut self, bodies: &Columns<T>, pieces: &mut Pieces<T>) {
        self.rows.clear();
        let restless =
            || bodies.awake.iter().zip(&self.is_restless).filter(|it| *it.1).map(|it| *it.0 as usize);
        for row in restless() {
            bodies.pieces[row].iter().for_each(|&id| pieces.cover(id, bodies.tracks[row].travel));
        }
        for row in restless() {
            let (track, inverse_mass) = (&bodies.tracks[row], bodies.natures[row].mass.inverse);
            for (id, piece) in bodies.pieces[row].iter().map(|&id| (id, &pieces.list[id as usize])) {
                if piece.is_sensor || !track.could_tunnel(piece.distance_in(track.travel), piece.inner) {
                    continue;
                }
                if piece.kind == Kind::Dynamic {
                    self.rows.push(row as u32);
                }
                if outweighs(inverse_mass, self.inverse_masses[1]) {
                    pieces.moving.overlapping(pieces.covered(id), |other| {
                        let other = pieces.list[other as usize].row as usize;
                        if outweighs(inverse_mass, bodies.natures[other].mass.inverse)
                            && bodies.is_awake(other)
                        {
                            self.rows.push(other as u32);
                        }
                    });
                }
            }
        }
        let inverse_mass = |row: u32| bodies.natures[row as usize].mass.inverse.to_f64();
        self.rows.sort_unstable_by(|&a, &b| inverse_mass(a).total_cmp(&inverse_mass(b)).then(a.cmp(&b)));
        self.rows.dedup();
    }
}

fn first_meeting<T: Scalar>(
    row: usize,
    with_moving: bool,
    bodies: &Columns<T>,
    pieces: &Pieces<T>,
) -> Option<Meeting<T>> {
    let (track, inverse_mass) = (&bodies.tracks[row], bodies.natures[row].mass.inverse);
    let mut first: Option<Meeting<T>> = None;
    for &id in &bodies.pieces[row] {
        let piece = &pieces.list[id as usize];
        let path = CorePath::new(piece, track.pose, track.travel);
        let mut visit = |other: u32| {
            let obstacle = &pieces.list[other as usize];
            let at = obstacle.row as usize;
            if !(outweighs(bodies.natures[at].mass.inverse, inverse_mass)
                && piece.layers.allows(obstacle.layers))
            {
                return;
            }
            let (pose, travel) = (bodies.tracks[at].pose, bodies.tracks[at].travel);
            let t = match obstacle.field() {
                Some(field) => path.time_in(&Terrain::new(field, pose, path.start)),
                None => path.time_against(pieces.convex(obstacle), pose, travel),
            };
            if t < T::ONE && first.as_ref().is_none_or(|first| (t, [id, other]) < (first.t, first.pieces)) {
                first = Some(Meeting { t, pieces: [id, other], point: path.start + path.way * t });
            }
        };
        let bounds = swept(Aabb::around(path.start, Vector2::splat(path.radius)), path.way);
        if bounds.min.is_finite() && bounds.max.is_finite() {
            pieces.fixed.overlapping(bounds, &mut visit);
            if with_moving {
                pieces.moving.overlapping(bounds, &mut visit);
            }
        }
    }
    first
}

impl<T: Scalar> CorePath<T> {
    fn new(piece: &Piece<T>, pose: Pose<Vector2<T>>, travel: Vector4<T>) -> Self {
        let (middle, mut way) = (turned(piece.middle, pose.rotation), linear(travel));
        if middle != Vector2::ZERO {
            way += turned(middle, rotation_by(travel.z)) - middle;
        }
        let start = pose.position + middle;
        let rounding = (start.abs() + way.abs()).max_element() * T::EPSILON * T::constant(8.0);
        Self { start, way, radius: (piece.inner * T::constant(CORE_CIRCLE)).max(rounding.min(piece.inner)) }
    }

    /// When it meets a convex shape that travels from a pose, or at least 1. What is in it already may leave.
    fn time_against(&self, convex: &Convex<Vector2<T>>, pose: Pose<Vector2<T>>, travel: Vector4<T>) -> T {
        let mut origin = unturned(self.start - pose.position, pose.rotation);
        if encloses(edges(convex.vertices()), origin) {
            return T::ONE;
        }
        let chords = ((travel.z.abs().to_f64() / CHORD_ANGLE) as usize).min(MOST_CHORDS - 1) + 1;
        let length = T::constant(1.0 / chords as f64);
        for chord in 0..chords {
            let time = T::constant((chord + 1) as f64) * length;
            let rotation =
                if travel.z == T::ZERO { pose.rotation } else { after(pose, travel * time).rotation };
            let end = unturned((self.start - pose.position) + (self.way - linear(travel)) * time, rotation);
            let t = self.time_along(Ray::new(origin, end - origin), convex);
            if t <= T::ONE {
                return (T::constant(chord as f64) + t) * length;
            }
            origin = end;
        }
        T::ONE
    }

    fn time_along(&self, path: Ray<Vector2<T>>, convex: &Convex<Vector2<T>>) -> T {
        edges(convex.vertices()).fold(T::infinity(), |first, edge| {
            let hit = query::ray_capsule(path, Capsule::new(edge, self.radius + convex.radius()));
            // The closest point of a long edge is too coarse along it to take a normal from.
            let (across, offset) = (edge.direction().perp(), path.origin - edge.at(hit.s));
            let away = if hit.s > T::ZERO && hit.s < T::ONE { across * across.dot(offset) } else { offset };
            if hit.t == T::ZERO && away.dot(path.direction) >= T::ZERO { first } else { hit.t.min(first) }
        })
    }

    /// The same for a field that is seen from the start.
    fn time_in(&self, terrain: &Terrain<'_, T>) -> T {
        match terrain.sample(Vector2::ZERO) {
            (distance, _) if distance <= T::ZERO => T::ONE,
            (distance, normal) if distance <= self.radius && normal.dot(self.way) < T::ZERO => T::ZERO,
            (distance, _) => {
                terrain.sweep(Vector2::ZERO, self.radius.min(distance) * T::constant(0.5), self.way)
            }
        }
    }
}
