//! Sensors report, and stop nothing.

use abreast_physics::broad::Layers;
use abreast_physics::sdf::Field;
use abreast_physics::world::Event;

use super::*;

/// Whether it was an entry, the sensor and the body, for each event of so many steps.
fn crossings(world: &mut World, steps: usize) -> Vec<(bool, Handle, Handle)> {
    let crossing = |event: Event| match event {
        Event::Entered { sensor, body, .. } => (true, sensor, body),
        Event::Exited { sensor, body, .. } => (false, sensor, body),
        other => panic!("{other:?}"),
    };
    (0..steps).flat_map(|_| (run(world, 1), world.events().to_vec()).1).map(crossing).collect()
}

#[test]
fn a_body_enters_and_exits_once_at_any_speed_and_is_not_slowed() {
    let sensors = [
        Body::fixed([block(0.1, 2.0), ball(0.04)]),
        Body::kinematic(ball(0.3)).with_spin(1.0),
        Body::polyline(&[-Vec2::Y, Vec2::Y]),
        Body::field(Field::sphere(Circle::new(Vec2::ZERO, 0.3)).unwrap()),
    ];
    for (sensor, speed) in sensors.iter().flat_map(|it| [4.0, 50.0, 1000.0].map(|speed| (it, speed))) {
        let mut world = weightless();
        let sensor = world.add(sensor.clone().sensor()).unwrap();
        let runner = |y| Body::dynamic(ball(0.1)).at(Vec2::new(-1.0, y)).with_velocity(Vec2::X * speed);
        let [body, _] = [0.0, 1.15].map(|y| world.add(runner(y)).unwrap());
        assert_eq!(crossings(&mut world, 40), [(true, sensor, body), (false, sensor, body)], "{speed} m/s");
        assert_eq!(velocity(&world, body), Vec2::X * speed);
    }
}

#[test]
fn a_sensor_holds_what_sleeps_in_it_until_either_goes() {
    let mut world = on_ground();
    world.configure(|settings| settings.can_sleep = true).unwrap();
    let [first, second] =
        [0.0, 2.0].map(|x| world.add(Body::dynamic(ball(0.5)).at(Vec2::new(x, 0.5))).unwrap());
    run(&mut world, 60);
    let sensor = world.add(Body::fixed(block(9.0, 1.0)).sensor()).unwrap();
    assert_eq!(crossings(&mut world, 90), [(true, sensor, first), (true, sensor, second)]);
    assert!(world.state(first).unwrap().is_asleep && world.bodies_in(sensor).eq([first, second]));

    world.remove(first);
    assert_eq!(crossings(&mut world, 90), [(false, sensor, first)]);
    world.set_pose(sensor, Vec2::Y * 9.0, 0.0).unwrap();
    assert_eq!(crossings(&mut world, 2), [(false, sensor, second)]);
}

#[test]
fn a_moving_sensor_finds_fixed_bodies_on_its_layers_and_no_sensors() {
    let mut world = World::new();
    let probe = Body::kinematic(ball(0.2)).with_velocity(Vec2::X * 9.0).with_layers(Layers::new(1, 1));
    let probe = world.add(probe.sensor()).unwrap();
    let post = |x| Body::fixed(ball(0.2)).at(Vec2::X * x);
    let seen = world.add(post(1.0)).unwrap();
    world.add(post(2.0).with_layers(Layers::new(2, 1))).unwrap();
    world.add(post(3.0).sensor()).unwrap();
    assert_eq!(crossings(&mut world, 30), [(true, probe, seen), (false, probe, seen)]);
}
