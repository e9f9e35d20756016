//! Layers, locks, gravity scales and forces.

use abreast_physics::broad::Layers;

use super::*;

#[test]
fn bodies_meet_only_if_each_pairs_with_the_layer_of_the_other() {
    let floor = Layers::new(0b01, 0b10);
    for (layers, is_held) in [((0b10, 0b01), true), ((0b10, 0b10), false), ((0b100, 0b01), false)] {
        for speed in [0.0, 500.0] {
            let mut world = World::new();
            world.add(Body::fixed(block(9.0, 0.1)).with_layers(floor)).unwrap();
            let body = Body::dynamic(ball(0.5)).at(Vec2::Y).with_velocity(-Vec2::Y * speed);
            let body = world.add(body.with_layers(Layers::new(layers.0, layers.1))).unwrap();
            run(&mut world, 60);
            assert_eq!(position(&world, body).y > 0.5, is_held, "{layers:?} at {speed} m/s");
        }
    }
}

#[test]
fn a_change_of_layers_ends_contacts_and_begins_them() {
    let mut world = on_ground();
    let [low, high] = [0.5, 1.5].map(|y| world.add(Body::dynamic(block(1.0, 1.0)).at(Vec2::Y * y)).unwrap());
    world.set_layers(low, Layers::new(0b01, 0b01)).unwrap();
    run(&mut world, 10);
    world.set_layers(high, Layers::new(0b10, 0b10)).unwrap();
    run(&mut world, 60);
    assert!(position(&world, high).distance(position(&world, low)) < 0.01);

    world.set_layers(high, Layers::ALL).unwrap();
    run(&mut world, 120);
    assert!(position(&world, high).distance(position(&world, low)) > 0.99);
}

#[test]
fn a_body_with_locked_rotation_stands_on_an_edge_that_would_tip_it() {
    for is_locked in [false, true] {
        let mut world = World::new();
        world.add(Body::fixed(block(2.0, 2.0)).at(-Vec2::ONE)).unwrap();
        let body = Body::dynamic(block(1.0, 1.0)).at(Vec2::new(0.3, 0.5));
        let body = world.add(if is_locked { body.with_locked_rotation() } else { body }).unwrap();
        world.apply_impulse(body, Vec2::X * 0.1, Vec2::Y).unwrap();
        run(&mut world, 60);
        let state = world.state(body).unwrap();
        assert_eq!((state.angle == 0.0, state.position.y > 0.49), (is_locked, is_locked));
        assert_eq!(world.set_velocity(body, Vec2::ZERO, 1.0).is_err(), is_locked);
    }
}

#[test]
fn each_body_falls_by_its_share_of_gravity() {
    let mut world = World::new();
    let scales = [1.0, 0.0, -0.5, 3.0];
    let bodies = scales.map(|scale| {
        world.add(Body::dynamic(ball(0.1)).at(Vec2::X * scale).with_gravity_scale(scale)).unwrap()
    });
    run(&mut world, 60);
    for (body, scale) in bodies.into_iter().zip(scales) {
        assert!((position(&world, body).y + 5.0 * scale).abs() < 1e-3);
    }
    world.set_gravity_scale(bodies[0], -1.0).unwrap();
    run(&mut world, 60);
    assert!(velocity(&world, bodies[0]).length() < 1e-3);
    assert!(world.set_gravity_scale(bodies[0], f32::NAN).is_err());
    assert!(world.add(Body::dynamic(ball(1.0)).with_gravity_scale(f32::INFINITY)).is_err());
}

#[test]
fn a_force_and_a_torque_act_until_they_are_set_again_and_only_on_dynamic_bodies() {
    let mut world = weightless();
    let disc = world.add(Body::dynamic(ball(1.0)).with_mass(4.0)).unwrap();
    let lift = world.add(Body::kinematic(ball(1.0)).at(Vec2::Y * 9.0)).unwrap();
    [disc, lift].into_iter().for_each(|body| world.set_force(body, Vec2::X * 8.0, 3.0).unwrap());
    run(&mut world, 60);
    world.set_force(disc, Vec2::ZERO, 0.0).unwrap();
    run(&mut world, 60);
    // Its inertia is 2.
    let state = world.state(disc).unwrap();
    assert!(state.position.distance(Vec2::X * 3.0) < 1e-3 && (state.spin - 1.5).abs() < 1e-4, "{state:?}");
    assert_eq!(position(&world, lift), Vec2::Y * 9.0);
    assert!(world.set_force(disc, Vec2::ZERO, f32::NAN).is_err());
}

#[test]
fn a_force_moves_a_crate_once_it_exceeds_friction() {
    for (force, speed) in [(4.5, 0.0), (6.0, 1.0)] {
        let mut world = on_ground();
        let body = world.add(Body::dynamic(block(2.0, 0.5)).at(Vec2::Y * 0.25)).unwrap();
        run(&mut world, 30);
        world.set_force(body, Vec2::X * force, 0.0).unwrap();
        run(&mut world, 60);
        assert!((velocity(&world, body).x - speed).abs() < 0.01, "{:?}", world.state(body));
    }
}

#[test]
fn a_restored_world_gives_out_the_same_handles_again() {
    let mut world = World::new();
    let early = world.add(Body::fixed(ball(1.0))).unwrap();
    let saved = world.clone();
    let late = world.add(Body::fixed(ball(1.0)).at(Vec2::X)).unwrap();
    world.remove(early);

    world = saved;
    assert!(world.state(early).is_some() && world.state(late).is_none());
    assert_eq!(world.add(Body::fixed(ball(1.0)).at(Vec2::Y)), Ok(late));
}
