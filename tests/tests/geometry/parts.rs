//! The parts of results, and the ways to compare and convert them.

use abreast::prelude::*;
use approx::{assert_abs_diff_eq, assert_relative_eq, assert_relative_ne, assert_ulps_eq};
use fastrand::Rng;

use crate::in_cube;

#[test]
fn a_part_of_a_batch_is_that_part_of_each_result() {
    let mut rng = Rng::with_seed(11);
    let vectors: Vec<Vec2> = (0..20).map(|_| in_cube(&mut rng)).chain([-Vec2::X, Vec2::ZERO]).collect();
    let wall = Segment::new(Vec2::X, Vec2::Y);
    macro_rules! assert_parts {
        ($query:ident($other:expr): $($part:ident $(($($call:tt)*))?),+) => {$(
            let expected: Vec<_> = vectors.iter().map(|&vector| query::$query(vector, $other).$part $(($($call)*))?).collect();
            assert_eq!(batch::$query(&vectors, $other).$part().to_vec().unwrap(), expected, stringify!($part));
        )+};
    }
    assert_parts!(signed_angle(Vec2::X): radians(), degrees(), cos(), sin());
    assert_parts!(point_segment(wall): distance, distance_squared, point, t);
}

#[test]
fn approximate_comparison_looks_at_every_number() {
    let segment = Segment3::new(Vec3::ONE, Vec3::splat(100.0));
    let nudged = |by| Segment { end: segment.end + Vec3::Z * by, ..segment };
    assert_ulps_eq!(segment, nudged(1e-5));
    assert_abs_diff_eq!(segment, nudged(0.5), epsilon = 0.5);
    assert_relative_eq!(segment, nudged(0.5), max_relative = 0.01);
    assert_relative_ne!(segment, nudged(0.5), max_relative = 0.001);
}

#[test]
fn shapes_are_their_numbers_in_order() {
    let numbers = [1.0f32, 2.0, 3.0, 4.0];
    assert_eq!(bytemuck::cast::<_, Ray2>(numbers), Ray::new(Vec2::new(1.0, 2.0), Vec2::from([3.0, 4.0])));
    assert_eq!(bytemuck::cast::<_, Sphere3>(numbers), Sphere::new(Vec3::new(1.0, 2.0, 3.0), 4.0));
    assert_eq!(bytemuck::cast::<_, Quat>(numbers), Quat::from_xyzw(1.0, 2.0, 3.0, 4.0));
}

#[test]
fn a_diagonal_makes_exactly_45_degrees() {
    assert_eq!(query::angle(Vec2::X, Vec2::ONE).degrees(), 45.0);
    assert_eq!(query::angle(DVec2::X, DVec2::ONE).degrees(), 45.0);
}

#[test]
fn a_small_angle_to_a_subnormal_vector_keeps_its_digits() {
    let (a, b) = (Vec3::new(0.0, -2.606e-43, -2.466e-43), Vec3::new(5.209015e29, -5.892096e31, -5.516508e31));
    let exact = query::angle(a.cast::<f64>(), b.cast::<f64>()).radians();
    let error = f64::from(query::angle(a, b).radians()) / exact - 1.0;
    assert!(error.abs() <= 4.0 * f64::from(f32::EPSILON), "{error:e}");
}
