//! Which points a mesh winds around.
//!
//! For a closed surface, the winding number is the signed count of its crossings with any ray. For an open one, a term
//! is added that depends on the open edges alone. The result is that of summing solid angles over the whole mesh
//! (Jacobson, Kavan and Sorkine-Hornung, 2013), at about the cost of one ray.

use alloc::vec;
use alloc::vec::Vec;

use abreast_lanes::{Backend, Task, dispatch, dispatch_narrow};

use super::crossings::{crossings, to_x};
use super::faces::Faces;
use super::orientation::Orientation;
use super::rim::{OpenEdge, Rim};
use super::topology::Topology;
use super::winding::{Estimate, RimTerms};
use crate::index::kind::Triangles;
use crate::index::search::INSIDE;
use crate::index::traversal::lanes::load_some;
use crate::index::traversal::stack::Stack;
use crate::index::tree::{ROUNDING, Tree};
use crate::math::{DVec3, Float, Scalar, Vector, Vector3};
use crate::shape::Triangle;

/// The rim's term is estimated with each of these in turn, until the error cannot change the side. Small holes need only
/// the first. Close to a sheet, the winding number is nearly a half.
const TOLERANCES: [f64; 7] = [1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 0.0];

/// What a mesh needs to tell its inside.
#[derive(Clone)]
pub(crate) struct Solid<T: Scalar> {
    /// How often each face counts, unless all count once.
    weights: Option<Vec<i8>>,
    /// The axis that rays run along.
    axis: usize,
    /// It is turned so that this axis is X.
    rim: Rim<T>,
    pub(crate) open_edges: usize,
}

impl<T: Scalar> Solid<T> {
    pub(crate) fn new(triangles: &[Triangle<Vector3<T>>]) -> Self {
        let faces: &dyn Faces = &triangles;
        let (Survey { weights, edges, open_edges }, axis) = (Survey::new(faces), most_faced_axis(faces));
        // Small leaves are fastest. In a soup of loose triangles, their nodes would outweigh the mesh.
        let leaf = if edges.len() > triangles.len() { 32 } else { 9 };
        let rim = Rim::new(edges, |corner| to_x(faces.corner(corner).cast(), axis), leaf);
        Self { weights, axis, rim, open_edges }
    }

    /// Sets [`INSIDE`] in the answer of each point that is inside the mesh or on it.
    pub(crate) fn mark(
        &self,
        backend: Backend,
        mesh: &Tree<Triangles<T>>,
        points: &[Vector3<T>],
        answers: &mut [u32],
    ) {
        let mut counts = vec![T::ZERO; points.len()];
        dispatch_narrow(backend, Counts { solid: self, mesh, points, counts: &mut counts });
        if self.open_edges > 0 {
            self.add_rim(backend, points, &mut counts);
        }
        for (answer, turns) in answers.iter_mut().zip(counts) {
            *answer |= u32::from(beyond_half(turns) > T::ZERO) * INSIDE;
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.weights.as_deref().map_or(0, size_of_val) + self.rim.memory()
    }

    /// Turns counts of crossings into winding numbers that are on the right side of a half.
    fn add_rim(&self, backend: Backend, points: &[Vector3<T>], turns: &mut [T]) {
        let mut unsure: Vec<_> = (0..points.len()).collect();
        let (mut turned, mut terms) = (Vec::new(), Vec::new());
        for tolerance in TOLERANCES {
            turned.clear();
            turned.extend(unsure.iter().map(|&at| to_x(points[at], self.axis)));
            terms.resize(unsure.len(), Estimate { turns: T::ZERO, error: T::ZERO });
            dispatch(backend, RimTerms { rim: &self.rim, tolerance, points: &turned, terms: &mut terms });
            let mut kept = 0;
            for (place, term) in terms.iter().enumerate() {
                let at = unsure[place];
                let is_unsure = beyond_half(turns[at] + term.turns).abs() < term.error;
                turns[at] += if is_unsure { T::ZERO } else { term.turns };
                unsure[kept] = at;
                kept += usize::from(is_unsure);
            }
            unsure.truncate(kept);
            if kept == 0 {
                break;
            }
        }
    }
}

/// Exactly a half, as in the mouth of an open box, is outside however it is rounded.
fn beyond_half<T: Scalar>(turns: T) -> T {
    turns.abs() - (T::constant(0.5) + ROUNDING.of())
}

/// Counts the crossings of each point's ray. A point on the mesh gets infinity.
struct Counts<'a, T: Scalar> {
    solid: &'a Solid<T>,
    mesh: &'a Tree<Triangles<T>>,
    points: &'a [Vector3<T>],
    counts: &'a mut [T],
}

impl<T: Scalar> Task<T> for Counts<'_, T> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = T>>(self) {
        let (Solid { weights, axis, .. }, mut stack) = (self.solid, Stack::new());
        for (points, counts) in self.points.chunks(F::LANES).zip(self.counts.chunks_mut(F::LANES)) {
            let points = load_some::<Vector3<T>, F>(points);
            let (count, touching) =
                crossings::<_, F>(self.mesh, points, *axis, weights.as_deref(), &mut stack);
            let count = F::select(touching, F::infinity(), count);
            counts.iter_mut().enumerate().for_each(|(lane, to)| *to = count.lane(lane));
        }
    }
}

/// What the topology tells.
struct Survey {
    weights: Option<Vec<i8>>,
    /// Each is there as often as it is open.
    edges: Vec<OpenEdge>,
    open_edges: usize,
}

impl Survey {
    fn new(faces: &dyn Faces) -> Self {
        let topology = Topology::new(faces);
        let Orientation { weights, .. } = Orientation::new(faces, &topology);
        let (mut edges, mut open_edges) = (Vec::new(), 0);
        topology.each_edge(
            |face| weights[face] != 0,
            |ring| {
                let excess: i64 = ring
                    .iter()
                    .map(|&edge| i64::from(topology.direction(edge)) * i64::from(weights[edge.face()]))
                    .sum();
                if excess != 0 {
                    let ends = (ring[0], ring[0].following());
                    let (from, to) = if (excess > 0) == (topology.direction(ends.0) > 0) {
                        ends
                    } else {
                        (ends.1, ends.0)
                    };
                    let edge =
                        OpenEdge { from: topology.start(from), to: topology.start(to), corner: from.0 };
                    edges.extend(core::iter::repeat_n(edge, excess.unsigned_abs() as usize));
                    open_edges += 1;
                }
            },
        );
        Self { weights: weights.iter().any(|&weight| weight != 1).then_some(weights), edges, open_edges }
    }
}

/// The axis along which the faces look largest. A ray that skimmed a terrain would meet the boxes of a whole row of it.
fn most_faced_axis(faces: &dyn Faces) -> usize {
    let areas = (0..faces.count()).fold(DVec3::ZERO, |sum, face| sum + faces.area_normal(face).abs());
    (0..3).find(|&axis| areas.component(axis) == areas.max_element()).unwrap_or(0)
}
