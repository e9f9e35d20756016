//! What the rim of an open surface adds to its winding number.
//!
//! Draw a strip from each open edge to infinity, against the direction of a point's ray. With those the surface is
//! closed, and the ray crosses none of them. So the winding number is the count of the ray's crossings, less the solid
//! angle of the strips. Here rays run along +X.

use core::f64::consts::{PI, TAU};

use abreast_lanes::Task;

use super::rim::{Cap, Node, Rim, mixed_products};
use crate::index::traversal::lanes::load_some;
use crate::index::tree::label;
use crate::math::{Float, Mask, Scalar, Vector, Vector3};
use crate::soa::splat;

/// A term of the winding number, and how far it can be off.
#[derive(Clone, Copy)]
pub(super) struct Estimate<T> {
    pub(super) turns: T,
    pub(super) error: T,
}

/// Estimates the rim's term for each point. A part of the rim is taken as its chord and two terms of its cap's far field
/// (Barill and others, 2018) where that errs by less than `tolerance`.
pub(super) struct RimTerms<'a, T: Scalar> {
    pub(super) rim: &'a Rim<T>,
    pub(super) tolerance: f64,
    pub(super) points: &'a [Vector3<T>],
    pub(super) terms: &'a mut [Estimate<T>],
}

impl<T: Scalar> Task<T> for RimTerms<'_, T> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = T>>(self) {
        for (points, terms) in self.points.chunks(F::LANES).zip(self.terms.chunks_mut(F::LANES)) {
            let points = load_some::<Vector3<T>, F>(points) * F::splat(self.rim.scale);
            let Estimate { turns, error } = rim_term(self.rim, points, self.tolerance);
            for (lane, term) in terms.iter_mut().enumerate() {
                *term = Estimate { turns: turns.lane(lane), error: error.lane(lane) };
            }
        }
    }
}

/// Each lane opens the nodes that it needs itself, in a fixed order, so its sum does not depend on the others.
#[cfg_attr(optimized, inline(always))]
fn rim_term<T: Scalar, F: Float<Scalar = T>>(
    rim: &Rim<T>,
    points: Vector3<F>,
    tolerance: f64,
) -> Estimate<F> {
    let (zero, tolerance) = (F::zero(), F::constant(tolerance * TAU));
    // Angles are half solid angles. `resume` labels the first node that is not below one that the lane has taken whole.
    let (mut angle, mut error, mut resume, mut at) = (zero, zero, zero, 0);
    while let Some(Node { cap, points: range, has_chord, skip }) = rim.nodes.get(at as usize) {
        let short = splat::<Vector3<T>, F>(cap.bounds.min) - points;
        let past = points - splat::<Vector3<T>, F>(cap.bounds.max);
        let gap = short.max(past).max(Vector::zero());
        // Where the ray passes through the cap, the chord's strip is a whole turn off the chain's.
        let ray_misses = past.x.max(gap.y).max(gap.z).greater(zero);
        // Half the solid angle has a second derivative of at most 3 / r^4. Along the direction of the gap, r falls no
        // faster than evenly from the center to the box. Taylor's remainder then integrates to this fraction.
        let offset = splat::<Vector3<T>, F>(cap.center) - points;
        let depth = gap.dot(offset.abs());
        let remainder = F::splat(cap.inertia) * (depth * F::constant(0.5) + gap.length_squared());
        let cube = depth * depth * depth;
        let reached = resume.less_eq(F::splat(label(at)));
        let is_whole = ray_misses & remainder.less(tolerance * cube);

        let whole = reached & is_whole;
        if whole.any() {
            let mut term = from_afar(cap, offset);
            if *has_chord {
                term -= strip(
                    Sight::new(rim.points[range.start], points),
                    Sight::new(rim.points[range.end - 1], points),
                );
            }
            angle += F::select(whole, term, zero);
            error += F::select(whole, remainder / cube, zero);
            resume = F::select(whole, F::splat(label(*skip)), resume);
        }

        let opened = reached & !is_whole;
        if !opened.any() {
            at = *skip;
            continue;
        }
        at += 1;
        if at == *skip {
            let (mut from, mut sum) = (Sight::new(rim.points[range.start], points), zero);
            for point in range.start + 1..range.end {
                let to = Sight::new(rim.points[point], points);
                if !rim.starts_loop[point] {
                    sum += strip(from, to);
                }
                from = to;
            }
            angle -= F::select(opened, sum, zero);
        }
    }
    Estimate { turns: angle * F::constant(0.5 / PI), error: error * F::constant(0.5 / PI) }
}

/// Half the solid angle of a cap whose center is at `offset`, to the first order in its size.
#[cfg_attr(optimized, inline(always))]
fn from_afar<T: Scalar, F: Float<Scalar = T>>(cap: &Cap<T>, offset: Vector3<F>) -> F {
    let (diagonal, mixed) = (splat::<Vector3<T>, F>(cap.diagonal), splat::<Vector3<T>, F>(cap.mixed));
    let form = (offset * offset).dot(diagonal) + mixed_products(offset, offset).dot(mixed);
    let flux = offset.dot(splat::<Vector3<T>, F>(cap.moment)) + (diagonal.x + diagonal.y + diagonal.z);
    let per_square = F::one() / offset.length_squared();
    (flux - form * F::constant(3.0) * per_square) * (per_square * F::constant(0.5)) * per_square.sqrt()
}

/// A point of the rim, as seen from the start of a ray.
#[derive(Clone, Copy)]
struct Sight<F> {
    /// Its distance less its depth along the ray.
    slack: F,
    y: F,
    z: F,
}

impl<F: Float<Scalar: Scalar>> Sight<F> {
    #[cfg_attr(optimized, inline(always))]
    fn new(point: Vector3<F::Scalar>, origins: Vector3<F>) -> Self {
        let (zero, Vector3 { x, y, z }) = (F::zero(), splat::<Vector3<F::Scalar>, F>(point) - origins);
        let (aside, is_ahead) = (y * y + z * z, x.greater(zero));
        let sum = (aside + x * x).sqrt() + x.abs();
        // The count of crossings takes a ray through a vertex to pass it on the side of +Y.
        let on_ray = is_ahead & y.equals(zero) & z.equals(zero);
        Self { slack: F::select(is_ahead, aside / sum, sum), y: F::select(on_ray, -F::one(), y), z }
    }
}

/// Half the solid angle of an edge's strip, by the formula of Van Oosterom and Strackee.
///
/// It jumps by a turn where the ray passes the edge, just as the count of crossings does. Both take the side from the
/// same products, and break ties alike, so the jumps cancel exactly.
#[cfg_attr(optimized, inline(always))]
fn strip<F: Float>(a: Sight<F>, b: Sight<F>) -> F {
    let (zero, across) = (F::zero(), a.y * b.z - a.z * b.y);
    let angle = across.abs().atan2(a.slack * b.slack + (a.y * b.y + a.z * b.z));
    let mut is_clockwise = across.less(zero);
    let is_tie = across.equals(zero);
    if is_tie.any() {
        let (a_above, b_above, advances) = (a.z.greater(zero), b.z.greater(zero), b.y.greater(a.y));
        is_clockwise = is_clockwise | is_tie & (b_above & (!a_above | advances) | !a_above & !advances);
    }
    F::select(is_clockwise, -angle, angle)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::index::inside::rim::OpenEdge;
    use crate::math::DVec3;

    #[test]
    fn estimates_are_within_their_error_and_that_is_not_slack() {
        // Rough rings of several sizes, and a cloud of loose triangles.
        let noise =
            |at: u32| DVec3::from_fn(|axis| Float::sin(f64::from(at * at % 1009) * (1.3 + axis as f64)));
        let (mut places, mut edges) = (Vec::new(), Vec::new());
        for (ring, len) in (0..).zip([300, 40, 11].into_iter().chain([3; 60])) {
            let first = places.len() as u32;
            for step in 0..len {
                let (sin, cos) = Float::sin_cos(TAU * f64::from(step) / f64::from(len));
                let on_ring = DVec3::new(0.5 * sin * cos, cos, sin) * f64::from(len) / 300.0;
                places.push(noise(ring) + on_ring + noise(first + step) * 0.03);
                edges.push(OpenEdge {
                    from: first + step,
                    to: first + (step + 1) % len,
                    corner: first + step,
                });
            }
        }
        let rim = Rim::new(edges, |corner| places[corner as usize], 9);

        let mut closest: f64 = 0.0;
        for point in (500..800).map(|at| noise(at) * (2.0 * rim.scale)) {
            let exact = rim_term(&rim, point, 0.0);
            assert_eq!(exact.error, 0.0);
            for tolerance in [1e-2, 1e-4, 1e-6] {
                let Estimate { turns, error } = rim_term(&rim, point, tolerance);
                assert!((turns - exact.turns).abs() <= error + 1e-12, "{point:?}, {tolerance}");
                closest = closest.max((turns - exact.turns).abs() / (error + 1e-12));
            }
        }
        assert!(closest > 0.02, "{closest}");
    }
}
