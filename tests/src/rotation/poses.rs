//! Transforms: composed, taken apart, moved, blended and skinned.

use std::array::from_fn;

use abreast::prelude::*;
use serde_json::json;

use super::exact::{Dd4, Matrix, about, abs, apply, axes, extend, four, product, unit, upper};
use super::forms::in_both_precisions;
use super::matrices::image;
use super::slerp::{along_circle, arc};
use crate::exact::{Dd, Dd3};
use crate::harness::{Answers, Arguments, Bound, Mode, Query, Scene, Trial, answers, kernel};

const EXACT: Bound = Bound("position", 0.0, "u");

pub(super) fn queries() -> Vec<Query> {
    let parts = json!([[1, 2, 3], [0, 1, 0, 0], [2, 3, 4]]);
    let matrix = json!([[-2, 0, 0, 0], [0, 3, 0, 0], [0, 0, -4, 0], [1, 2, 3, 1]]);
    vec![
        Query::new(kernel!(trs_matrix<T, 3>(position: point, rotation: rotation, scale: stretch)), compose)
            .by_hand("scales, turns and moves", json!([parts, matrix])),
        Query::new(kernel!(transform_to_mat4(transform: transform) = Transform3::to_mat4), compose),
        Query::new(kernel!(transform_from_mat4(matrix: placement) = Transform3::from_mat4), decompose)
            .degenerate("A mirror gives a negative `scale.x`. A zero axis gives a scale of 0.")
            .unread(|at, _| at % 4 == 3)
            .by_hand("finds the parts", json!([matrix, parts])),
        Query::new(
            kernel!(integrate_position<V>(position: point, velocity: direction, time: fraction)),
            |trial| {
                let ([position, velocity], [time]) = (trial.vectors(), trial.numbers());
                advance(trial, position, velocity * time);
            },
        )
        .by_hand("moves", json!([[1, 1], [4, -8], 0.25, [2, -1]])),
        Query::new(
            kernel!(integrate_rotation<T, 3>(rotation: rotation, velocity: spin, time: fraction)),
            |trial| {
                let (rotation, [velocity], [time]) = (trial.numbers(), trial.vectors(), trial.numbers());
                turn(trial, 0, rotation, velocity * time);
            },
        )
        .by_hand("rests", json!([[0, 1, 0, 0], [0, 0, 0], 1, [0, 1, 0, 0]])),
        Query::new(
            kernel!(integrate<T, 3>(transform: transform, velocity: direction, spin: spin, time: fraction)),
            |trial| {
                let ((position, rotation, scale), [velocity, spin], [time]) =
                    (read(trial), trial.vectors(), trial.numbers());
                advance(trial, position, velocity * time);
                turn(trial, 3, rotation, spin * time);
                trial.numbers_from(7, Bound("scale", 0.0, "u"), &scale.0, 1.0);
            },
        ),
        Query::new(kernel!(blend<T, 3>(from: transform, to: transform, t: fraction)), blend)
            .degenerate("`t` is clamped."),
        Query::new(
            in_both_precisions("skin_matrix", joints, skin_matrices::<f32>, skin_matrices::<f64>),
            |trial| {
                let (exact, sizes) = weighted(trial);
                trial.entries_from(0, Bound("value", 3.0, "u S"), exact.as_flattened(), sizes.as_flattened());
            },
        ),
        Query::new(in_both_precisions("skin", vertex, skin_vertices::<f32>, skin_vertices::<f64>), skin)
            .degenerate("As `mat4_transform_normal3`.")
            .unread(|at, _| at < 64 && at % 4 == 3),
    ]
}

fn read(trial: &mut Trial) -> (Dd3, Dd4, Dd3) {
    (Dd3(trial.numbers()), trial.numbers(), Dd3(trial.numbers()))
}

fn compose(trial: &mut Trial) {
    let (position, rotation, Dd3(scale)) = read(trial);
    for (at, axis) in axes(rotation).into_iter().enumerate() {
        trial.numbers_from(
            4 * at,
            Bound("column", 16.0, "u R"),
            &extend(axis * scale[at], 0.0),
            scale[at].size(),
        );
    }
    trial.numbers_from(12, EXACT, &extend(position, 1.0), 1.0);
}

fn decompose(trial: &mut Trial) {
    let (matrix, got) = (trial.matrix(), trial.answer.numbers);
    for ((axis, column), scale) in axes(four(&got[3..])).into_iter().zip(upper(matrix)).zip(&got[7..]) {
        trial.within(
            Bound("column, rebuilt", 16.0, "u R"),
            (axis * *scale - column).size(),
            column.length().size(),
        );
    }
    trial.numbers_from(0, EXACT, &matrix[3][..3], 1.0);
}

fn advance(trial: &mut Trial, position: Dd3, step: Dd3) {
    let sizes: [Dd; 3] = from_fn(|at| position.0[at].abs() + step.0[at].abs());
    trial.entries_from(0, Bound("position", 2.0, "u S"), &(position + step).0[..trial.dimensions], &sizes);
}

fn turn(trial: &mut Trial, first: usize, rotation: Dd4, step: Dd3) {
    let exact = unit(product(about(step, step.length()), rotation));
    trial.numbers_from(first, Bound("rotation", 8.0, "u W"), &exact, step.length().size().max(1.0));
}

fn blend(trial: &mut Trial) {
    let (from, to, [t]) = (read(trial), read(trial), trial.numbers());
    let Some(arc) = arc(trial, from.1, to.1, t) else { return };
    for (first, from, to) in [(0, from.0, to.0), (7, from.2, to.2)] {
        let exact = from + (to - from) * arc.2;
        trial.numbers_from(first, Bound("position, scale", 3.0, "u V"), &exact.0, from.size().max(to.size()));
    }
    trial.numbers_from(3, Bound("rotation", 8.0, "u"), &along_circle(arc), 1.0);
}

/// Draws four joints that are turned a little from each other, and their weights.
fn joints(scene: &mut Scene) {
    let base = scene.aside(Scene::rotation);
    for _ in 0..4 {
        let rotation = DQuat::from_scaled_axis(scene.in_cube() * 0.25) * base;
        let joint = query::trs_matrix(scene.place(), rotation, DVec3::ONE + scene.in_cube() * 0.25);
        scene.push_all(&joint.to_cols_array());
    }
    let weights = DVec4::from(from_fn(|_| scene.signed().max(0.0))) + DVec4::X * 0.25;
    scene.push_all(&(weights / weights.element_sum()).to_array());
}

fn vertex(scene: &mut Scene) {
    joints(scene);
    scene.line();
}

/// The weighted sum of the joints, and that of their entries' sizes.
fn weighted(trial: &mut Trial) -> (Matrix, Matrix) {
    let (joints, weights): ([Matrix; 4], _) = (from_fn(|_| trial.matrix()), trial.numbers());
    let sum = |joints: [Matrix; 4]| from_fn(|column| apply(joints.map(|joint| joint[column]), weights));
    (sum(joints), sum(joints.map(abs)))
}

fn skin(trial: &mut Trial) {
    let ((matrix, sizes), [position, normal]) = (weighted(trial), trial.vectors());
    let position = extend(position, 1.0);
    trial.entries_from(
        0,
        Bound("position", 7.0, "u S"),
        &apply(matrix, position)[..3],
        &image(sizes, position).1,
    );
    let [x, y, z] = upper(matrix);
    let exact = (y.cross(z) * normal.0[0] + z.cross(x) * normal.0[1] + x.cross(y) * normal.0[2]).unit();
    trial.numbers_from(3, Bound("normal", 12.0, "u"), &exact.0, 1.0);
}

/// Every row's four joints as one palette, the indices of each row's, and the weights.
type Rig<T> = (Vec<[Matrix4<T>; 4]>, Vec<[u32; 4]>, Soa<Vector4<T>>);

fn rig<T: Scalar>(arguments: &mut Arguments) -> Rig<T> {
    let (columns, weights): ([Soa<Matrix4<T>>; 4], Soa<_>) =
        (from_fn(|_| arguments.take()), arguments.take());
    let palette = (0..weights.len()).map(|row| columns.each_ref().map(|joint| joint.get(row).unwrap()));
    let indices = (0..weights.len()).map(|row| from_fn(|at| (4 * row + at) as u32));
    (palette.collect(), indices.collect(), weights)
}

fn skin_matrices<T: Scalar>(rows: &[Vec<f64>], mode: Mode) -> Answers {
    let (palette, joints, weights) = rig::<T>(&mut Arguments::new(rows));
    let batch = batch::skin_matrix(palette.as_flattened(), &joints, &weights);
    answers(rows.len(), mode, batch, |at| query::skin_matrix(palette[at], weights.get(at).unwrap()))
}

fn skin_vertices<T: Scalar>(rows: &[Vec<f64>], mode: Mode) -> Answers {
    let mut arguments = Arguments::new(rows);
    let (palette, joints, weights) = rig::<T>(&mut arguments);
    let [positions, normals] = from_fn(|_| arguments.take::<Vector3<T>>().to_vec());
    let batch = batch::skin(palette.as_flattened(), &joints, &weights, &positions, &normals);
    answers(rows.len(), mode, batch, |at| {
        query::skin(palette[at], weights.get(at).unwrap(), positions[at], normals[at])
    })
}
