//! One convex part, segment or field of a body.

use alloc::boxed::Box;
use alloc::vec::Vec;

use abreast::prelude::*;

use super::body::{Body, BodyShape, Kind};
use super::plane::{Bounds, distance_in, edges, grown, linear, swept, swing_in, turned};
use crate::Error;
use crate::broad::Layers;
use crate::sdf::Field;
use crate::shape::{Convex, Pose, ShapeId, Shapes};

/// A piece is fast if a step moves it by more than this part of its inner radius.
pub(super) const FAST: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) enum Solid<T: Scalar> {
    Convex(ShapeId),
    Field(Box<Field<Vector2<T>>>),
    /// The body was removed.
    #[default]
    Gone,
}

/// Places are in the body's own frame, from its center of mass.
#[derive(Clone, Debug)]
pub(super) struct Piece<T: Scalar> {
    /// The body's present row.
    pub(super) row: u32,
    pub(super) kind: Kind,
    pub(super) is_sensor: bool,
    pub(super) layers: Layers,
    pub(super) solid: Solid<T>,
    /// The box around the core, and the radius that rounds it.
    core: Bounds<T>,
    pub(super) radius: T,
    /// A point well inside, the radius of a circle around it that fits in the piece, and of one that holds it.
    pub(super) middle: Vector2<T>,
    pub(super) inner: T,
    pub(super) outer: T,
    /// How far a point of the core moves when the body turns by 1. It is 0 only for a circle around the center.
    pub(super) swing: T,
}

impl<T: Scalar> Piece<T> {
    /// The pieces of a body whose center of mass is at `center`. If it fails, `shapes` is unchanged.
    pub(super) fn all_of(
        body: &Body<T>,
        row: usize,
        center: Vector2<T>,
        shapes: &mut Shapes<Vector2<T>>,
    ) -> Result<Vec<Self>, Error> {
        let blank = Self {
            row: row as u32,
            kind: body.kind,
            is_sensor: body.is_sensor,
            layers: body.layers,
            solid: Solid::Gone,
            core: Aabb::new(Vector2::ZERO, Vector2::ZERO),
            radius: T::ZERO,
            middle: Vector2::ZERO,
            inner: T::ZERO,
            outer: T::ZERO,
            swing: T::ONE,
        };

        let parts: Result<Vec<_>, _> = match &body.shape {
            BodyShape::Field(field) => {
                return Ok([Self { solid: Solid::Field(Box::new(field.clone())), ..blank }].into());
            }
            BodyShape::Parts(parts) => {
                parts.iter().map(|part| part.clone().placed(Pose::at(-center))).collect()
            }
            BodyShape::Polyline(vertices) => {
                let mut line = vertices.clone();
                line.dedup();
                line.windows(2).map(Convex::hull).collect()
            }
        };
        let piece = |part: Convex<Vector2<T>>| {
            let (vertices, radius) = (part.vertices(), part.radius());
            let furthest_from =
                |point| vertices.iter().fold(T::ZERO, |most, vertex| vertex.distance(point).max(most));
            let offsets = vertices.iter().fold(Vector2::ZERO, |sum, &vertex| sum + (vertex - vertices[0]));
            let middle = vertices[0] + offsets / T::constant(vertices.len() as f64);
            let depth = edges(vertices)
                .fold(T::infinity(), |least, edge| query::point_segment(middle, edge).distance.min(least));
            Self {
                core: vertices
                    .iter()
                    .fold(Aabb::new(middle, middle), |core, &at| core.union(Aabb::new(at, at))),
                radius,
                middle,
                inner: depth + radius,
                outer: furthest_from(middle) + radius,
                swing: furthest_from(Vector2::ZERO),

                solid: Solid::Convex(shapes.add(part)),
                ..blank.clone()
            }
        };
        Ok(parts?.into_iter().map(piece).collect())
    }

    #[inline]
    pub(super) fn field(&self) -> Option<&Field<Vector2<T>>> {
        if let Solid::Field(field) = &self.solid { Some(field) } else { None }
    }

    /// The shape of a piece that is no field.
    #[inline]
    pub(super) fn shape(&self) -> ShapeId {
        let Solid::Convex(shape) = self.solid else { unreachable!("the piece is convex") };
        shape
    }

    /// The box around the piece and a margin, all along a travel from a pose of its body.
    #[inline]
    pub(super) fn bounds(
        &self,
        Pose { position, rotation, .. }: Pose<Vector2<T>>,
        travel: Vector4<T>,
        margin: T,
    ) -> Bounds<T> {
        if self.field().is_some() {
            return Aabb::new(Vector2::splat(-T::MAX), Vector2::splat(T::MAX));
        }
        let half = self.core.size() * T::constant(0.5);
        let half = rotation.abs() * half.x + rotation.perp().abs() * half.y;
        let core = swept(Aabb::around(turned(self.core.center(), rotation), half), linear(travel));
        let local = grown(core, self.radius + margin + swing_in(travel, self.swing));
        Aabb::new(position + local.min, position + local.max)
    }

    /// How far any of its core moves, at most, in a travel.
    #[inline]
    pub(super) fn distance_in(&self, travel: Vector4<T>) -> T {
        distance_in(travel, self.swing)
    }

    /// Whether it is a polygon or a segment, with no radius.
    #[inline]
    pub(super) fn is_sharp(&self) -> bool {
        self.radius == T::ZERO && self.field().is_none()
    }
}
