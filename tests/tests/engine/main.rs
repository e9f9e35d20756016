//! Storage, inputs, sinks, threads and lanes, apart from any one query.

mod arithmetic;
mod errors;
mod inputs;
mod lanes;
mod oracle;
mod running;
mod sinks;
mod soa;
mod sums;
mod trig;
mod twice;

use abreast::prelude::*;
use abreast::soa::Record;

/// Every length up to two of the widest packets and one, and one that threads share.
fn lengths() -> impl Iterator<Item = usize> {
    (0..=33).chain([LONGEST])
}

const LONGEST: usize = 301;

/// Each backend, with threads and without.
fn engines() -> impl Iterator<Item = Engine> {
    let on = |backend| Engine::new().with_backend(backend).unwrap();
    Backend::available().map(on).flat_map(|engine| [engine.single_threaded(), engine])
}

/// Numbers that all differ, so that any mix-up shows.
fn counting<T: Scalar>(len: usize) -> Vec<T> {
    (1..=len).map(|count| T::from_f64(count as f64)).collect()
}

/// Records of `N` numbers that all differ.
fn records<T: Scalar, const N: usize, R: bytemuck::Pod>(len: usize) -> Vec<R> {
    counting::<T>(N * len)
        .chunks(N)
        .map(|row| bytemuck::pod_read_unaligned(bytemuck::cast_slice(row)))
        .collect()
}

/// Changes nothing, but claims so much work that threads share any batch of more than 64 elements.
struct Costly;

impl<R: Record> batch::Kernel<R> for Costly {
    type Output = R;
    const COST: usize = 1 << 24;

    #[inline(always)]
    fn apply<F: Float>(&self, lanes: R::Lanes<F>) -> R::Lanes<F> {
        lanes
    }
}
