//! Balls, capsules, segments, triangles and boxes against a mesh.

mod casts;
mod convex;
mod distances;
mod hull;
mod overlaps;

pub use convex::{Convex, Round};
pub use overlaps::Region;
