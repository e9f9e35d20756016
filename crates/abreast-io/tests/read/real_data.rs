//! Published models and maps, from the folder that `ABREAST_DATA` names.

use std::path::{Path, PathBuf};

use abreast_io::{Options, Points, Space, Target};

fn path(file: &str) -> PathBuf {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    workspace.join(std::env::var_os("ABREAST_DATA").unwrap_or("../shared".into())).join(file)
}

fn load(name: &str) -> Target {
    Target::open(path(&format!("data/{name}")), &Options::new()).unwrap()
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn meshes_have_their_published_counts() {
    for (name, vertices, triangles) in [
        ("stanford-bunny.obj", 35_947, 69_451),
        ("fandisk.obj", 6_475, 12_946),
        ("spot.obj", 2_930, 5_856),
        ("bunny-res2-ascii.ply", 8_171, 16_301),
        ("cycloidal-binary.ply", 21_384, 43_368),
        ("featuretype-binary.stl", 3 * 3_476, 3_476),
        ("angle_block-binary.stl", 3 * 704, 704),
        ("ballA.off", 1_900, 3_796),
        ("ADIS16480-ascii.stl", 3 * 7_436, 7_436),
    ] {
        let Target::Mesh(mesh) = load(name) else { panic!("{name} is a mesh") };
        assert_eq!((mesh.vertices.len(), mesh.triangles.len()), (vertices, triangles), "{name}");
        let cloud = Points::open(path(&format!("data/{name}")), &Options::new()).unwrap();
        assert_eq!(cloud.as_3d().unwrap(), mesh.vertices, "{name}");
    }
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn maps_and_tracks_have_their_published_counts() {
    for (name, lines, vertices, polygons) in [
        ("ne_50m_coastline.geojson", 1_429, 58_987 + 1_429, 0),
        ("ne_110m_admin_0_countries.geojson", 288 + 1, 10_654, 288),
        #[cfg(feature = "shapefile")]
        ("naturalearth_lowres.shp", 288 + 1, 10_654, 288),
        #[cfg(feature = "parquet")]
        ("example.parquet", 45, 1_343, 45),
        ("mojstrovka.gpx", 1, 184, 0),
        ("korita-zbevnica.gpx", 3, 871, 0),
    ] {
        let Target::Polylines(map) = load(name) else { panic!("{name} is polylines") };
        assert_eq!(
            (map.lines.len(), map.vertices.len(), map.polygons.len()),
            (lines, vertices, polygons),
            "{name}"
        );
        assert_eq!(map.segments().count(), vertices - lines, "{name}");
    }
}

#[test]
#[ignore = "needs ABREAST_DATA"]
fn answer_tables_give_their_points() {
    for (name, count, space) in
        [("spot", 2_000, Space::Xyz), ("coastline", 2_000, Space::Xy), ("route", 500, Space::LonLat)]
    {
        let points = Points::open(path(&format!("answers/{name}.csv")), &Options::new()).unwrap();
        assert_eq!((points.len(), points.space()), (count, space), "{name}");
    }
}
