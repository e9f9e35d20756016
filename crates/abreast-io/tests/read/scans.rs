//! PCD, PTS and OFF.

use abreast_io::{Target, WarningKind};

use crate::{assert_refused, dataset, keeping, kept, kinds, mesh, points, points_with};

pub const OFF: &str = "OFF\n4 2 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n3 0 1 3\n";

pub const PCD: &str = "# .PCD v0.7\nVERSION 0.7\nFIELDS rgb x y z n\nSIZE 4 4 4 8 2\nTYPE F F F F I\n\
    COUNT 1 1 1 1 2\nWIDTH 1\nHEIGHT 2\nPOINTS 2\nDATA ascii\n255 1.5 2 3 -1 7\n255 4 2 6 -1 8\n";

/// The bytes of each field of each point.
fn fields() -> [[Vec<u8>; 5]; 2] {
    [(1.5f32, 3f64, 7i16), (4.0, 6.0, 8)].map(|(x, z, n)| {
        let n = [-1, n].map(i16::to_le_bytes).concat();
        [vec![255, 0, 0, 0], x.to_le_bytes().into(), 2f32.to_le_bytes().into(), z.to_le_bytes().into(), n]
    })
}

/// With a field of padding, and zeros after the points.
fn padded(encoding: &str, body: &[u8]) -> Vec<u8> {
    let header =
        "FIELDS rgb x y z n _\nSIZE 4 4 4 8 2 1\nTYPE F F F F I U\nCOUNT 1 1 1 1 2 3\nWIDTH 2\nDATA ";
    [header.as_bytes(), encoding.as_bytes(), b"\n", body, &[0; 9]].concat()
}

pub fn binary_pcd() -> Vec<u8> {
    padded("binary", &fields().map(|point| [point.concat(), vec![9; 3]].concat()).concat())
}

pub fn compressed_pcd() -> Vec<u8> {
    let [first, second] = fields();
    let columns: Vec<_> = (0..5).flat_map(|field| [&first[field][..], &second[field]].concat()).collect();
    // Four bytes as they are, a repeat of them, and the rest in two runs.
    let packed = [&[3], &columns[..4], &[2 << 5, 3, 19], &columns[8..28], &[19], &columns[28..]].concat();
    padded(
        "binary_compressed",
        &[&[packed.len() as u32, 48].map(u32::to_le_bytes).concat()[..], &packed].concat(),
    )
}

#[test]
fn pcd_is_the_same_in_all_three_encodings() {
    for file in [PCD.into(), binary_pcd(), compressed_pcd()] {
        let cloud = points_with("-", file, &keeping(&["rgb", "n"]));
        assert_eq!(cloud.coordinates(), [1.5, 2.0, 3.0, 4.0, 2.0, 6.0]);
        assert_eq!(kept(&cloud), ["255|-1 7", "255|-1 8"]);
    }
    assert_eq!(points("a.pcd", "COLUMNS x y z\nPOINTS 1\nDATA ascii\n1 2 3").coordinates(), [1.0, 2.0, 3.0]);
}

#[test]
fn pixel_with_no_return_keeps_its_row() {
    let file = PCD.replace("1.5 2 3", "nan nan nan");
    let cloud = points_with("a.pcd", &file, &keeping(&[]));
    assert_eq!((cloud.len(), cloud.row(0)), (1, 1));
    assert_refused("a.pcd", file, 11, "not a finite number");
}

#[test]
fn broken_pcd_is_refused() {
    for (from, to, line, cause) in [
        ("POINTS 2", "POINTS 9999999999999", Some(12), "the file ends here"),
        ("POINTS 2", "POINTS 1", None, "more than the 1 points"),
        ("1 1 1 1 2", "1 1 1 1 9999999", Some(6), "within 1 MiB"),
        ("F F F F I", "F F F F", Some(5), "a value for each"),
        ("rgb x", "rgb u", None, "no field `x`"),
        (" -1 7", "", Some(11), "expected 6 values"),
    ] {
        assert_refused("a.pcd", PCD.replace(from, to), line, cause);
    }
    let bomb = "FIELDS x y z\nPOINTS 300000000\nDATA binary_compressed\n";
    let body = [2, 3_600_000_000u32].map(u32::to_le_bytes).concat();
    assert_refused("a.pcd", [bomb.as_bytes(), &body, &[0, 0]].concat(), None, "body is broken");
}

#[test]
fn pts_has_a_count_before_each_scan() {
    let data = dataset("a.pts", "2\n1 2 3 -5\n4 5 6 -5\n1\n7 8 9 -5\n", &keeping(&[]));
    assert!(matches!(&data.target, Target::Cloud(cloud) if cloud.len() == 3) && data.warnings.is_empty());
    assert_eq!(
        kinds(&dataset("a.pts", "3\n1 2 3\n4 5 6\n", &keeping(&[])).warnings),
        [WarningKind::Repaired]
    );
    assert_eq!(points("a.txt", "//X;Y;Z\n1\n1;2;3\n").coordinates(), [1.0, 2.0, 3.0]);
}

#[test]
fn off_is_read_in_its_dialects() {
    let plain = mesh("a.off", OFF);
    assert_eq!(
        (&plain.triangles[..], &plain.faces[..]),
        (&[[0, 1, 2], [0, 2, 3], [0, 1, 3]][..], &[0, 0, 1][..])
    );
    for file in [
        OFF.replace("OFF\n", "OFF"),
        OFF.replace("OFF\n4 2 0", "# made up\nOFF # too\n\n4 2"),
        OFF.replace("OFF\n", ""),
        OFF.replace("4 2 0", "4 2 1") + "0 1\n",
        "COFF 4 2 0\n0 0 0 9 9 9\n1 0 0 9 9 9\n1 1 0 9 9 9\n0 1 0 9 9 9\n4 0 1 2 3 .5 .5 .5\n3 0 1 3 7\n"
            .into(),
    ] {
        assert_eq!(mesh("a.off", &file), plain, "{file}");
    }
}

#[test]
fn broken_off_is_refused_with_its_line() {
    for (from, to, line, cause) in [
        ("4 2 0", "4 99999999999 0", 8, "the file ends before"),
        ("4 2 0", "4 1 0", 8, "more than its header declares"),
        ("3 0 1 3", "3 0 1 4", 8, "there is no vertex 4"),
        ("3 0 1 3", "99999999999 0 1 3", 8, "but has 3"),
        ("OFF", "4OFF", 1, "three dimensions"),
    ] {
        assert_refused("a.off", OFF.replace(from, to), line, cause);
    }
}
