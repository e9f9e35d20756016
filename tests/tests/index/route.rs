//! Route deviation.

use abreast::jobs::Route;
use abreast::prelude::*;
use abreast_tests::index::scenes::{jitter, probes, vectors};
use fastrand::Rng;

use crate::{engines, sized};

fn plan(waypoints: &[[f32; 2]]) -> Route<Vec2> {
    Route::new(waypoints).unwrap()
}

/// The element, the distance, the distance along the route, and the angle in whole degrees.
fn off(route: &Route<Vec2>, x: f32, y: f32) -> (u32, f32, f32, f32) {
    let off = route.deviation(&[Vec2::new(x, y)][..]).to_vec().unwrap()[0];
    (off.element, off.distance, off.along, off.angle.degrees().round())
}

#[test]
fn deviations_can_be_derived_by_hand() {
    let route = plan(&[[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]]);
    assert_eq!(route.length(), 20.0);
    assert_eq!(off(&route, 5.0, -2.0), (0, 2.0, 5.0, 90.0));
    assert_eq!(off(&route, 9.0, 5.0), (1, 1.0, 15.0, -90.0));
    assert_eq!(off(&route, 5.0, 0.0), (0, 0.0, 5.0, 0.0));
    assert_eq!(off(&route, -3.0, 0.0), (0, 3.0, 0.0, 0.0));
    assert_eq!(off(&route, 10.0, 14.0), (1, 4.0, 20.0, 180.0));
    assert_eq!(off(&route, 8.0, 2.0), (0, 2.0, 8.0, -90.0), "the earlier segment wins a tie");
}

#[test]
fn a_repeated_waypoint_keeps_the_heading() {
    assert_eq!(off(&plan(&[[0.0, 0.0], [0.0, 0.0], [8.0, 0.0]]), 0.0, -2.0), (0, 2.0, 0.0, 90.0));

    // Rounding decides whether the last real segment or the empty one after it is nearer.
    let (route, rng) = (plan(&[[-7.3, 0.1], [0.1, 0.1], [0.1, 0.1]]), &mut Rng::with_seed(1));
    for _ in 0..50 {
        let past = rng.f32() + 0.5;
        assert_eq!(off(&route, 0.1 + past, 0.1 - past).3, 135.0);
    }
}

#[test]
fn a_route_may_have_one_waypoint_or_none() {
    assert_eq!(off(&plan(&[[3.0, 4.0]]), 0.0, 0.0), (0, 5.0, 0.0, 0.0));
    assert_eq!(off(&plan(&[]), 0.0, 0.0), (u32::MAX, f32::INFINITY, f32::INFINITY, f32::INFINITY));
}

#[test]
fn angles_in_space_turn_about_the_up_axis() {
    let route = Route::new(&[DVec3::ZERO, DVec3::X * 9.0]).unwrap();
    let degrees = |route: &Route<DVec3>| {
        route.deviation(&[DVec3::new(4.0, 1.0, 2.0)][..]).to_vec().unwrap()[0].angle.degrees().round()
    };
    assert_eq!(degrees(&route), 90.0);
    assert_eq!(degrees(&route.with_up(DVec3::Z)), -90.0);
}

#[test]
fn a_long_route_matches_brute_force() {
    let rng = &mut Rng::with_seed(2);
    let mut waypoints = vec![DVec3::ZERO];
    (0..sized(300, 5000)).for_each(|last| waypoints.push(waypoints[last] + jitter(rng)));
    let points = &vectors::<DVec3>(&probes(&waypoints, sized(75, 2000), rng))[..];
    let legs: Vec<_> = waypoints.windows(2).map(|ends| Segment::new(ends[0], ends[1])).collect();
    let route = Route::new(&waypoints).unwrap();
    let found: Vec<_> =
        engines().map(|engine| route.deviation(points).on(engine).to_vec().unwrap()).collect();

    for (at, &point) in points.iter().enumerate() {
        let all = legs.iter().map(|&leg| query::point_segment(point, leg)).enumerate();
        let (leg, closest) =
            all.min_by(|a, b| a.1.distance_squared.total_cmp(&b.1.distance_squared)).unwrap();
        let before: f64 = legs[..leg].iter().map(|leg| leg.direction().length()).sum();
        let along = before + closest.point.distance(legs[leg].start);
        let (heading, back) = (legs[leg].direction(), closest.point - point);
        let angle = f64::atan2(heading.cross(back).y, heading.x * back.x + heading.z * back.z);
        for off in found.iter().map(|found| found[at]) {
            assert_eq!(
                (off.element as usize, off.distance, off.point),
                (leg, closest.distance, closest.point)
            );
            assert!((off.along - along).abs() < 1e-9, "{off:?} is not {along} along");
            assert!(
                off.distance < 1e-6 || (off.angle.degrees() - angle.to_degrees()).abs() < 1e-3,
                "{off:?}"
            );
        }
    }
}
