use abreast_io::{ErrorKind, Options, Points, Role, Space, WarningKind};

use crate::{assert_refused, attributes, dataset, drawn, keeping, kept, kinds, points, points_with};

#[test]
fn geometries_may_be_laid_out_in_any_way() {
    for file in [
        "LINESTRING (0 0, 1 0)\nPOLYGON ((0 0, 9 0, 9 9, 0 0), (2 1, 3 1, 3 2, 2 1))\n",
        "# roads\n\nlinestring(0 0,1e0 0);Polygon (\n (0 0, 9 0, 9 9),\n (2 1, 3 1, 3 2)\n);",
        "\"LINESTRING M (0 0 5, 1 0 6)\",\n\"MULTIPOLYGON (((0 0, 9 0, 9 9), (2 1, 3 1, 3 2)))\"",
        "WKT\nMULTILINESTRING ((0 0, 1 0))\nGEOMETRYCOLLECTION (POLYGON ((0 0, 9 0, 9 9), (2 1, 3 1, 3 2)))\n",
        "7\tLINESTRING (0 0, 1 0)\n8\tPOLYGON ((0 0, 9 0, 9 9), (2 1, 3 1, 3 2))\n",
        "Roads,,\nid,geom,note\n,,(m)\n7,LINESTRING (0 0, 1 0),a\n,,\n8,\"POLYGON ((0 0, 9 0, 9 9), (2 1, 3 1, 3 2))\",b\n",
    ] {
        for name in ["a.wkt", "a.csv", "-"] {
            let data = dataset(name, file, &Options::new());
            assert_eq!(
                drawn(&data),
                ["0: 0 0,1 0", "1: 0 0,9 0,9 9,0 0", "1 hole: 2 1,3 1,3 2,2 1"],
                "{file}"
            );
            assert!(data.is_map && data.has_straight_edges() && data.target.space() == Space::Xy);
        }
    }
}

#[test]
fn third_number_is_z_unless_it_is_a_measure() {
    for file in [
        "POINT Z (1 2 3)",
        "POINTZ(1 2 3)",
        "POINT (1 2 3)",
        "POINT (1 2 3 4)",
        "MULTIPOINT (1 2 3)",
        "POINT ZM (1 2 3 4)",
    ] {
        assert_eq!(points("-", file).coordinates(), [1.0, 2.0, 3.0], "{file}");
    }
    assert_eq!(points("-", "POINTM(1 2 3)").coordinates(), [1.0, 2.0]);

    let mixed = "LINESTRING Z (0 0 5, 1 0 5)\nLINESTRING (0 1, 1 1)";
    assert_eq!(drawn(&dataset("-", mixed, &Options::new())), ["0: 0 0,1 0", "1: 0 1,1 1"]);
    let error = Points::from_reader(mixed.as_bytes(), "-", &Options::new()).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::NotGeographic, Some(2)));
}

#[test]
fn postgis_declares_its_system_in_text_and_in_hexadecimal() {
    for geometry in ["SRID=4326;POINT(1 2)", "0101000020E6100000000000000000F03F0000000000000040"] {
        for file in [geometry.to_owned(), format!("id,geom\n7,{geometry}"), format!("id;geom\n7;{geometry}")]
        {
            let read = points("-", &file);
            assert_eq!((read.space(), read.coordinates()), (Space::LonLat, &[1.0, 2.0][..]), "{file}");
        }
    }
    assert_refused(
        "a.wkt",
        "SRID=3857;POINT(1 2)\nSRID=25832;POINT(1 2)",
        2,
        "both EPSG:3857 and EPSG:25832",
    );
}

#[test]
fn row_with_no_geometry_keeps_its_number() {
    let file = ",name,geometry\n0,a,\n1,b,POINT (1 2)\n2,c,POINT EMPTY\n3,d,POINT (NaN NaN)\n4,e,None\n5,f,POINT (3 4)\n";
    let read = points_with("a.csv", file, &keeping(&["name"]));
    assert_eq!((read.row(0), read.row(1), kept(&read).concat()), (1, 5, "bf".into()));
    let data = dataset("a.csv", file, &keeping(&["name"]));
    assert_eq!(
        (attributes(&data).concat(), kinds(&data.warnings)),
        ("abcdef".into(), vec![WarningKind::NoPosition])
    );
}

#[test]
fn coordinates_place_the_points_and_geometry_the_lines() {
    let file = "lon,lat,the_geom\n5,6,\"LINESTRING (0 0, 1 0)\"\n";
    assert_eq!(points("a.csv", file).coordinates(), [5.0, 6.0]);
    assert_eq!(drawn(&dataset("a.csv", file, &Options::new())), ["0: 0 0,1 0"]);
    let labelled = "name,x,y\nPolygon (3),1,2\nPoint (north),3,4\n";
    assert_eq!(drawn(&dataset("a.csv", labelled, &Options::new())), ["0: 1 2,3 4"]);

    let two = "from,to\nPOINT (1 2),POINT (3 4)\n";
    assert_refused("a.csv", two, None, "`from`, `to` each hold a geometry");
    assert_eq!(
        points_with("a.csv", two, &Options::new().with_columns([(Role::Geometry, "to")])).coordinates(),
        [3.0, 4.0]
    );
}

#[test]
fn geometry_may_be_longer_than_any_other_row() {
    let line = format!("LINESTRING (0 0,{}1 1)", " ".repeat(1_100_000));
    for file in [format!("wkt,name\n\"{line}\",a\n"), line] {
        assert_eq!(drawn(&dataset("-", file, &Options::new())), ["0: 0 0,1 1"]);
    }
}

#[test]
fn broken_geometry_is_refused_with_its_line() {
    assert_refused("a.csv", "id,wkt\n1,unknown\n2,POINT (1 2)\n", 2, "not valid WKT");
    assert_refused("a.wkt", "PIONT (1 2)\nPOINT (1 2)\n", 1, "not valid WKT");
    for (geometry, cause) in [
        ("LINESTRING (0 0, 1 1", "never closed"),
        ("LINESTRING (0,0, 1,1)", "not valid WKT"),
        ("LINESTRING (0 0, 1 1 1)", "not valid WKT"),
        ("POINT (1e999 0)", "not a finite number"),
        ("CIRCULARSTRING (0 0, 1 1, 2 0)", "CIRCULARSTRING: curves"),
        ("0102000000FFFFFFFF", "invalid WKB"),
        (&("GEOMETRYCOLLECTION (".repeat(9_000) + "POINT (1 2" + &")".repeat(9_001)), "nest more than 32"),
    ] {
        assert_refused("a.wkt", format!("POINT (1 2)\n\n{geometry}\n"), 3, cause);
        assert_refused("a.csv", format!("id,wkt\n1,POINT (1 2)\n2,\"{geometry}\"\n"), 3, cause);
    }
}
