//! Features in space.

use abreast::prelude::*;
use abreast_geo::{Error, Model, Nearby};
use fastrand::Rng;

use crate::draws;

fn lists(model: &Model, points: &[DVec3], k: usize) -> Nearby<DVec3> {
    let mut nearby = Nearby::new();
    model.k_nearest_within(points, k, f64::INFINITY, &mut nearby, Engine::new()).unwrap();
    nearby
}

fn soup(corners: &[DVec3]) -> MeshIndex<f64> {
    MeshIndex::new(corners, Vec::from_iter(0..corners.len() as u32).as_chunks().0).unwrap()
}

/// The corners of the four faces of a tetrahedron.
fn tetrahedron(corner: DVec3, size: f64) -> [DVec3; 12] {
    let corners = [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z].map(|unit| corner + unit * size);
    [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3].map(|at| corners[at])
}

#[test]
fn the_nearest_objects_are_those_of_brute_force() {
    let mut random = Rng::with_seed(1);
    let mut vector = |size: i32| DVec3::from_fn(|_| f64::from(random.i32(-size..=size)));
    let corners: Vec<_> = (0..200).flat_map(|_| [vector(20); 3].map(|center| center + vector(3))).collect();
    let points: Vec<_> = (0..draws(100)).map(|_| vector(30)).collect();
    let features: Vec<_> = (0..200).map(|triangle| triangle / 7 % 11).collect();
    let model = Model::from_mesh(soup(&corners), features.clone()).unwrap();
    let first = model.nearest_within(&points[..], f64::INFINITY).to_vec().unwrap();
    for ((list, &point), first) in lists(&model, &points, 4).iter().zip(&points).zip(first) {
        let measure = |&[a, b, c]: &[DVec3; 3]| query::point_triangle(point, Triangle::new(a, b, c));
        let mut all: Vec<_> = corners.as_chunks().0.iter().map(measure).zip(0..).zip(&features).collect();
        all.sort_by(|a, b| a.0.0.distance_squared.total_cmp(&b.0.0.distance_squared));
        let mut seen = [false; 11];
        all.retain(|&(_, &feature)| !std::mem::replace(&mut seen[feature as usize], true));
        let expected =
            all[..4].iter().map(|&((closest, element), &feature)| (closest.distance, element, feature));
        assert!(list.iter().map(|found| (found.distance, found.element, found.feature)).eq(expected));
        assert_eq!(first, list[0]);
    }
}

#[test]
fn a_point_belongs_to_the_object_that_holds_it_and_not_to_the_nearest() {
    let corners = [tetrahedron(DVec3::splat(2.0), 1.0), tetrahedron(DVec3::ZERO, 30.0)].concat();
    let model = Model::from_mesh(soup(&corners), vec![0, 0, 0, 0, 1, 1, 1, 1]).unwrap().solid();
    let points = [DVec3::splat(1.9), DVec3::splat(2.1), -DVec3::X, DVec3::splat(f64::NAN)];
    let found = model.nearest_within(&points[..], f64::INFINITY).to_vec().unwrap();
    let expected = [(1, 0.0), (0, 0.0), (1, 1.0), (u32::MAX, f64::INFINITY)];
    assert!(found.iter().map(|found| (found.feature, found.distance)).eq(expected));
    let inside = |list: &[abreast::index::Found<abreast_geo::OnFeature<DVec3>>]| {
        list.iter().filter(|found| found.distance == 0.0).count()
    };
    assert!(lists(&model, &points, 2).iter().map(inside).eq([1, 2, 0, 0]));
}

#[test]
fn along_counts_the_earlier_parts_of_a_feature_whatever_comes_between() {
    let pipe = |x: f64| [[x, 0.0, 0.0], [x, 0.0, 8.0]];
    let model = Model::from_lines([(4, pipe(0.0)), (1, pipe(5.0)), (4, pipe(9.0))], Engine::new()).unwrap();
    let nearby = lists(&model, &[DVec3::new(9.0, 0.0, 3.0)], 3);
    assert!(nearby.items().iter().map(|found| (found.feature, found.along)).eq([(4, 11.0), (1, 3.0)]));
}

#[test]
fn bad_input_is_refused() {
    let mesh = soup(&tetrahedron(DVec3::ZERO, 1.0));
    assert!(matches!(
        Model::from_mesh(mesh, vec![0]),
        Err(Error::Unnumbered { elements: 4, numbers: 1, .. })
    ));
    let refused = Model::from_lines([(7, [[0.0, f64::NAN, 0.0]])], Engine::new());
    assert!(matches!(refused, Err(Error::NotFinite { feature: 7, .. })));
}
