//! Interpolation at constant angular speed.

use std::f64::consts::FRAC_1_SQRT_2;

use serde_json::json;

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
    ]
}

fn dot(a: [Dd; 4], b: [Dd; 4]) -> Dd {
    a.into_iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Walks along the great circle, in a frame made of `from` and the part of `to` across it.
fn slerp(trial: &mut Trial) {
    let [from, to] = [trial.numbers(), trial.numbers()].map(|q| q.map(|x| x / dot(q, q).sqrt()));
    let [t] = trial.numbers();
    let cos = dot(from, to);
    if cos.size() < 4.0 * trial.u() {
        return; // Both arcs are as short, to rounding.
    }
    let sign = cos.to_f64().signum();
    let across = [0, 1, 2, 3].map(|at| (to[at] - from[at] * cos) * sign);
    let sin = dot(across, across).sqrt();
    let (step_sin, step_cos) = (sin.atan2(cos.abs()) * t.max(Dd::ZERO).min(Dd::ONE)).sin_cos();
    for at in 0..4 {
        let exact = from[at] * step_cos + across[at].div_or_zero(sin) * step_sin;
        trial.within(Bound("value", 8.0, "u"), (exact - trial.answer["value"][at]).size(), 1.0);
    }
}
