//! Triangles that close the holes of a mesh.

use alloc::vec;
use alloc::vec::Vec;

use crate::math::{DVec3, Scalar, Vector3};
use crate::shape::Triangle;

/// A fan over each hole, facing the same way as the mesh. Vertices at the same place count as one.
pub(super) fn over_holes<T: Scalar>(
    triangles: &[Triangle<Vector3<T>>],
    corners: &[[u32; 3]],
    vertices: usize,
) -> Vec<Triangle<Vector3<T>>> {
    let mut places = vec![Vector3::ZERO; vertices];
    for (triangle, corners) in triangles.iter().zip(corners) {
        for (place, &corner) in [triangle.a, triangle.b, triangle.c].into_iter().zip(corners) {
            places[corner as usize] = place;
        }
    }
    let rim = open_edges(corners, &welded(&places));

    // Each connected part of the rim is made of closed loops, so a fan from any one point closes it.
    let mut leaders: Vec<_> = (0..vertices).collect();
    for &(from, to) in &rim {
        let (from, to) = (leader(&mut leaders, from), leader(&mut leaders, to));
        leaders[from.max(to)] = from.min(to);
    }
    let mut sums = vec![(DVec3::ZERO, 0.0); if rim.is_empty() { 0 } else { vertices }];
    for &(from, _) in &rim {
        let (mean, count) = &mut sums[leader(&mut leaders, from)];
        *count += 1.0;
        *mean += places[from].cast() / *count - *mean / *count;
    }
    rim.iter()
        .map(|&(from, to)| Triangle::new(places[to], places[from], sums[leader(&mut leaders, from)].0.cast()))
        .collect()
}

/// For each vertex, one and the same of the vertices at its place.
fn welded<T: Scalar>(places: &[Vector3<T>]) -> Vec<u32> {
    // Adding zero turns -0 into +0.
    let mut sorted: Vec<_> =
        places.iter().map(|&place| (place + Vector3::ZERO).to_array().map(T::to_raw)).zip(0u32..).collect();
    sorted.sort_unstable();
    let mut welded = vec![0; places.len()];
    for same in sorted.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, vertex)| welded[vertex as usize] = same[0].1);
    }
    welded
}

/// The edges that no edge in the other direction cancels.
fn open_edges(corners: &[[u32; 3]], welded: &[u32]) -> Vec<(usize, usize)> {
    let (mut rising, mut falling) = (Vec::new(), Vec::new());
    for corners in corners {
        let [a, b, c] = corners.map(|corner| u64::from(welded[corner as usize]));
        for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to) {
            (if from < to { &mut rising } else { &mut falling }).push(from.min(to) << 32 | from.max(to));
        }
    }
    rising.sort_unstable();
    falling.sort_unstable();

    let ends = |edge: u64| ((edge >> 32) as usize, edge as u32 as usize);
    let reversed = |edge: u64| ends(edge.rotate_left(32));
    let (mut open, mut falling) = (Vec::new(), falling.into_iter().peekable());
    for edge in rising {
        open.extend(core::iter::from_fn(|| falling.next_if(|&other| other < edge)).map(reversed));
        if falling.next_if_eq(&edge).is_none() {
            open.push(ends(edge));
        }
    }
    open.extend(falling.map(reversed));
    open
}

fn leader(leaders: &mut [usize], mut vertex: usize) -> usize {
    while leaders[vertex] != vertex {
        leaders[vertex] = leaders[leaders[vertex]];
        vertex = leaders[vertex];
    }
    vertex
}
