//! Which feature, where along it, which side, and the summary for programs.

use std::fs;

use serde_json::{Value, json};

use crate::{Folder, assert_close, run};

const STREETS: (&str, &str) = ("t.csv", "line,x,y\na,0,1\na,1,1\na,2,1\nb,0,5\nb,2,5\nc,2,-2\nc,0,-2\n");
const POINTS: (&str, &str) = ("p.csv", "x,y,rank\n1.5,0,p\n0.5,4.5,q\n");

#[test]
fn k_counts_features_and_with_tells_where_on_them() {
    assert_eq!(
        run(&[POINTS, STREETS], "-k 2 --with along,feature --keep rank").text(),
        "index,distance,nearest_x,nearest_y,element,rank,along,feature,input_rank\n\
         0,1.0,1.5,1.0,1,0,1.5,0,p\n0,2.0,1.5,-2.0,3,1,0.5,2,p\n\
         1,0.5,0.5,5.0,2,0,0.5,1,q\n1,3.5,0.5,1.0,0,1,0.5,0,q\n"
    );
    assert_eq!(run(&[POINTS, STREETS], "-k 99999999999").column("rank"), [0.0, 1.0, 2.0, 0.0, 1.0, 2.0]);
    assert_eq!(run(&[POINTS, STREETS], "-k 3 --within 2").column("index"), [0.0, 0.0, 1.0]);
}

#[test]
fn k_counts_the_points_of_a_cloud_in_the_plane_and_on_the_earth() {
    for header in ["x,y", "lon,lat"] {
        let (points, cloud) = (format!("{header}\n0,0\n"), format!("{header}\n3,0\n1,0\n1,0\n2,0\n"));
        let run = run(&[("p.csv", &points), ("t.csv", &cloud)], "--as points -k 3 --with feature");
        assert_eq!(
            (run.column("element"), run.column("feature")),
            (vec![1.0, 2.0, 3.0], vec![1.0, 2.0, 3.0])
        );
        assert_eq!(run.column("nearest_x"), [1.0, 1.0, 2.0]);
    }
}

#[test]
fn lines_in_space_have_features_too() {
    let pipes = ("t.csv", "line,x,y,z\na,0,0,0\na,0,0,4\na,0,0,8\nb,9,0,8\nb,9,0,0\n");
    let run = run(&[("p.xyz", "7 0 5\n"), pipes], "-k 2 --with feature,along");
    assert_eq!(
        [run.column("distance"), run.column("feature"), run.column("along")],
        [[2.0, 7.0], [1.0, 0.0], [3.0, 5.0]]
    );
}

#[test]
fn beyond_writes_the_rest_and_both_limits_leave_a_band() {
    let files = [("p.csv", "x,y\n1,1\n1,2\n1,3\n"), STREETS];
    assert_eq!(run(&files, "--within 1").column("index"), [0.0, 1.0]);
    assert_eq!(run(&files, "--beyond 1").column("index"), [2.0]);
    let band = run(&files, "--beyond 0 --within 1");
    assert_eq!(band.column("index"), [1.0]);
    band.assert_says("1 point beyond 0 within 1, of 3");
}

#[test]
fn solid_takes_closed_lines_as_polygons() {
    let rings = "id,x,y\nw,0,0\nw,4,0\nw,4,4\nw,0,0\ne,4,0\ne,8,0\ne,4,4\ne,4,0\n";
    let files = [("p.csv", "x,y\n3.9,1\n4.1,1\n6,-3\n"), ("t.csv", rings)];
    let solid = run(&files, "--solid --with feature");
    assert_eq!([solid.column("distance"), solid.column("feature")], [[0.0, 0.0, 3.0], [0.0, 1.0, 1.0]]);
    assert_eq!(solid.column("nearest_x"), [3.9, 4.1, 6.0]);
    assert_eq!(run(&files, "--solid -k 2 --with feature").column("feature"), [0.0, 1.0, 1.0, 0.0, 1.0, 0.0]);
    assert_eq!(run(&files, "--solid --beyond 0").column("index"), [2.0]);
}

#[test]
fn the_summary_for_programs_has_the_rms_and_the_hausdorff_distance() {
    let square = ("t.csv", "x,y\n0,0\n10,0\n10,10\n0,10\n0,0\n");
    let folder = Folder::with(&[("p.csv", "x,y\n4,5\n-3,5\n"), square]);
    let summary = |options: &str| -> Value {
        folder.run(&format!("distance p.csv --to t.csv --summary s.json {options}")).text();
        serde_json::from_slice(&fs::read(folder.path("s.json")).unwrap()).unwrap()
    };
    let signed = summary("--signed");
    assert_eq!(
        ["count", "min", "mean", "max", "hausdorff"].map(|key| signed[key].as_f64().unwrap()),
        [2.0, -4.0, -0.5, 3.0, 4.0]
    );
    assert_close(&[signed["rms"].as_f64().unwrap()], &[12.5f64.sqrt()], 1e-15);
    let none = summary("--within 1");
    assert_eq!((&none["points"], &none["count"], &none["rms"]), (&json!(2), &json!(0), &Value::Null));
}

#[test]
fn options_that_make_no_sense_are_refused_with_the_cause() {
    for (options, message) in [
        ("-k 0", "1 or more"),
        ("-k 2 --signed", "cannot be used with"),
        ("--solid --signed", "cannot be used with"),
        ("--solid", "--solid needs an inside"),
        ("--side", "--side needs the faces of a mesh"),
        ("--as points --with along", "--with along needs lines"),
        ("--edges geodesic", "needs longitude and latitude"),
        ("--beyond -1", "0 or more"),
        ("--beyond 2 --within 1", "no distance is both"),
        ("--summary -", "cannot go to the same place"),
        ("--summary o.csv -o ./o.csv", "cannot go to the same place"),
        ("--summary t.csv", "it is also an input"),
    ] {
        run(&[POINTS, STREETS], options).assert_fails(message);
    }
}

#[test]
fn edges_are_straight_in_a_map_and_geodesic_in_a_table() {
    let state = r#"{"type": "Polygon", "coordinates": [[[-111,41], [-104,41], [-104,45], [-111,45]]]}"#;
    let table = "lon,lat\n-111,41\n-104,41\n-104,45\n-111,45\n-111,41\n";
    let is_inside = |target, options| {
        run(&[("p.csv", "lon,lat\n-107.5,41.03\n"), target], options).column("distance")[0] < 0.0
    };
    assert!(is_inside(("t.geojson", state), "--signed") && !is_inside(("t.csv", table), "--signed"));
    assert!(!is_inside(("t.geojson", state), "--signed --edges geodesic"));
    assert!(is_inside(("t.csv", table), "--signed --edges straight"));
}

#[test]
fn only_a_map_of_short_lines_keeps_its_geodesics() {
    let distance = |geometry: &str, options| {
        run(&[("p.csv", "lon,lat\n0.005,45\n"), ("t.geojson", geometry)], options).column("distance")
    };
    let street = r#"{"type": "LineString", "coordinates": [[0, 45], [0.01, 45]]}"#;
    let road = r#"{"type": "LineString", "coordinates": [[0, 45], [0.01, 45], [0.04, 45]]}"#;
    let field = r#"{"type": "Polygon", "coordinates": [[[0, 45], [0.01, 45], [0.01, 45.001], [0, 45.001]]]}"#;
    // An edge of 788 m leaves the parallel by its length squared, over eight radii.
    assert_close(&distance(street, ""), &[0.01216], 1e-5);
    for (geometry, options) in [(street, "--edges straight"), (road, ""), (field, "")] {
        assert_close(&distance(geometry, options), &[0.0], 1e-6);
    }
}

#[test]
fn an_edge_over_half_way_round_takes_the_short_way_with_a_warning() {
    let wide = r#"{"type": "Polygon", "coordinates": [[[-110,5], [95,5], [95,7], [-110,7]]]}"#;
    let files = [("p.csv", "lon,lat\n10,6\n170,6\n"), ("t.geojson", wide)];
    let (guessed, told) =
        (run(&files, "--solid --within 0"), run(&files, "--solid --within 0 --edges straight"));
    assert_eq!([guessed.column("index"), told.column("index")], [[1.0], [0.0]]);
    guessed.assert_says("warning: t.geojson: taking 2 edges of over 180 degrees the short way");
    assert!(!told.err.contains("warning"));
}
