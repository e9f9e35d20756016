//! Rotations to and from angles, directions and matrices.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI};

use abreast::prelude::*;
use serde_json::json;

use super::exact::{self, about, axes, four, identity, looking, upper, xyz};
use crate::exact::{Dd, Dd3};
use crate::harness::{Bound, Query, Scene, Trial, kernel};

const AXES: Bound = Bound("axes", 16.0, "u");

pub(super) fn queries() -> Vec<Query> {
    let (none, left) = ([0, 0, 0, 1], [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2]);
    let outside_upper = |at, _| at % 4 == 3 || at >= 12;
    vec![
        Query::new(
            kernel!(quat_from_axis_angle(axis: direction, angle: turn) = Quaternion::from_axis_angle),
            from_axis_angle,
        )
        .degenerate("A zero axis gives the identity.")
        .by_hand("takes an axis of any length", json!([[0, 7, 0], FRAC_PI_2, left])),
        Query::new(
            kernel!(quat_from_scaled_axis(vector: spin) = Quaternion::from_scaled_axis),
            from_scaled_axis,
        )
        .degenerate("Zero gives the identity.")
        .by_hand("turns by the length", json!([[0, FRAC_PI_2, 0], left])),
        Query::new(
            kernel!(quat_to_axis_angle(rotation: rotation) = Quaternion::to_axis_angle),
            to_axis_angle,
        )
        .degenerate("No rotation gives +X and 0.")
        .by_hand("gives an axis for no rotation", json!([[0, 0, 0, -1], [1, 0, 0, 0]])),
        Query::new(kernel!(quat_from_euler(angles: euler) = Quaternion::from_euler), from_euler)
            .by_hand("yaws about y", json!([[0, FRAC_PI_2, 0], left])),
        Query::new(kernel!(quat_to_euler(rotation: attitude) = Quaternion::to_euler), to_euler)
            .degenerate("Straight up or down, the roll is 0.")
            .by_hand("has no roll at a pole", json!([[0.5, 0.5, -0.5, 0.5], [FRAC_PI_2, FRAC_PI_2, 0]])),
        Query::new(kernel!(quat_look_at(forward: direction, up: direction) = Quaternion::look_at), look_at)
            .degenerate("A zero `forward` gives the identity. An `up` that is zero or along it is replaced.")
            .by_hand("turns left", json!([[-2, 0, 0], [0, 1, 0], left]))
            .by_hand(
                "pitches to look straight up",
                json!([[0, 2, 0], [0, 1, 0], [FRAC_1_SQRT_2, 0, 0, FRAC_1_SQRT_2]]),
            ),
        Query::new(
            kernel!(quat_from_rotation_arc(from: direction, to: direction) = Quaternion::from_rotation_arc),
            arc,
        )
        .degenerate("A zero gives the identity, and opposite directions a half turn.")
        .by_hand("turns left", json!([[0, 0, -3], [-2, 0, 0], left]))
        .by_hand("does not turn from zero", json!([[0, 0, 0], [1, 2, 3], none])),
        Query::new(kernel!(quat_from_mat4(matrix: placement) = Quaternion::from_mat4), from_mat4)
            .degenerate("A matrix that mirrors or flattens gives the identity.")
            .unread(outside_upper),
        Query::new(kernel!(mat4_is_right_handed(matrix: placement) = Matrix4::is_right_handed), |trial| {
            let [x, y, z] = upper(trial.matrix()).map(Dd3::unit);
            let is_right = (x.dot(y.cross(z)).to_f64() > 0.0) == (trial.answer.numbers == [1.0]);
            trial.within(
                Bound("doubt in the volume", 16.0, "u"),
                if is_right { 0.0 } else { x.dot(y.cross(z)).size() },
                1.0,
            );
            trial.require("a flat matrix is not", is_right || x.dot(y.cross(z)) != Dd::ZERO);
        })
        .degenerate("A flat matrix is not.")
        .unread(outside_upper),
    ]
}

impl Scene {
    /// Draws a rotation vector: tiny, or of up to a few turns.
    pub(super) fn spin(&mut self) {
        let vector = self.heading() * if self.one_in(3) { self.slight() } else { 10.0 * self.signed() };
        self.push_vector(vector);
    }
}

fn from_axis_angle(trial: &mut Trial) {
    let ([axis], [angle]) = (trial.vectors(), trial.numbers());
    trial.numbers_from(0, Bound("value", 6.0, "u"), &about(axis, angle), 1.0);
}

fn from_scaled_axis(trial: &mut Trial) {
    let [vector] = trial.vectors();
    trial.numbers_from(
        0,
        Bound("value", 6.0, "u W"),
        &about(vector, vector.length()),
        vector.length().size().max(1.0),
    );
}

fn to_axis_angle(trial: &mut Trial) {
    let q = trial.numbers();
    let axis = xyz(q).unit() * q[3].to_f64().signum();
    // A half turn is the same about both ends of its axis.
    let axis = if q[3] == Dd::ZERO {
        axis * axis.dot(xyz(four(trial.answer.numbers))).to_f64().signum()
    } else {
        axis
    };
    trial.numbers_from(
        0,
        Bound("axis", 4.0, "u"),
        &if axis == Dd3::ZERO { identity()[0] } else { axis }.0,
        1.0,
    );
    trial.numbers_from(
        3,
        Bound("angle", 8.0, "u"),
        &[exact::angle_between(four(&[0.0, 0.0, 0.0, 1.0]), q)],
        1.0,
    );
}

fn from_euler(trial: &mut Trial) {
    let exact = exact::from_euler(trial.numbers());
    trial.numbers_from(0, Bound("value", 6.0, "u"), &exact, 1.0);
    trial.axes(AXES, axes(exact));
}

/// Reads the angles off the rotation's matrix.
fn to_euler(trial: &mut Trial) {
    let ([x, y, z], got) = (axes(trial.numbers()), Dd3::new(trial.answer.numbers));
    for (got, exact) in axes(exact::from_euler(got.0)).into_iter().zip([x, y, z]) {
        trial.within(Bound("axes, rebuilt", 16.0, "u"), (got - exact).size(), 1.0);
    }
    let cos = Dd3([z.0[0], z.0[2], Dd::ZERO]).length();
    trial.numbers_from(0, Bound("pitch", 16.0, "u"), &[(-z.0[1]).atan2(cos)], 1.0);
    for error in [z.0[0].atan2(z.0[2]) - got.0[1], x.0[1].atan2(y.0[1]) - got.0[2]] {
        let error = error.size().min((error.abs() - Dd::PI * 2.0).size());
        trial.within(Bound("yaw, roll", 16.0, "u / cos"), error * cos.size(), 1.0);
    }
    let limits = [FRAC_PI_2, PI, PI].map(|limit| trial.precision.round(limit));
    trial.require(
        "the angles are in range",
        got.0.iter().zip(limits).all(|(angle, limit)| angle.size() <= limit),
    );
}

fn look_at(trial: &mut Trial) {
    let ([forward, up], [x, y, _]) = (trial.vectors(), exact::axes_as_is(four(trial.answer.numbers)));
    let roll_is_free = if forward == Dd3::ZERO { identity() } else { [x, y, -forward.unit()] };
    trial.axes(AXES, looking(forward, up).unwrap_or(roll_is_free));
}

fn arc(trial: &mut Trial) {
    let [from, to] = trial.vectors().map(|vector| vector.scaled().0);
    if from == Dd3::ZERO || to == Dd3::ZERO {
        return trial.axes(AXES, identity());
    }
    let (cross, got) = (from.cross(to), xyz(four(trial.answer.numbers)));
    let axis = if cross == Dd3::ZERO { got - got.along(from) } else { cross };
    trial.require("opposite directions are turned", axis != Dd3::ZERO || from.dot(to).to_f64() > 0.0);
    trial.axes(AXES, axes(about(axis, cross.length().atan2(from.dot(to)))));
}

fn from_mat4(trial: &mut Trial) {
    let [x, y, z] = upper(trial.matrix()).map(Dd3::unit);
    trial.axes(AXES, if x.dot(y.cross(z)).to_f64() > 0.0 { [x, y, z] } else { identity() });
}
