//! What every reader promises of any file: a fit message, or geometry that is safe to use.

use abreast_io::{Error, Format, Mesh, Options, Points, Polylines, Space, Target};

/// Reads `file` in each way there is. Its length picks the options, so that any sample is a seed as it is.
pub fn read(file: &[u8], format: Format) {
    let options = Options::new().with_format(format).with_planar(file.len().is_multiple_of(3));
    let options = options.with_skipping(file.len() % 5 < 2);
    let keep: &[&str] = [&[][..], &["name"], &["x", "y"], &["time", "name"]][file.len() % 4];
    let target = checked_target(Target::from_reader(file, "-", &options));
    let points = checked(Points::from_reader(file, "-", &options));
    points.iter().for_each(|points| check_points(points, 0));

    if let Some(Target::Cloud(cloud)) = &target {
        // Only a target can drop the heights that some points lack, or prefer a column of geometry.
        let may_differ = matches!(format, Format::Table | Format::Wkt | Format::Shapefile | Format::Parquet);
        assert!(may_differ || points.as_ref().map(Points::coordinates) == Some(cloud.coordinates()));
    }
    if let Some(labelled) =
        checked(Points::from_reader(file, "-", &options.clone().with_kept_columns(keep.to_vec())))
    {
        check_points(&labelled, keep.len());
        // In a table, this compares the fast path with the general one.
        assert_eq!(points.as_ref().map(Points::coordinates), Some(labelled.coordinates()));
    }
    // These check their counts against the size of a file, which a stream does not have.
    if let Format::Ply | Format::Stl = format {
        let path = std::env::temp_dir().join(format!("abreast-fuzz-{}", std::process::id()));
        std::fs::write(&path, file).unwrap();
        let opened = Target::open(&path, &options);
        std::fs::remove_file(path).unwrap();
        let opened = checked_target(opened);
        assert!(opened == target || format == Format::Stl && target.is_none());
    }
}

/// One of the small files of the readers' tests.
pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../crates/abreast-io/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// `file` with a few bytes changed, as the start of `input` says. Few inputs are a sound binary file by chance.
pub fn damaged(file: &[u8], input: &[u8]) -> Vec<u8> {
    let mut damaged = file.to_vec();
    for &[low, high, byte] in input.as_chunks().0.iter().take(8) {
        damaged[usize::from(u16::from_le_bytes([low, high])) % file.len()] = byte;
    }
    damaged
}

/// The target, if there is one, after checking it or the error.
pub fn checked_target(result: Result<Target, Error>) -> Option<Target> {
    let target = checked(result)?;
    match &target {
        Target::Mesh(mesh) => check_mesh(mesh),
        Target::Polylines(polylines) => check_polylines(polylines),
        Target::Cloud(points) => {
            assert!(!points.is_empty());
            check_points(points, 0);
        }
        other => panic!("there is no check for {other:?}"),
    }
    Some(target)
}

/// The value, if there is one, after checking the error.
pub fn checked<T>(result: Result<T, Error>) -> Option<T> {
    if let Err(error) = &result {
        let message = error.to_string();
        assert!(!message.contains(char::is_control) && error.line() != Some(0), "{error:?}");
    }
    result.ok()
}

fn check_points(points: &Points, kept_columns: usize) {
    assert!(points.coordinates().iter().all(|value| value.is_finite()));
    assert!((0..points.len()).all(|index| points.kept(index).count() == kept_columns));
    if points.space() == Space::LonLat {
        assert!(points.as_2d().unwrap().iter().all(|[lon, lat]| lon.abs() <= 360.0 && lat.abs() <= 90.0));
    }
}

fn check_mesh(Mesh { vertices, triangles, faces, .. }: &Mesh) {
    assert!(vertices.as_flattened().iter().all(|value| value.is_finite()));
    assert!(triangles.as_flattened().iter().all(|&corner| (corner as usize) < vertices.len()));
    assert_eq!((faces.len(), faces.first()), (triangles.len(), Some(&0)));
    assert!(faces.windows(2).all(|pair| pair[1] - pair[0] <= 1));
}

fn check_polylines(polylines: &Polylines) {
    let Polylines { vertices, lines, polygons, .. } = polylines;
    check_points(vertices, 0);
    assert!(!lines.is_empty() && lines.iter().all(|line| !line.is_empty()));
    assert!(lines.iter().cloned().flatten().eq(0..vertices.len()));
    assert!(polylines.segments().all(|[_, end]| end < vertices.len()));
    for ring in polygons.iter().flat_map(|rings| &lines[rings.clone()]) {
        let vertex = |index| vertices.coordinates().chunks(vertices.space().dimensions()).nth(index);
        assert_eq!(vertex(ring.start), vertex(ring.end - 1));
    }
    if polylines.is_polygons() && lines.iter().all(|line| line.len() > 3) {
        assert!(polylines.is_closed());
    }
}
