//! Distances from segments, balls, capsules and triangles.

use abreast::query::ClosestToTriangle;
use serde_json::json;

use crate::exact::{Dd, Dd3, closest_on_triangle, triangle_distance};
use crate::harness::{Bound, Query, Trial, fields, kernel};

fields!(ClosestToTriangle<V> { distance, distance_squared, separation, point_a, point_b, normal });

const COLLAPSED: &str = "A collapsed shape acts as the simpler shape.";

pub(super) fn queries() -> Vec<Query> {
    let floor = [[0, 0, 0], [4, 0, 0], [0, 4, 0]];
    let up = [0, 0, 1];
    vec![
        Query::new(kernel!(segment_triangle<T, 3>(segment: segment, triangle: triangle)), |trial| {
            let ([start, end], triangle) = (trial.vectors(), trial.vectors());
            judge(trial, [start, end, end], Dd::ZERO, triangle);
        })
        .degenerate(COLLAPSED)
        .partial(&["normal", "point_b"])
        .by_hand("an end is over the face", json!([[1, 1, 2], [0, 0, 9], floor, {"distance": 2, "normal": up}]))
        .by_hand("passes a side", json!([[2, -3, -1], [2, -3, 1], floor, {"distance": 3, "point_b": [2, 0, 0]}]))
        .by_hand(
            "passes through",
            json!([[1, 1, 1], [1, 1, -3], floor, {"distance": 0, "point_a": [1, 1, 0], "normal": [0, 0, -1]}]),
        )
        .by_hand("lies in the face", json!([[1, 1, 0], [2, 1, 0], floor, {"distance": 0, "normal": up}]))
        .symmetric("distance", &[&[1, 0], &[0, 1, 3, 4, 2], &[0, 1, 4, 3, 2]]),
        Query::new(kernel!(triangle_triangle<T, 3>(a: triangle, b: triangle)), |trial| {
            let (a, b) = (trial.vectors(), trial.vectors());
            judge(trial, a, Dd::ZERO, b);
        })
        .degenerate(COLLAPSED)
        .partial(&["normal", "point_b"])
        .by_hand("a corner is over the face", json!([[1, 1, 1], [1, 1, 5], [1, 3, 2], floor, {"point_b": [1, 1, 0]}]))
        .by_hand("one holds the other", json!([[-9, -9, 0], [30, 0, 0], [0, 30, 0], floor, {"distance": 0}]))
        .by_hand("they are linked", json!([[1, 1, 1], [1, 1, -1], [-9, 1, 0], floor, {"distance": 0}]))
        .symmetric("distance", &[&[1, 2, 0], &[2, 1, 0], &[3, 4, 5, 0, 1, 2]]),
        Query::new(kernel!(sphere_triangle<T, 3>(sphere: sphere, triangle: triangle)), |trial| {
            let ([center], [radius], triangle) = (trial.vectors(), trial.numbers(), trial.vectors());
            judge(trial, [center; 3], radius, triangle);
        })
        .degenerate(COLLAPSED)
        .partial(&["normal", "point_b"])
        .by_hand("is beside a corner", json!([[-3, 0, 4], 1, floor, {"distance": 4, "normal": [-0.6, 0, 0.8]}]))
        .by_hand("has sunk", json!([[1, 1, 1], 3, floor, {"distance": 0, "separation": -2, "point_a": [1, 1, 0]}])),
        Query::new(kernel!(capsule_triangle<T, 3>(capsule: capsule, triangle: triangle)), |trial| {
            let ([start, end], [radius], triangle) = (trial.vectors(), trial.numbers(), trial.vectors());
            judge(trial, [start, end, end], radius, triangle);
        })
        .degenerate(COLLAPSED)
        .partial(&["normal", "point_b"])
        .by_hand("stands over the face", json!([[1, 1, 2], [1, 1, 4], 0.5, floor, {"point_a": [1, 1, 1.5]}]))
        .by_hand("is run through", json!([[1, 1, -2], [1, 1, 4], 0.5, floor, {"separation": -0.5}])),
    ]
}

/// The shape is everything within `radius` of the triangle `core`.
fn judge(trial: &mut Trial, core: [Dd3; 3], radius: Dd, triangle: [Dd3; 3]) {
    let size = trial.extent(&[core, triangle].concat()).max(radius.size());
    let between = triangle_distance(core, triangle);
    let distance = (between - radius).max(Dd::ZERO);
    trial.number(Bound("distance", 16.0, "u L"), distance, size);
    trial.number(Bound("separation", 16.0, "u L"), between - radius, size);
    if core[0] != core[1] && between.size() <= 1e-28 * size {
        trial.require("touching gives 0", trial.got("distance") == Dd::ZERO);
    }

    // However ill-determined the points are, they lie on the shapes, that far apart along the normal.
    let [on_shape, on_triangle, normal] =
        ["point_a", "point_b", "normal"].map(|field| trial.got_vector(field));
    let off = |point: Dd3, corners| (closest_on_triangle(point, corners) - point).length();
    let errors = [
        off(on_triangle, triangle).size(),
        (off(on_shape, core) - radius).max(Dd::ZERO).size(),
        (on_shape - on_triangle - normal * distance).size(),
    ];
    let point_size = size + on_shape.size().max(on_triangle.size()) / 4.0;
    trial.within(Bound("point_a, point_b", 16.0, "u P"), errors.into_iter().fold(0.0, f64::max), point_size);
    let is_unit = (normal.length() - Dd::ONE).size() <= 8.0 * trial.u();
    let is_run_through = between.size() <= 16.0 * trial.u() * size;
    trial.require("the normal is of unit length", is_unit || is_run_through && normal == Dd3::ZERO);
}
