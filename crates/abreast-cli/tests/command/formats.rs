//! Parquet, GeoJSON, PLY and LAS as the output.

use std::fs::{self, File};

use abreast_io::{Crs, Dataset, Options, Points, Space};
use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::{Value, json};

use crate::{Folder, assert_close};

const ROADS: &str = r#"{"type": "FeatureCollection", "crs": {"type": "name", "properties": {"name": "EPSG:32633"}},
    "features": [{"type": "Feature", "properties": {"name": "=High \"St\"", "lanes": 2},
                  "geometry": {"type": "LineString", "coordinates": [[0, 0], [10, 0]]}}]}"#;

fn folder() -> Folder {
    Folder::with(&[("t.geojson", ROADS), ("p.csv", "x,y,id,top speed\n1,2,007,\n,,a,1\n4,-0.5,b,7.5\n")])
}

fn write(folder: &Folder, options: &str) {
    folder.run(&format!("distance p.csv --to t.geojson {options}")).text();
}

/// Some columns of a written file, as numbers, point by point.
fn numbers(folder: &Folder, file: &str, columns: &[&str]) -> Vec<f64> {
    let points =
        Points::open(folder.path(file), &Options::new().with_kept_columns(columns.to_vec())).unwrap();
    (0..points.len()).flat_map(|point| points.kept(point)).map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn parquet_has_the_columns_of_the_table_with_their_types() {
    let folder = folder();
    let rows = || {
        let file = SerializedFileReader::new(File::open(folder.path("o.parquet")).unwrap()).unwrap();
        Vec::from_iter(file.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()))
    };
    write(&folder, "--with lanes,along --keep id -o o.parquet");
    assert_eq!(
        rows(),
        [
            r#"{index: 0, distance: 2.0, nearest_x: 1.0, nearest_y: 0E0, element: 0, lanes: "2", along: 1.0, id: "007"}"#,
            r#"{index: 2, distance: 0.5, nearest_x: 4.0, nearest_y: 0E0, element: 0, lanes: "2", along: 4.0, id: "b"}"#,
        ]
    );
    write(&folder, "--within 0 -o o.parquet");
    assert!(rows().is_empty());
}

#[test]
fn geojson_has_a_feature_at_each_point_and_names_a_projection() {
    let folder = folder();
    let read = |name| fs::read_to_string(folder.path(name)).unwrap();
    write(&folder, "--with name --keep id -o o.geojson");
    let file: Value = serde_json::from_str(&read("o.geojson")).unwrap();
    let properties = json!({
        "index": 2, "distance": 0.5, "nearest_x": 4.0, "nearest_y": 0.0, "element": 0, "name": "=High \"St\"", "id": "b"
    });
    let geometry = json!({"type": "Point", "coordinates": [4.0, -0.5]});
    assert_eq!(
        file["features"][1],
        json!({"type": "Feature", "geometry": geometry, "properties": properties})
    );
    assert_eq!(file["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::32633");
    assert_eq!(folder.run("distance o.geojson --to t.geojson").column("distance"), [2.0, 0.5]);

    write(&folder, "--with name --keep id -o o.geojsonl");
    let lines = Vec::from_iter(read("o.geojsonl").lines().map(|line| line.parse::<Value>().unwrap()));
    assert_eq!(file["features"], Value::Array(lines));
    write(&folder, "--within 0 -o o.geojson");
    assert_eq!(read("o.geojson").parse::<Value>().unwrap()["features"], json!([]));
}

#[test]
fn ply_has_the_names_that_viewers_load_and_keeps_numbers() {
    let folder = folder();
    let mut command =
        folder.command("distance p.csv --to t.geojson --beyond 0 --within 1 --with lanes -o o.ply --keep");
    crate::Run::of(command.arg("x,top speed")).text();
    let columns = ["distance", "scalar_distance", "quality", "lanes", "input_x", "top_speed"];
    assert_eq!(numbers(&folder, "o.ply", &columns), [0.5, 0.5, 0.5, 2.0, 4.0, 7.5]);
    folder
        .run("distance p.csv --to t.geojson --keep id -o text.ply")
        .assert_fails("point 2 has \"b\" for id");
    assert!(!folder.path("text.ply").exists());
}

#[test]
fn las_is_made_from_any_points_and_copied_from_las() {
    let folder = folder();
    write(&folder, "--with along -o first.laz");
    let first = Dataset::open(folder.path("first.laz"), &Options::new()).unwrap();
    assert_eq!((first.crs, first.target.space()), (Some(Crs::from_epsg(32633)), Space::Xyz));
    assert_close(
        &numbers(&folder, "first.laz", &["x", "y", "distance", "along"]),
        &[1.0, 2.0, 2.0, 1.0, 4.0, -0.5, 0.5, 4.0],
        1e-8,
    );

    fs::write(folder.path("well.xyz"), "4 -0.5 3\n").unwrap();
    folder.run("distance first.laz --to well.xyz --as points --within 3.5 -o second.las").text();
    assert_close(
        &numbers(&folder, "second.las", &["x", "input_distance", "along", "distance"]),
        &[4.0, 0.5, 4.0, 3.0],
        1e-8,
    );
    assert_eq!(
        Dataset::open(folder.path("second.las"), &Options::new()).unwrap().crs,
        Some(Crs::from_epsg(32633))
    );
}

#[test]
fn csv_is_never_written_under_the_name_of_another_format() {
    let folder = folder();
    for name in ["o.gpkg", "o.SHP", "o.e57", "o.csv.gz", "o.kml", "o.npy", "o.copc.laz"] {
        folder.run(&format!("distance p.csv --to t.geojson -o {name}")).assert_fails("cannot write");
        assert!(!folder.path(name).exists());
    }
}
