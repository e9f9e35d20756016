//! Making and storing shapes.

use abreast::prelude::*;
use abreast_physics::Error;
use abreast_physics::shape::{Convex, Pose, Shapes};

use crate::scenes::{Scene, Turning, wide};

crate::in_every_space!(bounds_hold_the_shape_tightly);

fn outline(points: &[[f32; 2]]) -> Vec<Vec2> {
    points.iter().map(|&point| point.into()).collect()
}

fn around(len: usize, turns: f32, radius: f32) -> Vec<Vec2> {
    let angle = |at| turns * std::f32::consts::TAU * at as f32 / len as f32;
    (0..len).map(|at| Pose::from_angle(Vec2::ZERO, angle(at)).rotation * radius).collect()
}

#[test]
fn a_concave_outline_is_an_error_that_points_to_decomposition() {
    for scale in [1e-8, 1.0, 1e8] {
        let mut ell = outline(&[[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0]]);
        ell.iter_mut().for_each(|point| *point *= scale);
        let error = Convex::polygon(&ell).unwrap_err();
        assert!(matches!(error, Error::Concave { vertex: 3, .. }) && error.to_string().contains("decompose"));
        ell.reverse();
        assert!(matches!(Convex::polygon(&ell), Err(Error::Concave { vertex: 2, .. })));
    }
}

#[test]
fn stars_bow_ties_slits_and_smooth_hollows_are_not_convex() {
    let bow_tie = outline(&[[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]]);
    let slit = outline(&[[0.0, 0.0], [1.0, 0.0], [1.0, 0.5], [1.0, 0.0], [2.0, 0.0], [1.0, 2.0]]);
    let arch = (-500..=500).map(|step| step as f32 / 500.0).map(|x| Vec2::new(x, 0.01 * (1.0 - x * x)));
    for outline in [around(5, 2.0, 1.0), around(8, 2.0, 1.0), bow_tie, slit, arch.chain([Vec2::Y]).collect()]
    {
        assert!(matches!(Convex::polygon(&outline), Err(Error::Concave { .. })), "{outline:?}");
    }
}

#[test]
fn winding_repeats_straight_corners_and_rounding_are_forgiven() {
    let mut square =
        outline(&[[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [2.0, 2.0], [2.0, 2.0], [-0.0, 2.0], [0.0, 0.0]]);
    let corners = outline(&[[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]]);
    for turn in 0..14 {
        if turn == 7 {
            square.reverse();
        } else {
            square.rotate_left(1);
        }
        assert_eq!(Convex::polygon(&square).unwrap().vertices(), corners);
        let pose = Pose::from_angle(Vec2::new(100.0, -300.0), turn as f32);
        assert!(
            Convex::polygon(&square.iter().map(|&point| pose.transform_point(point)).collect::<Vec<_>>())
                .is_ok()
        );
    }
    assert!(Convex::polygon(&around(20_000, 1.0, 3.0)).is_ok());
    assert_eq!(Convex::polygon(&[Vec2::ZERO, Vec2::X, Vec2::X * 2.0]).unwrap().vertices().len(), 2);
    assert_eq!(Convex::polygon(&[Vec2::X; 3]).unwrap().vertices(), [Vec2::X]);
}

#[test]
fn invalid_numbers_and_empty_lists_are_errors() {
    let made = [
        Convex::sphere(-1.0),
        Convex::sphere(f32::NAN),
        Convex::cuboid(Vec2::new(1.0, -1.0)),
        Convex::capsule(Vec2::ZERO, Vec2::X * f32::INFINITY, 1.0),
        Convex::polygon::<Vec2>(&[]),
        Convex::sphere(1.0).unwrap().placed(Pose::new(Vec2::ZERO, Vec2::ZERO)),
    ];
    assert!(made.iter().all(|made| matches!(made, Err(Error::Invalid { .. }))));
    assert!(Shapes::<Vec3>::new().add_compound([]).is_err());
}

#[test]
fn removing_shapes_leaves_the_others_and_spends_their_ids() {
    let mut scene = Scene::<Vec2>::seeded(1, 30).with_margin(f64::INFINITY);
    let (before, removed) = (scene.contacts(), scene.colliders.split_off(10));
    scene.pairs.truncate(5);
    assert!(removed.iter().all(|collider| scene.shapes.remove(collider.shape).is_some()));
    let ball = scene.shapes.add(Convex::sphere(1.0).unwrap());
    assert!(removed.iter().all(|collider| scene.shapes.remove(collider.shape).is_none()));
    assert_eq!((scene.shapes.get(ball).unwrap().len(), &scene.contacts()[..]), (1, &before[..5]));
}

fn bounds_hold_the_shape_tightly<V: Turning>() {
    let scene = Scene::<V>::seeded(2, 100);
    for pair in 0..100 {
        let (collider, [solid, _]) = (&scene.colliders[2 * pair], scene.solids(pair));
        let (bounds, origin) = (scene.shapes.bounds(collider).unwrap(), wide(collider.pose.position));
        let balls = solid
            .points
            .iter()
            .map(|&point| Aabb::around(point, wide(V::splat(Float::one())) * solid.radius));
        let exact = balls.reduce(Aabb::union).unwrap();
        for spare in [exact.min - (wide(bounds.min) - origin), (wide(bounds.max) - origin) - exact.max] {
            assert!(spare.min_element() >= 0.0, "pair {pair}: {spare:?}");
            assert!(
                spare.max_element() <= 1e-5 * (origin.length() + exact.min.length() + exact.max.length())
            );
        }
    }
}
