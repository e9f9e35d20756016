//! Where two lines or two planes meet.

use abreast::query::Crossing;
use abreast::shape::Line;
use serde_json::json;

use super::judge_hit;
use crate::exact::{Dd3, Linear, Reach};
use crate::harness::{Bound, Query, Trial, fields, kernel};

fields!(Crossing<V> { point, s, t });
fields!(Line<V> { origin, direction });

pub(super) fn queries() -> Vec<Query> {
    let (origin, x, y, z) = ([0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]);
    vec![
        Query::new(kernel!(line_line_intersection<V>(a: line, b: line)), lines)
            .degenerate("Lines meet if they pass within 16 u L. Lines that coincide meet where `s` is 0.")
            .by_hand(
                "lines cross",
                json!([[0, 1], [1, 0], [3, 0], [0, 1], {"point": [3, 1], "s": 3, "t": 1}]),
            )
            .by_hand("parallel lines miss", json!([[0, 1], [1, 0], [3, 0], [2, 0], {"s": null, "t": null}]))
            .by_hand("skew lines miss", json!([origin, x, z, y, {"s": null, "t": null}]))
            .by_hand(
                "one line twice meets at s zero",
                json!([origin, x, [6, 0, 0], [2, 0, 0], {"s": 0, "t": -3}]),
            ),
        Query::new(kernel!(plane_plane_intersection<T, 3>(a: line, b: line)), planes)
            .degenerate("Parallel planes, and a zero normal, give `a.point` and a zero direction.")
            .by_hand("planes cross", json!([origin, x, [1, 1, 1], y, {"origin": y, "direction": z}]))
            .by_hand(
                "parallel planes give no direction",
                json!([z, x, x, [-3, 0, 0], {"origin": z, "direction": origin}]),
            )
            .partial(&["direction"]),
    ]
}

fn lines(trial: &mut Trial) {
    let [a, b] = [(); 2].map(|()| Linear::new(Reach::Line, trial.vectors()));
    let (distance, rounding) = (a.closest_pair(b).0.size(), trial.u() * (a.origin - b.origin).size());
    let size = trial.extent(&[a.origin, b.origin]);
    if judge_hit(trial, distance <= 8.0 * rounding, distance > 24.0 * trial.u() * size) {
        let (step_a, step_b) = (a.direction * trial.got("s"), b.direction * trial.got("t"));
        let (point, travel) = (a.origin + step_a, size.max(step_a.size()).max(step_b.size()));
        let gap = (a.origin - b.origin + step_a - step_b).size();
        trial.within(Bound("gap at s and t", 32.0, "u T"), gap, travel);
        let error = (trial.got_vector("point") - point).size();
        trial.require("the point is at s", error <= 2.0 * trial.u() * (travel + point.size()));
    }
}

/// Walks within the first plane, straight toward the second.
fn planes(trial: &mut Trial) {
    let [a, normal_a, b, normal_b] = trial.vectors();
    let along = normal_a.cross(normal_b).unit();
    trial.vector(Bound("direction", 8.0, "u"), along, 1.0);
    if along == Dd3::ZERO {
        return trial.require("parallel planes give the first point", trial.got_vector("origin") == a);
    }
    let sin = normal_a.scaled().0.cross(normal_b.scaled().0).length()
        / (normal_a.scaled().0.length() * normal_b.scaled().0.length());
    let origin = a + along.cross(normal_a.unit()) * ((b - a).dot(normal_b.unit()) / sin);
    let size = (trial.extent(&[a, b]) + origin.size() * sin.size() / 4.0) / sin.size();
    trial.vector(Bound("origin", 16.0, "u P / sin"), origin, size);
}
