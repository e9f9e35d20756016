//! Friction, and ground that is not flat.

use abreast_physics::sdf::Field;

use super::*;

#[test]
fn friction_holds_a_box_up_to_its_angle() {
    // The tangent of 26.6 degrees is 0.5.
    for degrees in [24.0f32, 30.0] {
        let (mut world, (sin, cos)) = (World::new(), degrees.to_radians().sin_cos());
        world.add(Body::fixed(block(100.0, 1.0)).with_angle(degrees.to_radians())).unwrap();
        let body = world
            .add(
                Body::dynamic(block(1.0, 0.5))
                    .at(Vec2::new(-sin, cos) * 0.75)
                    .with_angle(degrees.to_radians()),
            )
            .unwrap();
        run(&mut world, 60);
        let expected = (10.0 * (sin - 0.5 * cos)).max(0.0);
        assert!((velocity(&world, body).length() - expected).abs() < 0.02, "{:?}", world.state(body));
    }
}

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    let mut world = on_ground();
    let disc = world.add(Body::dynamic(ball(0.5)).at(Vec2::Y * 0.5).with_velocity(Vec2::X * 9.0)).unwrap();
    run(&mut world, 60);
    let state = world.state(disc).unwrap();
    assert!(
        (state.velocity.x - 6.0).abs() < 0.01
            && (state.spin + 12.0).abs() < 0.02
            && (state.position.y - 0.5).abs() < 1e-3,
        "{state:?}"
    );
}

#[test]
fn nothing_catches_on_the_joints_of_a_polyline() {
    for (shape, speed) in [(ball(0.5), 4.0), (block(1.0, 1.0), 4.0), (block(1.0, 1.0), 40.0)] {
        let mut world = World::new();
        world
            .add(Body::polyline(&(-2..70i8).map(|x| Vec2::X * (f32::from(x) * 0.7)).collect::<Vec<_>>()))
            .unwrap();
        let body = world
            .add(Body::dynamic(shape).at(Vec2::Y * 0.5).with_velocity(Vec2::X * speed).with_friction(0.0))
            .unwrap();
        run(&mut world, 60);
        assert!(velocity(&world, body).distance(Vec2::X * speed) < 0.01, "{:?}", world.state(body));
    }
}

#[test]
fn bodies_come_to_rest_on_uneven_ground() {
    let bumps = || (-12..=12i8).map(|at| Vec2::new(f32::from(at) * 0.7, f32::from(at * 7 % 3).abs() * 0.1));
    let cobbles = bumps().fold(Field::half_space(Plane::new(Vec2::ZERO, Vec2::Y)).unwrap(), |field, at| {
        field.union(Field::sphere(Circle::new(at, 0.2)).unwrap())
    });
    for ground in [Body::polyline(&bumps().collect::<Vec<_>>()), Body::field(cobbles)] {
        let mut world = World::new();
        world.add(ground).unwrap();
        let capsule = Convex::capsule(Vec2::X * -0.6, Vec2::X * 0.6, 0.2).unwrap();
        let shapes = [
            vec![block(1.6, 0.5)],
            vec![capsule.clone()],
            vec![block(0.7, 0.7)],
            vec![block(0.4, 0.8), capsule],
        ];
        for (shape, x) in shapes.into_iter().zip([-4.5, -1.5, 1.5, 4.5]) {
            world.add(Body::dynamic(shape).at(Vec2::new(x, 1.5))).unwrap();
        }
        run(&mut world, 400);
        let settled = world.positions().to_vec();
        run(&mut world, 30);
        assert!(top_speed(&world) < 1e-3, "{:?}", world.velocities());
        assert!(
            settled
                .iter()
                .zip(world.positions())
                .skip(1)
                .all(|(before, now)| before.distance(*now) < 1e-3 && (0.15..1.0).contains(&now.y))
        );
    }
}
