//! Which lanes the narrow phase runs on.

use abreast::__private::dispatch_narrow;
use abreast::batch::{MAX_LANES, Task};
use abreast::math::{Float, Scalar};
use abreast::{Backend, Engine};

/// From here on, a half-empty last packet costs less than the widest lanes gain.
const MANY: usize = 4 * MAX_LANES;

/// Runs a task that has a use for `len` lanes, one for each pair, on a backend that it keeps busy.
#[inline]
pub(super) fn run_pairs<T: Scalar, K: Task<T>>(engine: Engine, len: usize, task: K) -> K::Output {
    match len {
        0 | 1 => dispatch_narrow(Backend::Scalar, Large(task)),
        2..MANY => dispatch_narrow(engine.backend(), Large(task)),
        _ => engine.run(Large(task)),
    }
}

/// A task that is too large to compile once more for `Wide128`, which nothing chooses unasked.
struct Large<K>(K);

impl<T: Scalar, K: Task<T>> Task<T> for Large<K> {
    type Output = K::Output;

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = T>>(self) -> K::Output {
        if const { F::LANES * size_of::<T>() == 16 } {
            dispatch_narrow(Backend::Wide256, self)
        } else {
            self.0.run::<F>()
        }
    }
}

/// A bit for each of the first `count` lanes.
#[cfg_attr(optimized, inline(always))]
pub(super) fn first_lanes(count: usize) -> u32 {
    const { assert!(MAX_LANES < u32::BITS as usize) };
    (1 << count) - 1
}
