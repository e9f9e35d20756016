//! Spheres swept through fields.

use abreast::prelude::*;
use abreast_physics::sdf::{self, DistanceGrid, Field, Tracing};
use abreast_physics::shape::{Cuboid, Pose};
use abreast_physics::sweep;
use fastrand::Rng;

use crate::fields::shape;
use crate::grids::octahedron;
use crate::{engines, within};

#[test]
fn tracing_agrees_with_the_exact_sweep() {
    let pose = Pose::new(DVec3::X, DQuat::from_xyzw(0.1, 0.5, 0.7, 0.5));
    let (block, mut rng) = (Cuboid::new(pose, DVec3::new(1.0, 1.5, 0.25)), Rng::with_seed(1));
    let (field, mut hits) = (Field::cuboid(block).unwrap(), 0);
    for _ in 0..500 {
        let (ball, motion) = (Sphere::new(within(&mut rng, 3.0), rng.f64()), within::<DVec3>(&mut rng, 6.0));
        let trace = field.sweep(ball, motion, Tracing::default().with_max_steps(10_000));
        let exact = sweep::sphere_to_cuboid(ball, motion + DVec3::Y, block, DVec3::Y);
        let carried = if exact.is_hit() { DVec3::Y * exact.t } else { DVec3::ZERO };
        assert!(!trace.capped && trace.is_hit() == exact.is_hit());
        assert!(!exact.is_hit() || (trace.t - exact.t).abs() < 1e-11);
        assert!(trace.point.distance(exact.point - carried) + trace.normal.distance(exact.normal) < 1e-9);
        hits += u32::from(exact.is_hit());
    }
    assert!(hits > 50);
}

#[test]
fn no_step_crosses_the_surface_of_a_grid() {
    let mut rng = Rng::with_seed(2);
    // Noise is far steeper than a distance, and full of thin features.
    let noise = DistanceGrid::bake(Aabb::around(DVec3::ZERO, DVec3::splat(2.0)), 0.25, |_, distances| {
        distances.fill_with(|| rng.f64() - 0.2);
        Ok(())
    });
    for grid in [noise.unwrap(), DistanceGrid::from_mesh(&octahedron(), 0.7, 0.1).unwrap()] {
        let (field, mut hits) = (Field::empty().union(grid), 0);
        for _ in 0..200 {
            let (start, motion) = (within::<DVec3>(&mut rng, 2.5), within(&mut rng, 4.0));
            let t = field.sweep(Sphere::new(start, 0.0), motion, Tracing::default()).t;
            let is_free =
                |at| field.sample(start + motion * (t.min(1.0) * f64::from(at) / 100.0)).distance > -1e-12;
            assert!(t == 0.0 || (0..=100).all(is_free), "{start:?} by {motion:?} gets to {t}");
            hits += u32::from(t > 0.0 && t <= 1.0);
        }
        assert!(hits > 10);
    }
}

#[test]
fn a_capped_sphere_stops_early_and_can_go_on() {
    let floor = Field::half_space(Plane::new(Vec2::ZERO, Vec2::Y)).unwrap();
    let (ball, motion) = (Circle::new(Vec2::Y * 2.0, 1.0), Vec2::X * 16.0);
    let after = |ball, motion, steps| {
        let trace = floor.sweep(ball, motion, Tracing::default().with_max_steps(steps));
        (trace.t, trace.capped)
    };
    assert_eq!(after(ball, motion, 0), (0.0, true));
    assert_eq!(after(ball, motion, 12), (0.75, true));
    assert_eq!(
        after(Circle::new(ball.center + motion * 0.75, 1.0), motion * 0.25, 12),
        (f32::INFINITY, false)
    );
    assert_eq!(after(ball, Vec2::ZERO, 12), (f32::INFINITY, false));
    assert_eq!(after(Circle::new(Vec2::Y, 1.0), Vec2::Y, 0), (0.0, false));
    assert_eq!(floor.sweep(ball, motion, Tracing::default().with_tolerance(1.0)).t, 0.0);
}

#[test]
fn batches_give_the_single_results_and_allocate_nothing() {
    let mut rng = Rng::with_seed(3);
    let field =
        shape(&mut rng).union(shape(&mut rng)).difference(shape(&mut rng).intersection(shape(&mut rng)));
    let mut balls: Vec<_> = (0..203).map(|_| Circle::new(within(&mut rng, 4.0), rng.f32() * 0.2)).collect();
    let motions: Vec<Vec2> = (0..203).map(|_| within(&mut rng, 8.0)).collect();
    (balls[3].radius, balls[12].center.x) = (f32::NAN, f32::INFINITY);

    let tracing = Tracing::default().with_max_steps(8);
    let single: Vec<_> =
        balls.iter().zip(&motions).map(|(&ball, &by)| field.sweep(ball, by, tracing)).collect();
    assert!(single.iter().any(|trace| trace.capped) && !single[3].is_hit() && !single[12].is_hit());
    for engine in engines() {
        let mut traces = vec![single[0]; 203];
        let write =
            || sdf::batch::sweep(&field, &balls, &motions, tracing).on(engine).write(&mut traces).unwrap();
        assert_eq!(allocation_counter::measure(write).count_total, 0);
        assert_eq!(traces, single);
    }
}
