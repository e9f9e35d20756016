//! Stacks and piles come to rest, and bounces keep their energy.

use abreast_physics::broad::BroadPhase;
use abreast_physics::contact::NarrowPhase;
use abreast_physics::shape::{Collider, Pose, Shapes};

use super::*;

/// The deepest overlap among bodies of one shape, and between them and the ground at y = 0.
fn deepest_overlap(world: &World, bodies: &[Handle], shape: Convex<Vec2>) -> f32 {
    let mut shapes = Shapes::new();
    let (shape, ground) = (shapes.add(shape), shapes.add(block(400.0, 2.0)));
    let poses = bodies.iter().map(|&body| world.pose_at(body, 1.0).unwrap());
    let mut colliders: Vec<_> = poses.map(|pose| Collider::new(shape, pose)).collect();
    colliders.push(Collider::new(ground, Pose::at(-Vec2::Y)));
    let boxes: Vec<_> = colliders.iter().map(|collider| shapes.bounds(collider).unwrap()).collect();
    let (mut grid, mut narrow) = (BroadPhase::new(), NarrowPhase::new());
    let contacts = narrow.contacts(&shapes, &colliders, grid.within(&boxes).unwrap().pairs).unwrap();
    assert!(contacts.len() >= bodies.len(), "each body rests on something");
    contacts.iter().fold(0.0, |deepest, contact| deepest.max(-contact.separation()))
}

/// `bounds` are on how far a box moves, and on overlap.
fn assert_pyramid_stands(base: usize, steps: usize, bounds: [f32; 2]) {
    let mut world = on_ground();
    let places = (0..base).flat_map(|row| {
        (0..base - row)
            .map(move |at| Vec2::new(at as f32 + (row as f32 - base as f32) / 2.0, row as f32 + 0.5))
    });
    let (places, boxes): (Vec<_>, Vec<_>) =
        places.map(|place| (place, world.add(Body::dynamic(block(1.0, 1.0)).at(place)).unwrap())).unzip();
    run(&mut world, steps);

    let moved = places
        .iter()
        .zip(&boxes)
        .fold(0.0, |most, (place, &body)| place.distance(position(&world, body)).max(most));
    let (overlap, speed) = (deepest_overlap(&world, &boxes, block(1.0, 1.0)), top_speed(&world));
    println!("moved {moved} m, overlap {overlap} m, top speed {speed} m/s");
    assert!(moved < bounds[0] && overlap < bounds[1] && speed < 1e-4);
}

#[test]
fn a_small_pyramid_stands_still() {
    assert_pyramid_stands(6, 150, [0.0018, 0.00055]);
}

#[test]
#[ignore = "long"]
fn a_pyramid_of_base_50_stands_still() {
    assert_pyramid_stands(50, 600, [0.13, 0.0043]);
}

#[test]
#[ignore = "long"]
fn circles_100_deep_stay_in_their_box() {
    // Once in straight columns, where each carries all above it, and once shaken so that they pack.
    for shake in [0.0, 0.02] {
        let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(1));
        let inside = Aabb::new(Vec2::ZERO, Vec2::new(103.0, 120.0));
        world.enclose(inside).unwrap();
        let mut place = |at: u16| {
            Vec2::new(f32::from(at % 100) * 1.03 + 0.51 + shake * random.f32(), f32::from(at / 100) + 0.5)
        };
        let circles: Vec<_> =
            (0..10_000).map(|at| world.add(Body::dynamic(ball(0.5)).at(place(at))).unwrap()).collect();
        run(&mut world, 600);

        assert!(circles.iter().all(|&circle| inside.contains(position(&world, circle))));
        let overlap = deepest_overlap(&world, &circles, ball(0.5));
        println!("overlap {overlap} m, top speed {} m/s", top_speed(&world));
        // The deepest overlap of a heap is chaotic: any change to the solver moves it by up to a quarter.
        assert!(overlap < 0.080);
    }
}

#[test]
fn a_heavy_box_stands_on_five_light_ones() {
    let mut world = on_ground();
    let stack = [1.0, 1.0, 1.0, 1.0, 1.0, 100.0].into_iter().zip(0u8..);
    let boxes = stack.map(|(mass, row)| {
        Body::dynamic(block(1.0, 1.0)).at(Vec2::Y * (f32::from(row) + 0.5)).with_mass(mass)
    });
    let boxes: Vec<_> = boxes.map(|body| world.add(body).unwrap()).collect();
    run(&mut world, 600);

    let (sunk, aside) = (
        5.5 - position(&world, boxes[5]).y,
        boxes.iter().fold(0.0, |most, &body| position(&world, body).x.abs().max(most)),
    );
    println!("sunk {sunk} m, aside {aside} m, top speed {} m/s", top_speed(&world));
    assert!(sunk < 0.115 && aside < 1e-4 && top_speed(&world) < 1e-4);
}

#[test]
fn a_perfectly_elastic_ball_keeps_its_energy() {
    let heights: &[f32] = if cfg!(debug_assertions) { &[5.0] } else { &[0.3, 1.0, 5.0, 20.0, 300.0] };
    for &height in heights {
        let mut world = on_ground();
        world.configure(|settings| settings.max_restitution = 1.0).unwrap();
        let body =
            Body::dynamic(ball(0.5)).at(Vec2::Y * (height + 0.5)).with_restitution(1.0).with_friction(0.0);
        let (body, mut most, mut share) = (world.add(body).unwrap(), 0.0, 1.0);
        for _ in 0..10_000 {
            run(&mut world, 1);
            share =
                (position(&world, body).y - 0.5 + velocity(&world, body).length_squared() / 20.0) / height;
            most = share.max(most);
        }
        println!("from {height} m: {share} of the energy is left, and it was never over {most}");
        assert!(most < 1.000_05 && share > 0.999_95);
    }
}

#[test]
fn restitution_is_capped_and_slow_impacts_do_not_bounce() {
    for (restitution, speed, rebound) in
        [(0.5, 4.0, 2.0), (1.0, 4.0, 3.2), (1.0, 0.9, 0.0), (0.5, 400.0, 200.0)]
    {
        let mut world = on_ground();
        world.configure(|settings| settings.gravity = Vec2::ZERO).unwrap();
        let body = Body::dynamic(block(1.0, 1.0))
            .at(Vec2::Y * 0.7)
            .with_velocity(-Vec2::Y * speed)
            .with_restitution(restitution);
        let body = world.add(body).unwrap();
        run(&mut world, 20);
        let state = world.state(body).unwrap();
        assert!(
            (state.velocity.y - rebound).abs() < 0.01 * speed && state.spin.abs() < 0.02 * speed,
            "{state:?}"
        );
    }
}

#[test]
fn overlap_resolves_gently() {
    let mut world = weightless();
    let [left, right] = [-0.1, 0.1].map(|x| world.add(Body::dynamic(ball(0.5)).at(Vec2::X * x)).unwrap());
    run(&mut world, 120);
    assert!((position(&world, right).x - position(&world, left).x - 1.0).abs() < 0.01);
    assert!(top_speed(&world) < 0.01);
}

#[test]
fn a_plank_carries_more_balls_than_colors_are_reused() {
    let mut world = on_ground();
    world.add(Body::dynamic(block(50.0, 0.5)).at(Vec2::Y * 0.25)).unwrap();
    let balls: Vec<_> = (-40..=40i8)
        .map(|at| world.add(Body::dynamic(ball(0.25)).at(Vec2::new(f32::from(at) * 0.6, 0.75))).unwrap())
        .collect();
    run(&mut world, 60);
    assert!(balls.iter().all(|&ball| (position(&world, ball).y - 0.75).abs() < 0.01));
}

/// Stacks are braced against swaying, which must not hold up one that is out of balance.
#[test]
fn a_leaning_stack_falls_once_its_weight_is_past_the_edge() {
    // The upper four rest on the lowest while their center, 2.5 shifts aside, is within half a box.
    for (shift, falls) in [(0.18, false), (0.22, true)] {
        let mut world = on_ground();
        let place = |row: u8| Vec2::new(f32::from(row) * shift, f32::from(row) * 0.5 + 0.25);
        let stack =
            [0, 1, 2, 3, 4].map(|row| world.add(Body::dynamic(block(1.0, 0.5)).at(place(row))).unwrap());
        run(&mut world, 150);
        let moved = position(&world, stack[4]).distance(place(4));
        assert!(if falls { moved > 1.0 } else { moved < 0.02 }, "{moved} m at a shift of {shift} m");
    }
}
