//! Angles between vectors, lines and planes.

use serde_json::json;

use super::judge_angle;
use crate::exact::{Dd, Dd3};
use crate::harness::{Bound, Query, Trial, kernel};

const ZERO: &str = "A zero vector gives 0.";
const ABSOLUTE: Bound = Bound("radians", 8.0, "u");

pub(super) fn queries() -> Vec<Query> {
    let (origin, x, y) = ([0, 0, 0], [1, 0, 0], [0, 1, 0]);
    let is_origin = |at: usize, dimensions: usize| (at / dimensions).is_multiple_of(2);
    vec![
        Query::new(kernel!(angle<V>(a: any_vector, b: any_vector)), |trial| {
            let [a, b] = trial.vectors();
            relative(trial, a, b);
        })
        .degenerate("A zero vector gives 0. Right over the whole range of floats.")
        .by_hand("x and y make 90 degrees", json!([x, y, {"degrees": 90, "cos": 0, "sin": 1}]))
        .by_hand("parallel vectors make 0", json!([[2, 0, 0], [5, 0, 0], {"radians": 0, "cos": 1}]))
        .by_hand("opposite vectors make 180", json!([[1, 2], [-3, -6], {"degrees": 180, "cos": -1}]))
        .by_hand("zero gives 0", json!([origin, [-1, -1, -1], {"radians": 0, "cos": 1, "sin": 0}]))
        .symmetric("radians", &[&[1, 0]]),
        Query::new(kernel!(fast_angle<V>(a: direction, b: direction)), fast_angle)
            .degenerate(ZERO)
            .by_hand("zero gives 0", json!([origin, [-1, -1, -1], 0]))
            .symmetric("value", &[&[1, 0]]),
        Query::new(kernel!(incidence_angle<V>(direction: direction, normal: direction)), |trial| {
            let [direction, normal] = trial.vectors();
            acute(trial, direction, normal);
        })
        .degenerate(ZERO)
        .by_hand("counts from the normal", json!([[1, -1], [0, 1], {"degrees": 45}]))
        .by_hand("is 0 head on", json!([[0, -2, 0], y, {"degrees": 0}])),
        Query::new(kernel!(line_line_angle<V>(a: line, b: line)), |trial| {
            let [_, a, _, b] = trial.vectors();
            acute(trial, a, b);
        })
        .degenerate(ZERO)
        .by_hand("is acute", json!([origin, x, y, [-1, 1, 0], {"degrees": 45}]))
        .symmetric("radians", &[&[2, 3, 0, 1]])
        .unread(is_origin),
        Query::new(kernel!(plane_plane_angle<V>(a: line, b: line)), |trial| {
            let [_, a, _, b] = trial.vectors();
            relative(trial, a, b);
        })
        .degenerate(ZERO)
        .by_hand("is that of the normals", json!([origin, x, y, [-1, 1, 0], {"degrees": 135}]))
        .unread(is_origin),
        Query::new(kernel!(line_plane_angle<V>(line: line, plane: line)), |trial| {
            let [_, direction, _, normal] = trial.vectors();
            let is_zero = direction == Dd3::ZERO || normal == Dd3::ZERO;
            let climb = if is_zero { Dd::ZERO } else { Dd::PI / 2.0 - between(direction, normal) };
            judge_angle(trial, ABSOLUTE, climb, 1.0);
        })
        .degenerate(ZERO)
        .by_hand("is positive along the normal", json!([origin, [0, 3, 0], origin, y, {"degrees": 90}]))
        .by_hand("is negative in a dive", json!([origin, [1, -1, 0], origin, y, {"degrees": -45}]))
        .unread(is_origin),
    ]
}

/// The angle between two vectors, or 0 if either is zero.
pub(super) fn between(a: Dd3, b: Dd3) -> Dd {
    let (a, b) = (a.scaled().0, b.scaled().0);
    a.cross(b).length().atan2(a.dot(b))
}

fn relative(trial: &mut Trial, a: Dd3, b: Dd3) {
    let angle = between(a, b);
    judge_angle(trial, ABSOLUTE, angle, 1.0);
    trial.number(Bound("radians", 8.0, "u R"), angle, angle.size().max(trial.shortest().powi(2)));
}

fn acute(trial: &mut Trial, a: Dd3, b: Dd3) {
    let angle = between(a, b);
    judge_angle(trial, ABSOLUTE, angle.min(Dd::PI - angle), 1.0);
    trial.require("it is at most 90 degrees", trial.answer["degrees"][0] <= 90.0);
}

fn fast_angle(trial: &mut Trial) {
    let [a, b] = trial.vectors();
    if a.size().min(b.size()) >= trial.shortest() {
        trial.number(Bound("value", 1e-3, ""), between(a, b), 1.0 / trial.u());
    }
}
