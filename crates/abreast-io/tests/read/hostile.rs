//! Small files that ask for much time, memory or screen. Each slow one would take minutes to hours if its
//! cost grew with the square of its size.

use std::f64::consts::TAU;

use abreast_io::{Options, PointReader, Points};

use crate::{assert_refused, kept, mesh, points, points_with, polylines};

#[test]
fn very_wide_table_needs_no_header() {
    let row = "7,".repeat(50_000) + "7\n";
    assert_eq!(points("a.csv", row.repeat(2)).coordinates(), [7.0; 6]);
}

#[test]
fn chain_of_quotes_is_not_followed_from_each_of_its_lines() {
    let top = "# x,y\n".repeat(100) + &format!("{}\",\"\n", "a".repeat(200)).repeat(4_000);
    assert_refused("a.csv", top, None, "the header is lost");

    let rows = format!("name,x,y\n{}{}", "a,1,2\n".repeat(300), "#a\",\"\n".repeat(150_000));
    assert_refused("a.csv", rows, 302, "a quote is opened here");
    assert_eq!(points("a.csv", "name,x,y\na,1,2\n#b,\"c\n#d\",\"\ne,3,4\n").len(), 2);
}

#[test]
fn labels_of_lines_may_be_many_or_long() {
    let many =
        format!("x,y{}\n{}", ",line".repeat(30_000), format!("1,2{}\n", ",a".repeat(30_000)).repeat(5));
    assert_eq!(polylines("a.csv", many).lines.len(), 1);

    let long = format!("x,y,line\n1,2,a{}b\n{}", " ".repeat(500_000), "1,2,a b\n1,2,\n".repeat(20_000));
    assert_eq!(polylines("a.csv", long).lines.len(), 1);
    assert_refused("a.csv", "x,y,line\n1,2,a b\n1,2,c\n1,2,a  b\n", 4, "line `a b` resumes");
}

#[test]
fn tangled_face_becomes_a_fan() {
    let star = (0..9_996).map(|i| (-f64::from(i) * TAU * 0.2499).sin_cos()).map(|(y, x)| [x, y]);
    let corners = star.chain([[900.0, 0.0], [900.0, 900.0], [-900.0, 900.0], [-900.0, 0.0]]);
    let vertices: String = corners.map(|[x, y]| format!("v {x} {y} 0\n")).collect();
    let face: String = (1..=10_000).map(|corner| format!(" {corner}")).collect();
    assert!(mesh("a.obj", format!("{vertices}f{face}\n")).triangles.into_iter().eq((2..10_000).map(|i| [
        0,
        i - 1,
        i
    ])));
}

#[test]
fn face_with_bridges_to_its_holes_is_no_tangle() {
    let hole = |x: u32| [[x, 0], [x, 1], [x - 1, 1], [x, 2], [x, 1], [x, 0]];
    let corners: Vec<_> =
        (1..=50).flat_map(|i| hole(3 * i)).chain([[200, 0], [200, 3], [0, 3], [0, 0]]).collect();
    let vertices: String = corners.iter().map(|[x, y]| format!("v {x} {y} 0\n")).collect();
    let face: String = (1..=corners.len()).map(|corner| format!(" {corner}")).collect();
    let twice_area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| corners[corner as usize].map(f64::from));
        ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs()
    };
    let triangles = mesh("a.obj", format!("{vertices}f{face}\n")).triangles;
    assert_eq!(triangles.iter().map(twice_area).sum::<f64>(), 2.0 * 600.0 - 50.0);
}

#[test]
fn kept_properties_cannot_fill_the_memory() {
    let feature = |name: &str, positions: usize| {
        let geometry =
            format!(r#"{{"type":"MultiPoint","coordinates":[{}]}}"#, vec!["[1,2]"; positions].join(","));
        format!(r#"{{"type":"Feature","properties":{{"name":"{name}"}},"geometry":{geometry}}}"#)
    };
    let options = Options::new().with_kept_columns(["name"]);
    let bare = r#"{"type":"Point","coordinates":[1,2]}"#;
    let file = [bare, &feature("a", 2), &feature("b", 0), bare, &feature("c", 1), bare].join("\n");
    assert_eq!(kept(&points_with("a.json", file, &options)), ["", "a", "a", "", "c", ""]);

    let error =
        Points::from_reader(feature(&"a".repeat(500_000), 1_000).as_bytes(), "a.json", &options).unwrap_err();
    assert!(error.to_string().contains("too long to repeat"), "{error}");
}

#[test]
fn long_kept_text_makes_blocks_of_ply_short() {
    let header = "ply\nformat ascii 1.0\nelement vertex 12\nproperty int x\nproperty int y\nproperty int n\nend_header\n";
    let file = header.to_owned() + &format!("1 2 {}\n", "3".repeat(1 << 19)).repeat(12);
    let reader =
        PointReader::from_reader(file.as_bytes(), "-", &Options::new().with_kept_columns(["n"])).unwrap();
    assert!(reader.map(|block| block.unwrap().len()).eq([8, 4]));
}

#[test]
fn message_repeats_little_of_the_file_and_no_control_character() {
    let noise = format!("\u{1b}[2J{}", "b".repeat(5_000));
    let ply = format!("ply\nformat ascii 1.0\nelement {noise} 1\nproperty int a\nelement vertex 1\n");
    let files = [
        ("a.csv", format!("x ({noise}),y\n1,2\nq,2\n")),
        ("a.gpx", format!("<gpx><a></{noise}></gpx>")),
        ("a.json", format!(r#"{{"type":"Feature","geometry":null,"properties":"{}"}}"#, &noise[1..])),
        ("a.ply", ply + "property int x\nproperty int y\nend_header\n"),
    ];
    for (name, file) in files {
        let options = Options::new().with_kept_columns((name == "a.json").then_some("name"));
        let message = Points::from_reader(file.as_bytes(), name, &options).unwrap_err().to_string();
        assert!(
            message.contains("bbb...") && message.len() < 300 && !message.contains('\u{1b}'),
            "{message:?}"
        );
    }
}
