//! Angles, and the cone of view.

mod cone;
mod ops;
mod signed;
mod unsigned;

use abreast::prelude::*;

use crate::exact::Dd;
use crate::harness::{Answers, Bound, Flatten, Trial};

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(unsigned::queries());
    registry.queries.extend(signed::queries());
    registry.queries.extend(cone::queries());
    registry.ops.extend(ops::ops());
}

impl<T: Scalar> Flatten for Angle<T> {
    fn flatten(&self, _: &'static str, answers: &mut Answers) {
        let parts = [
            ("radians", self.radians()),
            ("degrees", self.degrees()),
            ("cos", self.cos()),
            ("sin", self.sin()),
        ];
        parts.into_iter().for_each(|(name, number)| answers.field(name, &[number.to_f64()]));
    }
}

/// Judges the radians, up to a whole turn, and requires the other forms of the angle to agree with them.
fn judge_angle(trial: &mut Trial, bound: Bound, exact: Dd, size: f64) {
    let (radians, u) = (trial.got("radians"), trial.u());
    let error = (radians - exact).abs();
    trial.within(bound, error.min(Dd::PI * 2.0 - error).size(), size);

    let (half_turn, least) = (trial.precision.round(Dd::PI.to_f64()), trial.precision.normal_range().0);
    trial.require("it is in (-pi, pi]", -half_turn < radians.to_f64() && radians.to_f64() <= half_turn);
    let degrees = trial.answer["degrees"][0];
    trial.require("it is in (-180, 180]", -180.0 < degrees && degrees <= 180.0);
    let (sin, cos) = radians.to_f64().sin_cos();
    let agrees = |field, exact: f64, allowed: f64| (trial.answer[field][0] - exact).abs() <= allowed;
    let is_one_angle =
        agrees("degrees", radians.to_f64().to_degrees(), 4.0 * u * degrees.abs() + 64.0 * least)
            && agrees("sin", sin, 12.0 * u)
            && agrees("cos", cos, 12.0 * u);
    trial.require("degrees, sine and cosine are those of the radians", is_one_angle);
}
