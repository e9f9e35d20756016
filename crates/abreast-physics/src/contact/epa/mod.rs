//! The depth of an overlap, by the expanding polytope algorithm.
//!
//! A polytope grows inside the set of differences `b - a`, always at its facet nearest the origin,
//! until that facet is on the surface. All of it works in `f64`.
//!
//! Polytopes grow unevenly, so [`polytope`] takes one pair at a time, with its vertices and facets in the
//! lanes. A polygon gains one edge in each round, so [`polygon`] takes a pair in each lane.

mod depths;
mod greatest;
mod horizon;
mod overlap;
mod polygon;
mod polytope;

pub(super) use depths::Depths;
pub(super) use overlap::{LoneCore, Overlap};
