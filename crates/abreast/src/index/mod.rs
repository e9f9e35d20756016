//! Nearest-element, inside and ray queries against many triangles, segments or points.
//!
//! ```
//! use abreast::prelude::*;
//!
//! let vertices = [[0.0f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
//! let mesh = MeshIndex::new(&vertices, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
//!
//! let points = [Vec3::new(0.25, 0.25, -2.0), Vec3::new(0.25, 0.125, 0.25)];
//! assert_eq!(mesh.nearest(&points).distance().to_vec()?, [2.0, 0.125]);
//! assert_eq!(mesh.nearest(&points).element().to_vec()?, [0, 1]);
//! assert_eq!(mesh.contains(&points).to_vec()?, [false, true]);
//! # Ok::<(), abreast::Error>(())
//! ```
//!
//! Hand an index the whole batch. It sorts the queries, starts each search where its neighbour's
//! ended, and searches in packets where queries are dense, so a query in a batch of a million costs a
//! fraction of one on its own. This takes scratch memory: the queries themselves and up to 18 bytes each.
//!
//! Results come in input order, and are those of brute force: the least squared distance or `t` that
//! the [`query`](crate::query) of the same name gives, and the lowest element among equals. They do
//! not depend on the backend, the threads or the rest of the batch. Indexes hold up to 2^30
//! elements. They are built on rayon's current pool, or by the `_on` forms on an [`Engine`](crate::Engine).

mod base;
mod clearance;
mod compiled;
mod completed;
mod found;
mod hits;
mod inside;
mod kind;
mod limits;
pub(crate) mod lists;
mod mesh;
mod nearest;
mod neighbors;
mod normals;
mod points;
mod polygon;
mod rays;
mod search;
mod segments;
mod shapes;
mod signed;
mod surface;
mod sweeps;
mod traversal;
mod tree;

pub use base::Index;
pub use clearance::Clearance;
pub use found::Found;
pub use lists::Lists;
pub use mesh::MeshIndex;
pub use neighbors::Neighbors;
pub use normals::WithNormal;
pub use points::PointIndex;
pub use polygon::PolygonIndex;
pub use search::k_best::Neighbor;
pub use segments::SegmentIndex;
pub use shapes::{Convex, Region, Round};

pub(crate) use found::Match;
pub(crate) use segments::polyline_segments;

/// The type parameter of an [`Index`]. Only code that is generic over indexes needs these.
///
/// ```
/// use abreast::index::{Index, kinds::Kind};
/// use abreast::prelude::*;
///
/// fn is_near<K: Kind>(index: &Index<K>, point: K::Point) -> bool {
///     index.nearest_one(point, K::Scalar::ONE).is_some()
/// }
///
/// assert!(is_near(&PointIndex::new(&[Vec2::ZERO])?, Vec2::X));
/// # Ok::<(), abreast::Error>(())
/// ```
pub mod kinds {
    pub use super::kind::{Kind, Points, Segments, Triangles};
    pub use super::traversal::cast::Hittable;
}
