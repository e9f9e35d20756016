//! Interpolation between rotations.

use std::f64::consts::FRAC_1_SQRT_2;

use serde_json::json;

use super::exact::{Dd4, angle_between, dot, four, unit};
use crate::exact::Dd;
use crate::harness::{Bound, Query, Trial, kernel};

pub(super) fn queries() -> Vec<Query> {
    let quarter_turn = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    vec![
        Query::new(kernel!(slerp<T, 3>(from: rotation, to: rotation, t: fraction)), slerp)
            .degenerate("Equal or opposite quaternions give that rotation. `t` is clamped.")
            .by_hand("halves a half turn", json!([[0, 0, 0, 1], [0, 1, 0, 0], 0.5, quarter_turn]))
            .by_hand("takes the shorter arc", json!([[0, 0, 0, 1], [0, 0, 0, -1], 0.5, [0, 0, 0, 1]]))
            .by_hand("clamps t", json!([[0, 0, 0, 1], quarter_turn, 7, quarter_turn])),
        Query::new(kernel!(nlerp<T, 3>(from: rotation, to: rotation, t: fraction)), nlerp)
            .degenerate("As `slerp`.")
            .by_hand("takes the shorter arc", json!([[0, 0, 0, 1], [0, 0, 0, -1], 0.5, [0, 0, 0, 1]])),
        Query::new(kernel!(fast_slerp<T, 3>(from: rotation, to: rotation, t: fraction)), fast_slerp)
            .degenerate("As `slerp`.")
            .by_hand("halves a half turn", json!([[0, 0, 0, 1], [0, 1, 0, 0], 0.5, quarter_turn])),
    ]
}

/// The ends of the shorter arc, and the clamped fraction. `None` if both arcs are as short, to rounding.
pub(super) fn arc(trial: &Trial, from: Dd4, to: Dd4, t: Dd) -> Option<(Dd4, Dd4, Dd)> {
    let cos = dot(from, to).to_f64();
    let ends = (unit(from), unit(to).map(|x| x * cos.signum()), t.max(Dd::ZERO).min(Dd::ONE));
    (cos.abs() >= 4.0 * trial.u()).then_some(ends)
}

/// Walks along the great circle, in a frame made of `from` and the part of `to` across it.
pub(super) fn along_circle((from, to, t): (Dd4, Dd4, Dd)) -> Dd4 {
    let cos = dot(from, to);
    let across = [0, 1, 2, 3].map(|at| to[at] - from[at] * cos);
    let sin = dot(across, across).sqrt();
    let (step_sin, step_cos) = (sin.atan2(cos) * t).sin_cos();
    [0, 1, 2, 3].map(|at| from[at] * step_cos + across[at].div_or_zero(sin) * step_sin)
}

fn read_arc(trial: &mut Trial) -> Option<(Dd4, Dd4, Dd)> {
    let (from, to, [t]) = (trial.numbers(), trial.numbers(), trial.numbers());
    arc(trial, from, to, t)
}

fn slerp(trial: &mut Trial) {
    let Some(arc) = read_arc(trial) else { return };
    trial.numbers_from(0, Bound("value", 8.0, "u"), &along_circle(arc), 1.0);
}

fn nlerp(trial: &mut Trial) {
    let Some((from, to, t)) = read_arc(trial) else { return };
    let exact = unit([0, 1, 2, 3].map(|at| from[at] + (to[at] - from[at]) * t));
    trial.numbers_from(0, Bound("value", 6.0, "u"), &exact, 1.0);
}

fn fast_slerp(trial: &mut Trial) {
    let Some(arc) = read_arc(trial) else { return };
    let error = angle_between(along_circle(arc), four(trial.answer.numbers));
    trial.within(Bound("value", 1e-3, "rad"), error.size(), 1.0 / trial.u());
}
