//! A ray through a ball, a box or a capsule.

use abreast::prelude::{DVec3, Vector};
use abreast::query::Span;
use serde_json::json;

use super::judge_hit;
use crate::exact::{Dd, Dd3, Linear, Reach};
use crate::harness::{Bound, Query, Trial, fields, kernel};

fields!(Span<T> { t, t_exit });

const STILL: &str = "`t` is 0 from inside. A ray with no direction hits only from inside, and never leaves.";

pub(super) fn queries() -> Vec<Query> {
    vec![
        Query::new(kernel!(ray_sphere<V>(ray: line, sphere: sphere)), ray_sphere)
            .drawn_by(|scene| {
                let center = scene.point();
                let radius = scene.size * scene.share().abs();
                let target = center + scene.in_cube().normalize() * (scene.push(radius) * scene.share());
                scene.ray_toward(target);
            })
            .degenerate(STILL)
            .by_hand("passes through", json!([[0, 0, 0], [2, 0, 0], [5, 0, 0], 2, {"t": 1.5, "t_exit": 3.5}]))
            .by_hand(
                "slanted tangent hits",
                json!([[0, 0], [9, 12], [25, 25], 5, {"t": 7.0 / 3.0, "t_exit": 7.0 / 3.0}]),
            )
            .by_hand(
                "misses what is behind",
                json!([[0, 0], [-1, 0], [5, 0], 2, {"t": null, "t_exit": null}]),
            )
            .by_hand(
                "still ray inside never leaves",
                json!([[1, 0], [0, 0], [0, 0], 2, {"t": 0, "t_exit": null}]),
            ),
        Query::new(kernel!(ray_aabb<V>(ray: line, aabb: aabb)), ray_aabb)
            .drawn_by(|scene| {
                let [min, max] = scene.aabb();
                let target = min + (max - min) * DVec3::from_fn(|_| scene.share());
                scene.ray_toward(target);
            })
            .degenerate(STILL)
            .by_hand("slides along a face", json!([[-1, 0], [0.5, 0], [0, 0], [1, 1], {"t": 2, "t_exit": 4}]))
            .by_hand("touches a corner", json!([[-3, -6], [3, 7], [0, 0], [1, 1], {"t": 1, "t_exit": 1}]))
            .by_hand(
                "starts inside",
                json!([[1, 1, 1], [0, -2, 0], [0, 0, 0], [2, 2, 2], {"t": 0, "t_exit": 0.5}]),
            ),
        Query::new(kernel!(ray_capsule<V>(ray: line, capsule: segment)), ray_capsule)
            .drawn_by(|scene| {
                let ([start, end], radius) = (scene.segment(), scene.size * scene.share().abs());
                let aside = scene.in_cube().normalize() * (scene.push(radius) * scene.share());
                let target = start.lerp(end, scene.share()) + aside;
                scene.ray_toward(target);
            })
            .degenerate("`t` is 0 from inside. A capsule of no length acts as a ball.")
            .by_hand("hits the side", json!([[-5, 1], [2, 0], [0, 0], [0, 4], 1, {"t": 2, "s": 0.25}]))
            .by_hand(
                "hits an end head on",
                json!([[0, 9, 0], [0, -1, 0], [0, 0, 0], [0, 4, 0], 1, {"t": 4, "s": 1}]),
            )
            .partial(&["s"]),
    ]
}

fn require_order(trial: &mut Trial) {
    let (t, t_exit) = (trial.answer["t"][0], trial.answer["t_exit"][0]);
    trial.require("the ray enters before it leaves", 0.0 <= t && t <= t_exit);
}

fn ray_sphere(trial: &mut Trial) {
    let ([origin, direction, center], [radius]) = (trial.vectors(), trial.numbers());
    let size = trial.extent(&[origin, center]).max(radius.size());
    let (offset, speed, slack) = (center - origin, direction.length(), 8.0 * trial.u() * size);
    let clearance = (Linear::new(Reach::Ray, [Dd3::ZERO, direction]).distance(offset) - radius).to_f64();
    require_order(trial);
    if judge_hit(trial, clearance < -slack, clearance > slack) && clearance < 0.0 && speed > Dd::ZERO {
        let (middle, aside) = (offset.dot(direction.unit()), (offset - offset.along(direction)).length());
        let half = ((radius - aside) * (radius + aside)).max(Dd::ZERO).sqrt();
        let size = size * radius.size() / (half * speed).size();
        trial.number(Bound("t", 8.0, "u L / (D cos)"), (middle - half).max(Dd::ZERO) / speed, size);
        trial.number(Bound("t_exit", 12.0, "u L / (D cos)"), (middle + half) / speed, size);
    }
}

fn ray_aabb(trial: &mut Trial) {
    let [origin, direction, min, max] = trial.vectors();
    let (mut enter, mut exit, mut is_beside) = (Dd::ZERO, Dd::new(f64::MAX), false);
    for ((low, high), speed) in (min - origin).0.into_iter().zip((max - origin).0).zip(direction.0) {
        if speed == Dd::ZERO {
            is_beside |= low > Dd::ZERO || high < Dd::ZERO;
        } else {
            let (a, b) = (low / speed, high / speed);
            (enter, exit) = (enter.max(a.min(b)), exit.min(a.max(b)));
        }
    }
    let (overlap, slack) = ((exit - enter).to_f64(), 4.0 * trial.u() * enter.size());
    require_order(trial);
    if judge_hit(trial, !is_beside && overlap >= slack, is_beside || overlap < -slack)
        && direction != Dd3::ZERO
    {
        let least = trial.precision.normal_range().0;
        trial.number(Bound("t", 2.0, "u R"), enter, enter.size().max(least));
        trial.number(Bound("t_exit", 2.0, "u R"), exit, exit.size().max(least));
    }
}

/// The ray touches the capsule at `t`, and is nowhere deeper in it on the way there.
fn ray_capsule(trial: &mut Trial) {
    let ([origin, direction, start, end], [radius]) = (trial.vectors(), trial.numbers());
    let size = trial.extent(&[origin, start, end]).max(radius.size());
    let axis = Linear::new(Reach::Segment, [start - origin, end - origin]);
    let depth = |reach, step| (radius - Linear::new(reach, [Dd3::ZERO, step]).closest_pair(axis).0).to_f64();
    let (deepest, slack) = (depth(Reach::Ray, direction), 8.0 * trial.u() * size);
    if judge_hit(trial, deepest > slack, deepest < -slack) {
        let point = direction * trial.got("t");
        let passed = if point == Dd3::ZERO { 0.0 } else { depth(Reach::Segment, point) };
        let short = ((point - axis.at(trial.got("s"))).length() - radius).to_f64();
        trial.within(Bound("gap at s and t", 8.0, "u L"), passed.max(short).max(0.0), size);
    }
}
