//! Distances and closest points.

mod ops;
mod pair;
mod plane;
mod point;

use crate::exact::{Dd, Dd3};
use crate::harness::{Bound, Trial};

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(point::queries());
    registry.queries.extend(pair::queries());
    registry.queries.extend(plane::queries());
    registry.ops.extend(ops::ops());
}

/// Judges `distance` and `distance_squared`, where `size` is `L`.
fn judge_distance(trial: &mut Trial, exact: Dd, size: f64) {
    trial.number(Bound("distance", 8.0, "u L"), exact, size);
    require_square(trial);
}

fn require_square(trial: &mut Trial) {
    let (distance, square) = (trial.got("distance"), trial.got("distance_squared"));
    let allowed = 4.0 * trial.u() * square.size() + trial.precision.normal_range().0;
    trial.require("distance_squared is the square", (distance * distance - square).size() <= allowed);
}

/// `P`: `L`, and a share of the coordinates for the rounding of the point itself.
fn point_size(size: f64, point: Dd3) -> f64 {
    size + point.size() / 4.0
}
