//! The files hold made-up rows, as written by the program that each is named after.

use std::process::Command;
use std::{env, fs};

use abreast_io::{Options, PointReader, ReadAs, Role, Space, Target, WarningKind};

use crate::{assert_refused, attributes, dataset, drawn, keeping, kept, kinds, points_with};

fn file(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/files/{name}.parquet", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn polygons_are_the_same_in_every_encoding() {
    for (name, code) in
        [("geopandas-wkb", Some(4326)), ("geopandas-polygons", Some(4326)), ("duckdb-geometry", None)]
    {
        let data = dataset("-", file(name), &keeping(&["NAME", "v"]));
        let rings = [
            "0: 0 0,9 0,9 9,0 9,0 0",
            "0 hole: 1 1,2 1,2 2,1 1",
            "2: 20 0,29 0,29 9,20 0",
            "2: 30 0,39 0,39 9,30 9,30 0",
            "2 hole: 31 1,32 1,32 2,31 1",
        ];
        assert_eq!(drawn(&data), rings, "{name}");
        assert_eq!(attributes(&data), ["Zürich|1.5", "b|", "Łódź, \"x\"|100"]);
        assert_eq!(
            (data.target.space(), data.crs.as_ref().and_then(|crs| crs.epsg())),
            (Space::LonLat, code)
        );
        assert!(data.has_straight_edges() && kinds(&data.warnings) == [WarningKind::NoPosition]);
    }
}

#[test]
fn lines_are_found_with_or_without_metadata() {
    for (name, code) in [("geopandas-lines", Some(25832)), ("pandas-wkb", None)] {
        let mut data = dataset("a.parquet", file(name), &keeping(&[]));
        assert_eq!(drawn(&data), ["0: 0 0,1 1", "2: 2 2,3 3", "2: 4 4,5 5,6 6"]);
        assert_eq!(data.crs.as_ref().and_then(|crs| crs.epsg()), code);
        assert_eq!(data.assume_degrees().unwrap(), code.is_none());
    }
}

#[test]
fn points_keep_their_heights_and_rows() {
    let file = file("geopandas-points");
    let mut reader = PointReader::from_reader(&file[..], "a.parquet", &keeping(&[])).unwrap();
    assert_eq!(reader.crs().unwrap().epsg(), Some(32633));
    assert_eq!(reader.next().unwrap().unwrap().as_3d().unwrap()[0], [1.0, 2.0, 3.0]);
    let all = points_with("a.parquet", &file, &keeping(&[]));
    assert_eq!((all.as_3d().unwrap()[1], all.row(1)), ([4.0, 5.0, 6.0], 2));
}

#[test]
fn coordinates_and_kept_columns_may_be_of_any_type() {
    let read = |name| points_with("a.parquet", file(name), &keeping(&["name", "v"]));
    let polars = read("polars");
    assert_eq!((polars.coordinates(), polars.row(1)), (&[1.5, 2.0, 1.0, 3.0, 0.5, 3.0][..], 2));
    assert_eq!(kept(&polars), ["a|2020-01-02T03:04:05.500", "c|2020-01-02T03:04:05.500"]);
    let decimals = read("duckdb-decimals");
    assert_eq!((decimals.space(), decimals.coordinates()), (Space::LonLat, &[11.005, -48.25][..]));
    assert_eq!(kept(&decimals), ["b68303de-f443-41da-98fa-4d41530c3f69|2020-02-03"]);
    let halves = read("pyarrow-halves");
    assert_eq!(halves.coordinates(), [1.5, -0.25]);
    assert_eq!(kept(&halves), [format!("{}|{}", u64::MAX, u32::MAX)]);

    let swapped = keeping(&[]).with_columns([(Role::X, "z"), (Role::Y, "1")]);
    assert_eq!(points_with("-", file("polars"), &swapped).coordinates(), [1.0, 1.5, 3.0, 3.0]);
    assert_refused("a.parquet", file("polars"), None, "row 1: column x: the value is missing");
}

#[test]
fn rows_are_joined_only_if_a_column_or_the_caller_says_so() {
    let data = dataset("-", file("pyarrow-deltas"), &keeping(&["line"]));
    let Target::Polylines(roads) = &data.target else { panic!("there is a line column") };
    assert_eq!(roads.lines, [0..2500, 2500..5000]);
    assert_eq!(roads.vertices.as_2d().unwrap()[4999], [4999.0, 0.0]);
    assert_eq!(attributes(&data), ["road 0", "road 1"]);

    assert!(matches!(dataset("-", file("polars"), &keeping(&[])).target, Target::Cloud(_)));
    let joined = dataset("-", file("polars"), &keeping(&[]).with_read_as(ReadAs::Lines));
    assert_eq!(drawn(&joined), ["0: 1.5 2 1,3 0.5 3"]);
}

#[test]
fn counts_of_a_page_are_not_trusted() {
    let least = file("pyarrow-least");
    assert_eq!(points_with("-", &least, &Options::new()).coordinates(), [1.0, 2.0]);
    // The first page is a dictionary of 8 bytes and 1 value. Thrift doubles its integers.
    assert_eq!(least[4..13], [0x15, 4, 0x15, 16, 0x15, 20, 0x4c, 0x15, 2]);
    let with = |at: usize| [&least[..at], b"\xfe\xff\xff\xff\x0f", &least[at + 1..]].concat();
    assert_refused("a.parquet", with(7), None, "a page unpacks to more than the limit");
    assert_refused("a.parquet", with(12), None, "claims more values than it can hold");
}

#[test]
fn broken_file_is_refused() {
    assert_refused("a.parquet", file("pyarrow-lz4"), None, "LZ4_RAW is not read");
    assert_refused("a.parquet", &file("polars")[..900], None, "cut short");
    let file = file("duckdb-geometry");
    for at in 0..file.len() {
        let damaged = [&file[..at], &[file[at] ^ 0x47], &file[at + 1..]].concat();
        match Target::from_reader(&damaged[..], "a.parquet", &Options::new()) {
            Ok(Target::Polylines(all)) => assert!(all.segments().all(|[_, end]| end < all.vertices.len())),
            Ok(other) => assert!(matches!(other, Target::Cloud(_))),
            Err(error) => assert!(error.to_string().starts_with("a.parquet")),
        }
    }
}

#[test]
fn deep_schema_is_refused_without_overflowing_the_stack() {
    let nested = |depth: u32| {
        // The version, then a list of nodes. A group is required, is named `g` and has one child.
        let count = [0, 7, 14].map(|shift| ((depth + 1) >> shift) as u8 & 0x7f | u8::from(shift < 14) << 7);
        let groups = b"\x35\0\x18\x01g\x15\x02\0".repeat(depth as usize);
        let footer =
            [&b"\x15\x02\x19\xfc"[..], &count, &groups, b"\x15\x0a\x25\0\x18\x01x\0\x16\0\x19\x0c\0"]
                .concat();
        [&b"PAR1"[..], &footer, &(footer.len() as u32).to_le_bytes(), b"PAR1"].concat()
    };
    assert_refused("a.parquet", nested(100), None, "but found `g.g.g");
    assert_refused("a.parquet", nested(101), None, "nested more than 100 deep");
    assert_refused("a.parquet", nested(200_000), None, "nested more than 100 deep");
}

#[test]
fn decoders_panic_is_not_printed() {
    // The hook is the whole process's, so the test below runs in one of its own.
    let mut test = Command::new(env::current_exe().unwrap());
    let run = test.args(["--exact", "parquet::damaged_page_is_refused", "--nocapture"]).output().unwrap();
    assert!(String::from_utf8_lossy(&run.stdout).contains("1 passed"));
    assert_eq!(String::from_utf8_lossy(&run.stderr), "");
}

#[test]
fn damaged_page_is_refused() {
    let mut file = file("duckdb-geometry");
    file[146] ^= 1;
    assert_refused("a.parquet", file, None, "column geom: its data is broken");
}

#[test]
fn folder_is_refused_as_one() {
    let error = Target::open(env!("CARGO_MANIFEST_DIR"), &Options::new()).unwrap_err();
    assert!(error.to_string().contains("it is a folder"), "{error}");
}
