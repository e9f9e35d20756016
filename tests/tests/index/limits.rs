//! Limits for each query, all hits along a ray, and normals.

use abreast::index::{Found, Lists, Neighbors};
use abreast::prelude::*;
use abreast_tests::index::scenes::{Model, awkward, jitter, probes, vector, vectors};
use fastrand::Rng;

use crate::{engines, mesh, sized, wires};

#[test]
fn limit_of_each_point_acts_as_that_of_a_batch() {
    let mut rng = Rng::with_seed(3);
    for (name, model) in awkward(&mut rng) {
        let (index, points) =
            (mesh::<f32>(&model), vectors::<Vec3>(&probes(&model.vertices, sized(50, 2000), &mut rng)));
        let nearest = index.nearest(&points[..]).to_vec().unwrap();
        let around = |exact: f32| [exact, exact.next_down(), exact * 1.5, f32::INFINITY, f32::NAN, -1.0];
        let limits: Vec<_> = nearest.iter().map(|found| around(found.distance)[rng.usize(..6)]).collect();
        let (together, alone) = (&mut Neighbors::new(), &mut Neighbors::new());
        for engine in engines() {
            let found = index.nearest_within_each(&points[..], &limits[..]).on(engine).to_vec().unwrap();
            for (at, found) in found.into_iter().enumerate() {
                let expected =
                    Some(nearest[at]).filter(|found| found.is_some() && found.distance <= limits[at]);
                assert_eq!(Some(found).filter(Found::is_some), expected, "{name}: {:?}", points[at]);
            }
        }
        index.within_radius_each(&points[..], &limits[..], together, Engine::new()).unwrap();
        for at in 0..points.len() {
            index.within_radius(&points[at..=at], limits[at], alone, Engine::new()).unwrap();
            assert_eq!(together.get(at), alone.get(0), "{name}: {:?}", points[at]);
        }
    }
}

#[test]
fn hits_between_two_limits_are_those_of_brute_force() {
    let mut rng = Rng::with_seed(4);
    for (name, model) in awkward(&mut rng) {
        let index = mesh::<f32>(&model);
        let (mut rays, mut least, mut most, mut expected) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for origin in probes(&model.vertices, sized(50, 2000), &mut rng) {
            let [a, b] = [(); 2].map(|()| model.vertices[rng.usize(..model.vertices.len())]);
            let ray = Ray3::new(vector(origin), vector(if rng.bool() { a } else { a.lerp(b, 0.4) } - origin));
            let mut hits: Vec<_> =
                (0..).zip(index.elements().iter().map(|&face| query::ray_triangle(ray, face))).collect();
            hits.retain(|(_, hit)| hit.t.is_finite());
            hits.sort_by(|a, b| a.1.t.total_cmp(&b.1.t));
            let exact = rng.choice(&hits).map_or(1.0, |(_, hit)| hit.t);
            let from = [0.0, -1.0, exact, exact.next_up(), 0.5, f32::NAN][rng.usize(..6)];
            let to = [f32::INFINITY, f32::INFINITY, exact, exact.next_down(), 2.0][rng.usize(..5)];
            hits.retain(|(_, hit)| (from..=to).contains(&hit.t));
            rays.push(ray);
            least.push(from);
            most.push(to);
            expected.push(hits);
        }
        let (rays, least, most, lists) = (&rays[..], &least[..], &most[..], &mut Lists::new());
        for engine in engines() {
            let first = index.first_hit_between(rays, least, most).on(engine).to_vec().unwrap();
            let any = index.any_hit_between(rays, least, most).on(engine).to_vec().unwrap();
            index.all_hits(rays, least, most, lists, engine).unwrap();
            for (at, expected) in expected.iter().enumerate() {
                let all: Vec<_> =
                    lists.get(at).unwrap().iter().map(|hit| (hit.element, hit.result)).collect();
                assert_eq!(&all, expected, "{name}: {:?}", rays[at]);
                assert_eq!(
                    Some(&first[at]).filter(|hit| hit.is_some()),
                    lists.get(at).unwrap().first(),
                    "{name}"
                );
                assert_eq!(any[at], !expected.is_empty(), "{name}: {:?}", rays[at]);
            }
        }
    }
}

#[test]
fn ray_in_the_plane_lists_both_walls() {
    let room = SegmentIndex::<DVec2>::new(&[[[4.0, -1.0], [4.0, 1.0]], [[2.0, 1.0], [2.0, -1.0]]]).unwrap();
    let (ray, lists) = (DRay2::new(DVec2::ZERO, DVec2::X), &mut Lists::new());
    room.all_hits(ray, 0.0, f64::INFINITY, lists, Engine::new()).unwrap();
    assert_eq!(
        lists.items().iter().map(|hit| (hit.element, hit.t)).collect::<Vec<_>>(),
        [(1, 2.0), (0, 4.0)]
    );
    assert_eq!([room.normal(0), room.normal(1), room.normal(2)], [Some(DVec2::X), Some(-DVec2::X), None]);
    assert_eq!(wires::<DVec2>(&Model::loose([[DVec3::ONE; 3]])).normal(0), Some(DVec2::ZERO));
}

#[test]
fn normals_are_those_of_the_elements_found() {
    let rng = &mut Rng::with_seed(5);
    let (blob, empty) = (mesh::<f32>(&Model::blob(3)), mesh::<f32>(&Model::default()));
    let points: Vec<Vec3> = (0..40).map(|_| vector(jitter(rng))).collect();
    let plain = blob.nearest_within(&points[..], 0.2).to_vec().unwrap();
    assert!(plain.iter().any(Found::is_some) && !plain.iter().all(Found::is_some));
    for engine in engines() {
        let found = blob.with_normals(blob.nearest_within(&points[..], 0.2)).on(engine).to_vec().unwrap();
        for (found, plain) in found.iter().zip(&plain) {
            assert_eq!((found.element, found.result.result), (plain.element, plain.result));
            assert_eq!(found.normal, blob.normal(found.element).unwrap_or(Vec3::splat(f32::INFINITY)));
        }
    }
    assert!(
        !empty.with_normals(empty.nearest_within(&points[..], 0.2)).to_vec().unwrap()[0].normal.is_finite()
    );

    for (name, model) in awkward(rng) {
        let index = mesh::<f32>(&model);
        for (element, face) in (0..).zip(index.elements()) {
            let [a, b, c] = [face.a, face.b, face.c].map(Vec3::cast::<f64>);
            let (exact, longest) =
                ((b - a).cross(c - a), a.distance(b).max(b.distance(c)).max(c.distance(a)));
            let error = index.normal(element).unwrap().cast::<f64>().distance(exact.normalize());
            assert!(
                error * exact.length() <= 4.0 * f64::from(f32::EPSILON) * longest * longest,
                "{name}: {face:?}"
            );
        }
    }
}
