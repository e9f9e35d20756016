//! Making matrices, and applying them.

use std::array::from_fn;
use std::ops::Mul;

use abreast::prelude::*;
use serde_json::json;

use super::exact::{
    Axes, Dd4, Matrix, about, abs, affine, apply, axes, extend, identity, multiply, transpose, upper, xyz,
};
use crate::exact::{Dd, Dd3};
use crate::harness::{Bound, Query, Trial, kernel};

const EXACT: Bound = Bound("value", 0.0, "u");

pub(super) fn queries() -> Vec<Query> {
    let shear = json!([[1, 0, 0, 0], [2, 1, 0, 0], [0, 0, 1, 0], [0, 0, 5, 1]]);
    let outside_upper = |at, _| at < 16 && (at % 4 == 3 || at >= 12);
    vec![
        Query::new(kernel!(mat4_from_translation(by: point) = Matrix4::from_translation), |trial| {
            let [by] = trial.vectors();
            entries(trial, EXACT, affine(identity(), by));
        }),
        Query::new(kernel!(mat4_from_scale(by: point) = Matrix4::from_scale), |trial| {
            let by: [Dd; 3] = trial.numbers();
            linear(trial, EXACT, from_fn(|at| identity()[at] * by[at]));
        }),
        Query::new(kernel!(mat4_from_rotation_x(angle: turn) = Matrix4::from_rotation_x), |trial| {
            turn(trial, 0);
        }),
        Query::new(kernel!(mat4_from_rotation_y(angle: turn) = Matrix4::from_rotation_y), |trial| {
            turn(trial, 1);
        }),
        Query::new(kernel!(mat4_from_rotation_z(angle: turn) = Matrix4::from_rotation_z), |trial| {
            turn(trial, 2);
        }),
        Query::new(
            kernel!(mat4_from_axis_angle(axis: direction, angle: turn) = Matrix4::from_axis_angle),
            |trial| {
                let ([axis], [angle]) = (trial.vectors(), trial.numbers());
                linear(trial, Bound("value", 20.0, "u"), axes(about(axis, angle)));
            },
        )
        .degenerate("A zero axis gives the identity."),
        Query::new(kernel!(mat4_from_quat(rotation: rotation) = Matrix4::from_quat), |trial| {
            let exact = axes(trial.numbers());
            linear(trial, Bound("value", 16.0, "u"), exact);
        })
        .by_hand(
            "cycles the axes",
            json!([[0.5, 0.5, 0.5, 0.5], [[0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 1]]]),
        ),
        Query::new(kernel!(mat4_transpose(matrix: matrix) = Matrix4::transpose), |trial| {
            let exact = transpose(trial.matrix());
            entries(trial, EXACT, exact);
        }),
        Query::new(kernel!(mat4_mul(a: matrix, b: matrix) = Mul::mul), |trial| {
            let (a, b) = (trial.matrix(), trial.matrix());
            let (exact, sizes) = (multiply(a, b), multiply(abs(a), abs(b)));
            trial.entries_from(0, Bound("value", 4.0, "u S"), exact.as_flattened(), sizes.as_flattened());
        }),
        Query::new(kernel!(mat4_mul_vec4(matrix: matrix, vector: quad) = Mul::mul), |trial| {
            let (exact, sizes) = image(trial.matrix(), trial.numbers());
            trial.entries_from(0, Bound("value", 4.0, "u S"), &exact, &sizes);
        }),
        Query::new(
            kernel!(mat4_transform_point3(matrix: matrix, point: point) = Matrix4::transform_point3),
            |trial| moved(trial, 1.0),
        )
        .unread(|at, _| at < 16 && at % 4 == 3)
        .by_hand("shears and moves", json!([shear, [1, 1, 1], [3, 1, 6]])),
        Query::new(
            kernel!(mat4_transform_vector3(matrix: matrix, vector: direction) = Matrix4::transform_vector3),
            |trial| moved(trial, 0.0),
        )
        .unread(outside_upper)
        .by_hand("shears and does not move", json!([shear, [1, 1, 1], [3, 1, 1]])),
        Query::new(
            kernel!(mat4_transform_normal3(matrix: placement, normal: direction) = Matrix4::transform_normal3),
            normal,
        )
        .degenerate("A surface that collapses to a line gives zero.")
        .unread(outside_upper)
        .by_hand("keeps the floor of a shear level", json!([shear, [0, 3, 0], [0, 1, 0]])),
        Query::new(kernel!(mat4_project_point3(matrix: matrix, point: point) = Matrix4::project_point3), project)
            .degenerate("Where `w` is 0, components are huge, infinite or 0."),
    ]
}

fn entries(trial: &mut Trial, bound: Bound, exact: Matrix) {
    trial.numbers_from(0, bound, exact.as_flattened(), 1.0);
}

fn linear(trial: &mut Trial, bound: Bound, exact: Axes) {
    entries(trial, bound, affine(exact, Dd3::ZERO));
}

fn turn(trial: &mut Trial, axis: usize) {
    let [angle] = trial.numbers();
    linear(trial, Bound("value", 4.0, "u"), axes(about(identity()[axis], angle)));
}

/// The product, and the sum of the sizes of each component's terms.
pub(super) fn image(matrix: Matrix, vector: Dd4) -> (Dd4, Dd4) {
    (apply(matrix, vector), apply(abs(matrix), vector.map(Dd::abs)))
}

fn moved(trial: &mut Trial, w: f64) {
    let (matrix, [vector]) = (trial.matrix(), trial.vectors());
    let (exact, sizes) = image(matrix, extend(vector, w));
    trial.entries_from(0, Bound("value", 3.0 + w, "u S"), &xyz(exact).0, &sizes);
}

/// Moves two tangents of the surface, and crosses them.
fn normal(trial: &mut Trial) {
    let (matrix, [normal]) = (trial.matrix(), trial.vectors());
    let [x, y, z] = upper(matrix);
    let lengths = [x, y, z].map(|axis| axis.length().size());
    let unevenness = lengths.into_iter().fold(0.0, f64::max) / lengths.into_iter().fold(f64::MAX, f64::min);
    let across = identity().map(|axis| normal.unit().cross(axis));
    let tangent = across.into_iter().max_by(|a, b| a.size().total_cmp(&b.size())).expect("three axes");
    let [a, b] = [tangent, normal.unit().cross(tangent)]
        .map(|tangent| xyz(apply(matrix, extend(tangent, 0.0))).unit());
    if unevenness < 1e6 {
        let side = x.unit().dot(y.unit().cross(z.unit())).to_f64().signum();
        trial.vector(Bound("value", 8.0, "u E"), a.cross(b).unit() * side, unevenness);
    }
}

fn project(trial: &mut Trial) {
    let (matrix, [point]) = (trial.matrix(), trial.vectors());
    let ([x, y, z, w], sizes) = image(matrix, extend(point, 1.0));
    let exact = [x, y, z].map(|x| x / w);
    if w.size() > 64.0 * trial.u() * sizes[3].size()
        && Dd3(exact).size() < trial.precision.normal_range().1 / 2.0
    {
        let sizes: [Dd; 3] = from_fn(|at| (sizes[at] + exact[at].abs() * sizes[3]) / w);
        trial.entries_from(0, Bound("value", 5.0, "u K R"), &exact, &sizes);
    }
}
