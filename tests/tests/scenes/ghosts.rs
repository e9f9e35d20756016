//! No shape is struck by what it only passes, or catches on a joint.

use abreast_physics::sdf::Field;
use abreast_physics::shape::Pose;

use super::*;

/// Shapes that are this high, each with its width.
fn shapes(height: f32) -> [(Convex<Vec2>, f32); 5] {
    let half = height / 2.0;
    [
        (ball(half), height),
        (block(height, height), height),
        (block(2.0 * height, height), 2.0 * height),
        (Convex::capsule(Vec2::X * -half, Vec2::X * half, half).unwrap(), 2.0 * height),
        (block(0.8 * height, 0.8 * height).rounded(0.1 * height).unwrap(), height),
    ]
}

#[test]
fn no_shape_is_touched_by_any_ledge_that_it_clears() {
    let ledges = [
        Body::fixed(block(2.0, 1.0)),
        Body::fixed(ball(1.0)),
        Body::dynamic(block(2.0, 1.0)).with_gravity_scale(0.0),
        Body::polyline(&[-Vec2::X, Vec2::X]),
        Body::field(Field::aabb(Aabb::around(Vec2::ZERO, Vec2::ONE)).unwrap()),
    ];
    for (ledge, (shape, width)) in ledges.iter().flat_map(|ledge| shapes(1.0).map(|shape| (ledge, shape))) {
        for case in (0..120u8).step_by(sampled(61)) {
            let (clearance, height) = ([0.03, 0.005][usize::from(case % 2)], 1.6 + f32::from(case) * 0.1);
            let mut world = World::new();
            world.add(ledge.clone().at(-Vec2::X)).unwrap();
            let body = Body::dynamic(shape.clone()).at(Vec2::new(width / 2.0 + clearance, height));
            let body = world.add(body).unwrap();
            while position(&world, body).y > -2.0 {
                run(&mut world, 1);
                let state = world.state(body).unwrap();
                assert_eq!(
                    (state.velocity.x, state.spin),
                    (0.0, 0.0),
                    "{shape:?} from {height} m past {ledge:?}"
                );
            }
        }
    }
}

#[test]
fn every_shape_slides_over_every_kind_of_joint_as_over_a_slab() {
    let tiles = || (-2..70i8).map(|x| block(1.0, 1.0).placed(Pose::at(Vec2::new(x.into(), -0.5))).unwrap());
    let floors: [Vec<Body>; 4] = [
        tiles().map(Body::fixed).collect(),
        tiles().map(Body::kinematic).collect(),
        vec![Body::fixed(tiles().collect::<Vec<_>>())],
        vec![Body::polyline(&(-2..70i8).map(|x| Vec2::X * f32::from(x)).collect::<Vec<_>>())],
    ];
    let slab = [Body::fixed(block(160.0, 1.0).placed(Pose::at(Vec2::Y * -0.5)).unwrap())];
    for case in (0..960usize).step_by(sampled(97)) {
        let (height, slope) = ([0.8, 0.2][case / 20 % 2], [0.0f32, -0.3][case / 40 % 2]);
        let (shape, speed) = (&shapes(height)[case % 5].0, 2.0 + (case / 80) as f32 * 2.7);
        let end = |floor: &[Body]| {
            let (mut world, along) = (World::new(), Vec2::new(slope.cos(), slope.sin()));
            floor.iter().for_each(|body| _ = world.add(body.clone().with_angle(slope)).unwrap());
            let body = Body::dynamic(shape.clone()).at(along.perp() * (height / 2.0)).with_angle(slope);
            let body = world.add(body.with_velocity(along * speed)).unwrap();
            run(&mut world, 90);
            position(&world, body)
        };
        let error = end(&floors[case / 5 % 4]).distance(end(&slab));
        assert!(error < 0.05, "case {case}: {error} m for {shape:?} at {speed} m/s");
    }
}

#[test]
fn a_step_or_a_wall_at_a_joint_still_stops_what_slides_into_it() {
    for (height, speed) in [0.05, 3.0].into_iter().flat_map(|height| [(height, 3.0), (height, 40.0)]) {
        let mut world = World::new();
        world.add(Body::fixed(block(4.0, 1.0)).at(Vec2::new(-2.0, -0.5))).unwrap();
        world.add(Body::fixed(block(1.0, height)).at(Vec2::new(0.5, height / 2.0))).unwrap();
        let slider = Body::dynamic(block(1.0, 1.0)).at(Vec2::new(-1.0, 0.5)).with_velocity(Vec2::X * speed);
        let slider = world.add(slider.with_locked_rotation()).unwrap();
        run(&mut world, 40);
        assert!(position(&world, slider).distance(Vec2::new(-0.5, 0.5)) < 0.01, "{:?}", world.state(slider));
    }
}

#[test]
fn a_corner_that_lands_on_a_joint_does_not_sink_into_it() {
    for aside in [0.0, 1e-4, -2e-3] {
        let mut world = World::new();
        [-0.5, 0.5]
            .into_iter()
            .for_each(|x| _ = world.add(Body::fixed(block(1.0, 1.0)).at(Vec2::new(x, -0.5))));
        let spike = Convex::hull(&[Vec2::ZERO, Vec2::ONE, Vec2::new(-1.0, 1.0)]).unwrap();
        let spike = world.add(Body::dynamic(spike).at(Vec2::new(aside, 0.5)).with_locked_rotation()).unwrap();
        run(&mut world, 90);
        assert!(
            position(&world, spike).y.abs() < 0.01 && top_speed(&world) < 0.05,
            "{:?}",
            world.state(spike)
        );
    }
}
