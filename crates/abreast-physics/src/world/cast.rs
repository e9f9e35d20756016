//! When a convex shape that moves in a straight line first touches a piece. A ray is the cast of a point, and an
//! overlap is a cast that goes nowhere.

use abreast::prelude::*;

use super::fields::{TRACING_STEPS, Terrain};
use super::piece::Piece;
use super::pieces::Pieces;
use super::plane::{Bounds, edges, encloses, grown, nowhere, turned, unturned};
use crate::shape::Pose;

/// A rounded convex polygon in a pose, which moves by `way` for each unit of time.
#[derive(Clone, Copy)]
pub(super) struct Cast<'a, T: Scalar> {
    pub(super) vertices: &'a [Vector2<T>],
    pub(super) radius: T,
    pub(super) pose: Pose<Vector2<T>>,
    pub(super) way: Vector2<T>,
}

/// The time, the point on the piece, and the normal into it. For a cast that starts in the piece they are 0, the
/// cast's position and zero.
pub(super) type Landing<T> = (T, Vector2<T>, Vector2<T>);

impl<T: Scalar> Cast<'_, T> {
    /// The box around it at the start, a few roundings wider than exact.
    pub(super) fn bounds(&self) -> Bounds<T> {
        let corners =
            self.vertices.iter().map(|&vertex| self.pose.position + turned(vertex, self.pose.rotation));
        let core = corners.fold(nowhere(), |all, corner| all.union(Aabb::new(corner, corner)));
        let size = core.min.abs().max(core.max.abs()).max_element() + self.radius;
        grown(core, self.radius + size * T::EPSILON * T::constant(4.0))
    }

    /// Its first touch with a piece in a pose, up to the time `limit`.
    pub(super) fn against(
        &self,
        piece: &Piece<T>,
        pose: Pose<Vector2<T>>,
        pieces: &Pieces<T>,
        limit: T,
    ) -> Option<Landing<T>> {
        let landing = match piece.field() {
            Some(field) => self.against_field(&Terrain::new(field, pose, self.pose.position), limit)?,
            None => {
                let local = Pose::new(
                    unturned(self.pose.position - pose.position, pose.rotation),
                    unturned(self.pose.rotation, pose.rotation),
                );
                let local = Self { pose: local, way: unturned(self.way, pose.rotation), ..*self };
                let (t, point, normal) = local.against_convex(pieces.convex(piece).vertices(), piece.radius);
                (t, pose.position + turned(point, pose.rotation), turned(normal, pose.rotation))
            }
        };
        let (t, ..) = landing;
        (t <= limit && t.is_finite()).then_some(if t > T::ZERO {
            landing
        } else {
            (T::ZERO, self.pose.position, Vector2::ZERO)
        })
    }

    /// Its edges, from `origin` in place of its position.
    fn edges_from(&self, origin: Vector2<T>) -> impl Iterator<Item = Segment<Vector2<T>>> + Clone {
        let place = move |vertex| origin + turned(vertex, self.pose.rotation);
        edges(self.vertices).map(move |edge| Segment::new(place(edge.start), place(edge.end)))
    }

    /// Two polygons that are apart first touch where a vertex of one meets an edge of the other.
    fn against_convex(&self, vertices: &[Vector2<T>], radius: T) -> Landing<T> {
        let (own, radii) = (self.edges_from(self.pose.position), self.radius + radius);
        let straddles = |a: Segment<Vector2<T>>, b: Segment<Vector2<T>>| {
            let [start, end] = [b.start, b.end].map(|point| a.direction().perp_dot(point - a.start));
            start.min(end) < T::ZERO && start.max(end) > T::ZERO
        };
        let is_met = encloses(own.clone(), vertices[0])
            || own.clone().any(|a| {
                encloses(edges(vertices), a.start)
                    || edges(vertices).any(|b| straddles(a, b) && straddles(b, a))
            });
        let mut first = (if is_met { T::ZERO } else { T::infinity() }, Vector2::ZERO, Vector2::ZERO);
        for (a, b) in own.flat_map(|a| edges(vertices).map(move |b| (a, b))).take_while(|_| !is_met) {
            let (t, on_edge, normal) = vertex_to_edge(Ray::new(a.start, self.way), b, radii);
            if t < first.0 {
                first = (t, on_edge - normal * radius, normal);
            }
            if self.vertices.len() > 1 {
                let (t, _, normal) = vertex_to_edge(Ray::new(b.start, -self.way), a, radii);
                if t < first.0 {
                    first = (t, b.start + normal * radius, -normal);
                }
            }
        }
        first
    }

    /// Conservative advancement, by the probes that contacts have too.
    fn against_field(&self, terrain: &Terrain<'_, T>, limit: T) -> Option<Landing<T>> {
        // A small solid can lie wholly inside the shape.
        let middle = self.edges_from(Vector2::ZERO).fold(Vector2::ZERO, |sum, edge| sum + edge.start)
            / T::constant(self.vertices.len() as f64);
        let (distance, outward) = terrain.sample(middle);
        let nearest = middle - outward * distance;
        if distance <= T::ZERO
            || encloses(self.edges_from(Vector2::ZERO), nearest)
                && terrain.sample(nearest).0 < distance * T::constant(1e-3)
        {
            return Some((T::ZERO, Vector2::ZERO, Vector2::ZERO));
        }
        let (rate, mut t) = (terrain.greatest_change(self.way), T::ZERO);
        for _ in 0..TRACING_STEPS {
            let probes = terrain.probes(self.edges_from(self.way * t)).flatten();
            let samples = probes.map(|probe| (terrain.sample(probe), probe));
            let ((distance, outward), probe) = samples.reduce(|a, b| if b.0.0 < a.0.0 { b } else { a })?;
            let size = self.pose.position.abs().max_element() + probe.abs().max_element() + self.radius;
            if distance - self.radius <= size * T::EPSILON * T::constant(4.0) {
                return Some((t, self.pose.position + (probe - outward * distance), -outward));
            }
            t += (distance - self.radius) / rate;
            if !(t <= limit && t.is_finite()) {
                break;
            }
        }
        None
    }
}

/// When a point comes within `radius` of an edge, the closest point of the edge then, and the direction to it.
#[inline]
fn vertex_to_edge<T: Scalar>(ray: Ray<Vector2<T>>, edge: Segment<Vector2<T>>, radius: T) -> Landing<T> {
    let hit = query::ray_capsule(ray, Capsule::new(edge, radius));
    if !hit.t.is_finite() {
        return (hit.t, Vector2::ZERO, Vector2::ZERO);
    }
    let (on_edge, across) = (edge.at(hit.s), edge.direction().perp());
    let is_on_side = radius == T::ZERO || hit.s > T::ZERO && hit.s < T::ONE;
    let normal = if is_on_side { across * across.dot(ray.direction) } else { on_edge - ray.at(hit.t) };
    (hit.t, on_edge, normal.try_normalize().unwrap_or(ray.direction.normalize()))
}
