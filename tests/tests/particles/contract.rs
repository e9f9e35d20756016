//! Errors, allocation and bits.

use abreast::prelude::*;
use abreast_physics::Error;
use abreast_physics::particles::{Link, Particle, Particles};
use abreast_physics::sdf::Field;
use rayon::ThreadPoolBuilder;

use crate::{FRAME, floor, run};

fn sheet(cells: u32) -> Particles<Vec2> {
    let mut particles = Particles::new().on(Engine::new().single_threaded());
    particles.add_cloth(Particle::new(Vec2::ZERO, 1.0, 0.01), [Vec2::X, Vec2::Y], [cells; 2]).unwrap();
    particles
}

#[test]
fn invalid_input_is_refused_by_name_and_changes_nothing() {
    let mut particles = sheet(1);
    let before = format!("{particles:?}");
    let check = |error: Option<Error>, what| assert!(error.unwrap().to_string().contains(what), "{what}");
    let (fine, lost) = (Particle::new(Vec2::ZERO, 1.0, 1.0), Vec2::new(0.0, f32::NAN));

    for bad in [0.0, -1.0, 1e-45, f32::NAN, f32::INFINITY] {
        check(particles.add(Particle::new(Vec2::ZERO, bad, 1.0)).err(), "mass");
        check(particles.set(0, Particle::new(Vec2::ZERO, 1.0, bad)).err(), "radius");
        check(particles.step(bad, &floor()).err(), "time step");
    }
    check(particles.add(fine.with_velocity(lost)).err(), "velocity");
    check(particles.pin(0, lost).err(), "position");
    check(particles.set(4, fine).err(), "index is 4");
    check(particles.unpin(4).err(), "index is 4");
    check(particles.link(0, 4, Link::default()).err(), "index is 4");
    check(particles.link(1, 1, Link::default()).err(), "different");
    check(particles.link(0, 1, Link::default().with_length(-1.0)).err(), "length");
    check(particles.link(0, 1, Link::default().with_compliance(f32::NAN)).err(), "compliance");
    check(particles.add_rope(fine, lost, 3).err(), "span");
    check(particles.add_cloth(fine, [Vec2::X; 2], [u32::MAX; 2]).err(), "number of particles");
    check(particles.configure(|it| it.sub_steps = 0).err(), "sub-steps");
    check(particles.configure(|it| it.gravity = lost).err(), "gravity");
    check(particles.configure(|it| it.friction = -1.0).err(), "friction");
    assert_eq!(format!("{particles:?}"), before);
}

#[test]
fn overflow_is_reported_and_leaves_every_number_finite() {
    let mut particles = sheet(3);
    particles.set(5, Particle::new(Vec2::ONE, 1.0, 0.1).with_velocity(Vec2::splat(f32::MAX))).unwrap();
    particles.pin(6, Vec2::ONE).unwrap();
    particles.step(100.0, &floor()).unwrap();
    assert!(particles.get(5).unwrap().held_back && particles.get(6).unwrap().position == Vec2::ONE);
    assert!(particles.as_soa().iter().all(|it| it.position.is_finite() && it.velocity.is_finite()));
}

#[test]
fn an_empty_set_steps() {
    let mut particles = Particles::<DVec3>::new();
    particles.step(0.01, &Field::empty()).unwrap();
    assert!(particles.is_empty() && particles.get(0).is_none());
}

#[test]
fn a_step_allocates_nothing() {
    let (mut particles, floor) = (sheet(9), floor());
    particles.unlink(0, 1);
    assert_eq!(allocation_counter::measure(|| run(&mut particles, &floor, 3)).count_total, 0);
}

#[test]
fn threads_give_the_same_bits() {
    // Large enough that threads share the links of a colour.
    let mut alone = sheet(400);
    alone.configure(|it| it.sub_steps = 1).unwrap();
    alone.pin(80_000, Vec2::ONE).unwrap();
    let mut shared = alone.clone().on(Engine::new());

    let floor = floor();
    alone.step(FRAME, &floor).unwrap();
    ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(|| shared.step(FRAME, &floor)).unwrap();
    assert!(alone.as_soa() == shared.as_soa());
}
