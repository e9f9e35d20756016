//! Metres on WGS84, against GeographicLib.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use abreast::prelude::*;
use abreast_geo::{Edges, Feature, Layer};
use fastrand::Rng;
use geographiclib_rs::{DirectGeodesic, Geodesic, InverseGeodesic};

use crate::{NONE, assert_close, containing, draws, lists, nearest, rectangle};

type Position = [f64; 2];

static WGS84: LazyLock<Geodesic> = LazyLock::new(Geodesic::wgs84);

pub fn metres(a: Position, b: Position) -> f64 {
    WGS84.inverse(a[1], a[0], b[1], b[0])
}

/// Where a geodesic leads, and its heading there.
fn travel([lon, lat]: Position, heading: f64, metres: f64) -> (Position, f64) {
    let (lat, lon, heading) = WGS84.direct(lat, lon, heading, metres);
    ([lon, lat], heading)
}

fn anywhere(random: &mut Rng) -> Position {
    [random.f64() * 360.0 - 180.0, random.f64() * 180.0 - 90.0]
}

fn antipode([lon, lat]: Position) -> Position {
    [lon - 180f64.copysign(lon), -lat]
}

fn on_edge([start, end]: [Position; 2], edges: Edges, t: f64) -> Position {
    if edges != Edges::Geodesic {
        return [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * t);
    }
    let (length, heading, _, _) = WGS84.inverse(start[1], start[0], end[1], end[0]);
    travel(start, heading, length * t).0
}

/// The distance to an edge, by samples and then thirds.
fn to_edge(point: Position, ends: [Position; 2], edges: Edges) -> f64 {
    let at = |t: f64| metres(point, on_edge(ends, edges, t.clamp(0.0, 1.0)));
    let best = (0..=16).map(|step| f64::from(step) / 16.0).min_by(|&a, &b| at(a).total_cmp(&at(b))).unwrap();
    let (mut low, mut high) = ((best - 1.0 / 16.0).max(0.0), (best + 1.0 / 16.0).min(1.0));
    for _ in 0..50 {
        let third = (high - low) / 3.0;
        if at(low + third) < at(high - third) { high -= third } else { low += third }
    }
    at(low).min(at(best))
}

#[test]
fn distances_are_right_at_every_range_and_round_the_antipode() {
    let mut random = Rng::with_seed(1);
    let special = [[0.0, 0.0], [10.0, 90.0], [180.0, 30.0], [5.0, -89.9999], [-77.0, 1e-9], [3.0, 60.0]];
    for target in special.into_iter().chain((0..draws(10)).map(|_| anywhere(&mut random))).collect::<Vec<_>>()
    {
        let opposite = antipode(target);
        let mut points = vec![target, opposite, [0.0, 90.0], [0.0, -90.0]];
        for _ in 0..40 {
            let (heading, range) = (random.f64() * 360.0, 10f64.powf(random.f64() * 10.3 - 3.0));
            points.extend([target, opposite].map(|from| travel(from, heading, range).0));
            points.push(anywhere(&mut random));
            points.push([opposite[0] + random.f64() * 1.4 - 0.7, opposite[1]]);
        }
        let layer = Layer::wgs84([Feature::point(target)], Edges::Geodesic).unwrap();
        for (found, &point) in nearest(&layer, &points).iter().zip(&points) {
            let error = found.distance - metres(point, target);
            assert!(error.abs() < 5e-7, "{target:?} to {point:?}: off by {error}");
        }
    }
}

#[test]
fn a_point_set_off_at_a_right_angle_leads_back_to_its_foot() {
    let mut random = Rng::with_seed(2);
    for length in [0.5, 300.0, 9e3, 4e5].repeat(draws(3)) {
        let (start, heading) = (anywhere(&mut random), random.f64() * 360.0);
        let layer = Layer::wgs84([Feature::line([start, travel(start, heading, length).0])], Edges::Geodesic)
            .unwrap();
        for distance in [0.0, 1e-3, 1.0, 1e3, 1e5, 1e6, 5e6, 9.5e6] {
            let along = length * random.f64();
            let (foot, onward) = travel(start, heading, along);
            let found = nearest(&layer, &[travel(foot, onward + 90.0, distance).0])[0];
            assert_close(found.distance, distance, 1e-6);
            // From afar, the rounding of a short edge's ends turns it enough to move the foot.
            let tolerance = 2e-3 + 1e-7 * distance / length + if distance > 5e6 { 0.1 } else { 0.0 };
            assert_close(found.along, along, tolerance);
            assert_close(metres(found.point.to_array(), foot), 0.0, tolerance);
        }
    }
}

#[test]
fn the_distance_to_an_edge_of_either_kind_is_its_least() {
    let mut random = Rng::with_seed(3);
    for edges in [Edges::Straight, Edges::Geodesic].repeat(draws(12)) {
        let (start, size) = (anywhere(&mut random), 30.0 * random.f64().powi(4));
        let end = [
            start[0] + size * (random.f64() - 0.5),
            (start[1] + size * (random.f64() - 0.5)).clamp(-90.0, 90.0),
        ];
        let beside = travel(on_edge([start, end], edges, random.f64()), random.f64() * 360.0, 1e4 * size).0;
        let points = [beside, anywhere(&mut random), antipode(beside), [0.0, 90.0]];
        let layer = Layer::wgs84([Feature::line([start, end])], edges).unwrap();
        for (found, point) in nearest(&layer, &points).iter().zip(points) {
            assert_close(found.distance, to_edge(point, [start, end], edges), 1e-6);
            assert_close(found.distance, metres(point, found.point.to_array()), 1e-6);
        }
    }
}

/// Short wandering lines, some of which repeat or reverse the one before.
fn tracks(random: &mut Rng, center: Position, spread: f64) -> Vec<Vec<Position>> {
    let mut tracks: Vec<Vec<Position>> = Vec::new();
    for number in 0..24 {
        let mut at = travel(center, random.f64() * 360.0, spread * random.f64()).0;
        let mut step = |_| {
            at = travel(at, random.f64() * 360.0, (spread / 20.0).min(3e4) * f64::from(random.u8(0..4))).0;
            at
        };
        tracks.push(match number % 6 {
            4 => tracks[number - 1].clone(),
            5 => tracks[number - 1].iter().rev().copied().collect(),
            _ => (0..1 + number % 6 * 3).map(&mut step).collect(),
        });
    }
    tracks
}

#[test]
fn searches_give_what_trying_every_feature_gives() {
    let mut random = Rng::with_seed(4);
    for (center, spread) in
        [([14.0, 46.0], 100.0), ([180.0, -20.0], 1e5), ([0.0, 88.0], 5e5), ([0.0, 0.0], 2e7)]
    {
        let tracks = tracks(&mut random, center, spread);
        let mut points = Vec::new();
        for _ in 0..draws(6) {
            let near = travel(center, random.f64() * 360.0, spread * random.f64()).0;
            points.extend([near, antipode(near), anywhere(&mut random), tracks[3][random.usize(..10)]]);
        }
        for edges in [Edges::Geodesic, Edges::StraightShortWay] {
            let build = |tracks: &[Vec<Position>]| {
                Layer::wgs84(tracks.iter().cloned().map(Feature::line), edges).unwrap()
            };
            let alone: Vec<_> = tracks.chunks(1).map(|track| nearest(&build(track), &points)).collect();
            let layer = build(&tracks);
            let (first, all) = (nearest(&layer, &points), lists(&layer, &points, 7, f64::INFINITY));
            let near = layer.nearest_within(&points[..], spread / 9.0).to_vec().unwrap();
            for (row, list) in all.iter().enumerate() {
                let mut expected: Vec<_> = alone.iter().map(|found| found[row].distance).collect();
                expected.sort_by(f64::total_cmp);
                assert_eq!((list.len(), list[0]), (7, first[row]));
                assert_eq!(
                    near[row].is_some().then_some(near[row]),
                    (list[0].distance <= spread / 9.0).then_some(list[0])
                );
                assert!(list.is_sorted_by(|a, b| (a.distance, a.feature) < (b.distance, b.feature)));
                for (found, expected) in list.iter().zip(expected) {
                    assert_close(found.distance, expected, 1e-6);
                    assert_close(found.along, alone[found.feature as usize][row].along, 0.1);
                }
            }
        }
    }
}

#[test]
fn the_shortest_geodesic_wins_over_the_shortest_chord() {
    // A meridian bends more than the equator, so the chords to the north are the shorter.
    for distance in [1e5, 1e6, 5e6] {
        let north = (0..5).map(|step| travel([0.0; 2], f64::from(step), distance + 1e-3).0);
        let cloud = north.chain([travel([0.0; 2], 90.0, distance).0]).map(Feature::point);
        assert_eq!(nearest(&Layer::wgs84(cloud, Edges::Geodesic).unwrap(), &[[0.0; 2]])[0].feature, 5);
    }
}

#[test]
fn every_backend_and_batch_gives_the_same_bits() {
    let mut random = Rng::with_seed(5);
    let tracks = tracks(&mut random, [30.0, 50.0], 1e6);
    let layer = Layer::wgs84(tracks.into_iter().map(Feature::line), Edges::Geodesic).unwrap();
    let points: Vec<_> =
        (0..70).map(|_| travel([30.0, 50.0], random.f64() * 360.0, 2e7 * random.f64().powi(2)).0).collect();
    let expected: Vec<_> = points.iter().map(|&point| nearest(&layer, &[point])[0]).collect();
    for backend in Backend::available() {
        let engine = Engine::new().with_backend(backend).unwrap();
        assert_eq!(layer.nearest(&points[..]).on(engine).to_vec().unwrap(), expected);
    }
}

#[test]
fn a_straight_edge_keeps_to_its_parallel_and_a_geodesic_does_not() {
    let state = [Feature::polygon([rectangle([-111.0, 41.0], [-104.0, 45.0])])];
    let points = [[-107.5, 41.03], [-107.5, 45.03]];
    let straight = Layer::wgs84(&state, Edges::Straight).unwrap();
    assert_eq!(containing(&straight, &points), [0, NONE]);
    let found = nearest(&straight, &points)[0];
    assert_eq!(found.point.y, 41.0);
    assert_close(found.distance, metres(points[0], [-107.5, 41.0]), 1e-6);
    assert_close(found.along, 3500.0 * metres([0.0, 41.0], [0.001, 41.0]), 1e-3);
    assert_eq!(containing(&Layer::wgs84(&state, Edges::Geodesic).unwrap(), &points), [NONE, 0]);
}

#[test]
fn a_geodesic_edge_has_two_sides_a_centimetre_away() {
    let mut random = Rng::with_seed(6);
    for _ in 0..draws(20) {
        let (start, heading, length) =
            (anywhere(&mut random), random.f64() * 360.0, 5e5 * random.f64() + 1e3);
        let corners = [start, travel(start, heading, length).0, travel(start, heading + 60.0, length).0];
        let (on, onward) = travel(start, heading, length * (0.1 + 0.8 * random.f64()));
        let points = [travel(on, onward + 90.0, 0.01).0, travel(on, onward - 90.0, 0.01).0, antipode(on)];
        let layer = Layer::wgs84([Feature::polygon([corners])], Edges::Geodesic).unwrap();
        assert_eq!(containing(&layer, &points), [0, NONE, NONE], "{corners:?}");
    }
}

#[test]
fn repeated_fixes_and_far_points_do_not_try_every_edge() {
    let stuck = Feature::line(vec![[14.0, 46.0]; 20_000]);
    let line =
        Feature::line((0..20_000).map(|step| [14.0 + f64::from(step) * 1e-5, 46.0 + f64::from(step) * 1e-5]));
    let mut random = Rng::with_seed(7);
    let points: Vec<_> =
        (0..100).flat_map(|_| [anywhere(&mut random), [-166.0 + random.f64() * 0.2, -46.1]]).collect();
    for track in [stuck, line] {
        let layer = Layer::wgs84([track], Edges::Geodesic).unwrap();
        let started = Instant::now();
        assert!(nearest(&layer, &points).iter().all(|found| found.feature == 0));
        // Trying every edge would take minutes in a debug build.
        assert!(started.elapsed() < Duration::from_secs(20));
    }
}
