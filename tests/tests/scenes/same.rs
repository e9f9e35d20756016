//! One scene gives one result, however it is run.

use std::time::Duration;

use abreast_physics::Clock;
use abreast_physics::sdf::Field;

use super::*;

/// Every kind of body and terrain, and some bullets.
fn jumble(bodies: u16, engine: Engine) -> World {
    let (mut world, mut random) = (World::new().on(engine), fastrand::Rng::with_seed(3));
    let side = bodies.isqrt() + 1;
    let size = f32::from(side) * 0.9 + 2.0;
    world.enclose(Aabb::new(Vec2::splat(-1.0), Vec2::splat(size))).unwrap();
    world.add(Body::polyline(&[[-1.0, 0.0], [size / 2.0, -0.9], [size, -0.2]])).unwrap();
    world.add(Body::field(Field::sphere(Circle::new(Vec2::splat(size / 2.0), 1.0)).unwrap())).unwrap();
    world.add(Body::kinematic(block(3.0, 0.3)).at(Vec2::splat(2.0)).with_spin(1.0)).unwrap();
    let capsule = Convex::capsule(Vec2::X * -0.3, Vec2::X * 0.3, 0.2).unwrap();
    let shapes =
        [vec![ball(0.45)], vec![block(0.9, 0.9)], vec![capsule.clone()], vec![capsule, block(0.3, 0.9)]];
    for at in 0..bodies {
        let body = Body::dynamic(shapes[random.usize(..4)].clone()).at(Vec2::new(
            f32::from(at % side),
            f32::from(at / side),
        ) * 0.9
            + Vec2::Y);
        let speed = if at % 29 == 0 { 200.0 } else { 1.0 };
        world
            .add(
                body.with_velocity(Vec2::new(random.f32() - 0.5, -0.5) * speed)
                    .with_restitution(random.f32() * 0.3)
                    .with_events(),
            )
            .unwrap();
    }
    world
}

fn bits(world: &World) -> String {
    format!("{:?}", (world.positions(), world.angles(), world.velocities(), world.spins(), world.events()))
}

fn assert_one_result(bodies: u16, seconds: f64) {
    let mut results = Vec::new();
    for (backend, threads) in Backend::available().flat_map(|backend| [(backend, 1), (backend, 2)]) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for rate in [30.0, 60.0, 144.0] {
            let (mut world, mut clock) =
                (jumble(bodies, Engine::new().with_backend(backend).unwrap()), Clock::<f32>::default());
            for _ in 0..(seconds * rate).round() as usize {
                let steps = clock.advance(Duration::from_secs_f32(1.0 / rate as f32));
                pool.install(|| run(&mut world, steps as usize));
            }
            results.push(bits(&world));
            assert!(results[0] == bits(&world), "{backend} on {threads} threads at {rate} frames a second");
        }
    }
    assert!(!results[0].contains("NaN") && results[0] != bits(&jumble(bodies, Engine::new())));
}

#[test]
fn frame_rate_backend_and_threads_change_no_bit() {
    assert_one_result(30, 1.0 / 6.0);
}

#[test]
#[ignore = "long"]
fn nor_do_they_where_threads_share_the_solver() {
    assert_one_result(9000, 1.0 / 6.0);
}

#[test]
fn a_clone_carries_on_as_the_original_does() {
    let mut world = jumble(20, Engine::new());
    run(&mut world, 5);
    let mut clone = world.clone();
    run(&mut world, 5);
    run(&mut clone, 5);
    assert_eq!(bits(&world), bits(&clone));
}

#[test]
fn a_warm_step_allocates_nothing() {
    let mut world = jumble(30, Engine::new().single_threaded());
    run(&mut world, 200);
    assert_eq!(allocation_counter::measure(|| run(&mut world, 20)).count_total, 0);
}

#[test]
fn the_clock_neither_gains_nor_loses_steps() {
    for rate in [24.0, 30.0, 60.0, 144.0, 1000.0] {
        let mut clock = Clock::<f32>::default();
        let steps: u32 =
            (0..10 * rate as usize).map(|_| clock.advance(Duration::from_secs_f64(1.0 / rate))).sum();
        assert!(steps == 600 && clock.fraction() < 1e-3, "{steps} steps at {rate} frames a second");
    }
    assert_eq!(Clock::new(0.01).unwrap().with_max_steps(3).advance(Duration::MAX), 3);
    assert!(Clock::new(0.0).is_err() && Clock::new(f64::NAN).is_err());
}
