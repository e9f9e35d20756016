//! The broad phase.

mod ops;

use abreast::prelude::*;
use abreast_physics::broad::BroadPhase;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.ops.extend(ops::ops());
}

/// The pairs of a seeded scene in 2D `f32`, and then of one in 3D `f64`, in the order given.
///
/// The scenes have several levels, are long enough for threads, and are the same on every platform.
#[must_use]
pub fn fixed_scene_pairs(engine: Engine) -> Vec<[u32; 2]> {
    [pairs::<Vec2>(engine, 36_000, 250.0), pairs::<DVec3>(engine, 8000, 30.0)].concat()
}

fn pairs<V: PlainVector>(engine: Engine, len: u32, width: f64) -> Vec<[u32; 2]> {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut between = |low: f64, high: f64| low + (high - low) * f64::from(rng.u16(..)) / 65536.0;
    let aabb = |at: u32| {
        let corner = V::from_fn(|_| Float::constant(between(-width / 2.0, width / 2.0)));
        let stretch = |axis| if at % 64 == axis as u32 { 20.0 } else { 1.0 };
        Aabb::new(corner, corner + V::from_fn(|axis| Float::constant(between(0.5, 1.5) * stretch(axis))))
    };
    let boxes: Vec<_> = (0..len).map(aabb).collect();
    BroadPhase::new().on(engine).within(&boxes).expect("a valid scene").pairs.to_vec()
}
