//! Particles, ropes and cloth.

mod contract;
mod motion;
mod solids;

use abreast::prelude::*;
use abreast_physics::particles::{ParticleSettings, Particles};
use abreast_physics::sdf::Field;

const FRAME: f32 = 1.0 / 60.0;

fn configured<V: PlainVector>(change: impl FnOnce(&mut ParticleSettings<V>)) -> Particles<V> {
    let mut particles = Particles::new();
    particles.configure(change).unwrap();
    particles
}

fn run<V: PlainVector<Float = f32>>(particles: &mut Particles<V>, field: &Field<V>, frames: u32) {
    (0..frames).for_each(|_| particles.step(FRAME, field).unwrap());
}

fn floor() -> Field<Vec2> {
    Field::half_space(Plane::new(Vec2::ZERO, Vec2::Y)).unwrap()
}
