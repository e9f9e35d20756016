//! Contacts with terrain that is a distance field.

use abreast::prelude::*;

use super::plane::{edges, linear, turned, unturned};
use super::touch::{Scene, TOLERANCE, Touch, Upkeep};
use crate::sdf::{Field, Sample, Tracing};
use crate::shape::Pose;

/// Halvings of an edge in the search for its point nearest to a bump.
const HALVINGS: usize = 8;

/// A sweep that runs out of steps stops its body, so it gets enough for thousands of radii along a wall.
pub(super) const TRACING_STEPS: u16 = 8192;

/// A field in the pose of its body, seen from a point of the world.
pub(super) struct Terrain<'a, T: Scalar> {
    field: &'a Field<Vector2<T>>,
    /// Where that point is from the field's origin, and the field's rotation.
    viewpoint: Vector2<T>,
    rotation: Vector2<T>,
}

impl<'a, T: Scalar> Terrain<'a, T> {
    pub(super) fn new(field: &'a Field<Vector2<T>>, pose: Pose<Vector2<T>>, viewpoint: Vector2<T>) -> Self {
        Self { field, viewpoint: viewpoint - pose.position, rotation: pose.rotation }
    }

    fn unturned(&self, vector: Vector2<T>) -> Vector2<T> {
        unturned(vector, self.rotation)
    }

    /// The most that the distance changes along a way.
    pub(super) fn greatest_change(&self, way: Vector2<T>) -> T {
        self.field.greatest_change(self.unturned(way))
    }

    /// Where the field meets a convex core: at the start of each edge, and where the edge dips towards the surface.
    pub(super) fn probes(
        &self,
        edges: impl Iterator<Item = Segment<Vector2<T>>>,
    ) -> impl Iterator<Item = Option<Vector2<T>>> {
        edges.flat_map(|edge| [Some(edge.start), (edge.start != edge.end).then(|| self.dip(edge)).flatten()])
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

/// Gives a touch for each probe of the second piece that can reach the first, a field, in its travel. Returns how far
/// the piece is from the field at least.
pub(super) fn touch<T: Scalar>(scene: &Scene<'_, T>, ids: [u32; 2], mut give: impl FnMut(Touch<T>)) -> T {
    let ([ground, piece], [on_ground, placed]) =
        (ids.map(|id| &scene.pieces.list[id as usize]), scene.placed(ids));
    let Some(field) = ground.field() else { return T::ZERO };
    let (Pose { position, rotation, .. }, travel) = (placed.pose, placed.travel);
    let (radius, margin, distance) = (piece.radius, scene.settings.contact_margin, piece.distance_in(travel));
    let terrain = Terrain::new(field, on_ground.pose, position);
    let steepest = field.greatest_change(Vector2::<T>::ONE);
    let clearance = terrain.sample(turned(piece.middle, rotation)).0 / steepest - piece.outer;
    if clearance > distance + margin {
        return clearance;
    }
    let sides = edges(scene.pieces.convex(piece).vertices())
        .map(|edge| Segment::new(turned(edge.start, rotation), turned(edge.end, rotation)));
    for (number, probe) in (0..).zip(terrain.probes(sides)) {
        let Some(probe) = probe else { continue };
        let (mut depth, mut normal) = terrain.sample(probe);
        let (gap, way) = (depth - radius, linear(travel) + probe.perp() * travel.z);
        // As between pieces, what is about to close its gap may only be passing by.
        let is_closing = gap > scene.slop() * T::constant(TOLERANCE)
            && gap + normal.dot(way) * scene.foresight() < T::ZERO;
        if is_closing || placed.is_fast && gap > margin {
            let t = terrain.sweep(probe, radius, way);
            if t > T::ONE {
                continue;
            }
            (depth, normal) = terrain.sample(probe + way * t);
            depth -= normal.dot(way * t);
        } else if !gap.less_eq(margin + distance) {
            continue;
        }
        let (mut touch, arm) = (Touch::new(ids, Upkeep::Sampled, scene), probe - normal * radius);
        (touch.normal, touch.point_count, touch.points[0].id) = (normal, 1, number);
        touch.set_point(0, [terrain.viewpoint + arm, arm], depth - radius);
        give(touch);
    }
    T::ZERO
}
