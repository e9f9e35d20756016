//! Moving balls and capsules. The oracle casts nothing: it measures the distance to what the axis swept.

use abreast::prelude::*;
use abreast::query::Touch;
use serde_json::json;

use crate::exact::{Dd, Dd3, closest_on_triangle, triangle_distance};
use crate::harness::{Bound, Query, Scene, Trial, fields, kernel};

fields!(Touch<V> { t, point, normal });

const DEGENERATE: &str = "`t` is 0 for an overlap. A collapsed shape acts as the simpler shape.";

pub(super) fn queries() -> Vec<Query> {
    let floor = [[0, 0, 0], [4, 0, 0], [0, 4, 0]];
    let up = [0, 0, 1];
    vec![
        Query::new(kernel!(sphere_triangle_touch<T, 3>(a: sphere, motion: direction, b: triangle)), |trial| {
            let [center] = trial.vectors();
            judge(trial, [center; 2]);
        })
        .drawn_by(|scene| draw(scene, |scene| [scene.point(); 2]))
        .degenerate(DEGENERATE)
        .by_hand("lands on the face", json!([[1, 1, 3], 1, [0, 0, -8], floor, {"t": 0.25, "normal": up}]))
        .by_hand("hits from behind", json!([[1, 1, -3], 1, [0, 0, 8], floor, {"t": 0.25, "normal": [0, 0, -1]}]))
        .by_hand("hits a side", json!([[2, -3, 8], 5, [0, 0, -8], floor, {"t": 0.5, "normal": [0, -0.6, 0.8]}]))
        .by_hand("runs along a side", json!([[-5, 0, 0], 1, [8, 0, 0], floor, {"t": 0.5, "point": [0, 0, 0]}]))
        .by_hand("touching at the end counts", json!([[1, 1, 3], 1, [0, 0, -2], floor, {"t": 1}]))
        .by_hand("touching at the start counts", json!([[1, 1, 1], 1, [1, 2, 3], floor, {"t": 0, "normal": up}]))
        .by_hand("at rest it can touch", json!([[1, 1, 0.5], 1, [0, 0, 0], floor, {"t": 0}]))
        .by_hand("falling short misses", json!([[1, 1, 3], 1, [0, 0, -1], floor, {"t": null}]))
        .by_hand("a point gets the face's normal", json!([[2, 0, 1], 0, [0, 0, -2], floor, {"t": 0.5, "normal": up}])),
        Query::new(kernel!(capsule_triangle_touch<T, 3>(a: capsule, motion: direction, b: triangle)), |trial| {
            let axis = trial.vectors();
            judge(trial, axis);
        })
        .drawn_by(|scene| draw(scene, Scene::segment))
        .degenerate(DEGENERATE)
        .by_hand("lands on an end", json!([[9, 9, 9], [1, 1, 3], 1, [0, 0, -8], floor, {"t": 0.25, "normal": up}]))
        .by_hand(
            "hits a side with its middle",
            json!([[2, -5, -9], [2, -5, 9], 1, [0, 8, 0], floor, {"t": 0.5, "point": [2, 0, 0], "normal": [0, -1, 0]}]),
        )
        .by_hand("lands flat", json!([[-9, 1, 3], [9, 1, 3], 1, [0, 0, -4], floor, {"t": 0.5, "normal": up}]))
        .by_hand("starts run through", json!([[1, 1, -9], [1, 1, 9], 0, [8, 0, 0], floor, {"t": 0}])),
    ]
}

/// Draws a shape that mostly moves toward a point on the triangle, or one that it would just graze.
fn draw(scene: &mut Scene, axis: fn(&mut Scene) -> [DVec3; 2]) {
    let [a, b, c] = scene.triangle();
    let [start, end] = axis(scene);
    let radius = scene.size * if scene.one_in(2) { scene.slight() } else { scene.signed().abs() * 0.25 };
    let radius = if scene.one_in(4) { scene.radius() } else { scene.push(radius) };
    let way = a.lerp(b, scene.share()).lerp(c, scene.share()) - start.lerp(end, scene.share());
    let aside = if scene.one_in(3) { way.cross(scene.heading()).normalize() * radius } else { DVec3::ZERO };
    let stretch = if scene.one_in(4) { 1.0 } else { 1.0 + 2.0 * scene.signed() };
    if scene.one_in(4) {
        scene.direction();
    } else {
        scene.push_vector((way + aside) * stretch);
    }
    scene.row.rotate_left(9);
}

fn judge(trial: &mut Trial, [start, end]: [Dd3; 2]) {
    let ([radius], [motion], triangle) = (trial.numbers(), trial.vectors(), trial.vectors::<3>());
    let size = trial.extent(&[&[start, end], &triangle[..]].concat()).max(radius.size());
    let (origin, triangle, axis) = (start, triangle.map(|corner| corner - start), end - start);
    // The least distance of the axis from the triangle, between two times.
    let least = |from: Dd, to: Dd| {
        let (first, last) = (motion * from, motion * to);
        let halves = [[first, first + axis, last], [first + axis, last + axis, last]];
        triangle_distance(halves[0], triangle).min(triangle_distance(halves[1], triangle))
    };
    let beyond = |excess: Dd| excess.max(Dd::ZERO).size();
    let is_hit = trial.answer["t"][0].is_finite();
    let out_of_reach = Dd::new((8.0 * size / motion.size()).min(1.0));
    let t = if is_hit { trial.got("t") } else { out_of_reach };

    if t > Dd::ZERO {
        let (before, rounding) = (least(Dd::ZERO, t), 16.0 * trial.u() * size);
        trial.within(Bound("depth before t", 16.0, "u L"), beyond(radius - before), size);
        let has_crossed = before.size() <= 1e-28 * size && least(t, t).size() > rounding;
        trial.require("nothing slips through", is_hit || !has_crossed);
    }
    if !is_hit {
        return;
    }
    trial.require("t is from 0 to 1", t >= Dd::ZERO && t <= Dd::ONE);
    let between = least(t, t);
    trial.within(Bound("gap at t", 64.0, "u L"), beyond(between - radius), size);

    let (point, normal) = (trial.got_vector("point") - origin, trial.got_vector("normal"));
    let off = |point: Dd3, corners| (closest_on_triangle(point, corners) - point).length().size();
    let moved = [motion * t, motion * t + axis, motion * t + axis];
    let error = off(point, triangle).max(off(point + normal * between, moved));
    trial.within(Bound("point, normal", 64.0, "u P"), error, size + (point + origin).size() / 4.0);
    trial.require("the normal is of unit length", (normal.length() - Dd::ONE).size() <= 8.0 * trial.u());
}
