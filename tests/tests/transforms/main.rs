//! Rotations and transforms as a game uses them: conventions, whole jobs, other crates' types and a real rig.

mod cameras;
mod entities;
mod fox;
mod hierarchy;
mod interop;
mod rotations;

use abreast::prelude::*;
use fastrand::Rng;

/// A point of the cube from -1 to 1.
fn vector(rng: &mut Rng) -> Vec3 {
    Vec3::from_fn(|_| 2.0 * rng.f32() - 1.0)
}

fn rotation(rng: &mut Rng) -> Quat {
    Quat::from_vec4(vector(rng).extend(2.0 * rng.f32() - 1.0)).normalize()
}

fn transform(rng: &mut Rng) -> Transform {
    Transform::new(vector(rng), rotation(rng), Vec3::ONE + vector(rng) * 0.25)
}

fn many<T>(seed: u64, len: usize, one: impl Fn(&mut Rng) -> T) -> Vec<T> {
    let mut rng = Rng::with_seed(seed);
    (0..len).map(|_| one(&mut rng)).collect()
}

/// An engine with threads for each backend.
fn engines() -> impl Iterator<Item = Engine> {
    Backend::available().map(|backend| Engine::new().with_backend(backend).unwrap())
}
