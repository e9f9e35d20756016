//! Lines, segments and planes against a plane.

use abreast::query::ClosestToPlane;
use serde_json::json;

use super::{point_size, require_square};
use crate::exact::{Dd, Dd3, Linear, Reach};
use crate::harness::{Bound, Query, Trial, fields, kernel};

fields!(ClosestToPlane<V> { distance, distance_squared, signed_distance, point_a, point_b, t });

pub(super) fn queries() -> Vec<Query> {
    let (origin, x, y) = ([0, 0, 0], [1, 0, 0], [0, 1, 0]);
    vec![
        Query::new(kernel!(line_plane<V>(line: line, plane: line)), |trial| linear(trial, Reach::Line))
            .degenerate("For a parallel line, `t` is 0. A collapsed shape acts as a point.")
            .by_hand(
                "parallel line keeps its side",
                json!([[0, -2, 0], x, origin, y, {"signed_distance": -2, "t": 0}]),
            )
            .by_hand(
                "slanted line crosses",
                json!([y, [1, 1, 1], origin, y, {"distance": 0, "point_b": [-1, 0, -1], "t": -1}]),
            ),
        Query::new(kernel!(segment_plane<V>(segment: segment, plane: line)), |trial| {
            linear(trial, Reach::Segment);
        })
        .degenerate("For a parallel segment, `t` is 0. A collapsed shape acts as a point.")
        .by_hand(
            "stops at the nearer end",
            json!([[0, -3], [0, -1], [0, 0], [0, 1], {"signed_distance": -1, "t": 1}]),
        )
        .by_hand(
            "crosses",
            json!([[0, -3], [4, 1], [0, 0], [0, 1], {"distance": 0, "point_a": [3, 0], "t": 0.75}]),
        )
        .symmetric("signed_distance", &[&[1, 0]]),
        Query::new(kernel!(plane_plane<V>(a: line, b: line)), plane_plane)
            .degenerate(
                "Only exactly parallel planes are apart. A plane with a zero normal acts as its point.",
            )
            .by_hand(
                "parallel planes are apart",
                json!([origin, y, [3, 3, 3], [0, -2, 0], {"signed_distance": 3}]),
            )
            .by_hand("others cross", json!([origin, x, [3, 3, 3], y, {"distance": 0, "point_a": [0, 3, 0]}])),
    ]
}

/// The signed distance to a plane, or to its point if it has no normal.
fn height(point: Dd3, [anchor, normal]: [Dd3; 2]) -> Dd {
    if normal == Dd3::ZERO { (point - anchor).length() } else { (point - anchor).dot(normal.unit()) }
}

/// Judges the distances, and that the points are that far apart. `off_a` is how far a point is from the first shape.
fn judge(trial: &mut Trial, exact: Dd, size: f64, plane: [Dd3; 2], off_a: impl Fn(Dd3) -> Dd) {
    trial.number(Bound("signed_distance", 8.0, "u L"), exact, size);
    trial.require("the distance drops the sign", trial.got("distance") == trial.got("signed_distance").abs());
    require_square(trial);
    let (a, b) = (trial.got_vector("point_a"), trial.got_vector("point_b"));
    let errors = [off_a(a), height(b, plane), (a - b).length() - exact.abs()];
    let error = errors.map(Dd::size).into_iter().fold(0.0, f64::max);
    trial.within(Bound("points", 16.0, "u T"), error, point_size(size.max((a - plane[0]).size()), a));
}

fn linear(trial: &mut Trial, reach: Reach) {
    let (shape, plane @ [anchor, normal]) = (Linear::new(reach, trial.vectors()), trial.vectors());
    let (first, last) = (height(shape.origin, plane), height(shape.last(), plane));
    let slope = shape.direction.dot(normal).size();
    let exact = if normal == Dd3::ZERO {
        shape.distance(anchor)
    } else if reach == Reach::Segment {
        Dd::ZERO.max(first.min(last)).min(first.max(last))
    } else if slope <= 3.0 * trial.u() * shape.direction.dot_size(normal) && trial.got("distance") != Dd::ZERO
    {
        first // A line that is parallel to rounding may count as parallel.
    } else {
        Dd::ZERO
    };
    let (t, size) = (trial.got("t"), trial.extent(&[shape.origin, shape.last(), anchor]));
    trial.require("t is on the shape", shape.limit(t) == t);
    judge(trial, exact, size, plane, |point| (point - shape.at(t)).length());
}

fn plane_plane(trial: &mut Trial) {
    let (a, b) = (trial.vectors(), trial.vectors());
    let exact = if a[1].cross(b[1]) != Dd3::ZERO {
        Dd::ZERO
    } else if b[1] == Dd3::ZERO {
        height(b[0], a).abs()
    } else {
        height(a[0], b)
    };
    judge(trial, exact, trial.extent(&[a[0], b[0]]), b, |point| height(point, a));
}
