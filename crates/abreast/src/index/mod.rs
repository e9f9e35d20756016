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
//! fraction of one on its own. This takes scratch memory: the queries themselves and 16 bytes each.
//!
//! Results come in input order, and are those of brute force: the least squared distance or `t` that
//! the [`query`](crate::query) of the same name gives, and the lowest element among equals. They do
//! not depend on the backend, the threads or the rest of the batch. Indexes are built on rayon's
//! current pool, and hold up to 2^30 elements.

mod found;
mod inside;
mod kind;
mod mesh;
mod nearest;
mod neighbors;
mod points;
mod polygon;
mod rays;
mod search;
mod segments;
mod signed;
mod sweeps;
mod tree;

use alloc::vec::Vec;
use core::fmt;

pub use found::Found;
pub use mesh::MeshIndex;
pub use neighbors::{Neighbor, Neighbors};
pub use points::PointIndex;
pub use polygon::PolygonIndex;
pub use segments::SegmentIndex;

pub(crate) use found::Match;
pub(crate) use segments::polyline_segments;

use self::kinds::{Hittable, Kind, Points, Segments, Triangles};
use self::tree::Tree;
use crate::batch::{self, Input};
use crate::math::Vector;
use crate::shape::Aabb;
use crate::{Engine, Error};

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
    pub use super::search::Hittable;
}

/// A tree of bounding boxes over many elements. It is `Send` and `Sync`.
///
/// Make one as a [`MeshIndex`], a [`SegmentIndex`] or a [`PointIndex`]. Elements are numbered from
/// 0, in the order in which they were given.
#[derive(Clone)]
pub struct Index<K: Kind> {
    /// The elements as they were given. Results are computed from these.
    shapes: Vec<K::Shape>,
    tree: Tree<K>,
    extra: K::Extra,
}

impl<K: Kind> Index<K> {
    fn build(shapes: Vec<K::Shape>, extra: K::Extra) -> Result<Self, Error> {
        if shapes.len() > tree::MOST_ELEMENTS {
            return Err(Error::TooLong { len: shapes.len() });
        }
        Ok(Self { tree: Tree::new(&shapes, Engine::new()), shapes, extra })
    }

    fn move_to(&mut self, shapes: Vec<K::Shape>) -> Result<(), Error> {
        Error::check_lengths(self.shapes.len(), shapes.len())?;
        self.tree.fit(&shapes, Engine::new());
        self.shapes = shapes;
        Ok(())
    }

    /// The elements, by number.
    #[must_use]
    pub fn elements(&self) -> &[K::Shape] {
        &self.shapes
    }

    /// How many elements there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    /// Whether there are none. Every query of an empty index finds nothing.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// The smallest box around all elements, or `None` if there are none. It visits each of them.
    #[must_use]
    pub fn bounds(&self) -> Option<Aabb<K::Point>> {
        self.shapes.iter().map(|&shape| kind::bounds::<K>(shape)).reduce(Aabb::union)
    }

    /// The bytes of memory that the index holds.
    #[must_use]
    pub fn memory(&self) -> usize {
        size_of_val(&self.shapes[..]) + self.tree.memory() + K::extra_memory(&self.extra)
    }
}

impl<K: Kind> fmt::Debug for Index<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("len", &self.len()).finish_non_exhaustive()
    }
}

/// Reads the input of an index, and refuses the first shape that is not finite.
fn finite<K: Kind>(shapes: impl Input<K::Shape>) -> Result<Vec<K::Shape>, Error> {
    let shapes = batch::of(shapes).to_vec()?;
    match shapes.iter().position(|&shape| K::corners(shape).any(|corner| !corner.is_finite())) {
        Some(index) => Err(Error::NotFinite { index }),
        None => Ok(shapes),
    }
}
