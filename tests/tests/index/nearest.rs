//! The nearest elements are those of brute force.

use std::fmt::Debug;

use abreast::index::kinds::{Kind, Points, Segments, Triangles};
use abreast::index::{Index, Neighbors, PointIndex};
use abreast::prelude::*;
use abreast_tests::index::scenes::{Model, awkward, bundles, jitter, lattice, probes, vectors};
use fastrand::Rng;

use crate::{edges, engines, mesh, sized, wires};

/// A kind of element, and the public query that brute force runs on it.
pub trait Measured: Kind<Closest: Debug + PartialEq> {
    /// The squared distance, and the whole result.
    fn measure(point: Self::Point, shape: Self::Shape) -> (Self::Scalar, Self::Closest);
}

impl<T: Scalar> Measured for Triangles<T> {
    fn measure(point: Self::Point, shape: Self::Shape) -> (T, Self::Closest) {
        let closest = query::point_triangle(point, shape);
        (closest.distance_squared, closest)
    }
}

impl<V: PlainVector> Measured for Segments<V> {
    fn measure(point: V, shape: Self::Shape) -> (V::Float, Self::Closest) {
        let closest = query::point_segment(point, shape);
        (closest.distance_squared, closest)
    }
}

impl<V: PlainVector> Measured for Points<V> {
    fn measure(point: V, shape: V) -> (V::Float, Self::Closest) {
        let closest = query::point_point(point, shape);
        (closest.distance_squared, closest)
    }
}

/// Every element with its distance, by squared distance and then by number.
fn ranked<K: Measured>(index: &Index<K>, point: K::Point) -> Vec<(u32, K::Scalar)> {
    let mut all: Vec<_> =
        (0..).zip(index.elements().iter().map(|&shape| K::measure(point, shape).0)).collect();
    all.sort_by(|a, b| a.1.partial_cmp(&b.1).expect("finite input gives no NaN"));
    all.into_iter().map(|(element, squared)| (element, squared.sqrt())).collect()
}

/// Checks each form of search, without a limit and with one that some element meets exactly.
fn check<K: Measured>(name: &str, index: &Index<K>, points: &[DVec3]) {
    let points = &vectors::<K::Point>(points)[..];
    let ranks: Vec<_> = points.iter().map(|&point| ranked(index, point)).collect();
    let (unlimited, limit) = (K::Scalar::infinity(), ranks[5][0].1);
    let mut neighbors = Neighbors::new();

    for limit in [unlimited, limit] {
        let within = |at: usize| ranks[at].iter().copied().take_while(move |near| near.1 <= limit);
        let best = |at: usize| {
            let (element, _) = within(at).next()?;
            Some((element, K::measure(points[at], index.elements()[element as usize]).1))
        };
        for (at, &point) in points.iter().enumerate() {
            let found = index.nearest_one(point, limit).map(|found| (found.element, found.result));
            assert_eq!(found, best(at), "{name}: {point:?} within {limit}");
        }
        for engine in engines() {
            let found = index.nearest_within(points, limit).on(engine).to_vec().unwrap();
            assert_eq!(found.len(), points.len());
            for (at, found) in found.iter().enumerate() {
                let found = found.is_some().then_some((found.element, found.result));
                assert_eq!(found, best(at), "{name}: {:?} within {limit}, {engine:?}", points[at]);
            }

            // A part that is asked for alone takes another path.
            let search = || index.nearest_within(points, limit).on(engine);
            let (elements, distances) =
                (search().element().to_vec().unwrap(), search().distance().to_vec().unwrap());
            for at in 0..points.len() {
                assert_eq!((elements[at], distances[at]), within(at).next().unwrap_or((u32::MAX, unlimited)));
            }

            let k = if limit == unlimited { 11 } else { usize::MAX };
            if limit == unlimited {
                index.k_nearest(points, k, &mut neighbors, engine).unwrap();
            } else {
                index.within_radius(points, limit, &mut neighbors, engine).unwrap();
            }
            assert_eq!(neighbors.len(), points.len());
            for (at, list) in neighbors.iter().enumerate() {
                let list: Vec<_> = list.iter().map(|near| (near.element, near.distance)).collect();
                let expected: Vec<_> = within(at).take(k).collect();
                assert_eq!(list, expected, "{name}: {:?} within {limit}, {engine:?}", points[at]);
            }
        }
    }
}

fn check_awkward<K: Measured>(build: fn(&Model) -> Index<K>) {
    for seed in 0..sized(1, 2) {
        let rng = &mut Rng::with_seed(seed as u64);
        for (name, model) in awkward(rng) {
            check(name, &build(&model), &probes(&model.vertices, sized(50, 500), rng));
        }
    }
}

fn cloud<V: PlainVector>(model: &Model) -> PointIndex<V> {
    PointIndex::new(&vectors::<V>(&model.vertices)[..]).unwrap()
}

#[test]
fn meshes_match_brute_force_in_f32() {
    check_awkward(mesh::<f32>);
}

#[test]
fn bundles_of_long_segments_match_brute_force() {
    let rng = &mut Rng::with_seed(14);
    for (name, model) in bundles(rng) {
        let points = probes(&model.vertices, sized(30, 500), rng);
        check(name, &wires::<Vec2>(&model), &points);
        check(name, &wires::<DVec3>(&model), &points);
    }
}

#[test]
fn meshes_match_brute_force_in_f64() {
    check_awkward(mesh::<f64>);
}

#[test]
fn segments_match_brute_force() {
    check_awkward(wires::<Vec2>);
    check_awkward(wires::<DVec3>);
}

#[test]
fn clouds_match_brute_force() {
    check_awkward(cloud::<Vec3>);
}

#[test]
fn a_tree_of_many_levels_matches_brute_force() {
    let model = Model::blob(sized(7, 25) as u32);
    check("blob", &mesh::<f32>(&model), &probes(&model.vertices, sized(50, 1000), &mut Rng::with_seed(1)));
}

#[test]
fn the_lowest_element_wins_a_tie() {
    let mut model = Model::cube(2).moved(|at| at * 2.0);
    let rng = &mut Rng::with_seed(2);
    rng.shuffle(&mut model.triangles);
    check("mesh", &mesh::<f32>(&model), &lattice(2));
    check("segments", &wires::<Vec2>(&model), &lattice(3));
    check("cloud", &cloud::<Vec3>(&model), &lattice(3));
}

#[test]
fn a_refitted_index_answers_for_the_new_places() {
    let rng = &mut Rng::with_seed(3);
    let before = Model::blob(3);
    let after = before.moved(|at| at * 3.0 + jitter(rng) * 2.0);
    let (vertices, points) = (vectors::<Vec3>(&after.vertices), probes(&after.vertices, 50, rng));

    let mut triangles = mesh::<f32>(&before);
    triangles.refit(&vertices[..]).unwrap();
    assert_eq!(triangles.elements(), mesh::<f32>(&after).elements());
    check("mesh", &triangles, &points);

    let mut segments = wires::<Vec2>(&before);
    segments.refit(&edges::<Vec2>(&after)[..]).unwrap();
    assert_eq!(segments.elements(), edges::<Vec2>(&after));
    check("segments", &segments, &points);

    // Copies that part must all be found again.
    let mut copies = cloud::<Vec3>(&before.moved(|_| DVec3::ONE));
    copies.refit(&vertices[..]).unwrap();
    assert_eq!(copies.elements(), vertices);
    check("cloud", &copies, &points);
}

#[test]
fn a_point_that_is_not_finite_finds_nothing_and_disturbs_no_other() {
    let index = mesh::<f32>(&Model::cube(2));
    let mut points = [Vec3::X * 0.5; 20];
    let bad = [(0, f32::NAN), (7, f32::INFINITY), (9, f32::NEG_INFINITY), (19, f32::MAX)];
    bad.iter().for_each(|&(at, number)| points[at].y = number);
    for engine in engines() {
        let found = index.nearest(&points[..]).on(engine).to_vec().unwrap();
        let signed = index.signed_distance(&points[..]).on(engine).to_vec().unwrap();
        let mut neighbors = Neighbors::new();
        index.k_nearest(&points[..], 2, &mut neighbors, engine).unwrap();
        for (at, list) in neighbors.iter().enumerate() {
            let got = (found[at].is_some(), found[at].distance, signed[at], list.len());
            let is_bad = bad.iter().any(|bad| bad.0 == at);
            assert_eq!(
                got,
                if is_bad { (false, f32::INFINITY, f32::INFINITY, 0) } else { (true, 0.5, -0.5, 2) }
            );
            assert_eq!(index.nearest_one(points[at], f32::INFINITY).is_none(), is_bad);
        }
    }
}

#[test]
fn a_limit_is_closed_and_a_negative_one_admits_nothing() {
    let index = PointIndex::new(&[Vec3::ZERO][..]).unwrap();
    let rng = &mut Rng::with_seed(4);
    for point in vectors::<Vec3>(&[(); 200].map(|()| jitter(rng))) {
        let distance = query::point_point(point, Vec3::ZERO).distance;
        assert!(index.nearest_one(point, distance).is_some());
        assert!(index.nearest_one(point, distance.next_down()).is_none());
    }
    assert!(index.nearest_one(Vec3::ZERO, 0.0).is_some());
    for limit in [-1.0, -1e-30, f32::NEG_INFINITY, f32::NAN] {
        assert_eq!(index.nearest_one(Vec3::ZERO, limit), None, "{limit}");
    }
}

#[test]
fn an_index_and_a_batch_agree_on_the_rim() {
    let (rng, mut neighbors) = (&mut Rng::with_seed(5), Neighbors::new());
    let points = vectors::<Vec3>(&[(); 100].map(|()| jitter(rng)));
    let index = PointIndex::new(&points[..]).unwrap();
    for radius in points.iter().map(|&point| query::point_point(point, Vec3::ZERO).distance) {
        for radius in [radius, radius.next_down()] {
            index.within_radius(&[Vec3::ZERO][..], radius, &mut neighbors, Engine::new()).unwrap();
            let within = points.iter().filter(|&&point| query::within_radius(point, Vec3::ZERO, radius));
            assert_eq!(neighbors.items().len(), within.count());
        }
    }
}

#[test]
fn lists_of_any_length_match_brute_force_among_ties() {
    let mut points = vectors::<Vec3>(&lattice(3));
    points.extend_from_within(..40);
    Rng::with_seed(6).shuffle(&mut points);
    let (index, mut neighbors) = (PointIndex::new(&points[..]).unwrap(), Neighbors::new());
    let points = &points[..];
    let mut ranks: Vec<_> = points.iter().map(|&point| ranked(&index, point)).collect();
    let points = &[&[Vec3::splat(f32::NAN), Vec3::splat(1e30)], points].concat()[..];
    ranks.splice(..0, [vec![], vec![]]);
    for (k, radius) in [
        (1, 9.0),
        (7, 9.0),
        (20, 1.0),
        (50, f32::INFINITY),
        (300, f32::INFINITY),
        (usize::MAX, 2.0),
        (usize::MAX, 9.0),
    ] {
        index.k_nearest_within(points, k, radius, &mut neighbors, Engine::new()).unwrap();
        for (list, ranks) in neighbors.iter().zip(&ranks) {
            let expected = ranks.iter().copied().take_while(|near| near.1 <= radius).take(k);
            assert!(
                list.iter().map(|near| (near.element, near.distance)).eq(expected),
                "{k} within {radius}"
            );
        }
    }
}

/// The lists run from a few elements to more than a packet holds, and each search writes over the last.
fn check_flock<V: PlainVector>() {
    let rng = &mut Rng::with_seed(7);
    let birds = vectors::<V>(&Vec::from_iter((0..301).map(|_| jitter(rng))));
    let (index, mut neighbors) = (PointIndex::new(&birds[..]).unwrap(), Neighbors::new());
    let ranks: Vec<_> = birds.iter().map(|&bird| ranked(&index, bird)).collect();
    for engine in engines() {
        for radius in [20, 200, 0].map(|place| ranks[0][place].1) {
            index.within_radius(&birds[..], radius, &mut neighbors, engine).unwrap();
            let within = |ranks: &Vec<_>| {
                Vec::from_iter(ranks.iter().copied().take_while(|&(_, near)| near <= radius))
            };
            let lists = neighbors
                .iter()
                .map(|list| Vec::from_iter(list.iter().map(|near| (near.element, near.distance))));
            assert!(lists.eq(ranks.iter().map(within)), "within {radius}, {engine:?}");
            assert_eq!(neighbors.offsets().last(), Some(&neighbors.items().len()));
        }
    }
}

#[test]
fn all_within_a_radius_match_brute_force() {
    check_flock::<Vec3>();
    check_flock::<DVec2>();
}

#[test]
fn k_and_the_radius_both_cut_a_list() {
    let index = PointIndex::new(&[3.0, 1.0, 2.0].map(|x| Vec3::X * x)[..]).unwrap();
    let mut neighbors = Neighbors::new();
    for (k, radius, expected) in [(9, 9.0, &[1, 2, 0][..]), (2, 9.0, &[1, 2]), (2, 1.0, &[1]), (0, 9.0, &[])]
    {
        index.k_nearest_within(&[Vec3::ZERO][..], k, radius, &mut neighbors, Engine::new()).unwrap();
        assert_eq!(neighbors.items().iter().map(|near| near.element).collect::<Vec<_>>(), expected);
        assert_eq!((neighbors.offsets(), neighbors.get(1)), (&[0, expected.len()][..], None));
    }
}
