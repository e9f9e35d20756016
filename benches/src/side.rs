//! One runner in a race, and its stopwatch.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Runs the work so many times.
type Repeat<'a, S> = Box<dyn FnMut(&mut S, u32) + 'a>;
type Reset<'a, S> = Box<dyn FnMut(&mut S) + 'a>;

/// Work to be timed, and the state `S` that it leaves its answers in.
pub struct Side<'a, S> {
    pub(crate) state: S,
    repeat: Repeat<'a, S>,
    reset: Option<Reset<'a, S>>,
}

impl<'a, S> Side<'a, S> {
    /// Work that writes its answers over `state`, such as an output buffer.
    pub fn new(state: S, mut work: impl FnMut(&mut S) + 'a) -> Self {
        let repeat = move |state: &mut S, calls| {
            for _ in 0..calls {
                // Hiding the closure hides the inputs that it borrows.
                black_box(&mut work)(black_box(&mut *state));
            }
        };
        Self { state, repeat: Box::new(repeat), reset: None }
    }

    /// Restores the state before every call, off the clock: for work that uses its state up, such
    /// as a simulation. Each call is then timed alone, so it should take microseconds at least.
    #[must_use]
    pub fn reset(self, reset: impl FnMut(&mut S) + 'a) -> Self {
        Self { reset: Some(Box::new(reset)), ..self }
    }

    /// The mean time of a call in seconds, over as many as fill `round` if each takes `estimate`.
    pub(crate) fn time(&mut self, round: Duration, estimate: f64) -> f64 {
        let calls = match &mut self.reset {
            Some(reset) => {
                reset(&mut self.state);
                1
            }
            None => (round.as_secs_f64() / estimate).clamp(1.0, 1e6) as u32,
        };
        let start = Instant::now();
        (self.repeat)(&mut self.state, calls);
        start.elapsed().as_secs_f64() / f64::from(calls)
    }
}

impl<'a, T> Side<'a, Option<T>> {
    /// Work that returns its answer. Dropping the answer before it is timed too.
    pub fn returning(mut work: impl FnMut() -> T + 'a) -> Self {
        Self::new(None, move |answer| *answer = Some(work()))
    }
}

impl<S> fmt::Debug for Side<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Side").finish_non_exhaustive()
    }
}
