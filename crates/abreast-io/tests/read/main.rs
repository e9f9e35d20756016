//! The readers, through their public API.

mod geographic;
mod guesses;
mod hostile;
#[cfg(feature = "las")]
mod lidar;
mod meshes;
#[cfg(feature = "parquet")]
mod parquet;
mod polylines;
mod real_data;
mod scans;
#[cfg(feature = "shapefile")]
mod shapefile;
mod streams;
mod systems;
mod tables;
#[cfg(feature = "wkt")]
mod wkt;

use abreast_io::{Dataset, Mesh, Options, Points, Polylines, Target, Warning, WarningKind};

fn points_with(name: &str, file: impl AsRef<[u8]>, options: &Options) -> Points {
    Points::from_reader(file.as_ref(), name, options).unwrap_or_else(|error| panic!("{error}"))
}

fn points(name: &str, file: impl AsRef<[u8]>) -> Points {
    points_with(name, file, &Options::new())
}

fn target(name: &str, file: impl AsRef<[u8]>) -> Target {
    Target::from_reader(file.as_ref(), name, &Options::new()).unwrap_or_else(|error| panic!("{error}"))
}

fn mesh(name: &str, file: impl AsRef<[u8]>) -> Mesh {
    match target(name, file) {
        Target::Mesh(mesh) => mesh,
        other => panic!("not a mesh: {other:?}"),
    }
}

fn polylines(name: &str, file: impl AsRef<[u8]>) -> Polylines {
    match target(name, file) {
        Target::Polylines(polylines) => polylines,
        other => panic!("not polylines: {other:?}"),
    }
}

/// The options of a program that shows warnings.
fn keeping(columns: &[&str]) -> Options {
    Options::new().with_skipping(true).with_kept_columns(columns.to_vec())
}

fn dataset(name: &str, file: impl AsRef<[u8]>, options: &Options) -> Dataset {
    Dataset::from_reader(file.as_ref(), name, options).unwrap_or_else(|error| panic!("{error}"))
}

/// Each line as its feature and its coordinates. Holes are marked.
fn drawn(data: &Dataset) -> Vec<String> {
    let Target::Polylines(all) = &data.target else { panic!("not polylines: {:?}", data.target) };
    let vertices: Vec<_> = all.vertices.coordinates().chunks(all.vertices.space().dimensions()).collect();
    let words = |vertex: &&[f64]| vertex.iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
    let lines = all.lines.iter().enumerate().map(|(at, line)| {
        let is_hole = all.polygons.iter().any(|rings| rings.start < at && at < rings.end);
        let line = vertices[line.clone()].iter().map(words).collect::<Vec<_>>().join(",");
        format!("{}{}: {line}", data.features.of(at), if is_hole { " hole" } else { "" })
    });
    lines.collect()
}

/// Every feature's attributes, joined by `|`.
fn attributes(data: &Dataset) -> Vec<String> {
    (0..data.features.len() as u32)
        .map(|at| data.features.attributes(at).collect::<Vec<_>>().join("|"))
        .collect()
}

fn kinds(warnings: &[Warning]) -> Vec<WarningKind> {
    warnings.iter().map(Warning::kind).collect()
}

/// Every point's kept cells, joined by `|`.
fn kept(points: &Points) -> Vec<String> {
    (0..points.len()).map(|index| points.kept(index).collect::<Vec<_>>().join("|")).collect()
}

/// Asserts that the file is refused with a message that has its name, `line` and `cause`.
#[track_caller]
fn assert_refused(name: &str, file: impl AsRef<[u8]>, line: impl Into<Option<u64>>, cause: &str) {
    let error = Target::from_reader(file.as_ref(), name, &Options::new()).expect_err(cause);
    let message = error.to_string();
    assert!(message.starts_with(name) && message.contains(cause), "{message}");
    assert_eq!(error.line(), line.into(), "{message}");
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
