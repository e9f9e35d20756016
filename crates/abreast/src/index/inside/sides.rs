//! The side of a surface that a point is on, by angle-weighted normals (Bærentzen and Aanæs, 2005).
//!
//! Where the nearest point is on an edge or a vertex, the normal of one face can point the wrong way. The sum over all
//! faces there, each weighted by its angle at that point, cannot.

use alloc::vec;
use alloc::vec::Vec;

use super::faces::Faces;
use super::orientation::Orientation;
use super::topology::{HalfEdge, Topology};
use crate::math::{DVec3, Float, Vec3, Vector};
use crate::query::point_triangle;
use crate::shape::Triangle;

/// How many faces are looked at around an edge, and beyond the slivers there.
const MOST_FACES: u32 = 64;

/// What a mesh needs to tell its front from its back.
#[derive(Clone)]
pub(crate) struct Sides {
    topology: Topology,
    orientation: Orientation,
    /// Only their directions matter, so single precision will do.
    vertex_normals: Vec<Vec3>,
}

impl Sides {
    pub(crate) fn new(faces: &dyn Faces) -> Self {
        let topology = Topology::new(faces);
        let orientation = Orientation::new(faces, &topology);
        let mut vertex_normals = vec![Vec3::ZERO; topology.vertex_count];
        let sides = Self { topology, orientation, vertex_normals: Vec::new() };
        for face in (0..faces.count()).filter(|&face| sides.counts(face)) {
            let (corners, normal) = (faces.corners(face), sides.normal(faces, face));
            for corner in 0..3 {
                let edge = HalfEdge::new(face, corner);
                let [a, b] = [1, 2].map(|step| corners[(corner + step) % 3] - corners[corner]);
                // The middle vertex of a sliver lies on the edge of the face beyond, which takes its half turn.
                let beyond = || sides.across(faces, edge.following(), corners[corner], &mut { MOST_FACES });
                let normal = normal.unwrap_or_else(|| if a.dot(b) < 0.0 { beyond() } else { DVec3::ZERO });
                vertex_normals[sides.topology.start(edge) as usize] +=
                    (normal * Float::atan2(a.cross(b).length(), a.dot(b))).cast();
            }
        }
        Self { vertex_normals, ..sides }
    }

    /// Whether `point` is behind the surface, given the face that is nearest to it.
    pub(crate) fn is_behind(&self, faces: &dyn Faces, face: usize, point: DVec3) -> bool {
        let [a, b, c] = faces.corners(face);
        let nearest = point_triangle(DVec3::ZERO, Triangle::new(a - point, b - point, c - point));
        let (weights, own) = (nearest.barycentric.to_array(), self.normal(faces, face));
        let at_vertex = |corner| {
            self.vertex_normals[self.topology.start(HalfEdge::new(face, corner)) as usize].cast::<f64>()
        };
        let mut rising = [0, 1, 2];
        rising.sort_by(|&a, &b| weights[a].total_cmp(&weights[b]));

        let normal = match (rising.map(|corner| weights[corner] > 0.0), own) {
            ([true, ..], Some(own)) => own,
            ([_, true, _], _) => {
                let (edge, on_edge) = (HalfEdge::new(face, rising[0] + 1), point + nearest.point);
                let budget = &mut { MOST_FACES };
                self.within(faces, edge, on_edge, budget) + self.across(faces, edge, on_edge, budget)
            }
            _ => at_vertex(rising[2]),
        };
        // A face that does not count can have no neighbor that does.
        let normal = if normal == DVec3::ZERO { own.unwrap_or(at_vertex(rising[2])) } else { normal };
        normal.dot(nearest.point) > 0.0
    }

    pub(crate) fn memory(&self) -> usize {
        self.topology.memory() + self.orientation.memory() + size_of_val(&self.vertex_normals[..])
    }

    fn counts(&self, face: usize) -> bool {
        self.orientation.weights[face] != 0
    }

    /// The unit normal. A sliver whose corners are in line but for rounding has none.
    fn normal(&self, faces: &dyn Faces, face: usize) -> Option<DVec3> {
        let [a, b, c] = faces.corners(face);
        let (normal, longest) = ((b - a).cross(c - a), (a.max(b).max(c) - a.min(b).min(c)).max_element());
        let rounding = 4.0 * faces.epsilon() * (a.abs().max_element() + longest);
        // Far from the origin, well-shaped faces can be as small as the rounding.
        let is_sliver = normal.abs().max_element() <= longest * rounding.min(1e-3 * longest);
        (!is_sliver).then(|| if self.orientation.reversed[face] { -normal } else { normal }.normalize())
    }

    /// The sum of the normals of the other faces at a point of an edge.
    fn across(&self, faces: &dyn Faces, edge: HalfEdge, point: DVec3, budget: &mut u32) -> DVec3 {
        let others = self.topology.beside(edge).take(*budget as usize);
        others.fold(DVec3::ZERO, |sum, other| sum + self.within(faces, other, point, budget))
    }

    /// The normal of a half-edge's own face. For a sliver, that of the faces beyond it at `point`.
    fn within(&self, faces: &dyn Faces, edge: HalfEdge, point: DVec3, budget: &mut u32) -> DVec3 {
        *budget = budget.saturating_sub(1);
        if !self.counts(edge.face()) {
            return DVec3::ZERO;
        }
        self.normal(faces, edge.face()).unwrap_or_else(|| {
            let overshoot = |side: HalfEdge| {
                let (start, end) = (faces.corner(side.0), faces.corner(side.following().0));
                (start - point).dot(end - point)
            };
            let (second, third) = (edge.following(), edge.following().following());
            self.across(
                faces,
                if overshoot(second) <= overshoot(third) { second } else { third },
                point,
                budget,
            )
        })
    }
}
