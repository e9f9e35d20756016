//! Rays and other intersections.

mod crossings;
mod ops;
mod solids;
mod surfaces;

use crate::harness::Trial;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(surfaces::queries());
    registry.queries.extend(solids::queries());
    registry.queries.extend(crossings::queries());
    registry.ops.extend(ops::ops());
}

/// Whether the answer is a hit. Between a clear hit and a clear miss, rounding may decide.
fn judge_hit(trial: &mut Trial, is_clear_hit: bool, is_clear_miss: bool) -> bool {
    let is_hit = trial.answer["t"][0].is_finite();
    trial.require("a clear hit is found", is_hit || !is_clear_hit);
    trial.require("a clear miss is no hit", !is_hit || !is_clear_miss);
    is_hit
}
