//! Plain coordinates.

use abreast::prelude::*;
use abreast_geo::{Edges, Error, Feature, Layer};
use fastrand::Rng;

use crate::{NONE, assert_close, containing, draws, lists, nearest, rectangle};

type Line = Vec<[f64; 2]>;

/// A walk on whole numbers, so that ties, repeated vertices and points on edges are common.
fn walk(random: &mut Rng, vertices: usize, stride: i32) -> Line {
    let mut at = [random.i32(-40..40), random.i32(-40..40)];
    let mut step = || {
        at = at.map(|number| number + random.i32(-stride..=stride));
        at.map(f64::from)
    };
    (0..vertices).map(|_| step()).collect()
}

fn scatter(random: &mut Rng, count: usize) -> Line {
    (0..count).map(|_| [0; 2].map(|_| f64::from(random.i32(-120..120)) / 2.0)).collect()
}

fn edges(line: &[[f64; 2]]) -> impl Iterator<Item = DSegment2> {
    (0..(line.len() - 1).max(1)).map(|at| Segment::new(line[at].into(), line[(at + 1) % line.len()].into()))
}

/// The even-odd rule with a ray along x. It is exact on these small numbers.
fn holds(rings: &[Line], point: DVec2) -> bool {
    let mut is_inside = false;
    for Segment { start, end } in rings.iter().flat_map(|ring| edges(ring)) {
        let side = (end - start).perp_dot(point - start);
        if side == 0.0 && (point - start).dot(point - end) <= 0.0 {
            return true;
        }
        is_inside ^= (start.y > point.y) != (end.y > point.y) && (side > 0.0) == (end.y > start.y);
    }
    is_inside
}

#[test]
fn the_nearest_features_are_those_of_brute_force() {
    let mut random = Rng::with_seed(1);
    let mut part = || {
        let vertices = random.usize(1..12);
        walk(&mut random, vertices, 5)
    };
    let features: Vec<Vec<Line>> = (0..60).map(|number| (0..number % 3).map(|_| part()).collect()).collect();
    let build = |parts: &Vec<Line>| parts.iter().cloned().fold(Feature::default(), Feature::with_line);
    let layer = Layer::planar(features.iter().map(build)).unwrap();
    let points = scatter(&mut random, draws(200));
    let (first, five, near) = (
        nearest(&layer, &points),
        lists(&layer, &points, 5, f64::INFINITY),
        lists(&layer, &points, usize::MAX, 10.0),
    );

    for (row, &point) in points.iter().enumerate() {
        let (mut expected, mut element) = (Vec::new(), 0);
        for (parts, feature) in features.iter().zip(0..) {
            let (mut along, mut hits) = (0.0, Vec::new());
            for edge in parts.iter().flat_map(|line| edges(line)) {
                let closest = query::point_segment(point.into(), edge);
                hits.push((closest, element, feature, along + closest.point.distance(edge.start)));
                (element, along) = (element + 1, along + edge.direction().length());
            }
            expected.extend(
                hits.into_iter().min_by(|a, b| a.0.distance_squared.total_cmp(&b.0.distance_squared)),
            );
        }
        expected.sort_by(|a, b| a.0.distance_squared.total_cmp(&b.0.distance_squared));
        let within = expected.partition_point(|hit| hit.0.distance <= 10.0);
        for (list, len) in
            [(&first[row..=row], 1), (five.get(row).unwrap(), 5), (near.get(row).unwrap(), within)]
        {
            assert_eq!(list.len(), len);
            for (found, &(closest, element, feature, along)) in list.iter().zip(&expected) {
                assert_eq!((found.element, found.feature), (element, feature), "{point:?}");
                assert_eq!((found.distance, found.point), (closest.distance, closest.point));
                assert_close(found.along, along, 1e-12);
            }
        }
    }
}

#[test]
fn the_holders_of_a_point_are_those_of_brute_force() {
    let mut random = Rng::with_seed(2);
    for (count, vertices, stride) in [(1, 3, 60), (40, 8, 12), (6, 80, 6), (12, 12, 50)] {
        let mut ring = || {
            let ring = walk(&mut random, vertices, stride);
            [&ring[..], &ring[..1]].concat()
        };
        let features: Vec<[Vec<Line>; 2]> =
            (0..count).map(|_| [vec![ring(), ring()], vec![ring()]]).collect();
        let build =
            |[first, second]: &[Vec<Line>; 2]| Feature::polygon(first.clone()).with_polygon(second.clone());
        let layer = Layer::planar(features.iter().map(build)).unwrap().solid();
        let points = scatter(&mut random, draws(400));
        let (first, all) = (containing(&layer, &points), lists(&layer, &points, usize::MAX, 0.0));
        let (solid, signed) =
            (nearest(&layer, &points), layer.signed_distance(&points[..]).to_vec().unwrap());
        assert!(first.iter().any(|&feature| feature != NONE));
        for (row, &point) in points.iter().enumerate() {
            let is_holder =
                |&feature: &u32| features[feature as usize].iter().any(|rings| holds(rings, point.into()));
            let expected: Vec<_> = (0..count).filter(is_holder).collect();
            assert_eq!(first[row], expected.first().copied().unwrap_or(NONE), "{point:?}");
            assert_eq!(Vec::from_iter(all.get(row).unwrap().iter().map(|found| found.feature)), expected);
            if let Some(&holder) = expected.first() {
                assert_eq!(
                    (solid[row].feature, solid[row].distance, solid[row].point),
                    (holder, 0.0, point.into())
                );
                assert!(signed[row] <= 0.0);
            } else {
                assert!(signed[row] > 0.0 && signed[row] == solid[row].distance);
            }
        }
    }
}

#[test]
fn a_shared_border_leaves_no_gap_at_any_scale_or_offset() {
    for (scale, offset) in [(1.0, 0.0), (1e-9, 0.0), (0.1, 5e6), (1e30, -1e33)] {
        let place = |[x, y]: [f64; 2]| [x * scale + offset, y * scale + offset];
        let halves = [[[0.0, 0.0], [7.0, 3.0], [0.0, 3.0]], [[7.0, 3.0], [0.0, 0.0], [7.0, 0.0]]];
        let layer = Layer::planar(halves.map(|half| Feature::polygon([half.map(place)]))).unwrap();
        let points: Line =
            (1..500).map(|step| f64::from(step) / 500.0).map(|t| place([7.0 * t, 3.0 * t])).collect();
        let holders = containing(&layer, &points);
        assert!(holders.contains(&0) && holders.contains(&1) && !holders.contains(&NONE));
    }
}

#[test]
fn many_copies_of_a_polygon_and_a_fan_are_built_in_bounded_memory() {
    let copies = vec![Feature::polygon([[[0.0, 0.0], [9.0, 1.0], [1.0, 9.0]]]); 500];
    assert_eq!(containing(&Layer::planar(&copies).unwrap(), &[[3.0, 3.0], [8.0, 8.0]]), [0, NONE]);
    let fan =
        (0..500).map(|x| Feature::polygon([[[0.0, 0.0], [f64::from(x), 8.0], [f64::from(x + 1), 8.0]]]));
    assert_eq!(containing(&Layer::planar(fan).unwrap(), &[[0.0, 0.0], [20.25, 4.0]]), [0, 40]);
}

#[test]
fn what_is_nowhere_finds_nothing_and_spoils_no_neighbor() {
    let field = [Feature::polygon([rectangle([0.0, 0.0], [8.0, 8.0])])];
    let points = [[f64::NAN, 1.0], [1.0, 1.0], [1.0, f64::INFINITY], [-1e300, 1e300]];
    for layer in [Layer::planar(&field).unwrap(), Layer::wgs84(&field, Edges::Geodesic).unwrap()] {
        assert_eq!(containing(&layer, &points), [NONE, 0, NONE, NONE]);
        for layer in [layer.clone(), layer.solid()] {
            assert!(nearest(&layer, &points).iter().map(|found| found.feature).eq([NONE, 0, NONE, NONE]));
            assert!(lists(&layer, &points, 2, f64::INFINITY).iter().map(<[_]>::len).eq([0, 1, 0, 0]));
            for (k, radius) in [(0, 1e9), (1, -1.0), (1, f64::NAN)] {
                assert_eq!(lists(&layer, &points, k, radius).items(), []);
            }
            for limit in [-1.0, f64::NAN] {
                assert!(!layer.nearest_within(&points[..], limit).to_vec().unwrap()[1].is_some());
            }
        }
    }
}

#[test]
fn empty_and_collapsed_features_keep_their_numbers() {
    let nothing: [[f64; 2]; 0] = [];
    let features = [Feature::line(nothing), Feature::polygon([nothing]), Feature::polygon([[[2.0, 2.0]]])];
    for count in [0, 2, 3] {
        let expected = if count == 3 { 2 } else { NONE };
        for layer in [Layer::planar(&features[..count]), Layer::wgs84(&features[..count], Edges::Straight)] {
            let layer = layer.unwrap();
            assert_eq!((layer.len(), nearest(&layer, &[[5.0, 6.0]])[0].feature), (count, expected));
            assert_eq!(containing(&layer, &[[2.0, 2.0], [2.0, 1.0]]), [expected, NONE]);
            assert_eq!(lists(&layer, &[[0.0; 2]], 9, f64::INFINITY).items().len(), count / 3);
        }
    }
    let refused = Layer::planar([Feature::default(), Feature::point([0.0, f64::NAN])]);
    assert!(matches!(refused, Err(Error::NotFinite { feature: 1, .. })));
}

#[test]
fn points_in_f32_and_single_points_are_batches_too() {
    let layer = Layer::planar([Feature::line([[0.0, 0.0], [8.0, 0.0]])]).unwrap();
    let mut along = [0f32; 3];
    layer.nearest(Vec2::new(0.1, 3.0)).along().write(&mut along).unwrap();
    assert_eq!(along, [0.1; 3]);
}
