//! Which faces share a vertex or an edge. Corners at the same place are one vertex.

use alloc::vec;
use alloc::vec::Vec;

use super::faces::Faces;
use crate::math::DVec3;

/// A side of a face. It has the number of the corner at which it starts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HalfEdge(pub(super) u32);

impl HalfEdge {
    pub(super) fn new(face: usize, corner: usize) -> Self {
        Self((3 * face + corner % 3) as u32)
    }

    pub(super) fn face(self) -> usize {
        self.0 as usize / 3
    }

    /// The side of the same face that starts where this one ends.
    pub(super) fn following(self) -> Self {
        Self::new(self.face(), self.0 as usize % 3 + 1)
    }
}

#[derive(Clone)]
pub(super) struct Topology {
    pub(super) vertex_count: usize,
    /// The vertex at each corner.
    vertices: Vec<u32>,
    /// The half-edges along each edge form a ring. Their numbers rise, until the last leads back to the first.
    next_in_ring: Vec<u32>,
}

impl Topology {
    pub(super) fn new(faces: &dyn Faces) -> Self {
        let (vertices, vertex_count) = weld(faces);
        let mut topology = Self { vertex_count, vertices, next_in_ring: Vec::new() };
        topology.next_in_ring = topology.rings();
        topology
    }

    pub(super) fn start(&self, edge: HalfEdge) -> u32 {
        self.vertices[edge.0 as usize]
    }

    /// The lower and the higher of its vertices.
    pub(super) fn ends(&self, edge: HalfEdge) -> (u32, u32) {
        let (start, end) = (self.start(edge), self.start(edge.following()));
        (start.min(end), start.max(end))
    }

    /// 1 if it runs from its lower vertex to its higher, and otherwise -1.
    pub(super) fn direction(&self, edge: HalfEdge) -> i32 {
        if self.start(edge) < self.start(edge.following()) { 1 } else { -1 }
    }

    /// Whether two corners of the face are at one place.
    pub(super) fn is_collapsed(&self, face: usize) -> bool {
        let [a, b, c] = [0, 1, 2].map(|corner| self.start(HalfEdge::new(face, corner)));
        a == b || b == c || c == a
    }

    /// The other half-edges along the same edge.
    pub(super) fn beside(&self, edge: HalfEdge) -> impl Iterator<Item = HalfEdge> {
        let next = |edge: &HalfEdge| Some(HalfEdge(self.next_in_ring[edge.0 as usize]));
        core::iter::successors(next(&edge), next).take_while(move |&other| other != edge)
    }

    /// Calls `visit` for each edge with the half-edges along it, from the lowest, of the faces that are `wanted`.
    pub(super) fn each_edge(&self, wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(&mut [HalfEdge])) {
        let mut ring = Vec::new();
        for last in (0..).zip(&self.next_in_ring).filter(|&(edge, &next)| next <= edge) {
            let last = HalfEdge(last.0);
            ring.clear();
            ring.extend(self.beside(last).chain([last]).filter(|edge| wanted(edge.face())));
            if !ring.is_empty() {
                visit(&mut ring);
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.vertices[..]) + size_of_val(&self.next_in_ring[..])
    }

    fn rings(&self) -> Vec<u32> {
        // First the same links list the half-edges at each lower vertex, which leaves only a few to compare.
        const END: u32 = u32::MAX;
        let mut heads = vec![END; self.vertex_count];
        let prepend = |edge| core::mem::replace(&mut heads[self.ends(HalfEdge(edge)).0 as usize], edge);
        let mut next_in_ring: Vec<_> = (0..self.vertices.len() as u32).map(prepend).collect();

        let mut fan = Vec::new();
        for mut edge in heads {
            fan.clear();
            while edge != END {
                fan.push(u64::from(self.ends(HalfEdge(edge)).1) << 32 | u64::from(edge));
                edge = next_in_ring[edge as usize];
            }
            fan.sort_unstable();
            for ring in fan.chunk_by(|a, b| a >> 32 == b >> 32) {
                for (&edge, &next) in ring.iter().zip(ring[1..].iter().chain(ring)) {
                    next_in_ring[edge as u32 as usize] = next as u32;
                }
            }
        }
        next_in_ring
    }
}

/// Spreads every bit of a word over the high half, and that over the low.
pub(super) fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    word ^ word >> 29
}

/// The vertex at each corner, numbered as they first occur, and how many there are.
fn weld(faces: &dyn Faces) -> (Vec<u32>, usize) {
    // Adding zero turns -0 into +0.
    let bits = |place: DVec3| (place + DVec3::ZERO).to_array().map(f64::to_bits);
    let hash = |place| bits(place).into_iter().fold(0, |hash, word| scramble(hash ^ word)) >> 32;
    // A hash and a corner in one word sort far faster than places would. Taking half of the hashes at a time
    // keeps the peak of memory down.
    let (mut vertices, mut keys, mut alike) = (vec![0; 3 * faces.count()], Vec::new(), Vec::new());
    for half in 0..2 {
        keys.clear();
        for face in 0..faces.count() {
            let corners = faces.corners(face).map(hash).into_iter().zip(3 * face as u64..);
            keys.extend(
                corners.filter(|(hash, _)| hash % 2 == half).map(|(hash, corner)| hash << 32 | corner),
            );
        }
        keys.sort_unstable();
        for keys in keys.chunk_by(|a: &u64, b| a >> 32 == b >> 32) {
            alike.clear();
            alike.extend(keys.iter().map(|&key| (bits(faces.corner(key as u32)), key as u32)));
            alike.sort_unstable();
            for same in alike.chunk_by(|a, b| a.0 == b.0) {
                same.iter().for_each(|&(_, corner)| vertices[corner as usize] = same[0].1);
            }
        }
    }
    let mut count = 0;
    for corner in 0..vertices.len() {
        let first = vertices[corner] as usize;
        vertices[corner] = if first == corner { count } else { vertices[first] };
        count += u32::from(first == corner);
    }
    (vertices, count as usize)
}
