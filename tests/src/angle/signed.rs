//! Angles that have a sense of rotation.

use serde_json::json;

use super::judge_angle;
use crate::exact::{Dd, Dd3};
use crate::harness::{Bound, Query, Trial, kernel};

pub(super) fn queries() -> Vec<Query> {
    let (up, forward) = ([0, 1, 0], [0, 0, -1]);
    vec![
        Query::new(kernel!(signed_angle<T, 2>(from: any_vector, to: any_vector)), |trial| {
            let [from, to] = trial.vectors();
            let angle = about(from, to, Dd3::new(&[0.0, 0.0, 1.0]));
            judge_angle(
                trial,
                Bound("radians", 8.0, "u R"),
                angle,
                angle.size().max(trial.shortest().powi(2)),
            );
        })
        .degenerate("A zero vector gives 0, and opposite vectors +pi.")
        .by_hand("clockwise is negative", json!([[0, 1], [1, 0], {"degrees": -90}]))
        .by_hand("a half turn is positive", json!([[-1, 0], [1, 0], {"degrees": 180}])),
        Query::new(
            kernel!(signed_angle_about<T, 3>(from: direction, to: direction, axis: direction)),
            |trial| {
                let [from, to, axis] = trial.vectors();
                judge_angle(trial, Bound("radians", 16.0, "u"), about(from, to, axis), 1.0);
            },
        )
        .degenerate("A vector that is zero or along the axis gives 0, as does a zero axis.")
        .by_hand("projects along the axis", json!([[1, 5, 0], forward, up, {"degrees": 90}]))
        .by_hand("a half turn is positive", json!([[1, 2, 3], [-3, -6, -9], [7, 1, 2], {"degrees": 180}]))
        .by_hand("along the axis gives 0", json!([[2, 4, 6], forward, [1, 2, 3], {"degrees": 0}])),
        Query::new(
            kernel!(yaw_toward<T, 3>(position: point, forward: direction, target: point, up: direction)),
            yaw_toward,
        )
        .degenerate("A target straight above or below gives 0.")
        .by_hand("right is negative", json!([[1, 0, 1], forward, [5, 1, 1], up, {"degrees": -90}]))
        .by_hand("straight above gives 0", json!([[1, 0, 1], forward, [1, 9, 1], up, {"degrees": 0}])),
    ]
}

fn about(from: Dd3, to: Dd3, axis: Dd3) -> Dd {
    let axis = axis.scaled().0;
    let [from, to] = [from, to].map(|vector| axis.cross(vector.scaled().0).scaled().0);
    from.cross(to).dot(axis.unit()).atan2(from.dot(to))
}

fn yaw_toward(trial: &mut Trial) {
    let [position, forward, target, up] = trial.vectors();
    let way = target - position;
    judge_angle(trial, Bound("radians", 16.0, "u / sin"), about(forward, way, up), 1.0 / way.sin_to(up));
}
