//! Contacts with terrain that is a distance field.

use alloc::vec::Vec;

use abreast::prelude::*;

use super::columns::Columns;
use super::detect::Scene;
use super::pieces::{Owner, Piece};
use super::touch::Touch;
use super::{edges, linear, turned};
use crate::sdf::{Field, Sample, Tracing};

/// Halvings of an edge in the search for its point nearest to a bump.
const HALVINGS: usize = 8;

/// A sweep that runs out of steps stops its body, so it gets enough for thousands of radii along a wall.
const TRACING_STEPS: u16 = 8192;

/// A field in the pose of its body, seen from a point of the world.
pub(super) struct Terrain<'a, T: Scalar> {
    field: &'a Field<Vector2<T>>,
    /// Where that point is from the field's origin, and the field's rotation.
    viewpoint: Vector2<T>,
    rotation: Vector2<T>,
}

impl<'a, T: Scalar> Terrain<'a, T> {
    pub(super) fn new(
        (owner, field): &'a (Owner, Field<Vector2<T>>),
        bodies: &Columns<T>,
        viewpoint: Vector2<T>,
    ) -> Self {
        let row = owner.row as usize;
        Self { field, viewpoint: viewpoint - bodies.centers[row], rotation: bodies.rotations[row] }
    }

    fn unturned(&self, vector: Vector2<T>) -> Vector2<T> {
        turned(vector, Vector2::new(self.rotation.x, -self.rotation.y))
    }

    /// The distance at an offset from the viewpoint, and the direction in which it grows.
    pub(super) fn sample(&self, offset: Vector2<T>) -> (T, Vector2<T>) {
        let Sample { distance, gradient, .. } = self.field.sample(self.unturned(self.viewpoint + offset));
        (distance, turned(gradient, self.rotation).normalize())
    }

    /// When a circle at an offset first touches on its way, or infinity.
    pub(super) fn sweep(&self, offset: Vector2<T>, radius: T, way: Vector2<T>) -> T {
        let circle = Sphere::new(self.unturned(self.viewpoint + offset), radius);
        self.field.sweep(circle, self.unturned(way), Tracing::default().with_max_steps(TRACING_STEPS)).t
    }

    /// The point between the ends of an edge that is nearest to the surface, if no end is.
    fn dip(&self, mut edge: Segment<Vector2<T>>) -> Option<Vector2<T>> {
        let (direction, half) = (edge.direction(), T::constant(0.5));
        let falls = |point| self.sample(point).1.dot(direction) < T::ZERO;
        if !falls(edge.start) || falls(edge.end) {
            return None;
        }
        for _ in 0..HALVINGS {
            let middle = edge.at(half);
            *if falls(middle) { &mut edge.start } else { &mut edge.end } = middle;
        }
        Some(edge.at(half))
    }
}

/// Adds a touch for each corner of a piece, and each dip of an edge, that can reach a field in its travel.
pub(super) fn touch<T: Scalar>(
    scene: &Scene<'_, T>,
    piece: &Piece<T>,
    travel: Vector4<T>,
    is_fast: bool,
    touches: &mut Vec<Touch<T>>,
) {
    let (bodies, row, convex) = (scene.bodies, piece.owner.row as usize, scene.pieces.convex(piece));
    let (rotation, radius, margin) = (bodies.rotations[row], convex.radius(), scene.settings.contact_margin);
    let distance = piece.distance_in(travel);
    for field in &scene.pieces.fields {
        let terrain = Terrain::new(field, bodies, bodies.centers[row]);
        let reach = field.1.greatest_change(Vector2::splat(piece.outer + distance + margin));
        if terrain.sample(turned(piece.heart, rotation)).0 > reach {
            continue;
        }
        let sides = edges(convex.vertices())
            .map(|edge| Segment::new(turned(edge.start, rotation), turned(edge.end, rotation)));
        let probes = sides.flat_map(|side| [Some(side.start), terrain.dip(side)]);
        for (number, probe) in (0..).zip(probes) {
            let Some(probe) = probe else { continue };
            let (mut depth, mut normal) = terrain.sample(probe);
            if is_fast && depth - radius > margin {
                let way = linear(travel) + probe.perp() * travel.z;
                let t = terrain.sweep(probe, radius, way);
                if t > T::ONE {
                    continue;
                }
                (depth, normal) = terrain.sample(probe + way * t);
                depth -= normal.dot(way * t);
            } else if !(depth - radius).less_eq(margin + distance) {
                continue;
            }
            let mut touch = Touch::new([field.0, piece.owner], number, normal, bodies, scene.settings);
            let arm = probe - normal * radius;
            touch.add_point([terrain.viewpoint + arm, arm], depth - radius, 0);
            touches.push(touch);
        }
    }
}
