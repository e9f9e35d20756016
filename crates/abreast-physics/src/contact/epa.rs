//! The depth of an overlap, by the expanding polytope algorithm.
//!
//! A polytope grows inside the set of differences `b - a`, always at its facet nearest the origin,
//! until that facet is on the surface. Polytopes grow unevenly, so this takes one pair at a time. It
//! works in `f64`, and in 2D a facet is an edge.

use alloc::vec::Vec;

use abreast::math::{DVec3, Vector};

use super::touch::Axis;
use crate::shape::frame::{perp, perpendicular, unit};

/// The corners of a facet, in rising order. In 2D the last is [`NONE`].
type Corners = [u32; 3];

const NONE: u32 = u32::MAX;

/// Lengths below this share of the whole are taken for rounding.
const NOISE: f64 = 4.0 * f64::EPSILON;

#[derive(Clone, Copy, Debug)]
struct Facet {
    corners: Corners,
    normal: DVec3,
    /// How far the origin is behind it.
    offset: f64,
}

/// The buffers of the search.
#[derive(Clone, Debug, Default)]
pub(super) struct Polytope {
    points: Vec<DVec3>,
    facets: Vec<Facet>,
    /// The rim of the facets that a new point can see.
    horizon: Vec<[u32; 2]>,
}

impl Polytope {
    /// The axis of least overlap of two cores that meet, given the `support` of their differences.
    ///
    /// If `most_rounds` pass first, the axis still parts the cores, though by a longer way than need be.
    pub(super) fn least_overlap(
        &mut self,
        dimensions: usize,
        support: &dyn Fn(DVec3) -> DVec3,
        size: f64,
        most_rounds: usize,
    ) -> Axis<DVec3> {
        let noise = NOISE * size;
        let axis = |outward: DVec3, point: DVec3| Axis { normal: -outward, separation: -point.dot(outward) };
        if let Err(flat) = self.seed(dimensions, support, noise) {
            return axis(-flat, support(-flat));
        }
        let inside =
            self.points.iter().fold(DVec3::ZERO, |sum, &point| sum + point) / self.points.len() as f64;
        self.facets.clear();
        let simplex: &[Corners] = match dimensions {
            2 => &[[0, 1, NONE], [0, 2, NONE], [1, 2, NONE]],
            _ => &[[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]],
        };
        self.facets.extend(simplex.iter().map(|&corners| facet(&self.points, corners, inside)));

        let mut best = Axis::worst();
        for _ in 0..most_rounds {
            // The first polytope need not hold the origin: a facet that hides it has a negative offset.
            let Some(&nearest) = self.facets.iter().min_by(|a, b| a.offset.total_cmp(&b.offset)) else {
                break;
            };
            let point = support(nearest.normal);
            best = best.or_wider(axis(nearest.normal, point));
            let is_proved = -best.separation - nearest.offset <= 2.0 * noise;
            // A sound polytope has under two facets for each point.
            if is_proved || self.points.contains(&point) || self.facets.len() > 4 * self.points.len() {
                break;
            }
            self.grow(point, inside, noise);
        }
        best
    }

    /// Finds a simplex of full dimension, or else a direction in which the set has no thickness.
    fn seed(&mut self, dimensions: usize, support: &dyn Fn(DVec3) -> DVec3, noise: f64) -> Result<(), DVec3> {
        self.points.clear();
        for found in 0..dimensions {
            let direction = match self.points[..] {
                [a, b] => perpendicular(b - a),
                [a, b, c] => normal(a, b, c),
                _ => unit(1),
            };
            let (high, low) = (support(direction), support(-direction));
            if (high - low).dot(direction) <= 4.0 * noise {
                return Err(direction);
            }
            if found == 0 {
                self.points.extend([low, high]);
            } else {
                let height = |point: DVec3| (point - self.points[0]).dot(direction).abs();
                self.points.push(if height(high) >= height(low) { high } else { low });
            }
        }
        Ok(())
    }

    /// Replaces the facets that `point` can see with a cone from their rim.
    fn grow(&mut self, point: DVec3, inside: DVec3, noise: f64) {
        self.horizon.clear();
        self.facets.retain(|facet| {
            let is_seen = facet.normal.dot(point) - facet.offset > noise;
            if is_seen {
                let [a, b, c] = facet.corners;
                let ridges = [[a, c], [b, c], [a, b]];
                for ridge in &ridges[..if c == NONE { 2 } else { 3 }] {
                    // A ridge between two seen facets comes up twice.
                    match self.horizon.iter().position(|other| other == ridge) {
                        Some(at) => _ = self.horizon.swap_remove(at),
                        None => self.horizon.push(*ridge),
                    }
                }
            }
            !is_seen
        });
        let new = self.points.len() as u32;
        self.points.push(point);
        for &[a, b] in &self.horizon {
            self.facets.push(facet(&self.points, [a, b.min(new), b.max(new)], inside));
        }
    }
}

fn facet(points: &[DVec3], corners: Corners, inside: DVec3) -> Facet {
    let (a, b) = (points[corners[0] as usize], points[corners[1] as usize]);
    let normal = match points.get(corners[2] as usize) {
        Some(&c) => normal(a, b, c),
        None => perp(b - a).normalize(),
    };
    let normal = if normal.dot(a - inside) < 0.0 { -normal } else { normal };
    // A facet of no area has no normal, and must never be the nearest. Nor may a NaN, by its sign.
    let offset = normal.dot(a);
    let offset = if normal == DVec3::ZERO || offset.is_nan() { f64::INFINITY } else { offset };
    Facet { corners, normal, offset }
}

/// The unit normal of a triangle, at right angles to its edges even if it is a sliver.
fn normal(a: DVec3, b: DVec3, c: DVec3) -> DVec3 {
    let (along, other) = (b - a, c - a);
    along.cross(other - along * (other.dot(along) / along.length_squared())).normalize()
}
