use abreast_io::{Options, Space, Target};

use crate::{assert_refused, kept, points, points_with, polylines, target};

pub const GPX: &str = r#"<?xml version="1.0"?>
<gpx><wpt lat="9" lon="8"><name>Hut &amp; <![CDATA[well]]></name></wpt>
<trk><name>Walk</name><trkseg/>
<trkseg><trkpt lat="1" lon="2"><ele>700</ele></trkpt><trkpt lon="4" lat="3"/></trkseg>
<trkseg><trkpt lat="5" lon="6"><extensions><name>no</name></extensions></trkpt></trkseg></trk>
<rte><rtept lat="0" lon="0"/><rtept lat="0" lon="1"/></rte>
</gpx>
"#;

pub const GEOJSON: &str = r#"{"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": {"name": "caf\u00e9", "n": 1.50},
 "geometry": {"coordinates": [[0, 0, 500], [1, 0.1]], "type": "LineString"}},
{"type": "Feature", "properties": {"name": "nowhere"}, "geometry": null},
{"type": "Feature", "properties": null, "geometry": {"type": "Point", "coordinates": [9, 9]}},
{"type": "Feature", "properties": {"n": 2}, "geometry": {"type": "GeometryCollection", "geometries": [
 {"type": "MultiLineString", "coordinates": [[], [[2, 0], [3, 0]], [[4, 0]]]}]}}
]}"#;

#[test]
fn gpx_has_no_segment_between_track_segments() {
    let walk = polylines("a.gpx", GPX);
    assert_eq!(walk.vertices.space(), Space::LonLat);
    assert_eq!(walk.vertices.coordinates(), [2.0, 1.0, 4.0, 3.0, 6.0, 5.0, 0.0, 0.0, 1.0, 0.0]);
    assert!(walk.segments().eq([[0, 1], [2, 2], [3, 4]]));
    assert_eq!(walk.skipped_points, 1);
}

#[test]
fn gpx_points_keep_their_own_fields() {
    let read = points_with("a.gpx", GPX, &Options::new().with_kept_columns(["name", "ele"]));
    assert_eq!(kept(&read), ["Hut & well|", "|700", "|", "|", "|", "|"]);
}

#[test]
fn broken_gpx_is_refused_with_its_line() {
    assert_refused("a.gpx", GPX.replace(r#"lat="3""#, r#"lat="93""#), 4, "latitude 93");
    assert_refused("a.gpx", GPX.replace(r#"lat="5""#, ""), 5, "lat: the value is missing");
    assert_refused("a.gpx", GPX.replace("</rte>", "</trk>"), 6, "rte");
    assert_refused("a.gpx", GPX.replace("</gpx>\n", ""), 6, "cut short");
    assert_refused("a.gpx", "<gpx><trk><trkpt lat='1' lon='1'/></trk></gpx>", 1, "not inside");
    assert_refused("a.gpx", "<svg/>", 1, "not `gpx`");
}

#[test]
fn geojson_segments_are_numbered_through_collections() {
    let lines = polylines("a.geojson", GEOJSON);
    assert_eq!(lines.vertices.coordinates(), [0.0, 0.0, 1.0, 0.1, 2.0, 0.0, 3.0, 0.0, 4.0, 0.0]);
    assert!(lines.segments().eq([[0, 1], [2, 3], [4, 4]]));
    assert_eq!((lines.skipped_points, lines.is_polygons()), (1, false));
}

#[test]
fn geojson_points_keep_their_features_properties() {
    let read = points_with("a.geojson", GEOJSON, &Options::new().with_kept_columns(["name", "n"]));
    assert_eq!(kept(&read), ["café|1.50", "café|1.50", "|", "|2", "|2", "|2"]);
}

#[test]
fn polygons_own_their_holes_and_open_rings_are_closed() {
    let file = r#"{"type": "MultiPolygon", "coordinates": [
        [[[0,0],[9,0],[0,9],[0,0]], [[1,1],[1,2],[2,1],[1,1]]], [], [[[20,0],[21,0],[20,1]]]]}"#;
    let land = polylines("a.json", file);
    assert_eq!(land.polygons, [0..2, 2..3]);
    assert_eq!(land.lines, [0..4, 4..8, 8..12]);
    assert!(land.is_polygons() && land.is_closed());
}

#[test]
fn points_alone_are_a_cloud() {
    let point = r#"{"type": "Point", "coordinates": [1, 2]}"#;
    let cloud = Target::Cloud(points("a.csv", "lon,lat\n1,2\n1,2\n"));
    assert_eq!(target("a.json", format!("{point}\n{point}")), cloud);
    assert_eq!(target("a.json", format!("[{point}, {point}]")), cloud);
    assert_eq!(target("a.gpx", "<gpx><wpt lat='2' lon='1'/><wpt lat='2' lon='1'/></gpx>"), cloud);
}

#[test]
fn planar_geojson_takes_any_coordinates() {
    let file = r#"{"type": "Point", "coordinates": [500000, 4649776.22, 3]}"#;
    let read = points_with("a.json", file, &Options::new().with_planar(true));
    assert_eq!((read.space(), read.coordinates()), (Space::Xy, &[500000.0, 4649776.22][..]));
}

#[test]
fn broken_geojson_is_refused_with_its_line() {
    for (from, to, line, cause) in [
        ("[9, 9]", "[9, 99]", 5, "latitude 99"),
        ("[9, 9]", "[9]", 5, "two numbers"),
        ("[9, 9]", "[9, null]", 5, "missing"),
        ("[9, 9]", "[9, NaN]", 5, "missing"),
        ("[9, 9]", "[9, nine]", 5, "invalid JSON"),
        ("[[4, 0]]", "[4, 0]", 7, "expected an array"),
        ("\"Point\"", "\"Circle\"", 5, "`Circle` is not a GeoJSON type"),
        (", \"type\": \"LineString\"", "", 3, "missing field `type`"),
        (", \"geometry\": null", "", 4, "no `geometry`"),
        ("\n]}", "", 7, "cut short"),
    ] {
        assert_refused("a.json", GEOJSON.replace(from, to), line, cause);
    }
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    let nest = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    assert_refused("a.json", nest("[", "]", 100_000), 1, "expected a GeoJSON object");
    assert_refused("a.json", nest(r#"{"type":"GeometryCollection","geometries":["#, "]}", 5_000), 1, "deep");
    assert_refused("a.gpx", format!("<gpx>{}</gpx>", nest("<a>", "</a>", 100_000)), None, "no geometry");
}
