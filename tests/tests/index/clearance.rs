//! Mesh against mesh gives what brute force gives.

use abreast::index::Lists;
use abreast::prelude::*;
use abreast_tests::index::scenes::{Model, awkward, jitter};
use fastrand::Rng;

use crate::{engines, mesh, sized};

fn moved<T: Scalar>(Triangle { a, b, c }: Triangle<Vector3<T>>, pose: Transform3<T>) -> Triangle<Vector3<T>> {
    let [a, b, c] = [a, b, c].map(|corner| pose.to_mat4().transform_point3(corner));
    Triangle::new(a, b, c)
}

/// Poses that put a vertex of `other` on one of `model`, near it or far from it. Some stretch or mirror.
fn poses<T: Scalar>(model: &Model, other: &Model, count: usize, rng: &mut Rng) -> Vec<Transform3<T>> {
    let vertex = |model: &Model, rng: &mut Rng| model.vertices[rng.usize(..model.vertices.len())];
    let pose = |_| {
        let size = vertex(model, rng).distance(vertex(model, rng));
        let rotation = DQuat::from_scaled_axis(jitter(rng) * [0.0, 3.0, 3.0][rng.usize(..3)]);
        let scale = if rng.u8(..4) == 0 { jitter(rng) * 2.0 } else { DVec3::ONE };
        let target = vertex(model, rng) + jitter(rng) * (size * [0.0, 1.0, 2.0, 4.0, 1e3][rng.usize(..5)]);
        DTransform::new(target - rotation * (vertex(other, rng) * scale), rotation, scale).cast()
    };
    (0..count).map(pose).collect()
}

fn check<T: Scalar>(name: &str, model: &Model, other: &Model, poses: &[Transform3<T>]) {
    let (fixed, part) = (mesh::<T>(model), mesh::<T>(other));
    let found = fixed.clearance(&part, poses).to_vec().unwrap();
    let crossing = fixed.intersects(&part, poses).to_vec().unwrap();
    for engine in engines() {
        assert_eq!(fixed.clearance(&part, poses).on(engine).to_vec().unwrap(), found, "{name}");
    }
    for ((&pose, found), crosses) in poses.iter().zip(found).zip(crossing) {
        let others: Vec<_> = part.elements().iter().map(|&triangle| moved(triangle, pose)).collect();
        let mut pairs = Vec::new();
        for (a, &own) in (0..).zip(fixed.elements()) {
            pairs.extend((0..).zip(&others).map(|(b, &other)| (a, b, query::triangle_triangle(own, other))));
        }
        pairs.sort_by(|x, y| x.2.distance_squared.partial_cmp(&y.2.distance_squared).unwrap());
        assert_eq!((found.element_a, found.element_b, found.result), pairs[0], "{name}: {pose:?}");
        assert_eq!(crosses, found.distance == T::ZERO, "{name}: {pose:?}");
        assert_eq!(fixed.clearance_one(&part, pose, found.distance), Some(found), "{name}: {pose:?}");

        let (limit, lists) = (pairs[pairs.len() / 50].2.distance, &mut Lists::new());
        fixed.pairs_within(&part, pose, limit, lists, Engine::new()).unwrap();
        let listed = lists.items().iter().map(|pair| (pair.element_a, pair.element_b, pair.result));
        assert!(listed.eq(pairs.into_iter().filter(|pair| pair.2.distance <= limit)), "{name}: {pose:?}");
    }
}

#[test]
fn clearances_and_pairs_are_those_of_brute_force() {
    let mut rng = Rng::with_seed(16);
    for (name, model) in awkward(&mut rng) {
        let part = Model::loose(model.corners().step_by(sized(9, 1)));
        check::<f32>(name, &model, &part, &poses(&model, &part, sized(4, 12), &mut rng));
        check::<f64>(name, &part, &model, &poses(&part, &model, sized(2, 12), &mut rng));
    }
}

#[test]
fn trees_of_different_depths_meet() {
    let (deep, shallow, rng) =
        (Model::blob(sized(7, 14) as u32), Model::blob(sized(1, 4) as u32), &mut Rng::with_seed(2));
    check::<f32>("deep first", &deep, &shallow, &poses(&deep, &shallow, sized(2, 4), rng));
    check::<f32>("deep second", &shallow, &deep, &poses(&shallow, &deep, sized(2, 4), rng));
}

#[test]
fn cubes_touch_by_a_face_an_edge_or_a_corner_and_one_inside_is_apart() {
    let cube = mesh::<f32>(&Model::cube(3));
    let at = |x, y, z| Transform { position: Vec3::new(x, y, z), ..Transform::IDENTITY };
    let inside = Transform { scale: Vec3::splat(0.5), ..Transform::IDENTITY };
    let poses = [
        at(2.0, 0.3, 0.1),
        at(2.0, 2.0, 0.7),
        at(2.0, 2.0, 2.0),
        at(0.0, 0.0, 0.0),
        at(5.0, 6.0, 0.0),
        inside,
    ];
    let distances =
        cube.clearance(&cube, &poses[..]).to_vec().unwrap().into_iter().map(|found| found.distance);
    assert!(
        distances.zip([0.0, 0.0, 0.0, 0.0, 5.0, 0.5]).all(|(got, exact)| (got - exact).abs() <= 1e-6 * exact)
    );
    assert_eq!(cube.intersects(&cube, &poses[..]).to_vec().unwrap(), [true, true, true, true, false, false]);

    let limits = [0.0, -1.0, f32::NAN, 9.0, 4.9, 0.6];
    let within = cube.clearance_within(&cube, &poses[..], &limits[..]).to_vec().unwrap();
    assert_eq!(
        within.iter().map(|found| found.is_some()).collect::<Vec<_>>(),
        [true, false, false, true, false, true]
    );
    assert_eq!(
        (within[1].element_a, within[1].element_b, within[1].distance),
        (u32::MAX, u32::MAX, f32::INFINITY)
    );
}

#[test]
fn empty_mesh_or_a_pose_that_is_not_finite_finds_nothing() {
    let (cube, empty) = (mesh::<f32>(&Model::cube(1)), mesh::<f32>(&Model::default()));
    let lost = Transform { position: Vec3::new(0.0, f32::NAN, 0.0), ..Transform::IDENTITY };
    for (fixed, part, pose) in
        [(&cube, &empty, Transform::IDENTITY), (&empty, &cube, Transform::IDENTITY), (&cube, &cube, lost)]
    {
        assert_eq!(fixed.clearance_one(part, pose, f32::INFINITY), None);
        assert_eq!(fixed.intersects(part, &[pose][..]).to_vec().unwrap(), [false]);
    }
}
