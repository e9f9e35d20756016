//! Meshes, clouds and polygons in plain coordinates.

use std::fmt::Write;

use crate::{Folder, Run, assert_close, command, home};

/// From 0 to 2 along each axis. The faces are low and high z, then y, then x.
const CUBE: &str = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 0 0 2\nv 2 0 2\nv 2 2 2\nv 0 2 2\n\
                    f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 1 5 8 4\nf 2 3 7 6\n";

fn cube(points: &str, options: &str) -> Run {
    Folder::with(&[("cube.obj", CUBE), ("p.xyz", points)])
        .run(&format!("distance p.xyz --to cube.obj {options}"))
}

#[test]
fn an_element_is_the_face_before_triangulation() {
    let run = cube("0.5 1.5 5\n1.5 0.5 5\n1.75 1 1\n", "");
    assert_eq!(
        run.text(),
        "index,distance,nearest_x,nearest_y,nearest_z,element\n\
         0,3.0,0.5,1.5,2.0,1\n1,3.0,1.5,0.5,2.0,1\n2,0.25,2.0,1.0,1.0,5\n"
    );
    run.assert_says("target   6 faces");
}

#[test]
fn signed_distances_are_negative_inside_and_within_counts_their_size() {
    let points = "1 1 3\n1 1 1.75\n1 0.5 2\n1 1 1\n";
    let run = cube(points, "--signed");
    assert_eq!(run.column("distance"), [1.0, -0.25, 0.0, -1.0]);
    assert!(!run.text().contains("-0.0,"));
    assert_eq!(cube(points, "--signed --within 0.25").column("distance"), [-0.25, 0.0]);
}

#[test]
fn a_sheet_has_sides_and_no_inside() {
    let sheet = "o floor\nv 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nf 1 2 3 4\n";
    let run = |options| crate::run(&[("p.xyz", "1 2 3\n1 2 -0.5\n"), ("t.obj", sheet)], options);
    assert_eq!(run("--side").column("distance"), [3.0, -0.5]);
    assert!(run("--side --within 1 --with name").text().ends_with("name\n1,-0.5,1.0,2.0,0.0,0,floor\n"));
    for option in ["--signed", "--solid"] {
        run(option).assert_says("across 4 open edges; for a sheet, give --side");
        assert!(!cube("1 1 1\n", option).err.contains("warning"));
    }
}

#[test]
fn a_point_in_a_solid_is_at_no_distance() {
    let run = cube("1 1 1.5\n1 1 5\n", "--solid");
    assert_eq!([run.column("distance"), run.column("nearest_z")], [[0.0, 3.0], [1.5, 2.0]]);
}

#[test]
fn as_points_measures_to_the_vertices() {
    let run = cube("2 5 6\n", "--as points");
    assert_eq!((run.column("distance"), run.column("element")), (vec![5.0], vec![6.0]));
    let folder = Folder::with(&[("t.csv", "x,y\n0,0\n10,0\n"), ("p.csv", "x,y\n7,4\n")]);
    assert_eq!(folder.run("distance p.csv --to t.csv --as points").column("distance"), [5.0]);
}

#[test]
fn polygons_have_holes_and_may_overlap_and_wind_either_way() {
    let polygons = r#"{"type": "MultiPolygon", "coordinates": [
        [[[0,0],[10,0],[10,10],[0,10]], [[4,4],[6,4],[6,6],[4,6]]],
        [[[8,0],[8,10],[20,10],[20,0]]]]}"#;
    let folder = Folder::with(&[("t.geojson", polygons), ("p.csv", "lon,lat\n1,5\n5,5\n9,5\n15,1\n-2,5\n")]);
    let run = folder.run("distance p.csv --to t.geojson --signed --planar");
    assert_eq!(run.column("distance"), [-1.0, 1.0, -1.0, -1.0, 2.0]);
    assert_eq!(run.column("element"), [3.0, 4.0, 1.0, 11.0, 3.0]);
    let on_earth = folder.run("distance p.csv --to t.geojson --signed").column("distance");
    assert!(on_earth.iter().map(|&distance| distance < 0.0).eq([true, false, true, true, false]));
}

#[test]
fn closed_lines_in_a_table_have_an_inside() {
    let mut rings = "ring,x,y\n".to_owned();
    for size in [1, 4] {
        for [x, y] in [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]] {
            writeln!(rings, "{size},{},{}", x * size, y * size).unwrap();
        }
    }
    let folder = Folder::with(&[("t.csv", &rings), ("p.csv", "x,y\n0,0\n2,0\n7,0\n")]);
    assert_eq!(folder.run("distance p.csv --to t.csv --signed").column("distance"), [1.0, -1.0, 3.0]);
}

#[test]
fn what_has_no_inside_cannot_be_signed() {
    cube("0 0 0\n", "--signed --as points").assert_fails("cube.obj: --signed needs an inside");
    let folder =
        Folder::with(&[("open.csv", "x,y\n0,0\n1,0\n1,1\n"), ("loop.xyz", "0 0 0\n1 0 0\n0 1 1\n0 0 0\n")]);
    folder.run("distance open.csv --to open.csv --signed").assert_fails("not every line is a ring");
    folder.run("distance loop.xyz --to loop.xyz --signed").assert_fails("lines in 3D have none");
}

#[test]
fn a_mesh_cannot_be_taken_as_lines() {
    cube("1 1 1\n", "--as lines").assert_fails("--as lines needs a table");
}

#[test]
fn a_mesh_needs_points_in_3d() {
    cube("1 1\n", "--planar").assert_fails("cube.obj is a mesh in 3D, but p.xyz has no z");
}

/// `test_files.py` holds the Python package to the same sum.
#[test]
fn the_sample_scan_has_the_bits_that_python_gives() {
    let run = Run::of(&mut command(home(), "distance samples/scan.xyz --to samples/knot.obj --signed"));
    let numbers = ["distance", "nearest_x", "nearest_y", "nearest_z"].map(|name| run.column(name)).concat();
    assert_eq!(numbers.into_iter().map(f64::to_bits).fold(0, u64::wrapping_add), 0x3da7_c041_fcc2_0f40);
}

#[test]
fn the_samples_of_a_scan_and_of_sightings_run() {
    let run = |arguments| Run::of(&mut command(home(), arguments)).column("distance");
    let scan = run("distance samples/scan.xyz --to samples/knot.obj --signed");
    assert_close(&scan, &[0.0; 400], 2.0);
    assert!(scan.iter().any(|&distance| distance < 0.0) && scan.iter().any(|&distance| distance > 0.0));
    assert_close(&run("distance samples/sightings.csv --to samples/trail.gpx"), &[0.0; 6], 2000.0);
    let reserve = run("distance samples/sightings.csv --to samples/reserve.geojson --signed");
    assert!(reserve.iter().map(|&distance| distance < 0.0).eq([false, true, true, false, true, false]));
}
