//! Collisions with fields.

use abreast::index::PolygonIndex;
use abreast::prelude::*;
use abreast_physics::particles::{Link, Particle, Particles};
use abreast_physics::sdf::{DistanceGrid, Field};
use fastrand::Rng;

use crate::{FRAME, configured, floor, run};

fn alone(particle: Particle<Vec2>, friction: f32, field: &Field<Vec2>, frames: u32) -> Particle<Vec2> {
    let mut particles = configured(|it| it.friction = friction);
    particles.add(particle).unwrap();
    run(&mut particles, field, frames);
    particles.get(0).unwrap()
}

fn ball(position: Vec2, velocity: Vec2) -> Particle<Vec2> {
    Particle::new(position, 1.0, 0.05).with_velocity(velocity)
}

#[test]
fn no_bullet_leaves_a_thin_shell() {
    let corners = [Vec2::new(-5.0, -4.0), Vec2::new(9.0, -1.0), Vec2::new(-3.0, 5.0)];
    let wall = |at: usize| {
        Field::capsule(Capsule::new(Segment::new(corners[at], corners[(at + 1) % 3]), 0.0)).unwrap()
    };
    let hollow = PolygonIndex::new([corners.map(|corner| corner * 1.1), corners]).unwrap();
    let inside = PolygonIndex::new([corners]).unwrap();

    let mut rng = Rng::with_seed(1);
    for shell in [
        wall(0).union(wall(1)).union(wall(2)),
        DistanceGrid::from_polygons(&hollow, 0.1, 0.5).unwrap().into(),
    ] {
        let mut particles = configured(|it| (it.friction, it.sub_steps) = (0.0, 2));
        for speed in [1e2, 1e3, 1e6].repeat(16) {
            particles
                .add(ball(Vec2::ZERO, Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5).normalize() * speed))
                .unwrap();
        }
        run(&mut particles, &shell, 10);
        assert_eq!(inside.contains(particles.positions()).count().unwrap(), 48);
    }
}

#[test]
fn a_bullet_keeps_its_speed_until_it_stops_at_the_wall() {
    let wall = Field::aabb(Aabb::new(Vec2::new(40.0, -9.0), Vec2::new(40.05, 9.0))).unwrap();
    let bullet = ball(Vec2::ZERO, Vec2::X * 1000.0);
    assert_eq!(alone(bullet, 0.5, &wall, 2).velocity.x, 1000.0);
    let stopped = alone(bullet, 0.5, &wall, 3);
    assert!((stopped.position.x - 39.95).abs() < 1e-3 && stopped.velocity.x.abs() < 1e-3, "{stopped:?}");
}

#[test]
fn no_link_drags_a_particle_through_a_wall_or_a_wedge() {
    let rod = |y| Field::capsule(Capsule::new(Segment::new(Vec2::X, Vec2::new(-3.0, y)), 0.0)).unwrap();
    for opening in [0.1, 1.0, 100.0] {
        let (wedge, mut particles) = (rod(opening).union(rod(-opening)), Particles::new());
        for x in [-2.5, 50.0] {
            particles.add(ball(Vec2::X * x, Vec2::ZERO)).unwrap();
        }
        particles.pin(1, Vec2::X * 50.0).unwrap();
        particles.link(0, 1, Link::default().with_length(0.0)).unwrap();
        run(&mut particles, &wedge, 20);
        let Vec2 { x, y } = particles.get(0).unwrap().position;
        assert!(x > -1.5 && y.abs() < (1.0 - x) / 4.0 * opening, "{opening}: {x}, {y}");
    }
}

#[test]
fn a_particle_comes_to_rest_on_the_surface_even_from_inside() {
    for height in [2.0, 0.01, -3.0] {
        let rested = alone(ball(Vec2::Y * height, Vec2::ZERO), 0.5, &floor(), 60);
        assert!(
            rested.position.distance(Vec2::Y * 0.05) < 1e-4 && rested.velocity.length() < 1e-4,
            "{rested:?}"
        );
    }
    assert!(alone(ball(Vec2::Y * -3.0, Vec2::ZERO), 0.5, &floor(), 1).velocity.length() < 0.1);
}

#[test]
fn friction_follows_coulomb() {
    // It stops after v^2 / (2 mu g).
    let slid = alone(ball(Vec2::Y * 0.05, Vec2::X * 4.0), 0.5, &floor(), 60);
    assert!((slid.position.x - 1.6).abs() < 0.01 && slid.velocity.length() < 1e-4, "{slid:?}");

    // On a slope of 3 in 4 it holds above 0.75, and below that gains g (sin - mu cos).
    let up = Vec2::new(0.6, 0.8);
    let after = |friction| {
        alone(
            ball(up * 0.05, Vec2::ZERO),
            friction,
            &Field::half_space(Plane::new(Vec2::ZERO, up)).unwrap(),
            60,
        )
    };
    assert!(after(0.8).position.distance(up * 0.05) < 1e-4, "{:?}", after(0.8));
    assert!((after(0.5).velocity.length() - 2.0).abs() < 0.01, "{:?}", after(0.5));
}

#[test]
fn fast_sliding_is_not_slowed_without_notice() {
    let slid = alone(ball(Vec2::Y * 0.05, Vec2::X * 1000.0), 0.0, &floor(), 1);
    assert!(!slid.held_back && (slid.position.x - 1000.0 * FRAME).abs() < 1e-2, "{slid:?}");
    assert!(alone(ball(Vec2::Y * 0.05, Vec2::X * 1e5), 0.0, &floor(), 1).held_back);
}

#[test]
fn cloth_drapes_over_a_ball() {
    let globe = Field::sphere(Sphere::new(Vec3::ZERO, 0.5)).unwrap();
    let mut particles = configured(|it| (it.damping, it.sub_steps) = (3.0, 4));
    let corner = Particle::new(Vec3::new(-1.0, 0.6, -1.0), 0.01, 0.05);
    particles.add_cloth(corner, [Vec3::X * 2.0, Vec3::Z * 2.0], [8, 8]).unwrap();
    run(&mut particles, &globe, 90);

    let positions = particles.positions().to_vec().unwrap();
    assert!(positions[40].distance(Vec3::Y * 0.55) < 0.02 && positions[0].y < -0.3, "{positions:?}");
    assert!(positions.iter().all(|position| position.length() > 0.5499));
    let length = |[a, b]: [u32; 2]| positions[a as usize].distance(positions[b as usize]);
    assert!(particles.links().all(|link| (length(link) - 0.25).abs() < 0.005));
}
