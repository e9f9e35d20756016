//! The readers, through their public API.

mod geographic;
mod hostile;
mod meshes;
mod polylines;
mod real_data;
mod streams;
mod tables;

use abreast_io::{Mesh, Options, Points, Polylines, Target};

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
