//! Polygons and scenes of segments.

use abreast::index::SegmentIndex;
use abreast::prelude::*;
use abreast_physics::sweep;
use fastrand::Rng;

use crate::{engines, star, within};

const STILL: Vec2 = Vec2::ZERO;

fn edges(outline: &[Vec2]) -> Vec<Segment2> {
    (0..outline.len()).map(|at| Segment::new(outline[at], outline[(at + 1) % outline.len()])).collect()
}

#[test]
fn polygon_and_scene_give_the_first_of_their_edges_on_every_backend() {
    let mut rng = Rng::with_seed(1);
    let outline = star(&mut rng, 40);
    let (edges, scene) = (edges(&outline), SegmentIndex::new(&edges(&outline)).unwrap());
    let circles: Vec<_> = (0..301).map(|_| Circle::new(within(&mut rng, 4.0), rng.f32() * 0.2)).collect();
    let mut motions: Vec<Vec2> = (0..301).map(|_| within(&mut rng, 4.0)).collect();
    motions[7].x = f32::NAN;

    let first = |(&circle, &motion)| {
        let each = edges
            .iter()
            .zip(0..)
            .map(|(&edge, at)| (sweep::sphere_to_segment(circle, motion, edge, STILL), at));
        let (impact, at) = each.min_by(|a, b| a.0.t.total_cmp(&b.0.t)).unwrap();
        (impact, if impact.is_hit() { at } else { u32::MAX })
    };
    let expected: Vec<_> = circles.iter().zip(&motions).map(first).collect();
    let impacts: Vec<_> = expected.iter().map(|(impact, _)| *impact).collect();
    assert!((50..250).contains(&impacts.iter().filter(|impact| impact.is_hit()).count()));

    for engine in engines() {
        let found = sweep::batch::sphere_to_scene(&circles, &motions, &scene).on(engine).to_vec().unwrap();
        assert_eq!(found.iter().map(|found| (found.result, found.element)).collect::<Vec<_>>(), expected);
        let polygon = sweep::batch::sphere_to_polygon(&circles, &motions, &outline, STILL);
        assert_eq!(polygon.on(engine).to_vec().unwrap(), impacts);
    }
}

#[test]
fn no_point_slips_through_a_vertex() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let outline = star(&mut rng, 9);
        let scene = SegmentIndex::new(&edges(&outline)).unwrap();
        for (&vertex, radius) in outline.iter().zip([0.0, 0.0, 1e-8, 1e-7].into_iter().cycle()) {
            let circle = Circle::new(within(&mut rng, 0.5), radius);
            let motion = (vertex - circle.center) * 17.3;
            let impact = sweep::sphere_to_polygon(circle, motion, &outline, STILL);
            assert!(impact.is_hit(), "{circle:?} leaves {outline:?} by {vertex:?}");
            assert_eq!(scene.first_touch_one(circle, motion).map(|hit| hit.t), Some(impact.t));
        }
    }
}

#[test]
fn no_point_slips_into_a_box_at_a_corner() {
    let mut rng = Rng::with_seed(3);
    let block = Aabb::new(Vec3::ZERO, Vec3::ONE);
    for radius in [0.0, 1e-8, 1e-7, 1e-6].repeat(300) {
        let start = -within::<Vec3>(&mut rng, 5.0).abs() - Vec3::splat(0.5);
        let impact = sweep::sphere_to_aabb(Sphere::new(start, radius), start * -3.7, block, Vec3::ZERO);
        assert!(
            (impact.t * 3.7 - 1.0).abs() < 1e-5 && impact.normal.dot(start) < 0.0,
            "{start:?}: {impact:?}"
        );
    }
}

#[test]
fn short_outlines_act_as_simpler_shapes() {
    let t = |vertices: &[Vec2]| {
        sweep::sphere_to_polygon(Circle::new(STILL, 1.0), Vec2::X * 8.0, vertices, STILL).t
    };
    assert_eq!(t(&[]), f32::INFINITY);
    assert_eq!(t(&[Vec2::X * 5.0]), 0.5);
    assert_eq!(t(&[Vec2::new(3.0, -4.0), Vec2::new(3.0, 4.0)]), 0.25);
}

#[test]
fn a_moving_outline_in_3d_carries_its_point_along() {
    let triangle = [DVec3::X * 5.0, DVec3::new(9.0, 1.0, 1.0), DVec3::new(9.0, -1.0, 1.0)];
    let sweeps = || {
        sweep::batch::sphere_to_polygon(
            Sphere::new(DVec3::ZERO, 1.0),
            DVec3::ZERO,
            &triangle,
            DVec3::X * -8.0,
        )
    };
    assert_eq!(sweeps().t().to_vec().unwrap(), [0.5]);
    assert_eq!(sweeps().point().to_vec().unwrap(), [DVec3::X]);
    assert_eq!(sweeps().normal().to_vec().unwrap(), [DVec3::X]);
}

#[test]
fn the_normal_tilts_just_past_the_edge_of_a_face() {
    // So slight a tilt does not change the time.
    let (ball, block) = (Sphere::new(Vec3::new(-9.0, -1e-4, 0.5), 1.0), Aabb::new(Vec3::ZERO, Vec3::ONE));
    let impact = sweep::sphere_to_aabb(ball, Vec3::X * 16.0, block, Vec3::ZERO);
    assert_eq!((impact.t, impact.normal), (0.5, Vec3::new(1.0, 1e-4, 0.0)));
}
