//! Metres on WGS84.

use geographiclib_rs::{DirectGeodesic, Geodesic, InverseGeodesic};

use crate::{Folder, Run, assert_close};

/// The length of a degree of the equator: 6,378,137 m times pi / 180.
const EQUATOR_DEGREE: f64 = 111_319.490_793_273_57;

fn table(places: &[[f64; 2]]) -> String {
    places.iter().fold("lon,lat\n".to_owned(), |text, [lon, lat]| text + &format!("{lon},{lat}\n"))
}

fn measure(points: &[[f64; 2]], target: &[[f64; 2]], options: &str) -> Run {
    let folder = Folder::with(&[("p.csv", &table(points)), ("t.csv", &table(target))]);
    folder.run(&format!("distance p.csv --to t.csv {options}"))
}

fn travel([lon, lat]: [f64; 2], heading: f64, metres: f64) -> ([f64; 2], f64) {
    let (lat, lon, heading) = Geodesic::wgs84().direct(lat, lon, heading, metres);
    ([lon, lat], heading)
}

fn metres(a: [f64; 2], b: [f64; 2]) -> f64 {
    Geodesic::wgs84().inverse(a[1], a[0], b[1], b[0])
}

fn is_inside(points: &[[f64; 2]], ring: &[[f64; 2]]) -> Vec<bool> {
    let ring = [ring, &ring[..1]].concat();
    measure(points, &ring, "--signed").column("distance").iter().map(|&distance| distance < 0.0).collect()
}

#[test]
fn distances_cross_the_antimeridian() {
    let run = measure(&[[-179.0, 0.0], [181.0, 0.0]], &[[179.0, -10.0], [179.0, 7.0]], "");
    assert_close(&run.column("distance"), &[2.0 * EQUATOR_DEGREE; 2], 1e-6);
    assert_close(&run.column("nearest_x"), &[179.0; 2], 1e-8);
    assert_close(&run.column("nearest_y"), &[0.0; 2], 1e-8);
    run.assert_says("maximum  222639 m");

    let run = measure(&[[180.0, 0.0], [160.0, 0.0]], &[[170.0, 0.0], [-170.0, 0.0]], "");
    assert_close(&run.column("distance"), &[0.0, 10.0 * EQUATOR_DEGREE], 1e-6);
}

#[test]
fn poles_are_places_like_any_other() {
    const QUARTER_MERIDIAN: f64 = 10_001_965.729;
    let run = measure(&[[0.0, 90.0], [77.0, -90.0]], &[[10.0, 0.0], [50.0, 0.0]], "");
    assert_close(&run.column("distance"), &[QUARTER_MERIDIAN; 2], 1e-3);
    let run = measure(&[[33.0, 90.0], [90.0, 89.0]], &[[0.0, 80.0], [180.0, 85.0]], "");
    assert_close(&run.column("distance"), &[0.0, metres([0.0, 90.0], [0.0, 89.0])], 1e-6);
}

#[test]
fn the_foot_is_found_at_5000_km_from_a_segment_of_5000_km() {
    let (start, heading) = ([-20.0, 10.0], 40.0);
    let feet = [1.0, 777_777.7, 2.5e6, 4_999_000.0].map(|along| travel(start, heading, along));
    let points = feet.map(|(foot, heading)| travel(foot, heading - 90.0, 5e6).0);
    let run = measure(&points, &[start, travel(start, heading, 5e6).0], "");
    assert_close(&run.column("distance"), &[5e6; 4], 1e-6);
    assert_close(&run.column("nearest_x"), &feet.map(|(foot, _)| foot[0]), 2e-8);
    assert_close(&run.column("nearest_y"), &feet.map(|(foot, _)| foot[1]), 2e-8);
    assert_eq!(run.column("element"), [0.0; 4]);
}

#[test]
fn the_shortest_geodesic_wins_over_the_shortest_chord() {
    // A meridian bends more than the equator, so the chord to the north is the shorter by over 1 km.
    let (north, east) = (travel([0.0; 2], 0.0, 5_000_001.0).0, travel([0.0; 2], 90.0, 5e6).0);
    let run = measure(&[[0.0; 2]], &[north, east], "--as points");
    assert_eq!(run.column("element"), [1.0]);
    assert_close(&run.column("distance"), &[5e6], 1e-6);
}

#[test]
fn a_cloud_gives_what_trying_every_geodesic_gives() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut scatter = |count, size: f64| -> Vec<_> {
        (0..count).map(|_| [(random.f64() - 0.5) * 2.0 * size, (random.f64() - 0.5) * size]).collect()
    };
    let mut points = scatter(100, 180.0);
    points.extend([[180.0, 0.0], [179.7, 0.2]]);
    // A meridian and a parallel hold many near ties.
    let cross = (-15..15).flat_map(|i| [[0.0, f64::from(i) / 50.0], [f64::from(i) / 50.0, 0.0]]).collect();
    for cloud in [scatter(60, 0.01), scatter(60, 1.0), scatter(60, 30.0), cross] {
        let nearest =
            |&point: &[f64; 2]| cloud.iter().map(|&other| metres(other, point)).fold(f64::MAX, f64::min);
        let expected: Vec<_> = points.iter().map(nearest).collect();
        assert_close(&measure(&points, &cloud, "--as points").column("distance"), &expected, 1e-6);
    }
}

#[test]
fn a_long_segment_is_as_near_as_its_arc_and_not_its_chord() {
    // The chord of the first segment passes 1.9 m under the point, and the last ends 1 m from it.
    let beside = travel([0.0; 2], 0.0, 1.0).0;
    let run = measure(&[[0.0; 2]], &[[-0.044, 0.0], [0.044, 0.0], [0.0, 0.001], beside], "--within 0.5");
    assert_eq!(run.column("element"), [0.0]);
    assert_close(&run.column("distance"), &[0.0], 1e-6);
}

#[test]
fn within_counts_in_metres_over_the_surface() {
    let points = [999_999.9, 1_000_000.1].map(|metres| travel([5.0, 45.0], 30.0, metres).0);
    assert_eq!(measure(&points, &[[5.0, 45.0]], "--within 1e6").column("index"), [0.0]);
}

#[test]
fn rings_have_an_inside_across_the_antimeridian_and_round_a_pole() {
    let points =
        [[180.0, 0.0], [-175.0, 5.0], [0.0, 0.0], [160.0, 0.0], [0.0, 90.0], [45.0, 80.0], [9.0, -90.0]];
    let square = [[170.0, -10.0], [-170.0, -10.0], [-170.0, 10.0], [170.0, 10.0]];
    assert_eq!(is_inside(&points, &square), [true, true, false, false, false, false, false]);
    let mut cap = [0.0, 90.0, 180.0, -90.0].map(|lon| [lon, 60.0]);
    for _ in 0..2 {
        assert_eq!(is_inside(&points, &cap), [false, false, false, false, true, true, false]);
        assert_eq!(is_inside(&points, &cap.map(|[lon, lat]| [lon, -lat]))[4..], [false, false, true]);
        cap.reverse();
    }
    // An edge is a geodesic, so between its ends it runs nearer the pole than they are.
    assert_eq!(is_inside(&[[45.0, 65.0], [45.0, 70.0]], &cap), [false, true]);
    let wedge = [[0.0, 70.0], [0.0, 90.0], [90.0, 70.0]];
    assert_eq!(is_inside(&[[45.0, 80.0], [100.0, 80.0], [-135.0, 80.0]], &wedge), [true, false, false]);
}

#[test]
fn mixed_input_is_refused_unless_planar() {
    let folder = Folder::with(&[("plain.csv", "x,y\n3,4\n"), ("earth.csv", "lon,lat\n0,0\n")]);
    for files in ["plain.csv --to earth.csv", "earth.csv --to plain.csv"] {
        let run = folder.run(&format!("distance {files}"));
        run.assert_fails("earth.csv has longitude and latitude, but plain.csv has plain x and y");
        run.assert_says("--planar");
        assert_eq!(folder.run(&format!("distance {files} --planar")).column("distance"), [5.0]);
    }
}

#[test]
fn waypoints_beside_a_track_are_left_out_with_a_warning() {
    let gpx = r#"<gpx><wpt lon="1" lat="0"/><trk><trkseg><trkpt lon="0" lat="0"/></trkseg></trk></gpx>"#;
    let folder = Folder::with(&[("t.gpx", gpx), ("p.csv", "lon,lat\n1,0\n")]);
    let run = folder.run("distance p.csv --to t.gpx");
    run.assert_says("warning: t.gpx: measuring to its lines, and not to its 1 lone point");
    assert_close(&run.column("distance"), &[EQUATOR_DEGREE], 1e-6);
}
