//! Runs that only show that every job works.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

static SMOKE: AtomicBool = AtomicBool::new(false);

pub(crate) fn set_smoke(is_on: bool) {
    SMOKE.store(is_on, Relaxed);
}

/// Whether this is a run of `peers --smoke`, which checks each job once on a little input, and times nothing.
pub fn is_smoke() -> bool {
    SMOKE.load(Relaxed)
}

/// `count`, or a hundredth of it in a smoke run. Every large count of a job goes through this.
#[must_use]
pub fn sized(count: usize) -> usize {
    if is_smoke() { count.div_ceil(100) } else { count }
}
