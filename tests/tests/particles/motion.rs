//! Flight and links, against what physics predicts.

use abreast::prelude::*;
use abreast_physics::particles::{Link, Particle, Particles};
use abreast_physics::sdf::Field;

use crate::{configured, run};

fn weightless() -> Particles<Vec2> {
    configured(|it| it.gravity = Vec2::ZERO)
}

fn position(particles: &Particles<Vec2>, index: u32) -> Vec2 {
    particles.get(index).unwrap().position
}

/// A bob of 2 kg on a hook at the origin.
fn hung(mut particles: Particles<Vec2>, at: Vec2, link: Link) -> Particles<Vec2> {
    for position in [Vec2::ZERO, at] {
        particles.add(Particle::new(position, 2.0, 0.1)).unwrap();
    }
    particles.pin(0, Vec2::ZERO).unwrap();
    particles.link(0, 1, link).unwrap();
    particles
}

#[test]
fn free_flight_is_a_parabola_also_far_from_the_origin() {
    let mut particles = Particles::new();
    for start in [Vec2::ZERO, Vec2::splat(1e4)] {
        particles.add(Particle::new(start, 1.0, 0.1).with_velocity(Vec2::X * 3.0)).unwrap();
    }
    run(&mut particles, &Field::empty(), 60);
    assert!(position(&particles, 0).distance(Vec2::new(3.0, -5.0)) < 0.011);
    assert!(particles.as_soa().iter().all(|it| it.velocity.distance(Vec2::new(3.0, -10.0)) < 1e-3));
}

#[test]
fn a_pendulum_keeps_its_length_and_its_period() {
    let start = Vec2::new(0.1, -2.53);
    let mut particles = hung(Particles::new(), start, Link::default());
    // A period is 2 pi sqrt(2.53 / 10) = 3.16 s.
    run(&mut particles, &Field::empty(), 95);
    assert!(position(&particles, 1).distance(Vec2::new(-0.1, -2.53)) < 2e-3);
    assert!((position(&particles, 1).length() - start.length()).abs() < 1e-5);
    assert_eq!(position(&particles, 0), Vec2::ZERO);
}

#[test]
fn a_spring_stretches_by_its_load_at_any_number_of_sub_steps() {
    for sub_steps in [1, 4] {
        let damped = configured(|it| (it.damping, it.sub_steps) = (2.0, sub_steps));
        let mut particles = hung(damped, -Vec2::Y, Link::default().with_compliance(0.01));
        run(&mut particles, &Field::empty(), 400);
        assert!((position(&particles, 1).y + 1.2).abs() < 0.008, "{particles:?}");
    }
}

#[test]
fn a_slack_link_only_pulls_and_a_cut_one_lets_go() {
    let mut particles = hung(Particles::new(), Vec2::Y, Link::default().slack());
    run(&mut particles, &Field::empty(), 60);
    assert!((position(&particles, 1).y + 1.0).abs() < 1e-5);

    assert!(particles.unlink(1, 0) && !particles.unlink(1, 0) && !particles.unlink(7, 8));
    particles.unpin(0).unwrap();
    particles.pin(1, -Vec2::Y).unwrap();
    run(&mut particles, &Field::empty(), 60);
    assert!(position(&particles, 0).y < -4.9 && position(&particles, 1) == -Vec2::Y);
}

#[test]
fn links_keep_momentum_and_part_particles_that_coincide() {
    let mut particles = weightless();
    for mass in [1.0, 3.0] {
        particles.add(Particle::new(Vec2::ZERO, mass, 0.1)).unwrap();
    }
    particles.link(0, 1, Link::default().with_length(4.0)).unwrap();
    run(&mut particles, &Field::empty(), 3);
    assert!(
        position(&particles, 0).distance(Vec2::X * -3.0) + position(&particles, 1).distance(Vec2::X) < 1e-3
    );
}

#[test]
fn a_hub_of_very_many_links_holds_them_all() {
    let mut particles = weightless();
    particles.add(Particle::new(Vec2::ZERO, 1.0, 0.1)).unwrap();
    particles.pin(0, Vec2::ZERO).unwrap();
    for spoke in 1..=200 {
        particles.add(Particle::new(Vec2::new(spoke as f32, 50.0), 1.0, 0.1)).unwrap();
        particles.link(0, spoke, Link::default().with_length(2.0)).unwrap();
    }
    assert!(particles.unlink(0, 150) && particles.unlink(0, 3));
    particles.link(150, 0, Link::default().with_length(2.0)).unwrap();
    particles.link(3, 0, Link::default().with_length(2.0)).unwrap();
    run(&mut particles, &Field::empty(), 1);
    assert!((1..=200).all(|spoke| (position(&particles, spoke).length() - 2.0).abs() < 1e-4));
}

#[test]
fn a_hanging_rope_stretches_little_and_less_with_more_sub_steps() {
    let stretch = |sub_steps| {
        let mut particles = configured(|it| (it.sub_steps, it.damping) = (sub_steps, 20.0));
        particles.add_rope(Particle::new(Vec2::ZERO, 0.1, 0.01), Vec2::Y * -2.0, 20).unwrap();
        particles.pin(0, Vec2::ZERO).unwrap();
        run(&mut particles, &Field::empty(), 40);
        -position(&particles, 20).y / 2.0 - 1.0
    };
    let (coarse, fine) = (stretch(8), stretch(16));
    assert!(coarse < 0.005 && (3.5..4.5).contains(&(coarse / fine)), "{coarse} and {fine}");
}
