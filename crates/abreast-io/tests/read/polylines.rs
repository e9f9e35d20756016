use crate::{assert_refused, polylines};

fn segments(file: &str) -> Vec<[usize; 2]> {
    polylines("a.csv", file).segments().collect()
}

#[test]
fn rows_make_one_line_across_empty_rows() {
    assert_eq!(segments("x,y\n0,0\n\n1,0\n,\n1,1\n"), [[0, 1], [1, 2]]);
}

#[test]
fn single_vertex_is_a_collapsed_segment() {
    assert_eq!(segments("x,y\n3,4\n"), [[0, 0]]);
}

#[test]
fn change_of_label_starts_a_line() {
    for name in ["line", "ID", "part", "Track ID", "shape_id"] {
        assert_eq!(segments(&format!("{name},x,y\na,0,0\na,1,0\nb,2,0\n,3,0\n")), [[0, 1], [2, 3]]);
    }
    assert_eq!(segments("line,part,x,y\na,1,0,0\na,1,1,0\na,2,2,0\nb,1,3,0\n"), [[0, 1], [2, 2], [3, 3]]);
}

#[test]
fn labels_that_look_the_same_are_the_same() {
    assert_eq!(
        segments("line,x,y\na\u{a0}b,0,0\na b,1,0\na  b\u{a0},2,0\nab,3,0\n"),
        [[0, 1], [1, 2], [3, 3]]
    );
}

#[test]
fn id_that_differs_on_every_row_is_ignored() {
    assert_eq!(segments("id,x,y\n1,0,0\n2,1,0\n3,2,0\n"), [[0, 1], [1, 2]]);
}

#[test]
fn id_yields_to_a_line_column() {
    assert_eq!(segments("line,id,x,y\na,1,0,0\na,2,1,0\nb,1,2,0\nb,2,3,0\n"), [[0, 1], [2, 3]]);
}

#[test]
fn unclear_labels_are_refused() {
    assert_refused("a.csv", "line,x,y\na,0,0\nb,1,0\n\na,2,0\n", 5, "`a` resumes");
    assert_refused("a.csv", "id,x,y\n1,0,0\n2,1,0\n2,2,0\n3,3,0\n4,4,0\n", 4, "most do not");
    assert_refused("a.csv", "x,y\n", None, "no geometry");
}

#[test]
fn outline_in_a_table_is_closed_but_no_polygon() {
    let outline = polylines("a.csv", "0,0\n1,0\n0,1\n0,0\n");
    assert!(outline.is_closed() && !outline.is_polygons());
    assert!(!polylines("a.csv", "0,0\n1,0\n0,1\n1,1\n").is_closed());
}

#[test]
fn obj_without_faces_gives_its_lines() {
    let wire = polylines("a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 2\nl 3 1\n");
    assert_eq!(wire.vertices.as_3d().unwrap(), [[0.0, 0.0, 2.0], [0.0; 3]]);
    assert!(wire.segments().eq([[0, 1]]));
}
