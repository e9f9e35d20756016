//! Coordinate systems.

use abreast_io::{Crs, Options, Space};

use crate::{assert_refused, dataset};

/// As in a `.prj` file, with no code.
const ESRI: &str = r#"PROJCS["Arizona_Central",GEOGCS["GCS_North_American_1983",DATUM["D",SPHEROID["GRS",6378137.0,298.26]],
    UNIT["Degree",0.0174532925199433]],PARAMETER["False_Easting",700000.0],PARAMETER["Central_Meridian",-111.9166666666667],
    UNIT["Foot",0.3048]]"#;

const WKT2: &str = r#"PROJCRS["Arizona",CONVERSION["a",PARAMETER["False easting",213360,LENGTHUNIT["metre",1]],
    PARAMETER["Longitude of natural origin",-111.916666666667,ANGLEUNIT["degree",0.0174532925199433]]],
    AXIS["X",east,LENGTHUNIT["foot",0.3048]],ID["EPSG",2223]]"#;

const PROJJSON: &str = r#"{"type":"ProjectedCRS","name":"Arizona","id":{"authority":"EPSG","code":2223},"conversion":{"parameters":[
    {"name":"Longitude of natural origin","value":-111.916666666667,"unit":"degree"},
    {"name":"False easting","value":700000,"unit":{"conversion_factor":0.3048}}]},
    "coordinate_system":{"subtype":"Cartesian","axis":[{"unit":{"conversion_factor":0.3048}}]}}"#;

fn point_in(crs: &str) -> String {
    format!(r#"{{"type":"Point","crs":{crs},"coordinates":[1,2]}}"#)
}

fn declared(crs: &str) -> Crs {
    dataset("a.json", point_in(crs), &Options::new()).crs.unwrap()
}

#[test]
fn projected_geojson_is_planar() {
    for (name, code, space) in [
        ("urn:ogc:def:crs:EPSG::32633", 32633, Space::Xy),
        ("urn:ogc:def:crs,crs:EPSG::32633,crs:EPSG::5773", 32633, Space::Xy),
        ("EPSG:25832+7837", 25832, Space::Xy),
        ("http://www.opengis.net/def/crs/EPSG/0/4258", 4258, Space::LonLat),
        ("urn:ogc:def:crs:OGC:1.3:CRS84", 4326, Space::LonLat),
    ] {
        let data =
            dataset("a.json", point_in(&format!(r#"{{"properties":{{"name":"{name}"}}}}"#)), &Options::new());
        assert_eq!((data.crs.unwrap().epsg(), data.target.space()), (Some(code), space));
    }
    assert_refused("a.json", point_in("\"EPSG:3857\"") + &point_in("\"EPSG:2056\""), 1, "in both");
}

#[test]
fn system_with_no_code_is_told_by_its_figures() {
    let esri = Crs::from_wkt(ESRI).unwrap();
    let assert_differs = |other: Crs, expected: bool| {
        assert_eq!([esri.differs_from(&other), other.differs_from(&esri)], [expected; 2], "{other:?}");
    };
    for (from, to) in [("", ""), ("-111.9", "-110.1"), ("0.3048", "0.30480061")] {
        assert_differs(Crs::from_wkt(&ESRI.replace(from, to)).unwrap(), from != to);
        assert_differs(Crs::from_wkt(&WKT2.replace(from, to)).unwrap(), from != to);
        assert_differs(declared(&PROJJSON.replace(from, to)), from != to);
    }
    for code in [32612, 32712, 3857, 4269] {
        assert_differs(Crs::from_epsg(code), true);
    }
    assert_differs(Crs::from_epsg(2223), false);
}

#[test]
fn code_that_adds_a_height_is_the_same_system() {
    for (compound, plain) in [(5555, 25832), (5975, 25835), (7417, 25833), (5698, 2154), (6349, 6318)] {
        assert!(!Crs::from_epsg(compound).differs_from(&Crs::from_epsg(plain)), "{compound}");
    }
    assert!(Crs::from_epsg(5555).differs_from(&Crs::from_epsg(25833)));
}
