//! Conservative advancement.

use abreast::prelude::*;
use abreast_physics::contact::{Motion, NarrowPhase, PairImpact};
use abreast_physics::shape::{Convex, Pose};
use fastrand::Rng;

use crate::scenes::{Scene, Turning, convex, narrow, number, quaternion, trials, turn, vector, wide};
use crate::truth::{Errors, outside};

crate::in_every_space!(an_impact_is_the_first_touch);

fn impacts<V: Turning>(scene: &Scene<V>, motions: &[Motion<V>]) -> Vec<PairImpact<V>> {
    NarrowPhase::new().impacts(&scene.shapes, &scene.colliders, motions, &scene.pairs).unwrap().to_vec()
}

fn an_impact_is_the_first_touch<V: Turning>() {
    let (rng, mut errors, mut hits) = (&mut Rng::with_seed(1), Errors::default(), 0);
    let len = trials(12);
    for pair in 0..len {
        let apart = wide(narrow::<V>(vector::<V>(rng).normalize() * 5.0));
        let mut body =
            |at| (convex::<V>(rng, 1.0, false), Pose::new(narrow(at), V::rotation(turn::<V>(rng))));
        let scene = Scene::of([[body(DVec3::ZERO), body(apart)]]);
        let velocities = [vector::<V>(rng), apart * -[1.0, 300.0][pair % 2]].map(narrow::<V>);
        let spins = [(); 2].map(|()| turn::<V>(rng) * (pair % 3) as f64);
        let impact =
            impacts(&scene, &[0, 1].map(|side| Motion::new(velocities[side], V::spin(spins[side]))))[0];
        let at = |t: f64| {
            let mut solids = scene.solids(0);
            for (side, start) in [DVec3::ZERO, apart].into_iter().enumerate() {
                let moved = |point| {
                    start + wide(velocities[side]) * t + quaternion(spins[side] * t) * (point - start)
                };
                solids[side].points.iter_mut().for_each(|point| *point = moved(*point));
            }
            solids
        };

        let (t, rounding) = (number(impact.t), scene.rounding(0));
        for step in 0..8 {
            let [a, b] = at(t.min([1.0, 0.006][pair % 2]) * f64::from(step + 1) / 8.0);
            errors.note("overlap before", 32, pair, -a.separation(&b), rounding);
        }
        if t <= 1.0 && !impact.capped {
            let [a, b] = at(t);
            hits += 1;
            errors.note("gap", 32, pair, a.separation(&b).abs(), rounding);
            errors.note(
                "point",
                64,
                pair,
                outside(&a, wide(impact.point)).max(outside(&b, wide(impact.point))),
                rounding,
            );
            errors.note("room along the normal", 1, pair, -a.room_along(&b, wide(impact.normal)), 0.01);
        }
    }
    assert!(hits > len / 8);
    errors.check();
}

fn wall_and(shape: Convex<Vec2>, at: Vec2) -> Scene<Vec2> {
    Scene::of([[
        (Convex::capsule(-Vec2::Y * 5.0, Vec2::Y * 5.0, 0.0).unwrap(), Pose::default()),
        (shape, Pose::at(at)),
    ]])
}

#[test]
fn a_spinning_plank_hits_what_both_its_end_poses_miss() {
    let scene = wall_and(Convex::capsule(-Vec2::Y * 2.0, Vec2::Y * 2.0, 0.0).unwrap(), Vec2::X);
    let impact = impacts(&scene, &[Motion::default(), Motion::new(Vec2::ZERO, std::f32::consts::PI)])[0];
    assert!((impact.t - 1.0 / 6.0).abs() < 1e-5 && !impact.capped, "{impact:?}");
    assert!(impact.normal.distance(Vec2::X) < 1e-5 && impact.point.distance(Vec2::Y * 3f32.sqrt()) < 1e-4);
}

#[test]
fn the_ends_of_the_step_and_margins_count() {
    let t = |x, velocity, margin| {
        let scene = wall_and(Convex::cuboid(Vec2::ONE).unwrap(), Vec2::X * x).with_margin(margin);
        impacts(&scene, &[Motion::default(), Motion::linear(velocity)])[0].t
    };
    assert_eq!(t(0.5, Vec2::X, 0.0), 0.0);
    assert_eq!(t(3.0, Vec2::X * -2.0, 0.0), 1.0);
    assert_eq!(t(3.0, Vec2::X * -2.0, 0.25), 0.75);
    assert_eq!(
        [Vec2::X * -1.999, Vec2::X, Vec2::Y, Vec2::ZERO].map(|velocity| t(3.0, velocity, 0.0)),
        [f32::INFINITY; 4]
    );
}

#[test]
fn a_search_that_runs_out_of_steps_says_so() {
    let scene = wall_and(Convex::cuboid(Vec2::ONE).unwrap(), Vec2::X * 1.42);
    let impact = impacts(&scene, &[Motion::default(), Motion::new(Vec2::ZERO, 1e4)])[0];
    assert!(impact.capped && impact.t < 1.0, "{impact:?}");
}
