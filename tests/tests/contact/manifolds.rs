//! What a solver needs of 2D manifolds, and compounds.

use abreast::prelude::*;
use abreast_physics::contact::{Manifold, NarrowPhase};
use abreast_physics::shape::{Collider, Convex, Pose, Shapes};
use fastrand::Rng;

use crate::scenes::{Scene, convex};

fn manifold(a: &Convex<Vec2>, b: &Convex<Vec2>, pose: Pose<Vec2>) -> Manifold<Vec2> {
    Scene::of([[(a.clone(), Pose::default()), (b.clone(), pose)]]).with_margin(0.05).contacts()[0]
}

fn lying(radius: f32) -> Convex<Vec2> {
    Convex::capsule(-Vec2::X, Vec2::X, radius).unwrap()
}

/// Shapes whose flat top and bottom run from x = -1 to 1, and half their height.
fn flat_shapes() -> [(Convex<Vec2>, f32); 5] {
    let square = Convex::cuboid(Vec2::ONE).unwrap();
    let side = (-4..=4).map(|step| Vec2::new(1.0 + (16 - step * step) as f32 / 32.0, step as f32 / 4.0));
    let barrel = Convex::hull(&side.flat_map(|point| [point, -point]).collect::<Vec<_>>()).unwrap();
    assert_eq!(barrel.vertices().len(), 18);
    [
        (square.clone(), 1.0),
        (square.rounded(0.25).unwrap(), 1.25),
        (lying(0.5), 0.5),
        (lying(0.0), 0.0),
        (barrel, 1.0),
    ]
}

#[test]
fn flat_sides_rest_on_both_ends_of_what_they_share() {
    for (a, below) in flat_shapes() {
        for (b, above) in flat_shapes() {
            for gap in [-1.0 / 64.0, 0.0, 1.0 / 64.0] {
                // Bare segments cannot overlap: one is then below the other.
                if below + above == 0.0 && gap < 0.0 {
                    continue;
                }
                let manifold = manifold(&a, &b, Pose::at(Vec2::new(0.5, below + above + gap)));
                assert!(
                    manifold.normal == Vec2::Y || below + above + gap == 0.0 && manifold.normal == -Vec2::Y
                );
                let mut points: Vec<_> =
                    manifold.points().iter().map(|at| (at.point, at.separation)).collect();
                points.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
                assert_eq!(points, [-0.5, 1.0].map(|x| (Vec2::new(x, below + gap / 2.0), gap)));
            }
        }
    }
}

#[test]
fn ids_and_their_ends_stay_put_while_a_shape_rocks_and_slides() {
    let mut rng = Rng::with_seed(1);
    for (shape, half) in flat_shapes() {
        let at_rest = manifold(&shape, &shape, Pose::at(Vec2::Y * (2.0 * half + 0.01)));
        let ids = |manifold: Manifold<Vec2>| {
            [0, 1].map(|end| manifold.points()[end]).map(|at| (at.id, at.point.x > 0.0))
        };
        assert_ne!(ids(at_rest)[0].0, ids(at_rest)[1].0);
        for _ in 0..50 {
            let [x, y, angle] = [(); 3].map(|()| (rng.f32() - 0.5) * 0.004);
            let height = if half == 0.0 { 0.01 } else { 2.0 * half };
            let rocked = manifold(&shape, &shape, Pose::from_angle(Vec2::new(x, height + y), angle));
            assert_eq!(rocked.points().len(), 2, "{shape:?} {x} {y} {angle} {rocked:?}");
            assert_eq!(ids(rocked), ids(at_rest), "{shape:?} {rocked:?}");
        }
    }
}

#[test]
fn each_point_has_its_own_separation() {
    let (ground, square) =
        (Convex::cuboid(Vec2::new(10.0, 1.0)).unwrap(), Convex::cuboid(Vec2::ONE).unwrap());
    let tilted = manifold(&ground, &square, Pose::from_angle(Vec2::Y * 2.0, 0.02));
    assert_eq!(tilted.points().len(), 2);
    for point in tilted.points() {
        assert!((point.separation - 0.02 * point.point.x).abs() < 1e-3, "{point:?}");
    }
    assert_eq!(manifold(&ground, &square, Pose::from_angle(Vec2::Y * 2.0, 0.2)).points().len(), 1);
}

#[test]
fn capsules_in_line_meet_end_to_end() {
    let manifold = manifold(&lying(0.5), &lying(0.5), Pose::at(Vec2::X * 2.75));
    assert_eq!((manifold.normal, manifold.separation(), manifold.points().len()), (Vec2::X, -0.25, 1));
}

#[test]
fn a_compound_acts_as_its_parts() {
    let (rng, mut shapes, mut narrow) = (&mut Rng::with_seed(2), Shapes::new(), NarrowPhase::new());
    let mut part = |_| {
        let pose = Pose::from_angle(Vec2::new(rng.f32(), rng.f32()) * 12.0, rng.f32());
        convex::<Vec2>(rng, 1.0, false).placed(pose).unwrap()
    };
    let parts: [Vec<_>; 2] = [(); 2].map(|()| (0..24).map(&mut part).collect());
    let wholes = parts.clone().map(|parts| shapes.add_compound(parts).unwrap());
    for shift in [0.0, 8.0, 30.0] {
        let poses = [Pose::from_angle(Vec2::ONE, 0.3), Pose::from_angle(Vec2::X * shift, -0.2)];
        let each = (0..24 * 24)
            .map(|at| [(parts[0][at / 24].clone(), poses[0]), (parts[1][at % 24].clone(), poses[1])]);
        let each = Scene::of(each).with_margin(0.25);
        let both = [0, 1].map(|side| Collider::new(wholes[side], poses[side]).with_margin(0.25));

        let found = narrow.contacts(&shapes, &both, &[[0, 1]]).unwrap().iter();
        let found: Vec<_> = found.map(|at| (at.parts, at.points().to_vec())).collect();
        let expected =
            each.contacts().into_iter().map(|at| ([at.pair / 24, at.pair % 24], at.points().to_vec()));
        assert_eq!(found, expected.collect::<Vec<_>>());
        assert_eq!(found.is_empty(), shift == 30.0);

        let distances = narrow.distances(&each.shapes, &each.colliders, &each.pairs).unwrap();
        let least = distances.iter().map(|nearest| nearest.distance).fold(f32::MAX, f32::min);
        assert_eq!(narrow.distances(&shapes, &both, &[[0, 1]]).unwrap()[0].distance, least);

        let motions = [Default::default(), abreast_physics::contact::Motion::new(Vec2::X * -25.0, 0.5)];
        let impacts =
            narrow.impacts(&each.shapes, &each.colliders, &motions.repeat(24 * 24), &each.pairs).unwrap();
        let first = impacts.iter().map(|impact| impact.t).fold(f32::MAX, f32::min);
        assert_eq!(narrow.impacts(&shapes, &both, &motions, &[[0, 1]]).unwrap()[0].t, first);
    }
}

#[test]
fn finely_divided_balls_overlap_as_balls_do() {
    let rng = &mut Rng::with_seed(3);
    let points: Vec<_> = (0..1000).map(|_| crate::scenes::vector::<DVec3>(rng).normalize().cast()).collect();
    let ball = Convex::<Vec3>::hull(&points).unwrap();
    let apart = [0.0, 0.5, 1.9, 2.5];
    let pairs = apart.map(|x| [(ball.clone(), Pose::default()), (ball.clone(), Pose::at(Vec3::X * x))]);
    let manifolds = Scene::of(pairs).with_margin(1.0).contacts();
    for (at, x) in apart.into_iter().enumerate() {
        assert!((0.0..0.06).contains(&(manifolds[at].separation() - (x - 2.0))), "{:?}", manifolds[at]);
    }
}
