//! A ray against a plane, a segment or a triangle.

use abreast::prelude::Vector;
use abreast::query::{SegmentHit, TriangleHit};
use serde_json::json;

use super::judge_hit;
use crate::exact::{Dd, Dd3, Linear, Reach, closest_on_triangle};
use crate::harness::{Bound, Query, Trial, fields, kernel};

fields!(SegmentHit<T> { t, s });
fields!(TriangleHit<T> { t, barycentric });

const T: Bound = Bound("t", 8.0, "u L / (D cos)");

pub(super) fn queries() -> Vec<Query> {
    let (a, b, c) = ([0, 0, 0], [4, 0, 0], [0, 4, 0]);
    vec![
        Query::new(kernel!(ray_plane<V>(ray: line, plane: line)), ray_plane)
            .degenerate("0 from within the plane. A parallel ray or a zero normal misses.")
            .by_hand("counts in directions", json!([[0, 1, 0], [1, -0.5, 0], [0, 0, 0], [0, 3, 0], 2]))
            .by_hand("hits from behind", json!([[0, -1], [0, 4], [0, 0], [0, 1], 0.25]))
            .by_hand("parallel ray misses", json!([[0, 1], [1, 0], [0, 0], [0, 1], null]))
            .by_hand("ray in the plane hits at once", json!([[5, 0], [1, 0], [0, 0], [0, 1], 0]))
            .by_hand("zero normal misses", json!([[0, 1], [0, -1], [0, 0], [0, 0], null])),
        Query::new(kernel!(ray_segment<T, 2>(ray: line, segment: segment)), ray_segment)
            .drawn_by(|scene| {
                let ([start, end], share) = (scene.segment(), scene.share());
                scene.ray_toward(start.lerp(end, share));
            })
            .degenerate("A ray along the segment hits its first point. A ray with no direction misses.")
            .by_hand("hits a wall", json!([[0, 0], [1, 0], [2, -1], [2, 3], {"t": 2, "s": 0.25}]))
            .by_hand("touches an end", json!([[0, 0], [3, 1], [7, 9], [6, 2], {"t": 2, "s": 1}]))
            .by_hand(
                "runs along to the nearer end",
                json!([[0, 0], [1, 1], [5, 5], [2, 2], {"t": 2, "s": 1}]),
            )
            .by_hand("misses what is behind", json!([[0, 0], [-1, 0], [2, -1], [2, 3], {"t": null, "s": 0}]))
            .symmetric("t", &[&[0, 1, 3, 2]])
            .partial(&["s"]),
        Query::new(kernel!(ray_triangle<T, 3>(ray: line, triangle: triangle)), ray_triangle)
            .drawn_by(|scene| {
                let ([a, b, c], along, up) = (scene.triangle(), scene.share(), scene.share());
                scene.ray_toward(a.lerp(b, along).lerp(c, up));
            })
            .degenerate("A ray in the plane, a ray with no direction and a triangle of no area miss.")
            .by_hand(
                "hits the face",
                json!([[1, 2, 3], [0, 0, -2], a, b, c, {"t": 1.5, "barycentric": [0.25, 0.25, 0.5]}]),
            )
            .by_hand(
                "touches a side from behind",
                json!([[0, 1, -3], [2, 1, 3], a, b, c, {"t": 1, "barycentric": [0, 0.5, 0.5]}]),
            )
            .by_hand("misses edge on", json!([[-1, 1, 0], [1, 0, 0], a, b, c, {"t": null, "barycentric": a}]))
            .by_hand("no area misses", json!([[1, 0, 3], [0, 0, -1], a, b, [2, 0, 0], {"t": null}]))
            .symmetric(
                "t",
                &[&[0, 1, 2, 4, 3], &[0, 1, 3, 2], &[0, 1, 3, 4, 2], &[0, 1, 4, 2, 3], &[0, 1, 4, 3, 2]],
            )
            .partial(&["barycentric"]),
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

/// Judges `t` against the plane with a unit `normal` through `corner`, which counts from the ray's origin.
/// `margin` is how far inside the shape the ray passes, as seen along it.
fn judge_t(trial: &mut Trial, direction: Dd3, [corner, normal]: [Dd3; 2], margin: f64, size: f64) -> bool {
    let (depth, speed, slack) = (corner.dot(normal), direction.dot(normal), 8.0 * trial.u() * size);
    let is_clear = margin > slack && depth.size() > slack;
    let is_ahead = (depth < Dd::ZERO) == (speed < Dd::ZERO);
    let is_hit = judge_hit(trial, is_clear && is_ahead, is_clear && !is_ahead || direction == Dd3::ZERO);
    if is_hit && is_clear {
        trial.number(T, depth / speed, size / speed.size());
    }
    is_hit
}

fn ray_segment(trial: &mut Trial) {
    let [origin, direction, start, end] = trial.vectors();
    let (size, ends) = (trial.extent(&[origin, start, end]), [start - origin, end - origin]);
    let [left, right] = ends.map(|end| direction.unit().cross(end).0[2].to_f64());
    let margin = left.max(right).min(-left.min(right));
    let normal = (end - start).cross(Dd3::new(&[0.0, 0.0, 1.0])).unit();
    if judge_t(trial, direction, [ends[0], normal], margin, size) {
        let (segment, s) = (Linear::new(Reach::Segment, ends), trial.got("s"));
        trial.require("s is on the segment", segment.limit(s) == s);
        trial.within(
            Bound("gap at s and t", 8.0, "u L"),
            (segment.at(s) - direction * trial.got("t")).size(),
            size,
        );
    }
}

/// Each side spans a plane with the ray, and the ray is inside if it passes all three the same way.
fn ray_triangle(trial: &mut Trial) {
    let [origin, direction, a, b, c] = trial.vectors();
    let (size, corners) = (trial.extent(&[origin, a, b, c]), [a, b, c].map(|corner| corner - origin));
    let past =
        |from: usize, to: usize| direction.cross(corners[to] - corners[from]).unit().dot(corners[from]);
    let sides = [past(0, 1), past(1, 2), past(2, 0)];
    let margin = sides[0].min(sides[1]).min(sides[2]).max(-sides[0].max(sides[1]).max(sides[2]));
    let normal = (b - a).cross(c - a).unit();
    if judge_t(trial, direction, [corners[0], normal], margin.to_f64(), size) {
        let (point, Dd3(weights)) = (direction * trial.got("t"), trial.got_vector("barycentric"));
        let weighted = corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2];
        let off = (closest_on_triangle(point, corners) - point).size();
        trial.within(
            Bound("gap at barycentric and t", 16.0, "u L"),
            (weighted - point).size().max(off),
            size,
        );
    }
}
