//! Products, lengths and projections.

use serde_json::json;

use crate::harness::{Bound, Query, Trial, kernel};

pub(super) fn queries() -> Vec<Query> {
    vec![
        Query::new(kernel!(reflect<V>(vector: direction, normal: direction)), reflect)
            .degenerate("A zero normal leaves the vector as it is.")
            .by_hand("bounces off the floor", json!([[1, 1, 0], [0, 1, 0], [1, -1, 0]]))
            .by_hand("takes a normal of any length", json!([[1, 0], [-3, -3], [0, -1]]))
            .by_hand("zero normal changes nothing", json!([[1, 2], [0, 0], [1, 2]])),
    ]
}

fn reflect(trial: &mut Trial) {
    let [vector, normal] = trial.vectors();
    trial.vector(Bound("value", 16.0, "u V"), vector - vector.along(normal) * 2.0, vector.size());
}
