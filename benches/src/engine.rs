//! Where our side runs.

use std::sync::OnceLock;

use abreast::Engine;

/// The engine of `peers --backend`.
pub(crate) static CHOSEN: OnceLock<Engine> = OnceLock::new();

/// The chosen backend, or else the best, on the calling thread: where a job runs unless it says otherwise.
#[must_use]
pub fn one_thread() -> Engine {
    CHOSEN.get().copied().unwrap_or_default().single_threaded()
}
