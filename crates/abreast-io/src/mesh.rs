//! Triangle meshes in memory, and the triangulation of faces.

use std::iter;

use earcut::Earcut;

/// A triangle mesh. Vertices are as in the file: unused ones stay, and STL's are not welded.
///
/// See [`Target`](crate::Target) for an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The vertices, in file order.
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, wound as the source face is.
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, the file's own face that it is part of, counted from 0. The numbers never
    /// decrease, and every face has a triangle.
    pub faces: Vec<u32>,
}

/// Adds the triangles of a face. One of two corners is a collapsed triangle.
pub(crate) fn triangulate(vertices: &[[f64; 3]], corners: &[u32], triangles: &mut Vec<[u32; 3]>) {
    if let &[start, end] = corners {
        return triangles.push([start, end, end]);
    }
    let fan = (2..corners.len()).map(|i| [0, i - 1, i]);
    let in_mesh = |triangle: [usize; 3]| triangle.map(|i| corners[i]);
    if corners.len() > 3 {
        let outline = flatten(vertices, corners);
        let area = |triangle: [usize; 3]| signed_area(triangle.map(|i| outline[i]));
        // A fan covers the face exactly, unless one of its triangles is turned over.
        if fan.clone().any(|triangle| area(triangle) < 0.0) && can_be_clipped(&outline) {
            let mut clipped = Vec::<usize>::new();
            Earcut::new().earcut(outline.iter().copied(), &[], &mut clipped);
            let wound = |&[a, b, c]: &[usize; 3]| if area([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] };
            if !clipped.is_empty() {
                return triangles.extend(clipped.as_chunks().0.iter().map(wound).map(in_mesh));
            }
        }
    }
    triangles.extend(fan.map(in_mesh));
}

/// Whether areas cannot overflow, and the outline is no tangle. A tangle has no inside to speak of, and
/// takes the ear clipper cubic time.
fn can_be_clipped(outline: &[[f64; 2]]) -> bool {
    // Each edge meets its two neighbours, and a bridge to a hole meets a few more.
    const MEETINGS_PER_EDGE: usize = 4;

    let ends = outline.iter().cycle().skip(1);
    let edges: Vec<_> = outline.iter().zip(ends).filter(|(a, b)| a != b).map(|(&a, &b)| [a, b]).collect();
    let mut meetings = (0..edges.len())
        .flat_map(|i| edges[..i].iter().zip(iter::repeat(&edges[i])))
        .filter(|(a, b)| meet(a, b));
    outline.as_flattened().iter().all(|value| value.abs() < 1e150)
        && meetings.nth(MEETINGS_PER_EDGE * edges.len()).is_none()
}

/// Whether two edges cross or touch.
fn meet(&[a, b]: &[[f64; 2]; 2], &[c, d]: &[[f64; 2]; 2]) -> bool {
    let overlap = |i: usize| a[i].min(b[i]) <= c[i].max(d[i]) && c[i].min(d[i]) <= a[i].max(b[i]);
    let straddle = |[a, b, c, d]: [[f64; 2]; 4]| {
        let sides = [signed_area([a, b, c]), signed_area([a, b, d])];
        sides[0].min(sides[1]) <= 0.0 && sides[0].max(sides[1]) >= 0.0
    };
    overlap(0) && overlap(1) && straddle([a, b, c, d]) && straddle([c, d, a, b])
}

/// Projects a face on the coordinate plane where it is largest, so that it runs anticlockwise.
fn flatten(vertices: &[[f64; 3]], corners: &[u32]) -> Vec<[f64; 2]> {
    let origin = vertices[corners[0] as usize];
    let project =
        |corner: u32, axes: [usize; 2]| axes.map(|axis| vertices[corner as usize][axis] - origin[axis]);
    let area = |axes| -> f64 {
        corners
            .windows(2)
            .map(|edge| signed_area([[0.0; 2], project(edge[0], axes), project(edge[1], axes)]))
            .sum()
    };
    let mut largest = (0.0, [0, 1]);
    for [u, v] in [[0, 1], [1, 2], [2, 0]] {
        let area = area([u, v]);
        if area.abs() > largest.0 {
            largest = (area.abs(), if area > 0.0 { [u, v] } else { [v, u] });
        }
    }
    corners.iter().map(|&corner| project(corner, largest.1)).collect()
}

/// Twice the area, positive for an anticlockwise triangle.
fn signed_area([a, b, c]: [[f64; 2]; 3]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}
