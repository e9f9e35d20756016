//! The search for one pair, in 2D or 3D. In 2D a facet is an edge, and a ridge is a point.

use alloc::vec::Vec;

use abreast::__private::{POSITIONS, dispatch_narrow};
use abreast::Engine;
use abreast::batch::{Task, packet};
use abreast::math::{DVec3, DVec4, Float, Mask, Vector, Vector3, Vector4};

use super::greatest::{Greatest, WIDEST, lane_numbers};
use super::horizon::Horizon;
use super::overlap::{Overlap, in_f64};
use crate::contact::touch::Axis;
use crate::shape::Space;
use crate::shape::frame::{Frame, from_row, perp, perpendicular, to_row, unit};

/// The buffers of the search.
#[derive(Clone, Debug, Default)]
pub(super) struct Polytope {
    /// The vertices of each core, in columns that fill whole packets by repeating the last.
    vertices: [Vec<[[f64; WIDEST]; 3]>; 2],
    points: Vec<DVec4>,
    /// The corners of every facet so far, in rising order. In 2D the last is repeated.
    corners: Vec<[u16; 3]>,
    /// For each packet of facets, its normals in three columns and then how far the origin is behind each.
    /// That offset is NaN for a facet that was replaced, and in a spare lane.
    planes: Vec<f64>,
    /// The facets that a new point can see.
    seen: Vec<u32>,
    horizon: Horizon,
}

impl Polytope {
    /// The axis of least overlap.
    ///
    /// If the rounds run out first, the axis still parts the cores, though by a longer way than need be.
    pub(super) fn least_overlap<V: Space>(
        &mut self,
        engine: Engine,
        rows: &[Vector4<V::Float>],
        overlap: &Overlap<V>,
    ) -> Axis<DVec3> {
        let mut most_rounds = 64;
        for (columns, core) in self.vertices.iter_mut().zip(&overlap.cores) {
            columns.clear();
            columns.extend(core.rows(rows).chunks(WIDEST).map(|rows| {
                let mut block = [[0.0; WIDEST]; 3];
                for at in 0..WIDEST {
                    let vertex = in_f64(from_row::<V>(rows[at.min(rows.len() - 1)]));
                    (block[0][at], block[1][at], block[2][at]) = (vertex.x, vertex.y, vertex.z);
                }
                block
            }));
            most_rounds = (most_rounds + 4 * core.vertices.len()).min(4096);
        }
        let frames = overlap
            .cores
            .each_ref()
            .map(|core| Frame { origin: in_f64(core.frame.origin), axes: core.frame.axes.map(in_f64) });
        let noise = overlap.noise();
        Search { polytope: self, frames, dimensions: V::DIMENSIONS, noise, most_rounds }.start(engine)
    }
}

struct Search<'a> {
    polytope: &'a mut Polytope,
    frames: [Frame<DVec3>; 2],
    dimensions: usize,
    noise: f64,
    most_rounds: usize,
}

impl Task<f64> for Search<'_> {
    type Output = Axis<DVec3>;

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = f64>>(mut self) -> Axis<DVec3> {
        const { assert!(WIDEST.is_multiple_of(F::LANES)) };
        if let Some(flat) = self.seed::<F>() {
            return flat;
        }
        let Polytope { points, corners, planes, .. } = &mut *self.polytope;
        let inside =
            points.iter().fold(DVec3::ZERO, |sum, &row| sum + from_row::<DVec3>(row)) / points.len() as f64;
        planes.clear();
        corners.clear();
        corners.extend_from_slice(match self.dimensions {
            2 => &[[0, 1, 1], [0, 2, 2], [1, 2, 2]],
            _ => &[[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]],
        });

        let (mut best, mut facets) = (Axis::worst(), 0);
        for _ in 0..self.most_rounds {
            facets += self.add_planes::<F>(inside);
            // The first polytope need not hold the origin: a facet that hides it has a negative offset.
            let Some((normal, offset)) = self.nearest::<F>() else { break };
            let point = self.support::<F>(normal);
            best = best.or_wider(axis(normal, point));
            let (points, row) = (&self.polytope.points, to_row(point, 0.0));
            let is_proved = -best.separation - offset <= 2.0 * self.noise;
            // A sound polytope has under two facets for each point.
            if is_proved || points.contains(&row) || facets > 4 * points.len() {
                break;
            }
            facets -= self.grow::<F>(point);
        }
        best
    }
}

impl Search<'_> {
    /// Not generic, so that the search is compiled once, in this crate. A round adds too few facets for
    /// wider lanes.
    #[inline(never)]
    fn start(self, engine: Engine) -> Axis<DVec3> {
        dispatch_narrow(engine.backend(), self)
    }

    /// The difference that is furthest along `direction`.
    #[cfg_attr(optimized, inline(always))]
    fn support<F: Float<Scalar = f64>>(&self, direction: DVec3) -> DVec3 {
        self.core_support::<F>(1, direction) - self.core_support::<F>(0, -direction)
    }

    #[cfg_attr(optimized, inline(always))]
    fn core_support<F: Float<Scalar = f64>>(&self, side: usize, direction: DVec3) -> DVec3 {
        let (frame, blocks) = (&self.frames[side], &self.polytope.vertices[side]);
        let direction = packet::splat::<DVec3, F>(frame.unrotate(direction));
        let mut furthest = Greatest::new();
        for [x, y, z] in blocks {
            for at in (0..WIDEST / F::LANES).map(|packet| packet * F::LANES) {
                furthest.offer(
                    Vector3::new(F::load(&x[at..]), F::load(&y[at..]), F::load(&z[at..])).dot(direction),
                );
            }
        }
        let vertex = furthest.first().0;
        let ([x, y, z], at) = (&blocks[vertex / WIDEST], vertex % WIDEST);
        frame.place(DVec3::new(x[at], y[at], z[at]))
    }

    /// Finds a simplex of full dimension, or else gives an axis along which the set has no thickness.
    #[cfg_attr(optimized, inline(always))]
    fn seed<F: Float<Scalar = f64>>(&mut self) -> Option<Axis<DVec3>> {
        let mut simplex = [DVec3::ZERO; 4];
        for found in 0..self.dimensions {
            let [a, b, c, _] = simplex;
            let direction = match found {
                0 => unit(1),
                1 => perpendicular(b - a),
                _ => normal(a, b, c),
            };
            let (high, low) = (self.support::<F>(direction), self.support::<F>(-direction));
            if (high - low).dot(direction) <= 4.0 * self.noise {
                return Some(axis(-direction, low));
            }
            if found == 0 {
                (simplex[0], simplex[1]) = (low, high);
            } else {
                let is_higher = (high - a).dot(direction).abs() >= (low - a).dot(direction).abs();
                simplex[found + 1] = Vector::select(is_higher, high, low);
            }
        }
        self.polytope.points.clear();
        self.polytope.points.extend(simplex[..=self.dimensions].iter().map(|&point| to_row(point, 0.0)));
        None
    }

    /// Finds the planes of the facets that have none yet, and gives their number.
    #[cfg_attr(optimized, inline(always))]
    fn add_planes<F: Float<Scalar = f64>>(&mut self, inside: DVec3) -> usize {
        let Polytope { points, corners, planes, .. } = &mut *self.polytope;
        let (first, end) = (planes.len() / 4, corners.len());
        for start in (first..end).step_by(F::LANES) {
            let mut indices = [[0; WIDEST]; 3];
            for lane in 0..F::LANES {
                let [a, b, c] = corners[(start + lane).min(end - 1)];
                (indices[0][lane], indices[1][lane], indices[2][lane]) = (a.into(), b.into(), c.into());
            }
            let a: Vector3<F> = from_row(packet::gather::<_, F>(points, &indices[0]));
            let b: Vector3<F> = from_row(packet::gather::<_, F>(points, &indices[1]));
            let normal = match self.dimensions {
                2 => perp(b - a).normalize(),
                _ => normal(a, b, from_row(packet::gather::<_, F>(points, &indices[2]))),
            };
            let is_inward = normal.dot(a - packet::splat::<DVec3, F>(inside)).less(F::zero());
            let normal = Vector::select(is_inward, -normal, normal);
            // A facet of no area has no normal, and must never be the nearest.
            let offset = normal.dot(a);
            let is_void = normal.abs().max_element().equals(F::zero()) | offset.is_nan();
            let offset = F::select(is_void, F::infinity(), offset);
            let is_spare = lane_numbers::<F>().greater_eq(F::splat((end - start) as f64));
            let columns = [normal.x, normal.y, normal.z, F::select(is_spare, F::splat(f64::NAN), offset)];
            let mut numbers = [0.0; 4 * WIDEST];
            for (at, column) in columns.into_iter().enumerate() {
                column.store(&mut numbers[at * F::LANES..]);
            }
            planes.extend_from_slice(&numbers[..4 * F::LANES]);
        }
        corners.resize(planes.len() / 4, [0; 3]);
        end - first
    }

    /// The normal and the offset of the first facet among those nearest the origin.
    #[cfg_attr(optimized, inline(always))]
    fn nearest<F: Float<Scalar = f64>>(&self) -> Option<(DVec3, f64)> {
        let planes = &self.polytope.planes;
        let mut nearest = Greatest::new();
        for plane in planes.chunks_exact(4 * F::LANES) {
            nearest.offer(-F::load(&plane[3 * F::LANES..]));
        }
        let (mut facet, least) = nearest.first();
        if least == 0.0 || least == f64::NEG_INFINITY {
            facet = nearest_in_total_order(planes, F::LANES)?;
        }
        let plane = &planes[facet / F::LANES * 4 * F::LANES + facet % F::LANES..];
        Some((DVec3::new(plane[0], plane[F::LANES], plane[2 * F::LANES]), plane[3 * F::LANES]))
    }

    /// Replaces the facets that `point` can see with a cone from their rim, and gives their number.
    #[cfg_attr(optimized, inline(always))]
    fn grow<F: Float<Scalar = f64>>(&mut self, point: DVec3) -> usize {
        let Polytope { points, corners, planes, seen, horizon, .. } = &mut *self.polytope;
        if seen.len() < corners.len() + WIDEST {
            seen.resize(2 * corners.len() + WIDEST, 0);
        }
        let (mut count, mut first, lanes) = (0, 0, F::LANES);
        for plane in planes.chunks_exact_mut(4 * lanes) {
            let normal = Vector3::new(F::load(plane), F::load(&plane[lanes..]), F::load(&plane[2 * lanes..]));
            let offset = F::load(&plane[3 * lanes..]);
            let is_seen =
                (normal.dot(packet::splat::<DVec3, F>(point)) - offset).greater(F::splat(self.noise));
            F::select(is_seen, F::splat(f64::NAN), offset).store(&mut plane[3 * lanes..]);
            for (facet, lane) in seen[count..count + lanes].iter_mut().zip(POSITIONS[is_seen.bits() as usize])
            {
                *facet = first + lane;
            }
            count += is_seen.bits().count_ones() as usize;
            first += lanes as u32;
        }

        let (new, is_flat) = (points.len() as u16, self.dimensions == 2);
        let mut rim = horizon.start(points.len(), 3 * count);
        for &facet in &seen[..count] {
            let [a, b, c] = corners[facet as usize];
            if is_flat {
                rim.toggle([a, a]);
                rim.toggle([b, b]);
            } else {
                rim.toggle([a, c]);
                rim.toggle([b, c]);
                rim.toggle([a, b]);
            }
        }
        corners.extend(rim.ridges().map(|[a, b]| [a, if is_flat { new } else { b }, new]));
        points.push(to_row(point, 0.0));
        count
    }
}

/// The axis against `outward`, along which `point` is the furthest difference.
#[cfg_attr(optimized, inline(always))]
fn axis(outward: DVec3, point: DVec3) -> Axis<DVec3> {
    Axis { normal: -outward, separation: -point.dot(outward) }
}

/// The unit normal of a triangle, at right angles to its edges even if it is a sliver.
#[cfg_attr(optimized, inline(always))]
fn normal<F: Float>(a: Vector3<F>, b: Vector3<F>, c: Vector3<F>) -> Vector3<F> {
    let (along, other) = (b - a, c - a);
    along.cross(other - along * (other.dot(along) / along.length_squared())).normalize()
}

/// The nearest facet, where -0 counts as less than 0 and an infinite offset as better than no facet.
#[cold]
fn nearest_in_total_order(planes: &[f64], lanes: usize) -> Option<usize> {
    let offsets = planes.chunks_exact(4 * lanes).flat_map(|plane| &plane[3 * lanes..]);
    let facets = offsets.enumerate().filter(|(_, offset)| !offset.is_nan());
    facets.min_by(|a, b| a.1.total_cmp(b.1)).map(|(facet, _)| facet)
}
