//! Handles, kinds of body, events and errors.

use abreast_physics::Error;
use abreast_physics::world::Event;

use super::*;

#[test]
fn handles_survive_the_removal_of_others_and_are_never_reused() {
    let mut world = on_ground();
    let [first, second, third] =
        [0.0, 2.0, 4.0].map(|x| world.add(Body::dynamic(ball(0.5)).at(Vec2::new(x, 0.5))).unwrap());
    run(&mut world, 2);
    assert!(world.remove(first) && !world.remove(first));
    let fourth = world.add(Body::dynamic(ball(0.5)).at(Vec2::new(0.0, 2.0))).unwrap();
    run(&mut world, 60);

    assert!(world.state(first).is_none() && world.set_pose(first, Vec2::ZERO, 0.0).is_err());
    for (body, x) in [(second, 2.0), (third, 4.0), (fourth, 0.0)] {
        assert!(position(&world, body).distance(Vec2::new(x, 0.5)) < 1e-3);
    }
}

#[test]
fn a_falling_body_follows_the_parabola_and_is_drawn_between_steps() {
    let mut world = World::new();
    let lopsided = Convex::capsule(Vec2::X, Vec2::X * 3.0, 0.5).unwrap();
    let body = world.add(Body::dynamic(lopsided).with_spin(2.0)).unwrap();
    run(&mut world, 59);
    let before = position(&world, body);
    run(&mut world, 1);
    assert!(world.state(body).unwrap().center.distance(Vec2::new(2.0, -5.0)) < 1e-4);
    assert!(world.pose_at(body, 0.0).unwrap().position.distance(before) < 1e-5);
    assert_eq!(world.pose_at(body, 1.0).unwrap().position, position(&world, body));
}

#[test]
fn each_shape_is_read_back_as_it_was_given_until_its_body_is_removed() {
    use abreast_physics::world::BodyShape;

    let (mut world, line) = (World::new(), [Vec2::X, Vec2::X, Vec2::Y]);
    let lopsided = Convex::capsule(Vec2::X, Vec2::X * 3.0, 0.5).unwrap();
    let [gone, terrain, body] =
        [Body::fixed(ball(1.0)), Body::polyline(&line), Body::dynamic(lopsided.clone())]
            .map(|body| world.add(body).unwrap());
    assert!(world.remove(gone) && world.shape(gone).is_none());
    assert!(
        matches!(world.set_pose(gone, Vec2::X, 0.0), Err(Error::NoSuchBody { body, .. }) if body == gone)
    );
    assert!(matches!(world.shape(terrain), Some(BodyShape::Polyline(vertices)) if *vertices == line));
    assert!(matches!(world.shape(body), Some(BodyShape::Parts(parts)) if *parts == [lopsided]));
}

#[test]
fn damping_is_exponential() {
    let mut world = weightless();
    let body = world
        .add(Body::dynamic(ball(1.0)).with_velocity(Vec2::X).with_spin(1.0).with_damping(1.0, 2.0))
        .unwrap();
    run(&mut world, 60);
    let state = world.state(body).unwrap();
    assert!((state.velocity.x - (-1f32).exp()).abs() < 2e-3 && (state.spin - (-2f32).exp()).abs() < 2e-3);
}

#[test]
fn a_kinematic_lift_carries_its_load_and_keeps_its_speed() {
    let mut world = World::new();
    let lift = world.add(Body::kinematic(block(6.0, 1.0)).with_velocity(Vec2::Y)).unwrap();
    let load =
        [-2.0, 0.0, 2.0].map(|x| world.add(Body::dynamic(block(1.0, 1.0)).at(Vec2::new(x, 1.0))).unwrap());
    run(&mut world, 60);
    assert_eq!(velocity(&world, lift), Vec2::Y);
    assert!(load.iter().all(|&body| (position(&world, body).y - 2.0).abs() < 0.01));
}

#[test]
fn a_contact_begins_once_and_ends_when_a_body_is_removed() {
    let mut world = on_ground();
    let ground = world.handles()[0];
    let body = world.add(Body::dynamic([block(1.0, 1.0), ball(0.5)]).at(Vec2::Y).with_events()).unwrap();
    world.add(Body::dynamic(ball(0.5)).at(Vec2::new(5.0, 1.0))).unwrap();
    let events: Vec<_> = (0..60).flat_map(|_| (run(&mut world, 1), world.events().to_vec()).1).collect();
    let [Event::Began { bodies, point, normal, impulse, .. }] = events[..] else { panic!("{events:?}") };
    assert!(
        bodies == [ground, body] && normal == Vec2::Y && point.y.abs() < 0.05 && impulse > 0.0,
        "{events:?}"
    );

    world.remove(body);
    run(&mut world, 1);
    assert!(matches!(world.events(), [Event::Ended { bodies, .. }] if *bodies == [ground, body]));
}

#[test]
fn a_body_that_leaves_the_bounds_is_reported_once() {
    let mut world = World::new();
    world.configure(|settings| settings.bounds = Aabb::around(Vec2::ZERO, Vec2::ONE)).unwrap();
    let faller = world.add(Body::dynamic(ball(0.1))).unwrap();
    let events: Vec<_> = (0..60).flat_map(|_| (run(&mut world, 1), world.events().to_vec()).1).collect();
    assert!(matches!(events[..], [Event::LeftBounds { body, .. }] if body == faller));
}

#[test]
fn bad_numbers_are_refused_by_name_and_change_nothing() {
    let mut world = World::new();
    let round = || Body::dynamic(ball(1.0));
    for (body, cause) in [
        (round().with_mass(0.0), "mass"),
        (round().with_mass(f32::NAN), "mass"),
        (round().with_density(-1.0), "mass"),
        (round().with_mass(f32::INFINITY), "mass"),
        (Body::dynamic(ball(0.0)), "area"),
        (Body::dynamic(Vec::new()), "parts"),
        (round().at(Vec2::splat(f32::NAN)), "position"),
        (round().with_spin(f32::INFINITY), "spin"),
        (round().with_friction(-0.1), "friction"),
        (round().with_restitution(1.5), "restitution"),
        (round().with_damping(0.0, -1.0), "damping"),
        (Body::fixed(ball(1.0)).with_velocity(Vec2::X), "fixed"),
        (Body::polyline(&[Vec2::ZERO, Vec2::splat(f32::NAN)]), "vertices"),
    ] {
        assert!(world.add(body).unwrap_err().to_string().contains(cause), "{cause}");
    }
    for step in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(world.step(step), Err(Error::Invalid { what: "time step", .. })));
    }
    assert!(world.enclose(Aabb::new(Vec2::ONE, Vec2::ZERO)).is_err());
    assert!(world.configure(|settings| settings.gravity.x = f32::NAN).is_err());
    assert!(world.is_empty() && world.settings() == World::new().settings());
}

#[test]
fn a_body_that_overflows_is_reported_and_disturbs_no_other() {
    let mut world = on_ground();
    let calm = world.add(Body::dynamic(ball(0.5)).at(Vec2::Y * 0.5)).unwrap();
    let wild = Body::dynamic(block(1.0, 1.0))
        .at(Vec2::splat(9.0))
        .with_velocity(Vec2::splat(f32::MAX))
        .with_spin(f32::MAX);
    let wild = world.add(wild).unwrap();
    run(&mut world, 1);
    assert!(matches!(world.events(), [Event::LeftBounds { body, .. }] if *body == wild));
    run(&mut world, 100);
    assert!(position(&world, calm).distance(Vec2::Y * 0.5) < 1e-3);
}
