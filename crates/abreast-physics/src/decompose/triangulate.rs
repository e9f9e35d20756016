//! Triangulates the rings, and so finds out whether they make a valid polygon.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use abreast::math::Scalar;
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Triangulation};

use super::error::{OutlineError, Ring};
use super::rings::Corner;

/// Each edge knows the ring that it is part of.
type Triangles<T> = ConstrainedDelaunayTriangulation<Corner<T>, (), Option<usize>>;

/// A triangulation of the rings' hull.
pub(super) struct Mesh<T> {
    pub(super) triangles: Triangles<T>,
    /// Whether each face is part of the polygon.
    pub(super) is_solid: Vec<bool>,
}

pub(super) fn triangulate<T: Scalar>(rings: &[Vec<Corner<T>>]) -> Result<Mesh<T>, OutlineError> {
    let mut triangles = Triangles::new();
    let handles = add_vertices(&mut triangles, &rings.concat());
    let mut handles = &handles[..];
    let mut last_visitor = vec![None; triangles.num_vertices()];
    for (ring, corners) in rings.iter().enumerate() {
        for (at, corner) in corners.iter().enumerate() {
            let ends = [handles[at], handles[(at + 1) % corners.len()]];
            add_edge(&mut triangles, ring, ends, &mut last_visitor).map_err(|other| {
                if other == ring {
                    OutlineError::SelfIntersection { ring: Ring::at(ring), vertex: corner.index }
                } else {
                    OutlineError::overlap(ring, other)
                }
            })?;
        }
        handles = &handles[corners.len()..];
    }
    Ok(Mesh { is_solid: solid_faces(&triangles)?, triangles })
}

fn add_vertices<T: Scalar>(triangles: &mut Triangles<T>, corners: &[Corner<T>]) -> Vec<FixedVertexHandle> {
    // In their own order, each vertex of a smooth curve could flip every edge so far. So they go in
    // rounds, each a scattered sample that is twice as large as the last.
    let mut order: Vec<_> = (0..corners.len()).collect();
    order.sort_by_key(|&at| Reverse((at as u32).wrapping_mul(0x9e37_79b9).leading_zeros()));
    let mut handles = vec![FixedVertexHandle::from_index(0); corners.len()];
    for at in order {
        handles[at] = triangles.insert(corners[at]).expect("corners are scaled into range");
    }
    handles
}

/// Fixes an edge of `ring`, or gives the ring that is in its way.
fn add_edge<T: Scalar>(
    triangles: &mut Triangles<T>,
    ring: usize,
    [from, to]: [FixedVertexHandle; 2],
    last_visitor: &mut [Option<usize>],
) -> Result<(), usize> {
    // An edge that runs through vertices comes back in parts.
    let parts = triangles.try_add_constraint(from, to);
    if parts.is_empty() {
        let mut crossed = triangles.get_conflicting_edges_between_vertices(from, to);
        return Err(crossed.find_map(|edge| *edge.as_undirected().data().data()).unwrap_or(ring));
    }
    for part in parts {
        if let Some(other) = triangles.undirected_edge_data_mut(part.as_undirected()).data_mut().replace(ring)
        {
            return Err(other);
        }
        if last_visitor[triangles.directed_edge(part).to().index()].replace(ring) == Some(ring) {
            return Err(ring);
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Region {
    Outside,
    Solid,
    Hole(usize),
}

impl Region {
    /// What lies on the other side of an edge of `ring`.
    fn across(self, ring: Option<usize>) -> Result<Self, OutlineError> {
        match (self, ring) {
            (_, None) => Ok(self),
            (Self::Outside, Some(0)) => Ok(Self::Solid),
            (Self::Outside, Some(hole)) => Err(OutlineError::Outside { ring: Ring::at(hole) }),
            (Self::Solid, Some(0)) => Ok(Self::Outside),
            (Self::Solid, Some(hole)) => Ok(Self::Hole(hole)),
            (Self::Hole(hole), Some(ring)) if ring == hole => Ok(Self::Solid),
            (Self::Hole(hole), Some(ring)) => Err(OutlineError::overlap(hole, ring)),
        }
    }
}

/// Floods the faces from outside the hull, and crosses every edge from both sides.
fn solid_faces<T: Scalar>(triangles: &Triangles<T>) -> Result<Vec<bool>, OutlineError> {
    let mut regions = vec![None; triangles.num_all_faces()];
    let mut exits: Vec<_> = triangles.convex_hull().map(|edge| (edge, Region::Outside)).collect();
    while let Some((exit, region)) = exits.pop() {
        let beyond = region.across(*exit.as_undirected().data().data())?;
        if let Some(face) = exit.rev().face().as_inner()
            && regions[face.index()].replace(beyond).is_none()
        {
            exits.extend(face.adjacent_edges().map(|edge| (edge, beyond)));
        }
    }
    Ok(regions.into_iter().map(|region| region == Some(Region::Solid)).collect())
}
