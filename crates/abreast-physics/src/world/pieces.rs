//! The convex pieces and the fields that bodies are made of.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::body::{Body, BodyShape, Kind};
use super::columns::{Columns, Handle};
use super::{edges, turned};
use crate::Error;
use crate::sdf::Field;
use crate::shape::{Convex, Pose, ShapeId, Shapes};

/// Whose a piece or a field is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Owner {
    handle: Handle,
    /// The body's present row.
    pub(super) row: u32,
    /// Names the piece from step to step.
    pub(super) serial: u32,
}

/// Places are in the body's own frame, from its centre of mass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<T> {
    pub(super) owner: Owner,
    pub(super) kind: Kind,
    pub(super) shape: ShapeId,
    /// The box around the core, and the radius that rounds it.
    core: Aabb<Vector2<T>>,
    radius: T,
    /// A point well inside, the radius of a circle around it that fits in the piece, and of one that holds it.
    pub(super) heart: Vector2<T>,
    pub(super) inner: T,
    pub(super) outer: T,
    /// How far a point of the core moves when the body turns by 1.
    pub(super) swing: T,
    /// For a piece of a polyline: from each end, the directions along the piece and along its neighbour.
    pub(super) joints: Option<[[Vector2<T>; 2]; 2]>,
}

impl<T: Scalar> Piece<T> {
    /// The box around the piece, from the centre of its body.
    #[inline]
    pub(super) fn bounds(&self, rotation: Vector2<T>) -> Aabb<Vector2<T>> {
        let half = self.core.size() * T::constant(0.5);
        let half = rotation.abs() * half.x + rotation.perp().abs() * half.y + Vector2::splat(self.radius);
        Aabb::around(turned(self.core.center(), rotation), half)
    }

    /// How far any of its core moves, at most, in a travel.
    #[inline]
    pub(super) fn distance_in(&self, travel: Vector4<T>) -> T {
        super::linear(travel).length_squared().sqrt() + travel.z.abs().min(T::constant(2.0)) * self.swing
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pieces<T: Scalar> {
    pub(super) shapes: Shapes<Vector2<T>>,
    pub(super) list: Vec<Piece<T>>,
    pub(super) fields: Vec<(Owner, Field<Vector2<T>>)>,
    /// Whether bodies have been added or removed since the rows were looked up.
    pub(super) stale: bool,
    serials: u32,
}

/// A body's shape, checked and moved to its centre of mass.
pub(super) struct Prepared<T: Scalar> {
    kind: Kind,
    parts: Vec<Convex<Vector2<T>>>,
    /// The vertices of a polyline, with no repeats.
    line: Vec<Vector2<T>>,
    field: Option<Field<Vector2<T>>>,
}

impl<T: Scalar> Prepared<T> {
    pub(super) fn new(body: &Body<T>, center: Vector2<T>) -> Result<Self, Error> {
        let mut prepared = Self { kind: body.kind, parts: Vec::new(), line: Vec::new(), field: None };
        match &body.shape {
            BodyShape::Parts(parts) => {
                prepared.parts = parts
                    .iter()
                    .map(|part| part.clone().placed(Pose::at(-center)))
                    .collect::<Result<_, _>>()?;
            }
            BodyShape::Polyline(line) => {
                prepared.line.clone_from(line);
                prepared.line.dedup();
                prepared.parts = prepared.line.windows(2).map(Convex::hull).collect::<Result<_, _>>()?;
            }
            BodyShape::Field(field) => prepared.field = Some(field.clone()),
        }
        Ok(prepared)
    }
}

impl<T: Scalar> Pieces<T> {
    pub(super) fn add(&mut self, handle: Handle, Prepared { kind, parts, line, field }: Prepared<T>) {
        let mut owner = || {
            self.serials = self.serials.wrapping_add(1);
            Owner { handle, row: 0, serial: self.serials }
        };
        self.fields.extend(field.map(|field| (owner(), field)));
        for (place, part) in parts.into_iter().enumerate() {
            let (vertices, radius) = (part.vertices(), part.radius());
            let furthest_from =
                |point| vertices.iter().fold(T::ZERO, |most, vertex| vertex.distance(point).max(most));
            let offsets = vertices.iter().fold(Vector2::ZERO, |sum, &vertex| sum + (vertex - vertices[0]));
            let heart = vertices[0] + offsets / T::constant(vertices.len() as f64);
            let depth = edges(vertices)
                .fold(T::infinity(), |least, edge| query::point_segment(heart, edge).distance.min(least));
            let core = vertices
                .iter()
                .fold(Aabb::new(heart, heart), |core, &vertex| core.union(Aabb::new(vertex, vertex)));
            let (outer, swing) = (furthest_from(heart) + radius, furthest_from(Vector2::ZERO));
            let joints = (!line.is_empty()).then(|| joints(&line, place));
            self.list.push(Piece {
                owner: owner(),
                kind,
                shape: self.shapes.add(part),
                core,
                radius,
                heart,
                inner: depth + radius,
                outer,
                swing,
                joints,
            });
        }
        self.stale = true;
    }

    /// Drops what belonged to bodies that are gone, and looks up the rows of the rest.
    pub(super) fn refresh(&mut self, bodies: &Columns<T>) {
        if !core::mem::take(&mut self.stale) {
            return;
        }
        let find = |owner: &mut Owner| bodies.row(owner.handle).map(|row| owner.row = row as u32).is_some();
        self.fields.retain_mut(|(owner, _)| find(owner));
        self.list.retain_mut(|piece| find(&mut piece.owner) || self.shapes.remove(piece.shape).is_none());
    }

    pub(super) fn convex(&self, piece: &Piece<T>) -> &Convex<Vector2<T>> {
        &self.shapes.get(piece.shape).expect("a piece keeps its shape")[0]
    }
}

/// [`Piece::joints`] for the segment that starts at vertex `first`. A free end has a zero direction.
fn joints<T: Scalar>(line: &[Vector2<T>], first: usize) -> [[Vector2<T>; 2]; 2] {
    let (start, end, is_closed) = (line[first], line[first + 1], line.first() == line.last());
    let before = if first > 0 {
        line[first - 1]
    } else if is_closed {
        line[line.len() - 2]
    } else {
        start
    };
    let after = line.get(first + 2).copied().unwrap_or(if is_closed { line[1] } else { end });
    [[end - start, before - start], [start - end, after - end]]
        .map(|directions| directions.map(Vector::normalize))
}
