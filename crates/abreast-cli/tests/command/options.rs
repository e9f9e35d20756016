//! Choosing rows and columns, and streams of many blocks.

use std::fmt::Write;
use std::fs::File;

use crate::{Folder, Run};

const AXIS: (&str, &str) = ("axis.csv", "x,y\n0,0\n10,0\n");

#[test]
fn within_writes_the_near_points_under_their_own_indices() {
    let folder = Folder::with(&[AXIS, ("p.csv", "x,y\n1,3\n1,2\n1,2.01\n1,0\n")]);
    let run = folder.run("distance p.csv --to axis.csv --within 2");
    assert_eq!(run.column("index"), [1.0, 3.0]);
    run.assert_says("2 points within 2, of 4");
    assert_eq!(folder.run("distance p.csv --to axis.csv --within 0").column("index"), [3.0]);
}

#[test]
fn no_points_give_a_header_alone() {
    let run = Folder::with(&[AXIS, ("p.csv", "x,y\n")]).run("distance p.csv --to axis.csv");
    assert_eq!(run.text(), "index,distance,nearest_x,nearest_y,element\n");
    run.assert_says("count    0 points");
}

#[test]
fn kept_columns_are_text_that_no_spreadsheet_runs() {
    let points = "=name,x,y,distance\n=1+1,1,1,-4.5\n\"a, \"\"b\"\"\",2,1,@x\n";
    let run =
        Folder::with(&[AXIS, ("p.csv", points)]).run("distance p.csv --to axis.csv --keep distance,=name");
    assert_eq!(
        run.text(),
        "index,distance,nearest_x,nearest_y,element,input_distance,'=name\n\
         0,1.0,1.0,0.0,0,-4.5,'=1+1\n1,1.0,2.0,0.0,0,'@x,\"a, \"\"b\"\"\"\n"
    );
}

#[test]
fn bad_options_are_named() {
    let folder = Folder::with(&[AXIS]);
    for (options, message) in [
        ("--within -1", "0 or more"),
        ("--within nan", "0 or more"),
        ("--threads 0", "from 1 to 1024"),
        ("--backend gpu", "this CPU and build have scalar"),
        ("--keep colour", "there is no column `colour`"),
        ("-o missing/out.csv", "cannot write to missing/out.csv"),
    ] {
        folder.run(&format!("distance axis.csv --to axis.csv {options}")).assert_fails(message);
    }
    folder.run("distance - --to -").assert_fails("cannot both come from standard input");
}

#[test]
fn a_stream_of_several_blocks_keeps_its_order_and_its_text() {
    // Wide rows fill more than one block with few points.
    let (rows, padding) = (9000, "-".repeat(4000));
    let mut points = "id,x,y,note\n".to_owned();
    (0..rows).for_each(|row| writeln!(points, "{row},5,{row},{padding}").unwrap());
    let folder = Folder::with(&[AXIS, ("p.csv", &points)]);
    let mut command = folder.command("distance - --to axis.csv --keep id");
    let run = Run::of(command.stdin(File::open(folder.path("p.csv")).unwrap()));
    let expected: Vec<_> = (0..rows).map(f64::from).collect();
    for name in ["index", "distance", "id"] {
        assert!(run.column(name) == expected, "{name} is out of order");
    }
}
