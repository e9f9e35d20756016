//! The search in 2D, with a pair in each lane.
//!
//! A point on the rim of a convex set sees just one edge of a polygon inside it, so each round replaces
//! one edge with two. A lane in which rounding or a collapsed shape has it otherwise is left to
//! [`polytope`](super::polytope). The others take the steps that it would, and give its bits.

use alloc::vec::Vec;

use abreast::batch::{MAX_LANES, Task, packet};
use abreast::math::{DVec2, DVec3, Float, Mask, Vector, Vector2, Vector4};

use super::overlap::{LoneCore, Overlap, in_f64};
use crate::contact::touch::Axis;
use crate::shape::Space;
use crate::shape::frame::{Frame, perp, perpendicular, to_3d, unit, widen};

/// The most lanes of `f64`.
const WIDEST: usize = MAX_LANES / 2;

/// No core has more vertices.
pub(super) const MOST_VERTICES: usize = 32;

/// Polygons of 16 vertices take about 6 rounds, and more the nearer their centers are.
const MOST_ROUNDS: usize = 24;

/// Appends the axis of least overlap of each pair to `found`, or `None` where it gives up.
pub(super) struct Polygons<'a, V: Space> {
    pub(super) rows: &'a [Vector4<V::Float>],
    pub(super) overlaps: &'a [Overlap<V>],
    pub(super) found: &'a mut Vec<Option<Axis<DVec3>>>,
}

impl<V: Space> Task<f64> for Polygons<'_, V> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = f64>>(self) {
        let mut search = Search::<F>::new();
        for overlaps in self.overlaps.chunks(F::LANES) {
            search.cores[0].load(self.rows, overlaps, 0);
            search.cores[1].load(self.rows, overlaps, 1);
            let noise = F::from_fn(
                #[cfg_attr(optimized, inline(always))]
                |lane| overlaps[lane.min(overlaps.len() - 1)].noise(),
            );
            let (axis, is_found) = search.least_overlap(noise);
            for lane in 0..overlaps.len() {
                let normal = to_3d(packet::lane::<DVec2, F>(axis.normal, lane));
                let axis = Axis { normal, separation: axis.separation.lane(lane) };
                self.found.push((is_found.bits() >> lane & 1 == 1).then_some(axis));
            }
        }
    }
}

/// A core in each lane. Those with fewer vertices than `len` repeat their last.
struct Outline<F> {
    vertices: [Vector2<F>; MOST_VERTICES],
    len: usize,
    frame: Frame<Vector2<F>>,
}

impl<F: Float<Scalar = f64>> Outline<F> {
    /// Lanes past the last overlap repeat it.
    #[cfg_attr(optimized, inline(always))]
    fn load<V: Space>(&mut self, rows: &[Vector4<V::Float>], overlaps: &[Overlap<V>], side: usize) {
        const { assert!(F::LANES <= WIDEST) };
        let mut cores: [&LoneCore<V>; _] = [&overlaps[0].cores[side]; WIDEST];
        let mut own = [rows; WIDEST];
        self.len = 0;
        for lane in 0..F::LANES {
            cores[lane] = &overlaps[lane.min(overlaps.len() - 1)].cores[side];
            own[lane] = cores[lane].rows(rows);
            self.len = self.len.max(own[lane].len());
        }
        let origin = packet::from_fn::<DVec2, F>(
            #[cfg_attr(optimized, inline(always))]
            |lane| flat(cores[lane].frame.origin),
        );
        let x_axis = packet::from_fn::<DVec2, F>(
            #[cfg_attr(optimized, inline(always))]
            |lane| flat(cores[lane].frame.axes[0]),
        );
        self.frame = Frame { origin, axes: [x_axis, perp(x_axis), Vector::zero()] };
        for (at, vertex) in self.vertices[..self.len].iter_mut().enumerate() {
            *vertex = packet::from_fn::<DVec2, F>(
                #[cfg_attr(optimized, inline(always))]
                |lane| {
                    let row = &own[lane][at.min(own[lane].len() - 1)];
                    DVec2::new(widen(row.x), widen(row.y))
                },
            );
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn support(&self, direction: Vector2<F>) -> Vector2<F> {
        let direction = self.frame.unrotate(direction);
        let (mut best, mut furthest) = (self.vertices[0], -F::infinity());
        for &vertex in &self.vertices[..self.len] {
            let along = vertex.dot(direction);
            best = Vector::select(along.greater(furthest), vertex, best);
            furthest = along.max(furthest);
        }
        // Adding zero turns -0 into 0, as the third axis does in 3D.
        self.frame.place(best) + Vector2::zero()
    }
}

#[cfg_attr(optimized, inline(always))]
fn flat<V: Space>(vector: V) -> DVec2 {
    let DVec3 { x, y, .. } = in_f64(vector);
    DVec2::new(x, y)
}

#[derive(Clone, Copy)]
struct Edge<F> {
    /// The older point first.
    ends: [Vector2<F>; 2],
    normal: Vector2<F>,
    /// How far the origin is behind it. Infinite once it is replaced, or if it has no length.
    offset: F,
}

impl<F: Float> Edge<F> {
    #[cfg_attr(optimized, inline(always))]
    fn new(a: Vector2<F>, b: Vector2<F>, inside: Vector2<F>) -> Self {
        let normal = perp(b - a).normalize();
        let normal = Vector::select(normal.dot(a - inside).less(F::zero()), -normal, normal);
        let offset = normal.dot(a);
        let is_void = (normal.x.equals(F::zero()) & normal.y.equals(F::zero())) | offset.is_nan();
        Self { ends: [a, b], normal, offset: F::select(is_void, F::infinity(), offset) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn is_seen_from(&self, point: Vector2<F>, noise: F) -> F::Mask {
        (self.normal.dot(point) - self.offset).greater(noise)
    }

    /// The first of those nearest the origin.
    #[cfg_attr(optimized, inline(always))]
    fn nearest(edges: &[Self]) -> Self {
        let mut best = edges[0];
        for edge in &edges[1..] {
            let is_nearer = edge.offset.less(best.offset);
            best.ends[0] = Vector::select(is_nearer, edge.ends[0], best.ends[0]);
            best.ends[1] = Vector::select(is_nearer, edge.ends[1], best.ends[1]);
            best.normal = Vector::select(is_nearer, edge.normal, best.normal);
            best.offset = edge.offset.min(best.offset);
        }
        best
    }
}

struct Search<F> {
    cores: [Outline<F>; 2],
    points: [Vector2<F>; 3 + MOST_ROUNDS],
    edges: [Edge<F>; 3 + 2 * MOST_ROUNDS],
}

impl<F: Float<Scalar = f64>> Search<F> {
    #[cfg_attr(optimized, inline(always))]
    fn new() -> Self {
        let zero = Vector2::zero();
        let frame = Frame { origin: zero, axes: [zero; 3] };
        Self {
            cores: [
                Outline { vertices: [zero; _], len: 0, frame },
                Outline { vertices: [zero; _], len: 0, frame },
            ],
            points: [zero; _],
            edges: [Edge { ends: [zero; 2], normal: zero, offset: F::zero() }; _],
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn support(&self, direction: Vector2<F>) -> Vector2<F> {
        self.cores[1].support(direction) - self.cores[0].support(-direction)
    }

    /// Finds the first triangle, and where the set is thick enough to have one.
    #[cfg_attr(optimized, inline(always))]
    fn seed(&mut self, noise: F) -> F::Mask {
        let mut is_thick = F::Mask::splat(true);
        for is_first in [true, false] {
            let [a, b, ..] = self.points;
            let direction = if is_first { unit(1) } else { perpendicular(b - a) };
            let (high, low) = (self.support(direction), self.support(-direction));
            is_thick = is_thick & (high - low).dot(direction).greater(noise * F::constant(4.0));
            if is_first {
                (self.points[0], self.points[1]) = (low, high);
            } else {
                let is_higher = (high - a).dot(direction).abs().greater_eq((low - a).dot(direction).abs());
                self.points[2] = Vector::select(is_higher, high, low);
            }
        }
        is_thick
    }

    /// The axis of least overlap, and where it was found.
    #[cfg_attr(optimized, inline(always))]
    fn least_overlap(&mut self, noise: F) -> (Axis<Vector2<F>>, F::Mask) {
        let (mut active, mut is_found) = (self.seed(noise), F::Mask::splat(false));
        let [a, b, c, ..] = self.points;
        let inside = (a + b + c) / F::constant(3.0);
        for (edge, [from, to]) in self.edges.iter_mut().zip([[a, b], [a, c], [b, c]]) {
            *edge = Edge::new(from, to, inside);
        }
        let mut best = Axis::worst();
        for round in 0..MOST_ROUNDS {
            let (points, edges) = (3 + round, 3 + 2 * round);
            let nearest = Edge::nearest(&self.edges[..edges]);
            // The order of 0 and -0 is not seen here, nor their signs.
            active = active & nearest.offset.is_finite() & !nearest.offset.equals(F::zero());
            let point = self.support(nearest.normal);
            let axis = Axis { normal: -nearest.normal, separation: -point.dot(nearest.normal) };
            best = Axis::select(active, best.or_wider(axis), best);
            let mut is_done = (-best.separation - nearest.offset).less_eq(noise * F::constant(2.0));
            for known in &self.points[..points] {
                is_done = is_done | (known.x.equals(point.x) & known.y.equals(point.y));
            }
            is_found = is_found | (active & is_done);
            active = active & !is_done & nearest.is_seen_from(point, noise);
            if !active.any() {
                break;
            }
            let mut sees_one = F::Mask::splat(false);
            for edge in &mut self.edges[..edges] {
                let is_seen = edge.is_seen_from(point, noise);
                active = active & !(sees_one & is_seen);
                sees_one = sees_one | is_seen;
                edge.offset = F::select(is_seen, F::infinity(), edge.offset);
            }
            // In a lane that is done, an edge of no length would send the whole packet down a slow path.
            let point = Vector::select(active, point, inside);
            self.points[points] = point;
            self.edges[edges] = Edge::new(nearest.ends[0], point, inside);
            self.edges[edges + 1] = Edge::new(nearest.ends[1], point, inside);
        }
        (best, is_found & !best.separation.equals(F::zero()))
    }
}
