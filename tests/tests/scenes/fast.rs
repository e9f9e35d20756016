//! Nothing tunnels, and nothing is slowed that has hit nothing.

use abreast_physics::sdf::Field;

use super::*;

/// A wall across x = 10 of each kind: a box 5 cm thick, a line, and a field.
fn walls() -> [Body; 3] {
    let field = Field::aabb(Aabb::around(Vec2::ZERO, Vec2::new(0.025, 1e4))).unwrap();
    [
        Body::fixed(block(0.05, 2e4)),
        Body::polyline(&[[0.0, -1e4], [0.0, 0.0], [0.0, 1e4]]),
        Body::field(field),
    ]
    .map(|wall| wall.at(Vec2::X * 10.0))
}

fn assert_none_passes(wall: Body, shape: &Convex<Vec2>, bullets: u16, seed: u64) {
    let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(seed));
    world.add(wall.clone()).unwrap();
    for at in 0..bullets {
        let (sin, cos) = ((random.f32() * 80.0 - 40.0).to_radians()).sin_cos();
        let place = Vec2::new(f32::from(at % 25), f32::from(at / 25)) * 0.2;
        world
            .add(Body::dynamic(shape.clone()).at(place).with_velocity(Vec2::new(cos, sin) * 1000.0))
            .unwrap();
    }
    for step in 0..30 {
        run(&mut world, 1);
        let passed = world.handles()[1..]
            .iter()
            .filter_map(|&bullet| world.state(bullet))
            .find(|bullet| !bullet.center.x.less(10.0));
        assert_eq!(passed, None, "seed {seed}, step {step}, {shape:?} against {wall:?}");
    }
}

#[test]
fn no_bullet_of_any_shape_passes_any_wall() {
    let shapes =
        [ball(0.05), block(0.1, 0.05), Convex::capsule(Vec2::X * -0.05, Vec2::X * 0.05, 0.02).unwrap()];
    for (wall, shape) in walls().iter().flat_map(|wall| shapes.iter().map(move |shape| (wall, shape))) {
        assert_none_passes(wall.clone(), shape, if cfg!(debug_assertions) { 12 } else { 200 }, 0);
    }
}

#[test]
#[ignore = "long"]
fn none_of_a_thousand_bullets_passes_a_thin_wall() {
    for seed in 0..10 {
        assert_none_passes(walls()[0].clone(), &ball(0.05), 1000, seed);
    }
}

#[test]
fn a_lone_bullet_keeps_its_speed_until_it_hits() {
    for wall in walls() {
        let mut world = weightless();
        world.add(wall).unwrap();
        // It misses this post by a centimetre.
        world.add(Body::fixed(ball(1.0)).at(Vec2::new(-40.0, 1.06))).unwrap();
        let bullet =
            world.add(Body::dynamic(ball(0.05)).at(Vec2::X * -95.0).with_velocity(Vec2::X * 1000.0)).unwrap();
        run(&mut world, 6);
        assert_eq!(velocity(&world, bullet), Vec2::X * 1000.0);
        assert!((position(&world, bullet).x - 5.0).abs() < 1e-3);
        run(&mut world, 2);
        assert!(
            (9.9..9.96).contains(&position(&world, bullet).x) && top_speed(&world) < 0.1,
            "{:?}",
            world.state(bullet)
        );
    }
}

#[test]
fn there_is_no_speed_limit() {
    let mut world = weightless();
    let body = world.add(Body::dynamic(block(1.0, 1.0)).with_velocity(Vec2::X * 3e6).with_spin(5e3)).unwrap();
    run(&mut world, 2);
    let state = world.state(body).unwrap();
    assert_eq!((state.velocity, state.spin), (Vec2::X * 3e6, 5e3));
    assert!((state.position.x - 1e5).abs() < 0.1);
}

#[test]
fn bullets_that_meet_within_a_step_trade_momentum() {
    let mut world = weightless();
    let [a, b] = [-1.0, 1.0].map(|side| {
        let bullet =
            Body::dynamic(ball(0.05)).at(Vec2::X * (7.0 * side)).with_velocity(Vec2::X * (-1000.0 * side));
        world.add(bullet.with_restitution(0.5)).unwrap()
    });
    run(&mut world, 1);
    assert!(position(&world, a).x < position(&world, b).x);
    assert!((velocity(&world, a).x + 500.0).abs() < 1.0 && (velocity(&world, b).x - 500.0).abs() < 1.0);
}

#[test]
fn a_bullet_strikes_a_thin_dynamic_plank_but_not_one_behind_a_wall() {
    for is_shielded in [false, true] {
        let mut world = weightless();
        if is_shielded {
            world.add(walls()[0].clone()).unwrap();
        }
        let plank = world.add(Body::dynamic(block(0.05, 2.0)).at(Vec2::X * 10.2).with_mass(9.0)).unwrap();
        world.add(Body::dynamic(ball(0.05)).with_velocity(Vec2::X * 1000.0).with_mass(1.0)).unwrap();
        run(&mut world, 2);
        assert!(
            (velocity(&world, plank).x - if is_shielded { 0.0 } else { 100.0 }).abs() < 1.0,
            "{:?}",
            world.state(plank)
        );
    }
}

#[test]
fn a_press_cannot_squeeze_a_ball_through_a_wall() {
    for wall in walls() {
        let mut world = weightless();
        world.add(wall).unwrap();
        let small = world.add(Body::dynamic(ball(0.05)).at(Vec2::X * 9.9)).unwrap();
        world
            .add(
                Body::dynamic(block(1.0, 1.0)).at(Vec2::X * 8.0).with_velocity(Vec2::X * 50.0).with_mass(1e4),
            )
            .unwrap();
        run(&mut world, 60);
        assert!(position(&world, small).x < 10.0);
    }
}
