//! Distances to lines in plain coordinates.

use abreast::Backend;

use crate::{Folder, Run, command, home};

const CORNER: (&str, &str) = ("corner.csv", "x,y\n0,0\n4,0\n4,4\n");
const SAMPLE: &str = "distance samples/houses.csv --to samples/roads.csv";

#[test]
fn the_sample_gives_its_distances_and_a_summary() {
    let run = Run::of(&mut command(home(), SAMPLE));
    assert_eq!(run.column("distance")[..6], [15.0, 42.5, 30.0, 18.0, 50.0, 12.0]);
    assert_eq!(run.column("element")[..6], [0.0, 0.0, 1.0, 3.0, 4.0, 2.0]);
    for line in ["7 segments in 3 lines", "count    12 points", "minimum  8.25\n", Backend::best().name()] {
        run.assert_says(line);
    }
}

#[test]
fn rows_come_in_input_order_with_digits_that_round_trip() {
    let folder = Folder::with(&[CORNER, ("p.csv", "x,y\n1,-2\n5,5\n5,-1\n")]);
    assert_eq!(
        folder.run("distance p.csv --to corner.csv").text(),
        "index,distance,nearest_x,nearest_y,element\n0,2.0,1.0,0.0,0\n\
         1,1.4142135623730951,4.0,4.0,1\n2,1.4142135623730951,4.0,0.0,0\n"
    );
}

#[test]
fn three_dimensions_add_a_column() {
    let folder = Folder::with(&[("l.csv", "x,y,z\n0,0,0\n0,0,8\n"), ("p.xyz", "3 4 2\n")]);
    let expected = "index,distance,nearest_x,nearest_y,nearest_z,element\n0,5.0,0.0,0.0,2.0,0\n";
    assert_eq!(folder.run("distance p.xyz --to l.csv").text(), expected);
}

#[test]
fn z_on_one_side_is_ignored_only_on_request() {
    let folder = Folder::with(&[CORNER, ("p.csv", "x,y,z\n1,-2,70\n")]);
    folder.run("distance p.csv --to corner.csv").assert_fails("p.csv is in 3D, but corner.csv has no z");
    assert_eq!(folder.run("distance p.csv --to corner.csv --planar").column("distance"), [2.0]);
}

#[test]
fn a_bad_row_is_named_and_nothing_is_printed() {
    let folder =
        Folder::with(&[CORNER, ("p.csv", "x,y\n1,2\n3,four\n"), ("huge.csv", "x,y\n1,2\n1e200,0\n")]);
    let run = folder.run("distance p.csv --to corner.csv");
    run.assert_fails("p.csv, line 3: column y: `four` is not a number");
    assert_eq!(run.out, "");
    folder.run("distance huge.csv --to corner.csv").assert_fails("huge.csv: point 1");
    folder.run("distance corner.csv --to huge.csv").assert_fails("1e200 is past the limit");
}

#[test]
fn every_backend_prints_the_same() {
    let expected = Run::of(&mut command(home(), SAMPLE));
    for backend in Backend::available() {
        let run = Run::of(&mut command(home(), &format!("{SAMPLE} --threads 1 --backend {backend}")));
        assert_eq!(run.text(), expected.text());
        run.assert_says(&format!("{backend}, 1 thread,"));
    }
}
