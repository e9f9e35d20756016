//! Views, projections and culling.

use abreast::prelude::*;
use serde_json::json;

use super::exact::{Dd4, affine, apply, dot, extend, identity, looking, transpose, xyz};
use crate::exact::{Dd, Dd3};
use crate::harness::{Bound, Query, Scene, Trial, kernel};

pub(super) fn queries() -> Vec<Query> {
    let cube = json!([[1, 0, 0, 1], [-1, 0, 0, 1], [0, 1, 0, 1], [0, -1, 0, 1], [0, 0, 1, 1], [0, 0, -1, 1]]);
    let (endless, flat) = (
        "`near` or `far` may be infinite. What would divide by zero is 0.",
        "An axis with no extent maps to 0.",
    );
    vec![
        Query::new(kernel!(mat4_look_at(eye: point, target: point, up: direction) = Matrix4::look_at), view).degenerate("As `quat_look_at`."),
        Query::new(kernel!(mat4_perspective(fov: field_of_view, aspect: extent, near: extent, far: extent) = Matrix4::perspective), |trial| perspective(trial, 0.0))
            .degenerate(endless),
        Query::new(kernel!(mat4_perspective_gl(fov: field_of_view, aspect: extent, near: extent, far: extent) = Matrix4::perspective_gl), |trial| perspective(trial, -1.0))
            .degenerate(endless),
        Query::new(kernel!(mat4_orthographic(l: edge, r: edge, b: edge, t: edge, n: edge, f: edge) = Matrix4::orthographic), |trial| orthographic(trial, 0.0))
            .degenerate(flat),
        Query::new(kernel!(mat4_orthographic_gl(l: edge, r: edge, b: edge, t: edge, n: edge, f: edge) = Matrix4::orthographic_gl), |trial| orthographic(trial, -1.0))
            .degenerate(flat),
        Query::new(kernel!(sphere_in_frustum<T, 3>(sphere: sphere, frustum: camera)), sphere)
            .drawn_by(|scene| at_the_edge(scene, false))
            .degenerate("Touching counts.")
            .by_hand("counts touching", json!([[3, 0, 0], 2, cube, 1]))
            .by_hand("culls what is outside", json!([[0, 0, -3], 1.5, cube, 0])),
        Query::new(kernel!(aabb_in_frustum<T, 3>(aabb: aabb, frustum: camera)), aabb)
            .drawn_by(|scene| at_the_edge(scene, true))
            .degenerate("Touching counts. The box may be infinite.")
            .by_hand("counts touching", json!([[1, 1, 1], [2, 2, 2], cube, 1]))
            .by_hand("culls what is outside", json!([[0, 1.5, 0], [2, 2, 2], cube, 0])),
    ]
}

impl Scene {
    fn field_of_view(&mut self) {
        let angle = if self.one_in(4) { 1e-3 + self.slight() } else { 1.57 + 1.56 * self.signed() };
        self.push(angle);
    }

    /// Draws a positive number, which may be very near the one before it.
    fn extent(&mut self) {
        let near_last = self.row[self.row.len() - 1] * (1.0 + self.slight());
        let extent = if self.is_awkward() { near_last } else { self.factor() };
        self.push(extent);
    }

    fn edge(&mut self) {
        let edge = self.place().x;
        self.push(edge);
    }
}

/// Draws a ball or a box that often nearly touches a plane from outside, and then a frustum.
fn at_the_edge(scene: &mut Scene, is_box: bool) {
    let camera = scene.aside(Scene::camera);
    let Frustum { left, right, bottom, top, near, far } = Frustum::from_mat4(camera);
    let planes = [left, right, bottom, top, near, far];
    let inside =
        camera.inverse().project_point3(scene.in_cube() * DVec3::new(1.0, 1.0, 0.49) + DVec3::Z * 0.5);
    let (plane, half) = (planes[scene.rng.u8(..6) as usize], scene.in_cube().abs() * scene.slight());
    let reach = if is_box { half.dot(plane.truncate().abs()) } else { half.x };
    let center =
        inside - plane.truncate() * (plane.dot(inside.extend(1.0)) + reach + scene.slight() * scene.signed());
    if is_box {
        scene.push_all([center - half, center + half].map(DVec3::to_array).as_flattened());
    } else {
        scene.push_all(&center.extend(reach).to_array());
    }
    scene.push_all(planes.map(DVec4::to_array).as_flattened());
}

/// Judges a flag, given how far the shape reaches to the inner side of a plane and what that rounds with.
fn culled(trial: &mut Trial, factor: f64, reach: impl Fn(Dd4) -> (Dd, f64)) {
    let margins = [(); 6]
        .map(|()| reach(trial.numbers()))
        .map(|(reach, size)| reach.to_f64() / size.max(f64::MIN_POSITIVE));
    let least = margins.into_iter().fold(f64::INFINITY, f64::min);
    let is_right = (least >= 0.0) == (trial.answer.numbers == [1.0]);
    trial.within(Bound("doubt", factor, "u S"), if is_right { 0.0 } else { least.abs() }, 1.0);
}

fn terms(point: Dd3, plane: Dd4) -> f64 {
    point.dot_size(xyz(plane)) + plane[3].size()
}

fn sphere(trial: &mut Trial) {
    let ([center], [radius]) = (trial.vectors(), trial.numbers());
    culled(trial, 4.0, |plane| (dot(extend(center, 1.0), plane) + radius, terms(center, plane)));
}

/// Tries all eight corners.
fn aabb(trial: &mut Trial) {
    let ends: [Dd3; 2] = trial.vectors();
    let corner = |bits: usize| Dd3([0, 1, 2].map(|axis| ends[bits >> axis & 1].0[axis]));
    culled(trial, 8.0, |plane| {
        let heights =
            (0..8).map(corner).map(|corner| (dot(extend(corner, 1.0), plane), terms(corner, plane)));
        heights.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).expect("eight corners")
    });
}

fn view(trial: &mut Trial) {
    let [eye, target, up] = trial.vectors();
    // The direction is rounded once, which decides the roll of a view that is almost along `up`.
    let forward = Dd3((target - eye).0.map(|x| Dd::new(trial.precision.round(x.to_f64()))));
    let Some(axes) = looking(forward, up).or((forward == Dd3::ZERO).then(identity)) else { return };
    let turn = transpose(affine(axes, Dd3::ZERO));
    trial.numbers_from(0, Bound("rotation", 8.0, "u"), turn[..3].as_flattened(), 1.0);
    trial.numbers_from(
        12,
        Bound("translation", 12.0, "u A"),
        &apply(turn, extend(-eye, 1.0)),
        eye.length().size(),
    );
}

/// Compares each entry, given those that are not zero by their places.
fn sparse(trial: &mut Trial, factor: f64, entries: &[(usize, Dd)]) {
    let mut exact = [Dd::ZERO; 16];
    entries.iter().for_each(|&(at, entry)| exact[at] = entry);
    trial.entries_from(0, Bound("value", factor, "u R"), &exact, &exact);
}

/// Solves for the depth row that takes `near` to `least` and `far` to 1.
fn perspective(trial: &mut Trial, least: f64) {
    let [fov, aspect, near, far] = trial.numbers();
    let (sin, cos) = (fov * 0.5).sin_cos();
    let (scale, offset) =
        ((far - near * least).div_or_zero(near - far), (near * far * (1.0 - least)).div_or_zero(near - far));
    sparse(trial, 8.0, &[(0, cos / sin / aspect), (5, cos / sin), (10, scale), (11, -Dd::ONE), (14, offset)]);
}

fn orthographic(trial: &mut Trial, least: f64) {
    let [(x, dx), (y, dy), (z, dz)] = [-1.0, -1.0, least].map(|least| {
        let [low, high] = trial.numbers();
        (Dd::new(1.0 - least).div_or_zero(high - low), (high * least - low).div_or_zero(high - low))
    });
    sparse(trial, 4.0, &[(0, x), (5, y), (10, -z), (12, dx), (13, dy), (14, dz), (15, Dd::ONE)]);
}
