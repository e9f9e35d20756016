//! Promises that take more than one answer to check: between neighbouring shapes, and of whole jobs.

mod jobs;
mod parts;
mod touching;
mod watertight;

use abreast::prelude::*;
use fastrand::Rng;

/// A point of the cube from -1 to 1.
fn in_cube<V: PlainVector>(rng: &mut Rng) -> V {
    V::from_fn(|_| Float::constant(2.0 * f64::from(rng.u32(..)) / f64::from(u32::MAX) - 1.0))
}

/// A point with whole coordinates up to `reach`.
fn on_lattice<V: PlainVector>(rng: &mut Rng, reach: i32) -> V {
    V::from_fn(|_| Float::constant(rng.i32(-reach..=reach).into()))
}
