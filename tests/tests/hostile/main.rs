//! NaN, infinities, subnormals and the largest floats cause no panic and no hang, and have no effect on
//! neighbouring elements.
//!
//! The registered queries get the same in `queries`, which also checks that the two leave nothing out.

mod alike;
mod batches;
mod draw;
mod indexes;
mod jobs;
mod methods;
mod shapes;

use abreast::index::MeshIndex;
use abreast::prelude::*;
use draw::Draw;

/// Runs a check in `f32` and in `f64` for each seed.
fn for_each_seed(seeds: u64, checks: [fn(&mut Draw<'_>); 2]) {
    for seed in 0..seeds {
        for (check, precision) in checks.into_iter().zip(["f32", "f64"]) {
            let outcome = std::panic::catch_unwind(|| check(&mut Draw::new(&[], seed)));
            assert!(outcome.is_ok(), "with seed {seed}, in {precision}");
        }
    }
}

#[test]
fn indexes_agree_with_brute_force_and_answer_each_query_as_if_alone() {
    for_each_seed(64, [indexes::check::<f32>, indexes::check::<f64>]);
}

#[test]
fn shapes_poses_and_limits_are_answered_as_if_alone() {
    (0..30).for_each(|seed| shapes::check(&mut Draw::new(&[], seed)));
}

#[test]
fn jobs_keep_hostile_numbers_to_their_element() {
    for_each_seed(40, [jobs::check::<f32>, jobs::check::<f64>]);
}

#[test]
fn constructors_conditions_and_sinks_keep_hostile_numbers_to_their_element() {
    for_each_seed(40, [batches::check::<f32>, batches::check::<f64>]);
}

#[test]
fn methods_keep_hostile_numbers_to_their_lane() {
    for_each_seed(20, [methods::check::<f32>, methods::check::<f64>]);
}

#[test]
fn point_too_far_to_measure_is_not_over_a_triangle() {
    let triangle = Triangle::new(Vec3::ZERO, Vec3::new(0.0, 9.0, 9.0), Vec3::new(0.0, 0.0, 9.0));
    let closest = query::point_triangle(Vec3::new(1.0, -f32::MAX, f32::MAX), triangle);
    assert!(!closest.distance.is_finite(), "{closest:?}");
}

#[test]
fn triangle_within_range_is_found_beside_one_that_is_not() {
    let vertices = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Y * -1.3e19];
    let mesh = MeshIndex::new(&vertices, &[[0, 1, 2], [3, 3, 3]]).unwrap();
    assert_eq!(mesh.nearest_one(Vec3::Y * 1.3e19, f32::INFINITY).map(|found| found.element), Some(0));
}

#[test]
fn point_a_subnormal_beside_the_shadow_of_an_edge_is_outside() {
    let vertices = [Vec3::Z * 0.25, Vec3::Z * -0.25, Vec3::Y, Vec3::new(1.0, -1.0, 0.0)];
    let mesh = MeshIndex::new(&vertices, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).unwrap();
    let points = [1e-45, -1e-45].map(|y| Vec3::new(-5.0, y, 0.0));
    assert_eq!(mesh.contains(&points).to_vec().unwrap(), [false; 2]);
}
