//! Each pair among lines, rays and segments.

use abreast::query::ClosestPair;
use serde_json::json;

use super::{judge_distance, point_size};
use crate::exact::Reach::{Line, Ray, Segment};
use crate::exact::{Linear, Reach};
use crate::harness::{Bound, Query, Trial, fields, kernel};

fields!(ClosestPair<V> { distance, distance_squared, point_a, point_b, s, t });

const ANY_PAIR: &str = "Parallel shapes give one of the closest pairs. A collapsed shape acts as a point.";

pub(super) fn queries() -> Vec<Query> {
    let (origin, x, y, z) = ([0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]);
    vec![
        Query::new(kernel!(line_line<V>(a: line, b: line)), |trial| pair(trial, Line, Line))
            .degenerate("For parallel lines, `s` is 0. A line with no direction acts as its origin.")
            .by_hand(
                "skew lines are one apart",
                json!([origin, x, z, y, {"distance": 1, "point_a": origin, "point_b": z}]),
            )
            .by_hand(
                "crossing lines touch",
                json!([[0, 1], [1, 0], [3, 0], [0, -2], {"distance": 0, "s": 3, "t": -0.5}]),
            )
            .by_hand(
                "parallel lines start at s zero",
                json!([origin, x, [5, 3, 4], [-2, 0, 0], {"distance": 5, "s": 0, "t": 2.5}]),
            )
            .symmetric("distance", &[&[2, 3, 0, 1]]),
        Query::new(kernel!(line_ray<V>(a: line, b: line)), |trial| pair(trial, Line, Ray))
            .degenerate(ANY_PAIR)
            .by_hand(
                "stops at the origin",
                json!([[0, 0], [1, 0], [-3, 2], [1, 1], {"distance": 2, "s": -3, "t": 0}]),
            ),
        Query::new(kernel!(ray_ray<V>(a: line, b: line)), |trial| pair(trial, Ray, Ray))
            .degenerate(ANY_PAIR)
            .by_hand(
                "back to back",
                json!([[1, 0], [1, 0], [-1, 0], [-1, 0], {"distance": 2, "s": 0, "t": 0}]),
            )
            .symmetric("distance", &[&[2, 3, 0, 1]]),
        Query::new(kernel!(line_segment<V>(a: line, b: segment)), |trial| pair(trial, Line, Segment))
            .degenerate(ANY_PAIR)
            .by_hand(
                "stops at an end",
                json!([[0, 0], [1, 0], [-5, 1], [0, 3], {"distance": 1, "s": -5, "t": 0}]),
            )
            .symmetric("distance", &[&[0, 1, 3, 2]]),
        Query::new(kernel!(segment_ray<V>(a: segment, b: line)), |trial| pair(trial, Segment, Ray))
            .degenerate(ANY_PAIR)
            .by_hand(
                "stops at the origin",
                json!([[0, 0], [1, 0], [0.5, 2], [0, 1], {"distance": 2, "s": 0.5, "t": 0}]),
            )
            .symmetric("distance", &[&[1, 0]]),
        Query::new(kernel!(segment_segment<V>(a: segment, b: segment)), |trial| {
            pair(trial, Segment, Segment);
        })
        .degenerate(ANY_PAIR)
        .by_hand(
            "skew",
            json!([origin, [4, 0, 0], [1, -1, 2], [1, 1, 2], {"distance": 2, "s": 0.25, "t": 0.5}]),
        )
        .by_hand("end to end", json!([[0, 0], [1, 0], [4, 4], [9, 4], {"distance": 5, "s": 1, "t": 0}]))
        .symmetric("distance", &[&[1, 0], &[0, 1, 3, 2], &[2, 3, 0, 1], &[3, 2, 1, 0]]),
    ]
}

fn pair(trial: &mut Trial, first: Reach, second: Reach) {
    let (a, b) = (Linear::new(first, trial.vectors()), Linear::new(second, trial.vectors()));
    let size = trial.extent(&[a.origin, a.last(), b.origin, b.last()]);
    let (distance, s, t) = a.closest_pair(b);
    judge_distance(trial, distance, size);

    // However ill-determined the pair is, it must be one whose points are that far apart.
    let (got_s, got_t) = (trial.got("s"), trial.got("t"));
    trial.require("s and t are on the shapes", (a.limit(got_s), b.limit(got_t)) == (got_s, got_t));
    let (step_a, step_b) = (a.direction * got_s, b.direction * got_t);
    let excess = (a.origin - b.origin + step_a - step_b).length() - distance;
    let travel = size.max(step_a.size()).max(step_b.size());
    trial.within(Bound("gap at s and t", 16.0, "u T"), excess.size(), travel);
    for (field, point) in [("point_a", a.at(got_s)), ("point_b", b.at(got_t))] {
        let error = (trial.got_vector(field) - point).size();
        trial.require("the points are at s and t", error <= 8.0 * trial.u() * point_size(travel, point));
    }

    let sin_squared = a.direction.sin_to(b.direction).powi(2);
    if (first, second) == (Segment, Segment) {
        let errors = [(got_s - s) * a.direction.length(), (got_t - t) * b.direction.length()];
        trial.within(
            Bound("s, t", 8.0, "u L / (D sin²)"),
            errors[0].size().max(errors[1].size()),
            size / sin_squared,
        );
    }
}
