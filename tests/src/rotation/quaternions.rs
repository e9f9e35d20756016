//! The algebra of quaternions and 4D vectors.

use std::f64::consts::PI;
use std::ops::{Add, Mul};

use abreast::prelude::*;
use serde_json::json;

use super::exact::{self, Dd4, conjugate, length, product, unit};
use crate::exact::Dd;
use crate::harness::{Bound, Query, Trial, kernel};

pub(super) fn queries() -> Vec<Query> {
    let (i, j, k) = ([1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]);
    vec![
        Query::new(kernel!(rotate(rotation: rotation, vector: direction) = Mul::mul), rotate)
            .by_hand("cycles the axes", json!([[0.5, 0.5, 0.5, 0.5], [1, 2, 3], [3, 1, 2]])),
        Query::new(kernel!(quat_mul(a: rotation, b: rotation) = Mul::mul), multiply)
            .by_hand("makes k of i and j", json!([i, j, k])),
        Query::new(kernel!(quat_angle_between(a: rotation, b: rotation) = Quaternion::angle_between), angle)
            .degenerate("`q` is exactly 0 from `q` and `-q`.")
            .by_hand("ignores the sign", json!([[0.1, 0.7, 0.1, 0.7], [-0.1, -0.7, -0.1, -0.7], 0]))
            .by_hand("reaches a half turn", json!([i, j, PI])),
        Query::new(kernel!(quat_conjugate(q: rotation) = Quaternion::conjugate), |trial| {
            let exact = conjugate(trial.numbers());
            trial.numbers_from(0, Bound("value", 0.0, "u"), &exact, 1.0);
        }),
        Query::new(kernel!(quat_inverse(q: quad) = Quaternion::inverse), inverse)
            .degenerate("Zero gives zero.")
            .by_hand("undoes the length", json!([[0, 2, 0, 0], [0, -0.5, 0, 0]])),
        Query::new(kernel!(quat_dot(a: quad, b: quad) = Quaternion::dot), dot),
        Query::new(kernel!(quat_length(q: quad) = Quaternion::length), magnitude)
            .degenerate("Right over the whole range of floats.")
            .by_hand("does not overflow", json!([[0, 3e30, 0, 4e30], 5e30])),
        Query::new(kernel!(quat_normalize(q: quad) = Quaternion::normalize), |trial| normalize(trial, 1.0))
            .degenerate("Zero gives the identity. Right over the whole range of floats.")
            .by_hand("gives the identity for zero", json!([[0, 0, 0, 0], [0, 0, 0, 1]]))
            .by_hand("does not underflow", json!([[0, 3e-30, 0, 4e-30], [0, 0.6, 0, 0.8]])),
        Query::new(kernel!(vec4_add(a: quad, b: quad) = Add::add), |trial| by_component(trial, Add::add)),
        Query::new(kernel!(vec4_mul(a: quad, b: quad) = Mul::mul), |trial| by_component(trial, Mul::mul)),
        Query::new(kernel!(vec4_dot(a: quad, b: quad) = Vector4::dot), dot)
            .by_hand("sums the products", json!([[1, 2, 3, 4], [5, 6, 7, 8], 70])),
        Query::new(kernel!(vec4_length(v: quad) = Vector4::length), magnitude)
            .degenerate("Right over the whole range of floats."),
        Query::new(kernel!(vec4_normalize(v: quad) = Vector4::normalize), |trial| normalize(trial, 0.0))
            .degenerate("Zero gives zero. Right over the whole range of floats."),
    ]
}

fn rotate(trial: &mut Trial) {
    let (rotation, [vector]) = (trial.numbers(), trial.vectors());
    trial.vector(Bound("value", 16.0, "u R"), exact::rotate(rotation, vector), vector.length().size());
}

fn multiply(trial: &mut Trial) {
    let exact = product(trial.numbers(), trial.numbers());
    trial.numbers_from(0, Bound("value", 4.0, "u"), &exact, 1.0);
}

fn angle(trial: &mut Trial) {
    let exact = exact::angle_between(trial.numbers(), trial.numbers());
    trial.number(Bound("value", 8.0, "u"), exact, 1.0);
}

fn inverse(trial: &mut Trial) {
    let q = trial.numbers();
    let exact = conjugate(unit(q)).map(|x| x.div_or_zero(length(q)));
    trial.numbers_from(0, Bound("value", 6.0, "u R"), &exact, length(exact).size());
}

fn dot(trial: &mut Trial) {
    let (a, b): (Dd4, Dd4) = (trial.numbers(), trial.numbers());
    let size = exact::dot(a.map(Dd::abs), b.map(Dd::abs));
    trial.number(Bound("value", 3.0, "u S"), exact::dot(a, b), size.size());
}

fn magnitude(trial: &mut Trial) {
    let exact = length(trial.numbers());
    trial.number(Bound("value", 3.0, "u R"), exact, exact.size());
}

fn normalize(trial: &mut Trial, w_for_zero: f64) {
    let mut exact = unit(trial.numbers());
    if exact == [Dd::ZERO; 4] {
        exact[3] = Dd::new(w_for_zero);
    }
    trial.numbers_from(0, Bound("value", 4.0, "u"), &exact, 1.0);
}

fn by_component(trial: &mut Trial, operation: fn(Dd, Dd) -> Dd) {
    let (a, b): (Dd4, Dd4) = (trial.numbers(), trial.numbers());
    let exact = [0, 1, 2, 3].map(|at| operation(a[at], b[at]));
    trial.entries_from(0, Bound("value", 1.0, "u R"), &exact, &exact);
}
