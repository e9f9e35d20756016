//! A box and a triangle. The oracle clips the triangle by each face in turn.

use serde_json::json;

use crate::exact::{Dd, Dd3};
use crate::harness::{Bound, Query, Trial, kernel};

pub(super) fn query() -> Query {
    let slope = [[3, 0, 0], [0, 3, 0], [0, 0, 3]];
    Query::new(kernel!(aabb_overlaps_triangle<T, 3>(aabb: aabb, triangle: triangle)), judge)
        .degenerate("The box may be flat or endless, and the triangle collapsed.")
        .by_hand("a corner touches the face", json!([[0, 0, 0], [1, 1, 1], slope, 1]))
        .by_hand("is under the face", json!([[0, 0, 0], [1, 1, 0.75], slope, 0]))
        .by_hand("is past a side", json!([[1.75, 1.75, -9], [3, 3, 9], slope, 0]))
        .by_hand("holds it", json!([[-9, -9, -9], [9, 9, 9], slope, 1]))
}

fn judge(trial: &mut Trial) {
    let ([min, max], triangle) = (trial.vectors(), trial.vectors::<3>());
    let size = trial.extent(&triangle);
    let overlaps = |margin: f64| {
        let mut polygon = triangle.map(|corner| corner - triangle[0]).to_vec();
        for axis in [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| Dd3::new(&axis)) {
            polygon = clip(&polygon, |point| (point - (min - triangle[0])).dot(axis) + margin);
            polygon = clip(&polygon, |point| (max - triangle[0] - point).dot(axis) + margin);
        }
        !polygon.is_empty()
    };
    let (touches, is_near) = (overlaps(0.0), overlaps(32.0 * trial.u() * size));
    let got = trial.got("value") == Dd::ONE;
    trial.require("touching counts", got || !touches);
    trial.within(Bound("value", 32.0, "u L"), if got && !is_near { f64::INFINITY } else { 0.0 }, size);
}

/// The part of a polygon where `height` is not negative.
fn clip(polygon: &[Dd3], height: impl Fn(Dd3) -> Dd) -> Vec<Dd3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (first, second) = (height(from), height(to));
        if first >= Dd::ZERO {
            kept.push(from);
        }
        if (first >= Dd::ZERO) != (second >= Dd::ZERO) {
            kept.push(from + (to - from) * (first / (first - second)));
        }
    }
    kept
}
