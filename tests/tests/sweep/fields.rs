//! Shapes and their trees.

use abreast::prelude::*;
use abreast_physics::sdf::{self, Field};
use abreast_physics::shape::{Cuboid, Pose};
use fastrand::Rng;

use crate::{engines, refusal, within};

pub fn shape<V: PlainVector>(rng: &mut Rng) -> Field<V> {
    let (a, b, radius) = (within::<V>(rng, 2.0), within::<V>(rng, 2.0), Float::constant(rng.f64()));
    let shape = match rng.u8(..7) {
        0 | 1 => Field::sphere(Sphere::new(a, radius)),
        2 | 3 => Field::capsule(Capsule::new(Segment::new(a, b), radius)),
        4 | 5 => Field::aabb(Aabb::new(a.min(b), a.max(b))),
        _ => Field::half_space(Plane::new(a, b)),
    };
    shape.unwrap()
}

/// A tree of any form, and its distances at `points` by plain recursion.
fn tree(rng: &mut Rng, leaves: u32, points: &[DVec3]) -> (Field<DVec3>, Vec<f64>) {
    if leaves == 1 {
        let shape = shape(rng);
        let distances = points.iter().map(|&point| shape.sample(point).distance).collect();
        return (shape, distances);
    }
    let left = rng.u32(1..leaves);
    let ((a, first), (b, second)) = (tree(rng, left, points), tree(rng, leaves - left, points));
    let (field, join): (_, fn(f64, f64) -> f64) = match rng.u8(..5) {
        0 => (a.union(b), f64::min),
        1 => (a.intersection(b), f64::max),
        2 => (a.difference(b), |a, b| a.max(-b)),
        3 => (a.complement().union(b), |a, b| b.min(-a)),
        _ => (a.union(b.grown(0.25).unwrap()), |a, b| a.min(b - 0.25)),
    };
    (field, first.into_iter().zip(second).map(|(a, b)| join(a, b)).collect())
}

pub fn assert_gradient_is_the_slope<V: PlainVector<Float = f64>>(field: &Field<V>, rng: &mut Rng) {
    for _ in 0..50 {
        let (point, nudge) = (within::<V>(rng, 4.0), within::<V>(rng, 1e-7));
        let rise = field.sample(point + nudge).distance - field.sample(point).distance;
        assert!((rise - field.sample(point).gradient.dot(nudge)).abs() < 1e-11, "{field:?} at {point:?}");
    }
}

#[test]
fn shapes_give_their_distances_and_normals() {
    let at = |field: Result<Field<Vec2>, _>, x, y| {
        let sample = field.unwrap().sample(Vec2::new(x, y));
        (sample.distance, sample.gradient.to_array())
    };
    let (block, rod) = (Aabb::new(Vec2::ZERO, Vec2::new(8.0, 4.0)), Segment::new(Vec2::ZERO, Vec2::X * 4.0));
    assert_eq!(at(Field::aabb(block), 11.0, 8.0), (5.0, [0.6, 0.8]));
    assert_eq!(at(Field::aabb(block), 4.0, 1.0), (-1.0, [0.0, -1.0]));
    assert_eq!(at(Field::aabb(block), 8.0, 1.0), (0.0, [1.0, 0.0]));
    assert_eq!(at(Field::sphere(Circle::new(Vec2::ZERO, 1.0)), 3.0, 4.0), (4.0, [0.6, 0.8]));
    assert_eq!(at(Field::sphere(Circle::new(Vec2::ZERO, 1.0)), 0.0, 0.0), (-1.0, [1.0, 0.0]));
    assert_eq!(at(Field::capsule(Capsule::new(rod, 1.0)), 7.0, -4.0), (4.0, [0.6, -0.8]));
    assert_eq!(at(Field::capsule(Capsule::new(rod, 1.0)), 1.0, 0.0), (-1.0, [0.0, 1.0]));
    assert_eq!(at(Field::half_space(Plane::new(Vec2::Y, Vec2::Y * 9.0)), 5.0, -1.0), (-2.0, [0.0, 1.0]));
    assert_eq!(at(Ok(Field::empty()), 1.0, 1.0), (f32::INFINITY, [0.0, 0.0]));
}

#[test]
fn turned_boxes_follow_their_rotation() {
    let bar = Field::cuboid(Cuboid::new(Pose::new(DVec2::ONE, DVec2::new(0.6, 0.8)), DVec2::new(5.0, 1.0)))
        .unwrap();
    let sample = bar.sample(DVec2::new(7.0, 9.0));
    assert!((sample.distance - 5.0).abs() < 1e-14 && sample.gradient.distance(DVec2::new(0.6, 0.8)) < 1e-14);

    // A third of a turn about the diagonal takes X to Y.
    let pose = Pose::new(DVec3::ZERO, DQuat::from_xyzw(0.5, 0.5, 0.5, 0.5));
    let bar = Field::cuboid(Cuboid::new(pose, DVec3::new(5.0, 1.0, 2.0))).unwrap();
    let sample = bar.sample(DVec3::Y * 7.0);
    assert!((sample.distance - 2.0).abs() < 1e-14 && sample.gradient.distance(DVec3::Y) < 1e-14);
    assert_gradient_is_the_slope(&bar, &mut Rng::with_seed(1));
}

#[test]
fn trees_equal_plain_recursion_on_every_backend() {
    let mut rng = Rng::with_seed(2);
    let points: Vec<DVec3> = (0..19).map(|_| within(&mut rng, 3.0)).collect();
    for leaves in 1..40 {
        let (field, distances) = tree(&mut rng, leaves, &points);
        let samples: Vec<_> = points.iter().map(|&point| field.sample(point)).collect();
        assert_eq!(samples.iter().map(|sample| sample.distance).collect::<Vec<_>>(), distances);
        for engine in engines() {
            assert_eq!(sdf::batch::sample(&field, &points).on(engine).to_vec().unwrap(), samples);
        }
        assert_gradient_is_the_slope(&field, &mut rng);
    }
}

#[test]
fn deep_trees_need_no_stack() {
    let dot = |at: u32| Field::sphere(Circle::new(Vec2::X * at as f32, 0.25)).unwrap();
    let leaning_left = (0..100_000).fold(Field::empty(), |all, at| all.union(dot(at)));
    let leaning_right = (0..100_000).fold(Field::empty(), |all, at| dot(at).union(dot(at)).union(all));
    let balanced = (0..16).fold(dot(7), |all, _| all.clone().union(all));
    for field in [leaning_left, leaning_right, balanced] {
        assert_eq!(field.sample(Vec2::new(7.0, 1.0)).distance, 0.75);
    }
}

#[test]
fn a_point_that_is_not_finite_spoils_only_itself() {
    let field = Field::aabb(Aabb::new(DVec3::ZERO, DVec3::ONE)).unwrap();
    let mut points = [DVec3::X * 3.0; 9];
    (points[2].y, points[5].z) = (f64::NAN, f64::INFINITY);
    for engine in engines() {
        let distances = sdf::batch::sample(&field, &points).distance().on(engine).to_vec().unwrap();
        assert_eq!(format!("{distances:?}"), "[2.0, 2.0, NaN, 2.0, 2.0, NaN, 2.0, 2.0, 2.0]");
    }
}

#[test]
fn invalid_shapes_are_refused_by_name() {
    assert!(refusal(Field::sphere(Circle::new(Vec2::ZERO, -1.0))).contains("radius"));
    assert!(refusal(Field::sphere(Circle::new(Vec2::splat(f32::NAN), 1.0))).contains("centre"));
    assert!(refusal(Field::aabb(Aabb::new(Vec2::ONE, Vec2::ZERO))).contains("corners"));
    assert!(refusal(Field::half_space(Plane::new(Vec2::ZERO, Vec2::ZERO))).contains("normal"));
    let square = Cuboid::from(Aabb::new(Vec2::ZERO, Vec2::ONE));
    assert!(refusal(Field::cuboid(Cuboid { half_size: -Vec2::ONE, ..square })).contains("half size"));
    assert!(refusal(Field::cuboid(Cuboid { y_axis: Vec2::X, ..square })).contains("axes"));
    assert!(refusal(Field::<Vec2>::empty().grown(f32::NAN)).contains("grow"));
}
