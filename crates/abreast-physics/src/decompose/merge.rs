//! Merges triangles into convex pieces, after Hertel and Mehlhorn.

use alloc::vec::Vec;

use abreast::prelude::*;
use spade::Triangulation;

use super::rings::{Corner, turn};
use super::triangulate::Mesh;

/// One side of an edge, as a link in the anticlockwise loop round a piece.
#[derive(Clone, Copy)]
struct Link<T> {
    from: Corner<T>,
    previous: usize,
    next: usize,
    /// The triangle that it began in.
    face: usize,
    /// Whether it bounds a piece that is yet to be given out.
    is_live: bool,
}

/// The pieces, as sets of faces.
struct Pieces<T> {
    links: Vec<Link<T>>,
    /// For each face, another of its piece. The one that stands for the piece names itself.
    leaders: Vec<usize>,
    /// For each face that stands for a piece, how many corners that has.
    corners: Vec<usize>,
}

pub(super) fn merge<T: Scalar>(mesh: &Mesh<T>, max_vertices: usize) -> Vec<Vec<Vector2<T>>> {
    let Mesh { triangles, is_solid } = mesh;
    let links = triangles.directed_edges().map(|edge| Link {
        from: *edge.from().data(),
        previous: edge.prev().index(),
        next: edge.next().index(),
        face: edge.face().index(),
        is_live: is_solid[edge.face().index()],
    });
    let mut pieces = Pieces {
        links: links.collect(),
        leaders: (0..is_solid.len()).collect(),
        corners: alloc::vec![3; is_solid.len()],
    };

    let inner =
        triangles.undirected_edges().filter(|edge| !edge.is_constraint_edge()).map(|edge| edge.as_directed());
    let mut diagonals: Vec<_> = inner
        .filter(|edge| is_solid[edge.face().index()])
        .map(|edge| (edge.length_2(), [edge.index(), edge.rev().index()]))
        .collect();
    // Long diagonals are those of thin triangles, which most need merging.
    diagonals.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, sides) in diagonals {
        pieces.try_to_remove(sides, max_vertices);
    }
    (0..pieces.links.len()).filter_map(|link| pieces.take(link)).collect()
}

impl<T: Scalar> Pieces<T> {
    fn leader(&mut self, mut face: usize) -> usize {
        while self.leaders[face] != face {
            self.leaders[face] = self.leaders[self.leaders[face]];
            face = self.leaders[face];
        }
        face
    }

    /// The turn from one link into another that starts where it ends.
    fn turn(&self, arriving: usize, leaving: usize) -> f64 {
        let leaving = &self.links[leaving];
        turn(&self.links[arriving].from, &leaving.from, &self.links[leaving.next].from)
    }

    /// Removes the diagonal with these two sides, if that leaves a convex piece with few enough corners.
    fn try_to_remove(&mut self, sides: [usize; 2], max_vertices: usize) {
        let [a, b] = sides.map(|side| self.links[side]);
        let joints = [(a.previous, b.next), (b.previous, a.next)];
        let turns = joints.map(|(arriving, leaving)| self.turn(arriving, leaving));
        let [kept, gone] = [a.face, b.face].map(|face| self.leader(face));
        let straight = turns.iter().filter(|&&turn| turn == 0.0).count();
        let corners = self.corners[kept] + self.corners[gone] - 2 - straight;
        if corners > max_vertices || turns.iter().any(|&turn| turn < 0.0) {
            return;
        }
        for (side, (arriving, leaving)) in sides.into_iter().zip(joints) {
            self.links[side].is_live = false;
            self.links[arriving].next = leaving;
            self.links[leaving].previous = arriving;
        }
        self.leaders[gone] = kept;
        self.corners[kept] = corners;
    }

    /// The corners of the piece that a link bounds, the first time that it is asked for.
    fn take(&mut self, mut link: usize) -> Option<Vec<Vector2<T>>> {
        let mut corners = Vec::new();
        while core::mem::take(&mut self.links[link].is_live) {
            let Link { from, previous, next, .. } = self.links[link];
            if self.turn(previous, link) > 0.0 {
                corners.push(from.given);
            }
            link = next;
        }
        (!corners.is_empty()).then_some(corners)
    }
}
