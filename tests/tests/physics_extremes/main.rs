//! Every query of `abreast-physics`, fed NaN, infinities, subnormals and the largest floats.
//!
//! Nothing may panic, hang, allocate out of measure or disturb its neighbours. The five sweeps that
//! are in the registry of queries get the same from the `queries` tests.

mod detection;
mod draw;
mod kernels;
mod stepping;

use std::fmt::Debug;

use abreast::{Backend, Engine};

fn engines() -> impl Iterator<Item = Engine> {
    Backend::available().map(|backend| Engine::new().single_threaded().with_backend(backend).unwrap())
}

/// A text that tells any two numbers apart, but for two NaNs.
fn bits(value: impl Debug) -> String {
    format!("{value:?}")
}

/// Runs `trial` for each seed, and holds it to 4 MiB: the scenes here are small.
fn each_seed(seeds: u64, trial: impl Fn(u64)) {
    for seed in 0..seeds {
        let peak = allocation_counter::measure(|| trial(seed)).bytes_max;
        assert!(peak < 4 << 20, "seed {seed} takes {peak} bytes");
    }
}
