//! The cone of view.

use std::f64::consts::TAU;

use abreast::prelude::*;
use serde_json::json;

use super::unsigned::between;
use crate::exact::Dd;
use crate::harness::{Bound, Query, Scene, Trial, kernel};

pub(super) fn queries() -> Vec<Query> {
    let ([sin, cos], [wide_sin, wide_cos]) = (opening(TAU / 4.0), opening(TAU * 0.75));
    let (apex, x) = ([0, 0], [2, 0]);
    vec![
        Query::new(kernel!(in_cone<V>(point: point, cone: cone)), in_cone)
            .degenerate("The apex is inside. A cone with no direction holds all that is in range.")
            .by_hand("sees ahead", json!([[3, 2], apex, x, 9, sin, cos, true]))
            .by_hand("does not see aside", json!([[2, 3], apex, x, 9, sin, cos, false]))
            .by_hand("does not see past its range", json!([[10, 0], apex, x, 9, sin, cos, false]))
            .by_hand("a wide cone sees backward", json!([[-2, 3], apex, x, 9, wide_sin, wide_cos, true]))
            .by_hand("a wide cone has a blind spot", json!([[-3, 2], apex, x, 9, wide_sin, wide_cos, false]))
            // The sine is private, and is NaN only together with the cosine.
            .unread(|at, dimensions| at == 3 * dimensions + 1),
    ]
}

/// The last two numbers of a cone: the sine and cosine of half its angle.
fn opening<T: Scalar>(full_angle: T) -> [f64; 2] {
    let cones: Soa<_> = [Cone::new(Vector2::ZERO, Vector2::X, full_angle)].into_iter().collect();
    [5, 6].map(|field| cones.column(field)[0].to_f64())
}

impl Scene {
    /// Draws a cone whose edge often passes through the point that was drawn before it.
    fn cone(&mut self) {
        let point = DVec3::from_fn(|axis| self.row.get(axis).copied().unwrap_or_default());
        let [apex, direction] = self.line();
        let range = self.size * 4.0 * self.signed().abs();
        self.push(range);
        let to_point = 2.0 * query::angle(point - apex, direction).radians();
        let angle =
            if self.one_in(2) { TAU * self.share() } else { to_point + self.slight() * self.signed() };
        self.row.extend(self.precision.pick(opening(angle as f32), opening(angle)));
    }
}

fn in_cone(trial: &mut Trial) {
    let ([point, apex, direction], [range, sin, cos]) = (trial.vectors(), trial.numbers());
    let (is_seen, offset) = (trial.got("value") == Dd::ONE, point - apex);
    let (past_range, doubt) =
        ((offset.length() - range).to_f64(), 4.0 * trial.u() * range.size().max(trial.shortest()));
    trial.require("it sees nothing out of range", !is_seen || past_range <= doubt);
    if past_range < -doubt {
        let past_edge = between(offset, direction) - sin.abs().atan2(cos);
        let error = if is_seen == (past_edge <= Dd::ZERO) { 0.0 } else { past_edge.size() };
        trial.within(Bound("doubt at the edge", 32.0, "u"), error, 1.0);
    }
}
