//! Files that could be misread without a word.

use abreast_io::{ErrorKind, Options, PointReader, Points, ReadAs, Role, Space, Target, WarningKind};

use crate::meshes::{STL, binary_stl};
use crate::{assert_refused, attributes, dataset, drawn, keeping, kept, kinds, mesh, points, points_with};

fn warnings_of_points(file: &str) -> Vec<WarningKind> {
    let mut reader = PointReader::from_reader(file.as_bytes(), "a.csv", &keeping(&[])).unwrap();
    reader.by_ref().for_each(|block| drop(block.unwrap()));
    kinds(&reader.warnings())
}

#[test]
fn usual_names_are_known() {
    for (headers, space, expected) in [
        (
            &["Northing,Easting,Elevation", "N,E,H", "py,px,pz", "Points:1,Points:0,Points:2"][..],
            Space::Xyz,
            &[2.0, 1.0, 3.0][..],
        ),
        (&["UTM_N,UTM_E,id", "POINT_Y,POINT_X,FID", "ycoord,xcoord,n"], Space::Xy, &[2.0, 1.0]),
        (
            &[
                "stop_lat,stop_lon,stop_id",
                "decimalLatitude,decimalLongitude,id",
                "GPSLatitude,GPSLongitude,GPSAltitude",
                "location-lat,location-long,tag",
                "Y_LAT,X_LON,id",
                "LATITUDE N/S,LONGITUDE E/W,id",
                "lat_s,lon_s,id",
                "Lat (south negative),Lon (-W),id",
            ],
            Space::LonLat,
            &[2.0, 1.0],
        ),
        (&["Latitude (°S),Longitude (deg W),id", "lat_S,lon_W,id"], Space::LonLat, &[-2.0, -1.0]),
    ] {
        for header in headers {
            let read = points("a.csv", format!("{header}\n1,2,3\n"));
            assert_eq!((read.space(), read.coordinates()), (space, expected), "{header}");
        }
    }
    assert_refused("a.csv", "from_lat,from_lon,to_lat,to_lon\n1,2,3,4\n", 1, "name the same axis");
}

#[test]
fn ignored_height_gets_a_warning_unless_columns_are_given() {
    for name in ["Elevation", "ele", "ElevM", "ortho_ht", "Depth (m)", "z1", "Altitud"] {
        assert_eq!(
            warnings_of_points(&format!("x,y,{name}\n1,2,3\n")),
            [WarningKind::IgnoredHeight],
            "{name}"
        );
    }
    assert_eq!(warnings_of_points("x,y,relevance,z_error\n1,2,3,4\n"), []);
    let options = Options::new().with_columns([(Role::Z, "ele")]);
    assert_eq!(points_with("a.csv", "x,y,ele\n1,2,3\n", &options).coordinates(), [1.0, 2.0, 3.0]);
}

#[test]
fn angles_are_read_in_any_notation() {
    for file in [
        "lat;lon\n52°07'30\"N;3°15'00\"W",
        "lat,lon\nN 52 07.500,W 003 15.000",
        "lat,lon\n52:07:30,-3:15",
        "lat,lon\n52.125° North,3.25 west",
        "lat,lon\n5207.500N,00315.000W",
        "lat,lon\n520730N,0031500W",
        "lat,NS,lon,EW\n52.125,N,3.25,W",
        "lat_d,lat_m,lat_s,lon_d,lon_m,lon_s\n52,7,30,-3,15,0",
        "LatD,LatM,LatS,NS,LonD,LonM,LonS,EW\n52,7,30,N,3,15,0,W",
    ] {
        let read = points("a.csv", file);
        assert!(
            (read.coordinates()[0] + 3.25).abs() + (read.coordinates()[1] - 52.125).abs() < 1e-13,
            "{file}"
        );
    }
    assert_refused("a.csv", "lat,lon\n3.25W,52N\n", 2, "is no longitude");
    assert_eq!(points("a.xyz", "0.25D+01 1.0d0 -.5D-1\n").coordinates(), [2.5, 1.0, -0.05]);
}

#[test]
fn point_numbers_are_not_taken_for_x() {
    for file in [
        "101,500010.5,4100020.25,101.5,GRND\n",
        "1,10.5,20.5,1\n2,11.5,21.5,1\n4,1.5,2.5,3\n",
        "7,10.5,20.5,1.5\n3,11.5,21.5,1.5\n12,1.5,2.5,3.5\n",
    ] {
        assert_eq!(
            Points::from_reader(file.as_bytes(), "-", &Options::new()).unwrap_err().kind(),
            ErrorKind::Columns
        );
        let options = Options::new().with_columns([(Role::X, "2"), (Role::Y, "3"), (Role::Z, "4")]);
        assert_eq!(points_with("-", file, &options).coordinates()[0] % 100.0, 10.5);
    }
    assert_eq!(warnings_of_points("1,10.5,20.5,1.5\n2,11.5,21.5,1.5\n"), [WarningKind::PointNumbers]);
}

#[test]
fn lines_are_told_apart_and_ordered() {
    for file in [
        "X,Y,POLY_ID\n0,0,0\n1,0,0\n0,1,1\n1,1,1",
        "X,Y,track_fid,track_seg_id,track_seg_point_id\n0,0,0,0,0\n1,0,0,0,1\n0,1,1,0,0\n1,1,1,0,1",
        "X,Y,vertex_index\n0,0,0\n1,0,1\n0,1,0\n1,1,1",
        "> a\n0 0\n1 0\n> b\n0 1\n1 1",
        "0 0\n1 0\nNaN NaN\n0 1\n1 1",
        "shape_id,x,y,shape_pt_sequence\nA,1,0,10\nB,0,1,1\nA,0,0,9\nB,1,1,2",
    ] {
        assert_eq!(drawn(&dataset("a.txt", file, &keeping(&[]))), ["0: 0 0,1 0", "1: 0 1,1 1"], "{file}");
    }
    let parts = "id,part,x,y\n1,0,0,0\n1,0,1,0\n1,1,0,1\n1,1,1,1\n2,1,0,2\n2,1,1,2";
    assert_eq!(drawn(&dataset("a.csv", parts, &keeping(&[]))), ["0: 0 0,1 0", "0: 0 1,1 1", "1: 0 2,1 2"]);
}

#[test]
fn rows_that_nothing_tells_apart_are_joined_with_a_warning() {
    let warnings = |options: Options| kinds(&dataset("a.xyz", "0 0 0\n5 0 0\n", &options).warnings);
    assert_eq!(warnings(Options::new()), [WarningKind::JoinedRows]);
    assert_eq!(warnings(Options::new().with_read_as(ReadAs::Lines)), []);
    assert_eq!(warnings(Options::new().with_read_as(ReadAs::Points)), []);
}

#[test]
fn row_is_never_dropped_without_a_word() {
    let file = "name,lat,lon\na,,\nb,NA,NA\nc,1,2\nd,null,nan\n";
    assert_eq!(warnings_of_points(file), [WarningKind::NoPosition]);
    let read = points_with("a.csv", file, &keeping(&["name"]));
    assert_eq!((read.row(0), read.rows(), kept(&read)), (2, 4, vec!["c".into()]));
    assert_eq!(warnings_of_points("name,x,y\na,1,2\n# 2 well,3,4\n"), [WarningKind::CommentedRow]);
}

#[test]
fn geojson_may_be_a_sequence_with_nan_and_ids() {
    let feature = |id: u32, geometry: &str| {
        format!(
            "\x1e{{\"type\":\"Feature\",\"id\":{id},\"properties\":{{\"a\":NaN,\"b\":\"NaN\"}},\"geometry\":{geometry}}}\n"
        )
    };
    let file = feature(7, "null") + &feature(8, r#"{"type":"Point","coordinates":[1,2]}"#);
    let read = points_with("-", file, &keeping(&["id", "a", "b"]));
    assert_eq!((read.row(0), kept(&read)), (1, vec!["8||NaN".into()]));
}

#[test]
fn gpx_has_its_encoding_namespaces_and_garmins_road() {
    let route =
        b"<?xml version='1.0' encoding='windows-1251'?><g:gpx xmlns:g='g'><g:rte><g:name>\xe4\xe0</g:name>\
        <g:rtept lon='0' lat='0'><g:extensions><x:e><x:rpt lon='1' lat='0'/></x:e></g:extensions></g:rtept>\
        <g:rtept lon='1' lat='1'/></g:rte>\
        <g:trk><g:trkseg><g:trkpt/><g:trkpt lon='5' lat='5'/></g:trkseg></g:trk></g:gpx>";
    let both = dataset("a.gpx", route, &keeping(&["name"]));
    assert_eq!(drawn(&both), ["0: 0 0,1 0,1 1", "1: 5 5"]);
    assert_eq!(attributes(&both), ["да", ""]);
    assert_eq!(kinds(&both.warnings), [WarningKind::TrackAndRoute, WarningKind::NoPosition]);
    assert_eq!(drawn(&dataset("a.gpx", route, &keeping(&[]).with_read_as(ReadAs::Tracks))), ["0: 5 5"]);
}

#[test]
fn meshes_with_one_reading_are_read() {
    let edges = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n\
        property int64 label\nelement edge 2\nproperty int vertex1\nproperty uint64 vertex2\nend_header\n\
        0 0 0 7\n1 0 0 7\n1 1 0 7\n0 1\n1 2\n";
    assert_eq!(drawn(&dataset("a.ply", edges, &Options::new())), ["0: 0 0 0,1 0 0,1 1 0"]);
    assert_eq!(mesh("a.obj", "v 0 0 0\nv 1 0 0\nf 1 2\n").triangles, [[0, 1, 1]]);
    assert_eq!(mesh("a.stl", STL.replace("endloop", "end loop")), mesh("a.stl", STL));

    let miscounted = dataset("a.stl", binary_stl(0), &keeping(&[]));
    assert_eq!(miscounted.target, Target::Mesh(mesh("a.stl", binary_stl(1))));
    assert_eq!(kinds(&miscounted.warnings), [WarningKind::Repaired]);
}

#[test]
fn failed_formula_is_a_gap_and_no_comment() {
    for gap in ["#VALUE!", "#DIV/0!", "#REF!", "#NV", "<Null>", "missing", ".", "?"] {
        let read =
            points_with("a.csv", format!("x,y\n{gap},{gap}\n1,2\n{gap},5\n#NVIDIA\n3,4\n"), &keeping(&[]));
        assert_eq!(
            (read.coordinates(), read.row(0), read.row(1)),
            (&[1.0, 2.0, 3.0, 4.0][..], 1, 3),
            "{gap}"
        );
    }
}

#[test]
fn ply_may_have_numpys_halves_and_booleans() {
    let header = "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty bool seen\n\
        property float16 x\nproperty half y\nproperty uchar z\nend_header\n";
    let read =
        points_with("a.ply", [header.as_bytes(), b"\x01\0\x3e\0\xb4\x07"].concat(), &keeping(&["seen"]));
    assert_eq!((read.coordinates(), kept(&read)), (&[1.5, -0.25, 7.0][..], vec!["1".to_owned()]));
}

#[test]
fn survey_lines_are_told_apart_and_sorted() {
    let file = "transect,point_index,SHAPE@X,SHAPE@Y\nA,2,1,0\nA,3,2,0\nA,1,0,0\nB,1,0,5\nB,2,1,5\n";
    assert_eq!(drawn(&dataset("a.csv", file, &keeping(&[]))), ["0: 0 0,1 0,2 0", "1: 0 5,1 5"]);
}

#[test]
fn map_of_only_short_lines_keeps_geodesics() {
    let is_straight =
        |shape| dataset("a.wkt", format!("SRID=4326;{shape}"), &keeping(&[])).has_straight_edges();
    assert!(!is_straight("LINESTRING (10 50, 10.001 50)"));
    assert!(is_straight("LINESTRING (10 50, 11 50)") && is_straight("POLYGON ((0 0, 0.001 0, 0 0.001))"));
}
