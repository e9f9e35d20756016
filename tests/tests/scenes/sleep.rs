//! What has come to rest sleeps, and wakes when it must.

use abreast_physics::broad::Layers;
use abreast_physics::shape::Pose;

use super::*;

type Change<'a> = &'a dyn Fn(&mut World, Handle);

/// The ground, a column of three boxes and a lone one, all asleep.
fn sleepers() -> (World, Handle, [Handle; 4]) {
    let mut world = on_ground();
    world.configure(|settings| settings.can_sleep = true).unwrap();
    let boxes = [[0.0, 0.5], [0.0, 1.5], [0.0, 2.5], [9.0, 0.5]]
        .map(|at| world.add(Body::dynamic(block(1.0, 1.0)).at(at.into()).with_events()).unwrap());
    run(&mut world, 50);
    assert_eq!(asleep(&world, boxes), [true; 4]);
    let ground = world.handles()[0];
    (world, ground, boxes)
}

fn asleep(world: &World, boxes: [Handle; 4]) -> [bool; 4] {
    boxes.map(|body| world.state(body).is_some_and(|state| state.is_asleep))
}

#[test]
fn sleepers_stay_put_and_keep_their_contacts() {
    let (mut world, _, boxes) = sleepers();
    let before = world.positions().to_vec();
    run(&mut world, 10);
    assert!(world.positions() == before && top_speed(&world) == 0.0);

    world.wake(boxes[2]).unwrap();
    for _ in 0..40 {
        run(&mut world, 1);
        assert!(world.events().is_empty() && top_speed(&world) < 2e-3, "{:?}", world.velocities());
    }
    assert_eq!(asleep(&world, boxes), [true; 4]);
}

#[test]
fn whatever_disturbs_a_body_wakes_its_island_and_no_other() {
    let striker = |body: Body, speed| body.at(Vec2::new(-1.0, 2.5)).with_velocity(Vec2::X * speed);
    let disturbances: [Change; 10] = [
        &|world, body| world.apply_impulse(body, Vec2::X, Vec2::Y).unwrap(),
        &|world, body| world.set_force(body, Vec2::X, 0.0).unwrap(),
        &|world, body| world.set_gravity_scale(body, 2.0).unwrap(),
        &|world, body| world.set_pose(body, Vec2::Y * 30.0, 0.0).unwrap(),
        &|world, body| world.set_layers(body, Layers::NONE).unwrap(),
        &|world, body| _ = world.remove(body),
        &|world, _| _ = world.add(Body::fixed(ball(0.6)).at(Vec2::ONE)),
        &|world, _| _ = world.add(striker(Body::dynamic(ball(0.2)), 5.0)),
        &|world, _| _ = world.add(striker(Body::dynamic(ball(0.05)), 500.0)),
        &|world, _| _ = world.add(striker(Body::kinematic(ball(0.2)), 5.0)),
    ];
    for (number, disturb) in disturbances.iter().enumerate() {
        let (mut world, _, boxes) = sleepers();
        disturb(&mut world, boxes[0]);
        run(&mut world, 6);
        assert_eq!(asleep(&world, boxes), [false, false, false, true], "disturbance {number}");
    }
}

#[test]
fn sleepers_fall_when_their_ground_goes_or_gravity_turns() {
    let changes: [Change; 4] = [
        &|world, ground| _ = world.remove(ground),
        &|world, ground| world.set_pose(ground, Vec2::Y * -99.0, 0.0).unwrap(),
        &|world, ground| world.set_layers(ground, Layers::NONE).unwrap(),
        &|world, _| world.configure(|settings| settings.gravity *= -1.0).unwrap(),
    ];
    for change in changes {
        let (mut world, ground, boxes) = sleepers();
        change(&mut world, ground);
        run(&mut world, 30);
        assert!(boxes.iter().all(|&body| (velocity(&world, body).length() - 5.0).abs() < 0.1));
    }
}

#[test]
fn a_load_follows_a_lift_that_starts_however_slowly() {
    for motion in [Vec2::Y * 0.03, Vec2::Y * -0.03, Vec2::X * 0.03, -Vec2::Y] {
        let mut world = World::new();
        world.configure(|settings| settings.can_sleep = true).unwrap();
        let lift = world.add(Body::kinematic(block(4.0, 1.0))).unwrap();
        run(&mut world, 40);
        let load = world.add(Body::dynamic(block(1.0, 1.0)).at(Vec2::Y)).unwrap();
        run(&mut world, 50);
        assert!(world.state(load).unwrap().is_asleep);
        world.set_velocity(lift, motion, 0.0).unwrap();
        run(&mut world, 120);
        assert!(position(&world, load).distance(Vec2::Y + motion * 2.0) < 5e-3, "{motion:?}");
    }
}

#[test]
fn nothing_sleeps_unless_it_may() {
    let (mut world, _, boxes) = sleepers();
    world.configure(|settings| settings.can_sleep = false).unwrap();
    run(&mut world, 50);
    assert_eq!(asleep(&world, boxes), [false; 4]);
}

/// Pairs and contacts last from step to step, so one that is lost would stay lost.
#[test]
fn whatever_is_done_to_a_heap_it_settles_with_no_overlap_and_nothing_afloat() {
    for seed in (0..40).step_by(sampled(20)) {
        let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(seed));
        world.configure(|settings| settings.can_sleep = seed % 4 < 3).unwrap();
        world.enclose(Aabb::new(Vec2::ZERO, Vec2::new(6.0, 40.0))).unwrap();
        let shelf = world.add(Body::fixed(ball(0.3)).at(Vec2::ONE)).unwrap();
        for _ in 0..40 {
            let place = Vec2::new(1.0 + 4.0 * random.f32(), 1.0 + 2.0 * random.f32());
            let some = random.choice(&world.handles()[2..]).copied();
            match (random.u8(..9), some) {
                (0, Some(body)) => _ = world.remove(body),
                (1, Some(body)) => world.set_pose(body, place, 1.0).unwrap(),
                (2, Some(body)) => world.set_velocity(body, place * 9.0, 0.0).unwrap(),
                (3, Some(body)) => world.set_layers(body, Layers::new(random.u32(1..), u32::MAX)).unwrap(),
                (4, _) => world.set_pose(shelf, place, 0.0).unwrap(),
                (kind, _) => {
                    let shape = if kind % 2 == 0 { ball(0.4) } else { block(0.8, 0.8) };
                    world.add(Body::dynamic(shape).at(place).with_damping(1.0, 9.0)).unwrap();
                }
            }
            run(&mut world, [0, 1, 2, 70][random.usize(..4)]);
        }
        // It may have wedged a body.
        world.set_pose(shelf, Vec2::new(3.0, 39.0), 0.0).unwrap();
        run(&mut world, 200);
        for &body in &world.handles()[2..] {
            let (others, center) = (world.query().ignoring(body), position(&world, body));
            let reach = |radius| others.cast_shape(&ball(radius), Pose::at(center), Vec2::ZERO);
            assert!(reach(0.38).is_none() && reach(0.6).is_some(), "seed {seed}: {:?}", world.state(body));
        }
    }
}
