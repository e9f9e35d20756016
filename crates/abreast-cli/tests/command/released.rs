//! Command lines of 0.1.0 give what they gave, and the files that it wrote still open whole.

use std::fs;
use std::path::Path;

use crate::{Folder, Run, assert_close, command};

/// 0.1.0 wrote the outputs in this folder from the inputs beside them. Never change either.
const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

fn released(name: &str) -> Vec<u8> {
    fs::read(Path::new(RELEASED).join(name)).unwrap()
}

fn distance(arguments: &str) -> Run {
    Run::of(&mut command(Path::new(RELEASED), &format!("distance {arguments}")))
}

/// The file that a command line writes, if the file's name is added at its end.
fn written(name: &str, arguments: &str) -> Vec<u8> {
    let folder = Folder::with(&[]);
    Run::of(command(Path::new(RELEASED), &format!("distance {arguments}")).arg(folder.path(name))).text();
    fs::read(folder.path(name)).unwrap()
}

#[test]
fn every_option_gives_the_same_bytes() {
    for (name, arguments) in [
        ("kept.csv", "points.csv --to mesh.obj --signed --keep name,x,y,z -o"),
        ("plain.tsv", "points.csv --to mesh.obj --threads 1 --backend scalar --keep x,y,z --output"),
        ("cloud.csv", "points.csv --to mesh.obj --as points --within 5 -o"),
        ("planar.csv", "places.csv --to field.geojson --planar -o"),
    ] {
        let shown = |bytes: Vec<u8>| bytes.escape_ascii().to_string();
        assert_eq!(shown(written(name, arguments)), shown(released(name)), "{arguments}");
    }
}

#[test]
fn ply_keeps_its_properties_and_adds_two_after_them() {
    const ADDED: &str = "property double scalar_distance\nproperty float quality\nend_header";
    let files = [written("colored.ply", "points.csv --to mesh.obj --signed -o"), released("colored.ply")];
    let [now, then] = files.each_ref().map(|file| {
        let (header, body) =
            file.split_at(file.windows(11).position(|word| word == b"end_header\n").unwrap() + 11);
        (str::from_utf8(header).unwrap(), body)
    });
    assert_eq!(now.0, then.0.replace("end_header", ADDED));
    assert_eq!(Vec::from_iter(now.1.chunks(39 + 12).map(|vertex| &vertex[..39])).concat(), then.1);
}

#[test]
fn the_earth_gives_the_same_columns() {
    let now = distance("places.csv --to field.geojson --signed --keep lon,lat");
    let then = String::from_utf8(released("globe.csv")).unwrap();
    assert_eq!(now.text().lines().next(), then.lines().next());
    // The last digits come from the platform's trigonometry.
    for name in then.lines().next().unwrap().split(',') {
        assert_close(&now.column(name), &crate::column(&then, name).unwrap(), 1e-6);
    }
}

#[test]
fn what_it_wrote_opens_whole() {
    let expected = distance("points.csv --to mesh.obj");
    for name in ["kept.csv", "plain.tsv", "colored.ply"] {
        assert_eq!(distance(&format!("{name} --to mesh.obj")).text(), expected.text(), "{name}");
    }
    let table =
        distance("kept.csv --to mesh.obj --keep index,distance,nearest_x,nearest_y,nearest_z,element,name");
    assert!(table.text().contains(",0,-1.0,0.0,2.0,3.0,2,\"a, b\"\n"), "{}", table.out);
    let cloud = distance("colored.ply --to mesh.obj --keep red,green,blue,distance,element");
    assert!(cloud.text().contains(",229,237,242,-1,2\n"), "{}", cloud.out);
    assert_eq!(distance("points.csv --to colored.ply --as points").column("distance"), [0.0; 3]);
    assert_eq!(
        distance("globe.csv --to field.geojson").text(),
        distance("places.csv --to field.geojson").text()
    );
}

#[test]
fn backends_and_features_keep_their_names() {
    for name in ["scalar", "wide128", "wide256", "avx2"] {
        let backend = abreast::Backend::from_name(name).expect(name);
        let run = distance(&format!("points.csv --to mesh.obj --backend {name}"));
        assert_eq!(run.code, Some(if backend.is_available() { 0 } else { 2 }), "{}", run.err);
    }
    for feature in ["default", "simd", "parallel", "std"] {
        assert!(include_str!("../../Cargo.toml").contains(&format!("\n{feature} = [")), "{feature}");
    }
}
