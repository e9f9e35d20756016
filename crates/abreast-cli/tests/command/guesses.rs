//! What is guessed gets a warning with its cure, and what cannot be compared is refused.

use crate::{Run, run};

const CORNER: (&str, &str) = ("t.csv", "x,y\n0,0\n10,0\n10,10\n");

#[track_caller]
fn assert_quiet(run: &Run) {
    assert!(!run.err.contains("warning"), "{}", run.err);
}

fn feature_in(crs: &str, geometry: &str) -> String {
    let crs = format!(r#""crs": {{"type": "name", "properties": {{"name": "{crs}"}}}}"#);
    format!(
        r#"{{"type": "FeatureCollection", {crs}, "features": [{{"type": "Feature", "geometry": {geometry}}}]}}"#
    )
}

#[test]
fn joined_rows_get_a_warning_until_the_kind_is_given() {
    let files = [("p.csv", "x,y\n4,3\n"), CORNER];
    run(&files, "").assert_says("--as points");
    for (options, distance) in [("--as lines", 3.0), ("--as points", 5.0)] {
        let told = run(&files, options);
        assert_eq!(told.column("distance"), [distance]);
        assert_quiet(&told);
    }
}

#[test]
fn columns_are_named_for_each_file() {
    let files = [("p.csv", "a,b\n3,4\n"), ("t.csv", "u,v,road,n\n9,0,r,2\n50,50,s,1\n0,0,r,1\n")];
    run(&files, "").assert_fails("--columns");
    run(&files, "--columns x=b,y=a").assert_fails("--to-columns");
    let named = run(&files, "--columns x=b,y=a --to-columns x=u,y=v,line=road,order=n --with along");
    assert_eq!([named.column("distance"), named.column("along")], [[3.0], [4.0]]);
    run(&files, "--columns east=b").assert_fails("expected ROLE=NAME");
}

#[test]
fn rows_with_no_position_are_counted_and_the_others_keep_their_numbers() {
    let files = [("p.csv", "x,y\n,\n1,1\nNA,2\n9,9\n"), ("t.csv", "x,y,name\n,,a\n0,1,b\n9,8,c\n")];
    let found = run(&files, "--as points --with feature,name");
    assert_eq!([found.column("index"), found.column("element")], [[1.0, 3.0], [1.0, 2.0]]);
    assert!(found.text().ends_with(",2,2,c\n"));
    found.assert_says("warning: p.csv: skipping 2 rows");
    found.assert_says("warning: t.csv: skipping 1 row");
}

#[test]
fn two_coordinate_systems_are_refused_by_their_names() {
    let point = feature_in("EPSG:32633", r#"{"type": "Point", "coordinates": [1, 2]}"#);
    let line = |crs| feature_in(crs, r#"{"type": "LineString", "coordinates": [[0, 0], [5, 0]]}"#);
    let against = |target: &str, options| run(&[("p.geojson", &point), ("t.geojson", target)], options);
    assert_eq!(against(&line("urn:ogc:def:crs:EPSG::32633"), "").column("distance"), [2.0]);
    for options in ["", "--planar"] {
        against(&line("EPSG:3857"), options)
            .assert_fails("p.geojson is in EPSG:32633, but t.geojson is in EPSG:3857");
    }
    against(r#"{"type": "Point", "coordinates": [1, 1]}"#, "").assert_fails("p.geojson is in EPSG:32633");
}

#[test]
fn a_map_is_measured_from_above() {
    let field = feature_in("EPSG:32633", r#"{"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [0, 9]]]}"#);
    let found = run(&[("p.xyz", "1 2 300\n"), ("t.geojson", &field)], "--signed");
    assert_eq!(found.column("distance"), [-1.0]);
    found.assert_says("that of p.xyz is ignored; give --planar");
    assert_quiet(&run(&[("p.xyz", "1 2 300\n"), ("t.geojson", &field)], "--planar"));
}

#[test]
fn a_line_of_one_vertex_gets_a_warning() {
    let slip = ("t.csv", "line,x,y\na,0,0\na,1,0\nA,2,0\nb,3,0\nb,4,0\n");
    run(&[("p.csv", "x,y\n4,3\n"), slip], "").assert_says("1 line of a single vertex, from vertex 2 on");
}

#[test]
fn the_objects_of_a_mesh_are_its_features() {
    let mesh = "o floor\nv 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\no roof\nv 0 0 5\nv 9 0 5\nv 0 9 5\nf 5 6 7\n";
    let found = run(&[("p.xyz", "1 2 4\n"), ("t.obj", mesh)], "-k 5 --with feature,name");
    assert!(
        found.text().ends_with("\n0,1.0,1.0,2.0,5.0,1,0,1,roof\n0,4.0,1.0,2.0,0.0,0,1,0,floor\n"),
        "{}",
        found.out
    );
}
