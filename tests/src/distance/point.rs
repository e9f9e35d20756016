//! From a point to each shape.

use std::f64::consts::SQRT_2;

use abreast::query::{Closest, ClosestOnPlane, ClosestOnTriangle, ClosestPoint};
use serde_json::json;

use super::{judge_distance, point_size, require_square};
use crate::exact::{Dd, Dd3, Linear, Reach, closest_on_triangle};
use crate::harness::{Bound, Query, Trial, fields, kernel};

fields!(Closest<V> { distance, distance_squared, point, t });
fields!(ClosestPoint<V> { distance, distance_squared, point });
fields!(ClosestOnPlane<V> { distance, distance_squared, signed_distance, point });
fields!(ClosestOnTriangle<V> { distance, distance_squared, point, barycentric });

const POINT: Bound = Bound("point", 8.0, "u P");

pub(super) fn queries() -> Vec<Query> {
    let (a, b, c) = ([0, 0, 0], [4, 0, 0], [0, 4, 0]);
    vec![
        Query::new(kernel!(point_point<V>(point: point, other: point)), |trial| {
            let [point, other] = trial.vectors();
            exact_point(trial, point, other);
        })
        .by_hand("is the hypotenuse", json!([[1, 1], [4, 5], {"distance": 5, "point": [4, 5]}]))
        .partial(&["point"]),
        Query::new(kernel!(point_line<V>(point: point, line: line)), |trial| linear(trial, Reach::Line))
            .degenerate("A line with no direction acts as its origin.")
            .by_hand("reaches behind the origin", json!([[-4, 3], [0, 0], [2, 0], {"distance": 3, "t": -2}])),
        Query::new(kernel!(point_ray<V>(point: point, ray: line)), |trial| linear(trial, Reach::Ray))
            .degenerate("A ray with no direction acts as its origin.")
            .by_hand("stops at the origin", json!([[-4, 3], [0, 0], [2, 0], {"distance": 5, "t": 0}])),
        Query::new(kernel!(point_segment<V>(point: point, segment: segment)), |trial| {
            linear(trial, Reach::Segment);
        })
        .degenerate("A segment of no length acts as its start.")
        .by_hand(
            "stops at the end",
            json!([[2, 1, 0], a, [1, 0, 0], {"distance": SQRT_2, "point": [1, 0, 0], "t": 1}]),
        )
        .by_hand("no length acts as the start", json!([[4, 5], [1, 1], [1, 1], {"distance": 5, "t": 0}]))
        .symmetric("distance", &[&[0, 2, 1]]),
        Query::new(kernel!(point_plane<V>(point: point, plane: line)), point_plane)
            .degenerate("A plane with a zero normal acts as its point.")
            .by_hand(
                "is negative behind",
                json!([[1, -2, 0], a, c, {"signed_distance": -2, "point": [1, 0, 0]}]),
            ),
        Query::new(kernel!(point_triangle<V>(point: point, triangle: triangle)), point_triangle)
            .drawn_by(|scene| {
                scene.triangle();
                scene.point();
                scene.row.rotate_right(scene.dimensions);
            })
            .degenerate("A triangle of no area acts as its longest side.")
            .by_hand(
                "drops onto the face",
                json!([[1, 2, 3], a, b, c, {"distance": 3, "barycentric": [0.25, 0.25, 0.5]}]),
            )
            .by_hand("stops at a side", json!([[3, 3, 0], a, b, c, {"distance": SQRT_2, "point": [2, 2, 0]}]))
            .by_hand(
                "stops at a corner",
                json!([[7, -4, 0], a, b, c, {"distance": 5, "barycentric": [0, 1, 0]}]),
            )
            .by_hand(
                "is zero inside in 2d",
                json!([[1, 1], [0, 0], [4, 0], [0, 4], {"distance": 0, "point": [1, 1]}]),
            )
            .symmetric(
                "distance",
                &[&[0, 1, 3, 2], &[0, 2, 1, 3], &[0, 2, 3, 1], &[0, 3, 1, 2], &[0, 3, 2, 1]],
            ),
        Query::new(kernel!(point_aabb<V>(point: point, aabb: aabb)), |trial| {
            let [point, Dd3(min), Dd3(max)] = trial.vectors();
            exact_point(trial, point, Dd3([0, 1, 2].map(|axis| point.0[axis].max(min[axis]).min(max[axis]))));
        })
        .degenerate("0 inside. The point is exact.")
        .by_hand("stops at a corner", json!([[4, 5], [0, 0], [1, 1], {"distance": 5, "point": [1, 1]}]))
        .by_hand("is zero inside", json!([[1, 1, 1], a, [2, 2, 2], {"distance": 0, "point": [1, 1, 1]}])),
        Query::new(kernel!(point_sphere<V>(point: point, sphere: sphere)), point_sphere)
            .degenerate("0 inside. A ball of no radius acts as its centre.")
            .by_hand("stops at the surface", json!([b, a, 1, {"distance": 3, "point": [1, 0, 0]}]))
            .by_hand("is zero at the centre", json!([[1, 1], [1, 1], 0, {"distance": 0, "point": [1, 1]}])),
        Query::new(kernel!(within_radius<V>(point: point, center: point, radius: radius)), within_radius)
            .degenerate("A negative radius holds nothing.")
            .by_hand("counts the rim", json!([[3, 4], [0, 0], 5, true]))
            .by_hand("negative radius holds nothing", json!([a, a, -1, false])),
    ]
}

fn exact_point(trial: &mut Trial, point: Dd3, closest: Dd3) {
    let distance = (point - closest).length();
    trial.number(Bound("distance", 4.0, "u R"), distance, distance.size().max(trial.shortest()));
    trial.require("the point is exact", trial.got_vector("point") == closest);
    require_square(trial);
}

fn linear(trial: &mut Trial, reach: Reach) {
    let ([point], shape) = (trial.vectors(), Linear::new(reach, trial.vectors()));
    let (t, size) = (shape.closest(point), trial.extent(&[point, shape.origin, shape.last()]));
    judge_distance(trial, shape.distance(point), size);
    trial.vector(POINT, shape.at(t), point_size(size, shape.at(t)));
    trial.number(Bound("t", 8.0, "u L / D"), t, size / shape.direction.length().size());
    trial.require("t is on the shape", shape.limit(trial.got("t")) == trial.got("t"));
}

fn point_plane(trial: &mut Trial) {
    let [point, anchor, normal] = trial.vectors();
    let size = trial.extent(&[point, anchor]);
    let away = if normal == Dd3::ZERO { point - anchor } else { normal }.unit();
    let height = (point - anchor).dot(away);
    trial.number(Bound("signed_distance", 8.0, "u L"), height, size);
    trial.vector(POINT, point - away * height, point_size(size, point));
    trial.require("the distance drops the sign", trial.got("distance") == trial.got("signed_distance").abs());
    require_square(trial);
}

fn point_triangle(trial: &mut Trial) {
    let [point, a, b, c] = trial.vectors();
    let (size, corners) = (trial.extent(&[point, a, b, c]), [a, b, c].map(|corner| corner - point));
    let gap = closest_on_triangle(Dd3::ZERO, corners);
    judge_distance(trial, gap.length(), size);

    // Rounding the corners tilts a sliver, which moves the foot of a point that is far from it.
    let sides = [b - a, c - b, a - c].map(|side| side.length().size());
    let (shortest, longest) =
        (sides.into_iter().fold(f64::MAX, f64::min), sides.into_iter().fold(0.0, f64::max));
    let (altitude, distance) = ((b - a).cross(c - a).length().size() / longest, gap.length().size());
    // The sides of a triangle that is almost a segment have almost the same closest point.
    let between_sides = altitude * (1.0 + distance / shortest) / size / trial.u();
    let tilt = if altitude > 0.0 { (distance / altitude).min(between_sides) } else { 0.0 };
    trial.vector(
        Bound("point", 8.0, "u (P + L H)"),
        point + gap,
        point_size(size, point + gap) + size * tilt,
    );

    let (got, weights) = (trial.got_vector("point"), trial.got_vector("barycentric").0);
    let weighted = corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2];
    trial.within(Bound("barycentric", 8.0, "u P"), (got - point - weighted).size(), point_size(size, got));
    let is_convex = weights.iter().all(|&weight| weight >= Dd::ZERO);
    let excess = (weights.into_iter().sum::<Dd>() - 1.0).size();
    trial.require("the weights are those of a point of the triangle", is_convex && excess <= 8.0 * trial.u());
}

fn point_sphere(trial: &mut Trial) {
    let ([point, center], [radius]) = (trial.vectors(), trial.numbers());
    let (distance, size) =
        (((point - center).length() - radius).max(Dd::ZERO), trial.extent(&[point, center]));
    let closest = point - (point - center).unit() * distance;
    judge_distance(trial, distance, size);
    trial.vector(POINT, closest, point_size(size, closest));
}

fn within_radius(trial: &mut Trial) {
    let ([point, center], [radius]) = (trial.vectors(), trial.numbers());
    let excess = (point - center).length() - radius;
    let is_right = (trial.got("value") == Dd::ONE) == (excess <= Dd::ZERO);
    let error = if is_right { 0.0 } else { excess.size() };
    trial.within(Bound("doubt at the rim", 4.0, "u R"), error, radius.size().max(trial.shortest()));
}
