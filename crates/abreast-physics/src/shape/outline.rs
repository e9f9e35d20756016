//! Convex hulls in the plane, and whether an outline is one.

use alloc::vec::Vec;

use abreast::math::{DVec2, PlainVector, Vector};

use super::frame::{epsilon, widen};
use crate::error::Error;

fn wide<V: PlainVector>(point: V) -> DVec2 {
    DVec2::new(widen(point.component(0)), widen(point.component(1)))
}

/// The edges that enter and leave `at`.
fn edges<V: PlainVector>(before: V, at: V, after: V) -> (DVec2, DVec2) {
    (wide(at) - wide(before), wide(after) - wide(at))
}

/// The corners of the hull of some finite points, anticlockwise: Andrew's monotone chain.
pub(super) fn hull<V: PlainVector>(points: &[V]) -> Vec<V> {
    let mut sorted = points.to_vec();
    // Adding zero makes -0 sort as 0.
    let key = |point: &V| wide(*point) + DVec2::ZERO;
    sorted.sort_by(|a, b| key(a).x.total_cmp(&key(b).x).then(key(a).y.total_cmp(&key(b).y)));
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    let mut corners = chain(sorted.iter().copied());
    corners.extend(chain(sorted.iter().rev().copied()));
    without_flat_corners(&corners)
}

/// One side of the hull, without its last corner.
fn chain<V: PlainVector>(points: impl Iterator<Item = V>) -> Vec<V> {
    let mut corners = Vec::new();
    for point in points {
        while let [.., before, at] = corners[..] {
            let (entering, leaving) = edges(before, at, point);
            if entering.perp_dot(leaving) > 0.0 {
                break;
            }
            corners.pop();
        }
        corners.push(point);
    }
    corners.pop();
    corners
}

/// A side that only rounding has bent must be one edge, or a box across the bend rests on half of it.
fn without_flat_corners<V: PlainVector>(corners: &[V]) -> Vec<V> {
    let flat = 8.0 * widen(epsilon::<V::Float>());
    let mut kept: Vec<V> = Vec::new();
    for (index, &at) in corners.iter().enumerate() {
        let before = kept.last().unwrap_or(&corners[corners.len() - 1]);
        let after = corners.get(index + 1).or(kept.first()).unwrap_or(&at);
        let (entering, leaving) = edges(*before, at, *after);
        if entering.perp_dot(leaving).abs() >= flat * entering.dot(leaving) {
            kept.push(at);
        }
    }
    kept
}

/// Twice the signed area, and the perimeter.
fn measure<V: PlainVector>(outline: &[V]) -> (f64, f64) {
    let next = outline.iter().cycle().skip(1);
    outline.iter().zip(next).fold((0.0, 0.0), |(area, perimeter), (&from, &to)| {
        let (spoke, edge) = edges(outline[0], from, to);
        (area + spoke.perp_dot(edge), perimeter + edge.length())
    })
}

/// Checks that an outline follows its `hull` once round, either way, to within rounding.
pub(super) fn check_convex<V: PlainVector>(outline: &[V], hull: &[V]) -> Result<(), Error> {
    let largest = outline.iter().map(|&point| wide(point).abs().max_element()).fold(0.0, f64::max);
    let rounding = 4.0 * widen(epsilon::<V::Float>()) * largest;
    let ((area, perimeter), (hull_area, hull_perimeter)) = (measure(outline), measure(hull));

    let len = outline.len();
    let distinct: Vec<usize> = (0..len).filter(|&at| outline[at] != outline[(at + len - 1) % len]).collect();
    let (mut vertex, mut deepest) = (0, f64::NEG_INFINITY);
    for (place, &at) in distinct.iter().enumerate() {
        let after = distinct[(place + 1) % distinct.len()];
        let (entering, leaving) = edges(outline[(at + len - 1) % len], outline[at], outline[after]);
        let dent = -entering.perp_dot(leaving) * area.signum() / (entering.length() + leaving.length());
        if dent > deepest {
            (vertex, deepest) = (at, dent);
        }
    }
    // No one corner gives away a finely divided hollow, a slit or a star, but the totals do.
    let summing = len as f64 * f64::EPSILON * hull_area;
    let is_hollow = hull_area - area.abs() > 4.0 * rounding * perimeter + summing;
    if deepest > rounding || is_hollow || perimeter - hull_perimeter > rounding * len as f64 {
        return Err(Error::Concave { vertex });
    }
    Ok(())
}
