//! Sweeps against outlines and scenes, and distance fields. The sweeps of single pairs are in the registry.

mod fields;
mod grids;
mod outlines;
mod tracing;

use abreast::prelude::*;
use fastrand::Rng;

/// A vector with each component within `size` of 0.
fn within<V: PlainVector>(rng: &mut Rng, size: f64) -> V {
    V::from_fn(|_| Float::constant((2.0 * rng.f64() - 1.0) * size))
}

/// Every backend, on one thread.
fn engines() -> impl Iterator<Item = Engine> {
    Backend::available().map(|backend| Engine::new().single_threaded().with_backend(backend).unwrap())
}

/// A concave outline around the origin, with its vertices from 1 to 3 away.
fn star(rng: &mut Rng, len: usize) -> Vec<Vec2> {
    let vertex = |at| {
        let (sin, cos) = Float::sin_cos(at as f32 / len as f32 * std::f32::consts::TAU);
        Vec2::new(cos, sin) * (1.0 + 2.0 * rng.f32())
    };
    (0..len).map(vertex).collect()
}

/// What an error says.
fn refusal<T: std::fmt::Debug>(result: Result<T, abreast_physics::Error>) -> String {
    result.unwrap_err().to_string()
}
