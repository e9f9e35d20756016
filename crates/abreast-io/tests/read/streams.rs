use std::io::{self, Read};
use std::path::PathBuf;

use abreast_io::{ErrorKind, Options, PointReader, Points, Target};

use crate::geographic::{GEOJSON, GPX};
use crate::meshes::{OBJ, PLY, STL, binary_ply, binary_stl};
use crate::scans::{OFF, PCD, binary_pcd, compressed_pcd};
use crate::{assert_refused, points_with, target, utf16};

const TEXTS: &[(&str, &str)] = &[
    ("a.off", OFF),
    ("a.pcd", PCD),
    #[cfg(feature = "wkt")]
    ("a.wkt", "SRID=3857;POLYGON ((0 0, 1 0,\n1 1))\nPOINT EMPTY\n"),
    #[cfg(feature = "wkt")]
    ("a.csv", "id,wkt\n1,\"LINESTRING (0 0, 1 0)\"\n2,\n"),
    ("a.csv", "line,x,y\n\"a\",1,2\na,3,4\n"),
    ("a.obj", OBJ),
    ("a.ply", PLY),
    ("a.stl", STL),
    ("a.gpx", GPX),
    ("a.geojson", GEOJSON),
];

fn samples() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let texts = TEXTS.iter().map(|&(name, text)| (name, text.into()));
    texts.chain([
        ("a.stl", binary_stl(1)),
        ("a.ply", binary_ply("big")),
        ("a.pcd", binary_pcd()),
        ("a.pcd", compressed_pcd()),
    ])
}

fn saved(name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, content).unwrap();
    path
}

/// Gives a byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, 1).read(buffer)
    }
}

#[test]
fn format_is_told_from_the_content_or_an_extension_in_any_case() {
    for (name, file) in samples() {
        assert_eq!(target("standard input", &file), target(name, &file), "{name}");
        assert_eq!(target(&name.to_uppercase(), &file), target(name, &file), "{name}");
    }
    assert_refused("a.xlsx", b"PK\x03\x04", None, "save it as CSV");
}

#[test]
fn every_text_format_takes_utf16_and_any_line_end() {
    for &(name, text) in TEXTS {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for file in [utf16(&windows, u16::to_le_bytes), windows.into(), text.replace('\n', "\r").into()] {
            assert_eq!(
                Target::from_reader(Trickle(&file), "-", &Options::new()).unwrap(),
                target(name, text)
            );
        }
    }
}

#[test]
fn cut_or_damaged_file_is_refused_or_gives_valid_geometry() {
    for (name, file) in samples() {
        for at in 0..file.len() {
            let damaged = b"\0\n\"9-\xff".map(|byte| [&file[..at], &[byte], &file[at + 1..]].concat());
            for file in damaged.iter().map(Vec::as_slice).chain([&file[..at]]) {
                let is_valid = match Target::from_reader(file, name, &Options::new()) {
                    Ok(Target::Mesh(mesh)) => mesh
                        .triangles
                        .as_flattened()
                        .iter()
                        .all(|&index| (index as usize) < mesh.vertices.len()),
                    Ok(Target::Polylines(lines)) => {
                        lines.segments().all(|[_, end]| end < lines.vertices.len())
                    }
                    Ok(cloud) => matches!(cloud, Target::Cloud(points) if !points.is_empty()),
                    Err(error) => error.to_string().starts_with(name),
                };
                assert!(is_valid, "{name} at byte {at}");
            }
        }
    }
}

#[test]
fn long_table_comes_in_blocks_in_order_with_progress() {
    let row = |index| format!("{index},0,{}\r\n", "-".repeat(90));
    let file = "x,y,pad\r\n".to_owned() + &(0..100_000).map(row).collect::<String>();
    let mut reader = PointReader::open(saved("long.csv", &file), &Options::new()).unwrap();
    let size = file.len() as u64;
    assert!(reader.bytes_read() < size / 2);

    let blocks: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
    assert_eq!(blocks.len(), 3);
    assert!(
        blocks.iter().flat_map(|block| block.as_2d().unwrap()).map(|point| point[0] as u32).eq(0..100_000)
    );
    assert_eq!((reader.bytes_read(), reader.total_bytes()), (size, Some(size)));
    assert_refused("a.csv", file + "1,?,\n", 100_002, "`?`");
}

#[test]
fn quoted_lines_that_look_like_rows_survive_block_boundaries() {
    let note = |index| "7,7,\n".repeat(if index == 9 { 40_000 } else { 200 });
    let rows: String = (0..5_000).map(|index| format!("{index},0,\"{}\"\n", note(index))).collect();
    let read = points_with("a.csv", format!("x,y,note\n{rows}"), &Options::new().with_kept_columns(["note"]));
    assert!(read.as_2d().unwrap().iter().map(|point| point[0] as usize).eq(0..5_000));
    assert!((0..5_000).all(|index| read.kept(index).eq([note(index)])));
}

#[test]
fn long_ply_comes_in_blocks() {
    let header = "ply\nformat ascii 1.0\nelement vertex 70000\nproperty int x\nproperty int y\nend_header\n";
    let file = header.to_owned() + &"1 2\n".repeat(70_000);
    let reader = PointReader::from_reader(file.as_bytes(), "-", &Options::new()).unwrap();
    assert!(reader.map(|block| block.unwrap().len()).eq([65_536, 4_464]));
}

#[test]
fn endless_line_is_refused() {
    for (name, start, line) in [("a.csv", "", 1), ("a.csv", "x,y\n1,2\n", 3), ("a.obj", "v 0 0 0\n", 2)] {
        let endless = start.as_bytes().chain(io::repeat(b'1'));
        let error = Points::from_reader(endless, name, &Options::new()).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("{name}, line {line}: the line is longer than the limit of 1 MiB")
        );
    }
}

#[test]
fn count_that_the_file_cannot_hold_is_refused_on_opening() {
    let ply = saved("huge.ply", PLY.replace("vertex 4", "vertex 4000000000"));
    for (path, cause) in [(ply, "can hold"), (saved("huge.stl", binary_stl(u32::MAX)), "holds 1")] {
        let message = PointReader::open(path, &Options::new()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn missing_file_is_named() {
    let error = Target::open("no such file.obj", &Options::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::NotFound));
    assert!(error.to_string().starts_with("no such file.obj: "));
}

#[cfg(feature = "gzip")]
fn gzip(content: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(content, flate2::Compression::best()).read_to_end(&mut packed).unwrap();
    packed
}

#[test]
#[cfg(feature = "gzip")]
fn gzip_may_be_around_any_format_and_in_several_members() {
    for (name, file) in samples() {
        let packed = [gzip(&file[..20]), gzip(&file[20..])].concat();
        assert_eq!(target(&format!("{name}.GZ"), &packed), target(name, &file), "{name}");
        assert_eq!(target("-", &packed), target(name, &file), "{name}");
        assert_refused(name, &packed[..packed.len() - 4], None, "cut short");
    }
}

#[test]
#[cfg(all(feature = "gzip", feature = "parquet"))]
fn gzip_bomb_is_refused() {
    let mut packed = gzip(b"PAR1\x15");
    packed.extend(gzip(&[0; 1 << 20]).repeat(70));
    assert_refused("a.parquet.gz", packed, None, "over 200 times its size");
}

#[test]
fn known_format_that_is_not_read_is_refused_by_name() {
    let ptx = "1\n1\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n1 2 3 .5\n";
    for (file, name) in [
        (ptx, "PTX"),
        ("ASTM-E57\x01", "E57"),
        ("glTF\x02", "GLB"),
        ("SQLite format 3\0", "GeoPackage"),
        ("<?xml version='1.0'?>\n<kml>\n1,2,3\n4,5,6\n</kml>", "KML"),
        ("ncols 2\nnrows 2\ncellsize 1\n1 2\n3 4\n", "a grid"),
        ("$GPGGA,123519,4807.038,N,01131.000,E\n", "NMEA"),
    ] {
        for path in ["-", "a.txt", "a.xyz", "a.pts"] {
            assert_refused(path, file, None, name);
        }
    }
    assert_refused("a.3mf", "PK\x03\x04", None, "3MF");
    assert_refused("a.ptx", "1 2 3\n", None, "PTX");
    assert_refused("a.shx", "\0\0\x27\x0a", None, "name the .shp file");
    assert_eq!(points_with("a.csv", "PAR1,x,y\n0,1,2\n", &Options::new()).coordinates(), [1.0, 2.0]);
}
