use abreast_io::{Options, Target};

use crate::{assert_refused, kept, mesh, points, points_with, target};

pub const OBJ: &str =
    "# square\nv 0 0 0\nv 0.1 0 0\nv 1 1 0\nv 0 1 0\nvn 0 0 1\nf 1/1 2//1 3/1/1 4\ng top\nf -1 -2 \\\n-3\n";

pub const PLY: &str = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z
element face 2\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n0.1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n3 3 2 1\n";

pub const STL: &str =
    "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.0e-001 0 0\nvertex 0 1 0
endloop\nendfacet\nendsolid a\n";

pub fn binary_stl(claimed: u32) -> Vec<u8> {
    let values = [0.0f32, 0.0, 1.0, 0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes);
    [format!("{:80}", "solid or not").as_bytes(), &claimed.to_le_bytes(), values.as_flattened(), &[0, 0]]
        .concat()
}

/// A triangle, with its face before its vertices and coordinates of three types.
pub fn binary_ply(order: &str) -> Vec<u8> {
    let mut file = format!(
        "ply\nformat binary_{order}_endian 1.0\nelement face 1\nproperty list uchar ushort vertex_index\n\
         element vertex 3\nproperty short z\nproperty double x\nproperty float y\nend_header\n\x03"
    )
    .into_bytes();
    let mut put = |big: &[u8]| if order == "big" { file.extend(big) } else { file.extend(big.iter().rev()) };
    [2u16, 0, 1].iter().for_each(|index| put(&index.to_be_bytes()));
    for (x, y, z) in [(0.1f64, 0.0f32, -300i16), (1.0, 0.0, 13), (0.0, 0.5, 10)] {
        put(&z.to_be_bytes());
        put(&x.to_be_bytes());
        put(&y.to_be_bytes());
    }
    file
}

#[test]
fn triangles_carry_their_face_and_text_keeps_full_precision() {
    for square in [mesh("a.obj", OBJ), mesh("a.ply", PLY)] {
        assert_eq!(square.vertices[1], [0.1, 0.0, 0.0]);
        assert_eq!(square.triangles, [[0, 1, 2], [0, 2, 3], [3, 2, 1]]);
        assert_eq!(square.faces, [0, 0, 1]);
    }
    assert_eq!(mesh("a.stl", STL).vertices, [[0.0; 3], [0.1, 0.0, 0.0], [0.0, 1.0, 0.0]]);
}

#[test]
fn concave_face_is_covered_exactly_and_keeps_its_winding() {
    let mut outline = [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]];
    for sign in [1.0, -1.0] {
        for _ in 0..outline.len() {
            let vertices = outline.map(|[y, z]| format!("v 7 {y} {z}\n")).concat();
            let corner = mesh("a.obj", vertices + "f 1 2 3 4 5 6\n");
            let areas = corner.triangles.iter().map(|triangle| {
                let [a, b, c] = triangle.map(|index| outline[index as usize]);
                sign * ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.0
            });
            assert!(areas.clone().all(|area: f64| area >= 0.0));
            assert_eq!(areas.sum::<f64>(), 5.0);
            outline.rotate_left(1);
        }
        outline.reverse();
    }
}

#[test]
fn collapsed_face_keeps_its_triangles() {
    assert_eq!(mesh("a.obj", "v 0 0 0\nv 1 0 0\nf 1 2 2 1\nf 1 1 1\n").faces, [0, 0, 1]);
}

#[test]
fn binary_ply_is_read_in_either_byte_order() {
    for order in ["little", "big"] {
        let triangle = mesh("a.ply", binary_ply(order));
        assert_eq!(triangle.vertices, [[0.1, 0.0, -300.0], [1.0, 0.0, 13.0], [0.0, 0.5, 10.0]]);
        assert_eq!(triangle.triangles, [[2, 0, 1]]);
        let read = points_with("a.ply", binary_ply(order), &Options::new().with_kept_columns(["z", "y"]));
        assert_eq!(kept(&read), ["-300|0", "13|0", "10|0.5"]);
    }
}

#[test]
fn binary_stl_may_begin_with_solid() {
    assert_eq!(mesh("a.stl", binary_stl(1)).vertices, [[0.0; 3], [0.5, 0.0, 0.0], [0.0, 1.0, 0.0]]);
}

#[test]
fn ply_without_faces_is_a_cloud() {
    let file = PLY.replace("face 2", "face 0").replace("4 0 1 2 3\n3 3 2 1\n", "");
    assert_eq!(target("a.ply", file), Target::Cloud(points("a.obj", OBJ)));
}

#[test]
fn broken_obj_is_refused_with_its_line() {
    for (statement, cause) in [
        ("f 1 2 9", "no vertex 9"),
        ("f 0 1 2", "`0` names no vertex"),
        ("f -5 1 2", "`-5` names no vertex"),
        ("f 1", "has 1"),
        ("v 1 2", "three coordinates"),
        ("v 1 2 nan", "finite"),
        ("v1 2 3", "keyword"),
    ] {
        assert_refused("a.obj", OBJ.replace("g top", statement), 8, cause);
    }
}

#[test]
fn broken_ply_is_refused_with_its_line() {
    for (from, to, line, cause) in [
        ("3 3 2 1", "3 3 2 4", 15, "face 1: there is no vertex 4"),
        ("3 3 2 1", "3 3 2 -1", 15, "no index"),
        ("3 3 2 1", "4000000000 3 2 1", 15, "limit"),
        ("3 3 2 1\n", "", 14, "the file ends"),
        ("face 2", "face 1", 15, "more than its header"),
        ("1 1 0", "1 1", 12, "fewer values"),
        ("1 1 0", "1 inf 0", 12, "finite"),
        ("float y", "float x", 3, "twice"),
        ("float y", "real y", 5, "not valid"),
    ] {
        assert_refused("a.ply", PLY.replace(from, to), line, cause);
    }
}

#[test]
fn broken_stl_is_refused() {
    assert_refused("a.stl", STL.replace("endsolid a\n", ""), 8, "cut short");
    assert_refused("a.stl", STL.replace("vertex 0 1 0\n", ""), 7, "has 2");
    assert_refused("a.stl", binary_stl(u32::MAX), None, "claims 4294967295 triangles, but the file holds 1");
    assert_refused("a.stl", binary_stl(0), None, "holds 1");
}
