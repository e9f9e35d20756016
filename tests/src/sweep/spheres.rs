//! A moving sphere against each shape.

use ::abreast::prelude::*;
use abreast_physics::sweep::Impact;
use serde_json::json;

use crate::exact::{Dd, Dd3, extent};
use crate::harness::{Bound, Kernel, Query, Scene, Trial, fields, kernel};

/// The sweeps, under the paths at which `kernel!` looks for a query.
mod abreast {
    pub use ::abreast::math;
    pub use abreast_physics::sweep::{self as query, batch};
}

fields!(Impact<V> { t, point, normal });

pub(super) fn queries() -> Vec<Query> {
    let sweep =
        |kernel: Kernel, judge, draw| Query::new(kernel, judge).drawn_by(draw).partial(&["point", "normal"]);
    vec![
        sweep(kernel!(sphere_to_sphere<V>(a: point, a_motion: point, b: point, b_motion: point)), sphere, |scene| {
            draw(scene, |scene| (scene.point(), radius(scene)).0);
        })
        .degenerate("`t` is 0 for an overlap. With one centre, the normal follows the motion.")
        .by_hand("both move", json!([[0, 0], 1, [4, 0], [6, 0], 1, [-4, 0], {"t": 0.5, "point": [3, 0], "normal": [1, 0]}]))
        .by_hand("touching at the end counts", json!([[0, 0], 1, [4, 0], [6, 0], 1, [0, 0], {"t": 1}]))
        .by_hand("falling short misses", json!([[0, 0], 1, [3, 0], [6, 0], 1, [0, 0], {"t": null, "normal": [0, 0]}]))
        .by_hand("parting overlap is 0", json!([[0, 0], 1, [-9, 0], [1, 0], 1, [0, 0], {"t": 0, "normal": [1, 0]}]))
        .by_hand("points meet", json!([[0, 0], 0, [0, 4], [0, 1], 0, [0, 0], {"t": 0.25, "normal": [0, 1]}])),
        sweep(kernel!(sphere_to_segment<V>(a: point, a_motion: point, b: point, b_motion: point)), segment, |scene| {
            draw(scene, on_segment);
        })
        .degenerate("`t` is 0 for an overlap. A segment of no length acts as a point.")
        .by_hand("hits an end", json!([[-8, 5], 5, [8, 0], [0, 1], [0, -9], [0, 0], {"t": 0.625, "normal": [0.6, -0.8]}]))
        .by_hand("a point gets the side's normal", json!([[0, 3], 0, [1, -9], [-7, 0], [7, 0], [0, 0], {"normal": [0, -1]}]))
        .by_hand("runs along the axis", json!([[0, 0, 0], 1, [8, 0, 0], [9, 0, 0], [3, 0, 0], [0, 0, 0], {"t": 0.25}])),
        sweep(kernel!(sphere_to_capsule<V>(a: point, a_motion: point, b: point, b_motion: point)), capsule, |scene| {
            draw(scene, |scene| (on_segment(scene), radius(scene)).0);
        })
        .degenerate("`t` is 0 for an overlap. On the axis, the normal lies across it.")
        .by_hand("starts on the axis", json!([[1, 0], 1, [0, 1], [0, 0], [4, 0], 2, [0, 0], {"t": 0, "point": [1, -2]}])),
        sweep(kernel!(sphere_to_plane<V>(a: point, a_motion: point, b: point, b_motion: point)), plane, |scene| {
            draw(scene, |scene| scene.line()[0]);
        })
        .degenerate("`t` is 0 for an overlap. A zero normal misses.")
        .by_hand("hits from behind", json!([[0, -3], 1, [4, 4], [0, 0], [0, 5], [0, 0], {"t": 0.5, "point": [2, 0], "normal": [0, 1]}]))
        .by_hand("zero normal misses", json!([[0, 3], 1, [0, -4], [0, 0], [0, 0], [0, 0], {"t": null}])),
        sweep(kernel!(sphere_to_aabb<V>(a: point, a_motion: point, b: point, b_motion: point)), aabb, |scene| {
            draw(scene, |scene| {
                let (a, b) = (scene.place(), scene.place());
                let (min, max) = (scene.push_point(a.min(b)), scene.push_point(a.max(b)));
                DVec3::from_fn(|axis| if scene.rng.bool() { min } else { max }.component(axis))
            });
        })
        .degenerate("`t` is 0 for an overlap. From inside, the normal points in from the nearest face.")
        .by_hand("passes a round corner", json!([[-2, 0.5], 1, [2.5, -2.5], [0, 0], [1, 1], [0, 0], {"t": null}]))
        .by_hand("hits a round edge", json!([[-8, 5, 0.5], 5, [8, 0, 0], [0, 0, 0], [1, 1, 1], [0, 0, 0], {"t": 0.625, "point": [0, 1, 0.5]}]))
        .by_hand("hits a round corner", json!([[-9, 3, 3], 3, [16, 0, 0], [0, 0, 0], [1, 1, 1], [0, 0, 0], {"t": 0.5, "point": [0, 1, 1]}]))
        .by_hand("a point hits a flat box", json!([[0.5, -1], 0, [0, 3], [0, 0], [1, 0], [0, 0], {"normal": [0, 1]}]))
        .by_hand("starts inside", json!([[3, 1], 0.5, [0, 9], [0, 0], [8, 8], [0, 0], {"t": 0, "point": [3, 0], "normal": [0, 1]}])),
    ]
}

fn radius(scene: &mut Scene) -> f64 {
    let fraction = if scene.is_awkward() { scene.slight() } else { scene.signed().abs() / 2.0 };
    scene.push(scene.size * fraction)
}

fn on_segment(scene: &mut Scene) -> DVec3 {
    let [start, end] = scene.segment();
    start.lerp(end, scene.signed().abs())
}

/// `target` draws a shape and gives a point of it. Half of all spheres are aimed near that point.
fn draw(scene: &mut Scene, target: fn(&mut Scene) -> DVec3) {
    let (center, radius) = (scene.point(), radius(scene));
    let at = scene.row.len();
    scene.push_vector(DVec3::ZERO);
    let aim = target(scene) + scene.in_cube() * radius;
    let drift = if scene.one_in(2) { DVec3::ZERO } else { scene.in_cube() * scene.size };
    scene.push_vector(drift);
    let relative = if scene.one_in(2) { (aim - center) * 2.0 } else { scene.heading() * (2.0 * scene.size) };
    for axis in 0..scene.dimensions {
        scene.row[at + axis] = scene.precision.round((relative + drift).component(axis));
    }
}

struct Moving {
    center: Dd3,
    radius: Dd,
    motion: Dd3,
}

impl Moving {
    fn read(trial: &mut Trial) -> Self {
        let ([center], [radius], [motion]) = (trial.vectors(), trial.numbers(), trial.vectors());
        Self { center, radius, motion }
    }

    /// The target is all within `skin` of a convex core, which `points` span. `away` leads from the core's
    /// nearest point to another. Its length is convex in time, so bisection finds its least.
    fn judge(self, trial: &mut Trial, points: &[Dd3], skin: Dd, away: impl Fn(Dd3) -> Dd3) {
        let [drift] = trial.vectors();
        let (motion, reach) = (self.motion - drift, self.radius + skin);
        let size = extent(&[points, &[self.center]].concat());
        let size = size.max(reach.size()).max(self.motion.size()).max(drift.size());
        let away_at = |t: Dd| away(self.center + motion * t);

        let (t, is_hit) = (trial.got("t"), trial.answer["t"][0] <= 1.0);
        trial.require(
            "t is from 0 to 1, or infinity",
            is_hit && t >= Dd::ZERO || trial.answer["t"] == [f64::INFINITY],
        );
        let (mut early, mut late) = (Dd::ZERO, if is_hit { t } else { Dd::new(1.0) });
        if late > early {
            for _ in 0..trial.precision.pick(30, 60) {
                let middle = (early + late) * 0.5;
                *if away_at(middle).dot(motion) < Dd::ZERO { &mut early } else { &mut late } = middle;
            }
            let depth = (reach - away_at(late).length()).max(Dd::ZERO);
            trial.within(Bound("overlap before t", 16.0, "u L"), depth.size(), size);
        }
        if !is_hit {
            return;
        }
        let (away, normal) = (away_at(t), trial.got_vector("normal"));
        trial.within(Bound("gap at t", 16.0, "u L"), (away.length() - reach).max(Dd::ZERO).size(), size);
        trial.within(Bound("length of normal", 4.0, "u"), (normal.length() - 1.0).size(), 1.0);
        trial.within(Bound("normal", 32.0, "u L / distance"), (normal * away.length() + away).size(), size);
        if away.size() > 0.0 {
            let point = self.center + self.motion * t - away - normal * skin;
            trial.vector(Bound("point", 32.0, "u (L + P)"), point, size + point.size());
        }
    }
}

fn sphere(trial: &mut Trial) {
    let (moving, [center], [radius]) = (Moving::read(trial), trial.vectors(), trial.numbers());
    moving.judge(trial, &[center], radius, |point| point - center);
}

fn away_from_segment([start, end]: [Dd3; 2], point: Dd3) -> Dd3 {
    let (offset, axis) = (point - start, end - start);
    if offset.dot(axis) <= Dd::ZERO {
        offset
    } else if (point - end).dot(axis) >= Dd::ZERO {
        point - end
    } else {
        offset - offset.along(axis)
    }
}

fn segment(trial: &mut Trial) {
    let (moving, ends) = (Moving::read(trial), trial.vectors());
    moving.judge(trial, &ends, Dd::ZERO, |point| away_from_segment(ends, point));
}

fn capsule(trial: &mut Trial) {
    let (moving, ends, [radius]) = (Moving::read(trial), trial.vectors(), trial.numbers());
    moving.judge(trial, &ends, radius, |point| away_from_segment(ends, point));
}

fn plane(trial: &mut Trial) {
    let (moving, [origin, normal]) = (Moving::read(trial), trial.vectors());
    if normal.size() > 0.0 {
        moving.judge(trial, &[origin], Dd::ZERO, |point| (point - origin).along(normal));
    }
}

fn aabb(trial: &mut Trial) {
    let (moving, [min, max]) = (Moving::read(trial), trial.vectors());
    moving.judge(trial, &[min, max], Dd::ZERO, |point| {
        point - Dd3([0, 1, 2].map(|axis| point.0[axis].max(min.0[axis]).min(max.0[axis])))
    });
}
