//! A ray against each shape.

use serde_json::json;

use crate::exact::Dd;
use crate::harness::{Bound, Query, Trial, kernel};

pub(super) fn queries() -> Vec<Query> {
    vec![
        Query::new(kernel!(ray_plane<V>(ray: line, plane: line)), ray_plane)
            .degenerate("0 from within the plane. A parallel ray or a zero normal misses.")
            .by_hand("counts in directions", json!([[0, 1, 0], [1, -0.5, 0], [0, 0, 0], [0, 3, 0], 2]))
            .by_hand("hits from behind", json!([[0, -1], [0, 4], [0, 0], [0, 1], 0.25]))
            .by_hand("parallel ray misses", json!([[0, 1], [1, 0], [0, 0], [0, 1], null]))
            .by_hand("ray in the plane hits at once", json!([[5, 0], [1, 0], [0, 0], [0, 1], 0]))
            .by_hand("zero normal misses", json!([[0, 1], [0, -1], [0, 0], [0, 0], null])),
    ]
}

fn ray_plane(trial: &mut Trial) {
    let [origin, direction, point, normal] = trial.vectors();
    let (depth, speed) = ((point - origin).dot(normal), direction.dot(normal));
    let condition =
        (point - origin).dot_size(normal) / depth.size() + direction.dot_size(normal) / speed.size();
    // Beyond this, rounding decides even the signs.
    if condition * trial.u() < 0.01 {
        let t = depth / speed;
        if t < Dd::ZERO {
            trial.require("a plane behind the ray is missed", trial.answer["value"] == [f64::INFINITY]);
        } else {
            trial.number(Bound("value", 4.0, "u t K"), t, t.size() * condition);
        }
    }
}
