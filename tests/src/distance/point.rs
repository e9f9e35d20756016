//! From a point to each shape.

use std::f64::consts::SQRT_2;

use abreast::query::Closest;
use serde_json::json;

use crate::exact::{Dd, extent};
use crate::harness::{Bound, Query, Trial, fields, kernel};

fields!(Closest<V> { distance, distance_squared, point, t });

pub(super) fn queries() -> Vec<Query> {
    vec![
        Query::new(kernel!(point_segment<V>(point: point, segment: segment)), point_segment)
            .degenerate("A segment of no length acts as its start.")
            .by_hand(
                "stops at the end",
                json!([[2, 1, 0], [0, 0, 0], [1, 0, 0], {"distance": SQRT_2, "point": [1, 0, 0], "t": 1}]),
            )
            .by_hand("no length acts as the start", json!([[4, 5], [1, 1], [1, 1], {"distance": 5, "t": 0}]))
            .symmetric("distance", &[&[0, 2, 1]]),
    ]
}

fn point_segment(trial: &mut Trial) {
    let [point, start, end] = trial.vectors();
    let (direction, size) = (end - start, extent(&[point, start, end]));
    let distance = if (point - start).dot(direction) <= Dd::ZERO {
        (point - start).length()
    } else if (point - end).dot(direction) >= Dd::ZERO {
        (point - end).length()
    } else {
        (point - start).cross(direction.unit()).length()
    };
    trial.number(Bound("distance", 8.0, "u L"), distance, size);
}
