//! Casts and overlaps, against the narrow phase on every body.

use abreast_physics::broad::Layers;
use abreast_physics::contact::{Motion, NarrowPhase};
use abreast_physics::sdf::Field;
use abreast_physics::shape::{Collider, Pose, Shapes};
use abreast_physics::world::BodyShape;
use fastrand::Rng;

use super::*;

fn place(random: &mut Rng) -> Vec2 {
    Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * 16.0
}

fn shapes() -> [Convex<Vec2>; 4] {
    let capsule = Convex::capsule(Vec2::ZERO, Vec2::X, 0.2).unwrap();
    [ball(0.5), block(1.5, 0.4), capsule, Convex::hull(&[Vec2::ZERO, Vec2::X, Vec2::Y]).unwrap()]
}

/// Bodies of each kind, after they have flown about, and some have come, gone or been moved.
fn crowd(random: &mut Rng) -> World {
    let mut world = weightless();
    for at in 0..36 {
        let parts: Vec<_> = (0..=at % 5 / 4).map(|_| shapes()[random.usize(..4)].clone()).collect();
        let body = match at % 3 {
            0 => Body::fixed(parts),
            1 => Body::kinematic(parts).with_velocity(place(random)).with_spin(9.0),
            _ => Body::dynamic(parts).with_velocity(place(random) * 9.0),
        };
        world.add(body.at(place(random)).with_angle(random.f32() * 6.0)).unwrap();
        if at % 6 == 5 {
            world.remove(world.handles()[random.usize(..world.len())]);
            world.set_pose(world.handles()[random.usize(..world.len())], place(random), 1.0).unwrap();
            run(&mut world, 1);
        }
    }
    world
}

/// For each body: when the shape first touches it, and how far apart they start.
fn brute_force(world: &World, shape: &Convex<Vec2>, pose: Pose<Vec2>, motion: Vec2) -> Vec<(f32, f32)> {
    let (mut shapes, mut narrow) = (Shapes::new(), NarrowPhase::new());
    let (own, motions) =
        (Collider::new(shapes.add(shape.clone()), pose), [Motion::linear(motion), Motion::default()]);
    let test = |&body: &Handle| {
        let Some(BodyShape::Parts(parts)) = world.shape(body) else { unreachable!() };
        parts.iter().fold((f32::INFINITY, f32::INFINITY), |(t, distance), part| {
            let pair = [own, Collider::new(shapes.add(part.clone()), world.pose_at(body, 1.0).unwrap())];
            let t = narrow.impacts(&shapes, &pair, &motions, &[[0, 1]]).unwrap()[0].t.min(t);
            (t, narrow.distances(&shapes, &pair, &[[0, 1]]).unwrap()[0].distance.min(distance))
        })
    };
    world.handles().iter().map(test).collect()
}

#[test]
fn queries_find_what_brute_force_does() {
    let mut hits = 0;
    for seed in 0..if cfg!(debug_assertions) { 2 } else { 60 } {
        let random = &mut Rng::with_seed(seed);
        let world = crowd(random);
        let (query, row) = (world.query(), |body| world.handles().iter().position(|&it| it == body).unwrap());
        for case in 0..15 {
            let (start, motion, (sin, cos)) = (place(random), place(random), (random.f32() * 6.0).sin_cos());
            let (pose, shape) = (Pose::new(start, Vec2::new(cos, sin)), shapes().get(case % 5).cloned());
            let hit = match &shape {
                Some(shape) => query.cast_shapes(shape, &[pose], &[motion]).unwrap()[0],
                None => query.cast_rays(&[Ray::new(start, motion)], 1.0)[0],
            };
            let truth = brute_force(&world, &shape.unwrap_or(ball(0.0)), pose, motion);
            let first = truth.iter().fold(f32::INFINITY, |first, it| it.0.min(first));
            assert_eq!(hit.is_some(), first <= 1.0, "seed {seed}, case {case}");
            if let Some(hit) = hit.filter(|hit| hit.t > 0.0 || first > 0.0) {
                let gap = brute_force(&world, &ball(0.0), Pose::at(hit.point), Vec2::ZERO)[row(hit.body)].1;
                assert!((hit.t - first).abs() < 1e-3 && gap < 1e-4, "seed {seed}, case {case}: {hit:?}");
                assert!((hit.normal.length() - 1.0).abs() < 1e-5 && hit.normal.dot(motion) > 0.0);
                hits += 1;
            }

            let half = if case % 2 == 0 { Vec2::ZERO } else { motion.abs() / 4.0 };
            let (found, shape) = match case % 2 {
                0 => (query.overlap_points(&[start]), ball(0.0)),
                _ => (query.overlap_boxes(&[Aabb::around(start, half)]), Convex::cuboid(half).unwrap()),
            };
            for (&body, (_, gap)) in
                world.handles().iter().zip(brute_force(&world, &shape, Pose::at(start), half))
            {
                assert!(
                    if found.contains(&(0, body)) { gap < 1e-4 } else { gap > 0.0 },
                    "seed {seed}, case {case}"
                );
            }
        }
    }
    assert!(hits > 8);
}

#[test]
fn a_batch_gives_what_its_single_queries_do() {
    let random = &mut Rng::with_seed(1);
    let world = crowd(random);
    let rays: Vec<_> = (0..600).map(|_| Ray::new(place(random), place(random))).collect();
    let query = world.query();
    assert!(query.cast_rays(&rays, 0.5).into_iter().eq(rays.iter().map(|&ray| query.cast_ray(ray, 0.5))));

    let points: Vec<_> = rays.iter().map(|ray| ray.origin).collect();
    let alone =
        |at: usize| query.overlap_points(&points[at..=at]).into_iter().map(move |(_, body)| (at, body));
    assert!(query.overlap_points(&points).into_iter().eq((0..600).flat_map(alone)));
    assert!(query.cast_shapes(&ball(1.0), &[Pose::default()], &[]).is_err());
}

#[test]
fn casts_meet_polylines_at_their_joints_and_fields_in_their_poses() {
    let hill = Field::sphere(Circle::new(Vec2::X, 1.0)).unwrap();
    for ground in [Body::polyline(&[[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]]), Body::field(hill)] {
        let mut world = World::new();
        let ground = world.add(ground.at(Vec2::X * 4.0)).unwrap();
        let (query, above) = (world.query(), Vec2::new(5.0, 3.0));
        let ray = query.cast_ray(Ray::new(above, -Vec2::Y), f32::INFINITY).unwrap();
        let plate = query.cast_shape(&block(3.0, 1.0), Pose::at(above), Vec2::Y * -3.0).unwrap();
        assert!((ray.t - 2.0).abs() < 1e-4 && (plate.t - 0.5).abs() < 1e-4, "{ray:?} {plate:?}");
        assert!(plate.point.distance(Vec2::new(5.0, 1.0)) < 0.02 && plate.normal.y < -0.99);

        assert_eq!(query.cast_ray(Ray::new(above, -Vec2::Y), 1.9), None);
        assert_eq!(query.cast_ray(Ray::new(above, Vec2::Y), f32::INFINITY), None);
        let boxes = [1.9, 2.1].map(|half| Aabb::around(above, Vec2::splat(half)));
        assert_eq!(query.overlap_boxes(&boxes), [(1, ground)]);
    }
}

#[test]
fn a_query_sees_the_bodies_that_it_is_asked_to() {
    let mut world = World::new();
    let post = |x| Body::fixed(ball(0.5)).at(Vec2::X * x);
    let [sensor, near, far] = [post(1.0).sensor(), post(3.0).with_layers(Layers::new(1, 3)), post(5.0)]
        .map(|body| world.add(body).unwrap());
    let all = world.query();
    let queries = [all, all.with_sensors(), all.ignoring(near), all.with_layers(Layers::new(1, 2))];
    let seen = queries.map(|query| query.cast_ray(Ray::new(Vec2::ZERO, Vec2::X), 9.0).unwrap().body);
    assert_eq!(seen, [near, sensor, far, far]);
}

#[test]
fn a_query_that_is_not_finite_finds_nothing() {
    let mut world = on_ground();
    world.add(Body::field(Field::half_space(Plane::new(Vec2::ZERO, Vec2::Y)).unwrap())).unwrap();
    for bad in [f32::NAN, f32::INFINITY].map(Vec2::splat) {
        let query = world.query();
        assert_eq!(query.cast_rays(&[Ray::new(bad, -Vec2::Y), Ray::new(Vec2::Y, -bad)], 9.0), [None; 2]);
        assert_eq!(query.cast_ray(Ray::new(Vec2::Y, -Vec2::Y), f32::NAN), None);
        assert_eq!(query.cast_shape(&ball(1.0), Pose::new(Vec2::ZERO, bad), Vec2::Y), None);
        assert!(
            query.overlap_points(&[-bad]).is_empty()
                && query.overlap_boxes(&[Aabb::new(-bad, bad)]).is_empty()
        );
    }
}

#[test]
fn a_huge_box_finds_just_what_is_in_it() {
    let mut world = World::new();
    let [left, right] = [-3.0, 3.0].map(|x| {
        world.add(Body::fixed(Convex::cuboid(Vec2::ONE).unwrap()).at(Vec2::X * x).with_angle(0.5)).unwrap()
    });
    for far in [1e3, 1e9, 1e20, 1e30, f32::MAX].map(Vec2::splat) {
        let boxes = [Aabb::new(-far, far), Aabb::new(-far, Vec2::new(0.0, far.y))];
        let found = world.query().overlap_boxes(&boxes);
        assert_eq!(found, [(0, left), (0, right), (1, left)], "{far:?}");
    }
}
