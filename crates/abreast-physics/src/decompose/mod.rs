//! Cuts polygons with holes into convex pieces, ahead of time.
//!
//! ```
//! use abreast::prelude::*;
//! use abreast_physics::decompose::Outline;
//!
//! let corners = [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0]];
//! let pieces = Outline::new(&corners.map(|[x, y]| Vec2::new(x, y))).convex_pieces()?;
//! assert_eq!(pieces.len(), 2);
//! # Ok::<(), abreast_physics::decompose::OutlineError>(())
//! ```

mod error;
mod merge;
mod rings;
mod triangulate;

use alloc::vec;
use alloc::vec::Vec;

use abreast::prelude::*;

pub use error::{OutlineError, Ring};

/// A polygon that may be concave and have holes.
///
/// Each ring may wind either way, and may end with a copy of its first vertex. Repeated vertices
/// and those on a straight stretch are passed over. Two rings may touch at points.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::decompose::Outline;
///
/// let square = |half: f64| [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| DVec2::new(x, y) * half);
/// let (frame, window) = (square(2.0), square(1.0));
///
/// let triangles = Outline::new(&frame).with_holes([&window]).with_max_vertices(3).convex_pieces()?;
/// assert_eq!(triangles.len(), 8);
/// # Ok::<(), abreast_physics::decompose::OutlineError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Outline<'a, T = f32> {
    /// The outer ring, and then the holes.
    rings: Vec<&'a [Vector2<T>]>,
    max_vertices: usize,
}

impl<'a, T: Scalar> Outline<'a, T> {
    /// The polygon inside this ring.
    pub fn new(outer: &'a [Vector2<T>]) -> Self {
        Self { rings: vec![outer], max_vertices: 8 }
    }

    /// Adds holes, each a borrowed slice, array or `Vec` of vertices.
    pub fn with_holes<H>(mut self, holes: impl IntoIterator<Item = &'a H>) -> Self
    where
        H: AsRef<[Vector2<T>]> + ?Sized + 'a,
    {
        self.rings.extend(holes.into_iter().map(H::as_ref));
        self
    }

    /// Sets the most vertices that a piece may have. It is 8 by default, and must be 3 or more.
    pub fn with_max_vertices(self, max_vertices: usize) -> Self {
        Self { max_vertices, ..self }
    }

    /// Convex pieces that cover the polygon exactly and do not overlap.
    ///
    /// Each is a list of the polygon's own vertices, anticlockwise, with no three in line. All tests
    /// are exact, so the pieces are the same on every platform. They are few, but not always the fewest:
    /// a constrained Delaunay triangulation is merged across its longest diagonals first.
    ///
    /// # Errors
    /// An [`OutlineError`] that names the ring at fault, if the polygon is not valid.
    pub fn convex_pieces(&self) -> Result<Vec<Vec<Vector2<T>>>, OutlineError> {
        if self.max_vertices < 3 {
            return Err(OutlineError::MaxVerticesTooLow);
        }
        let mesh = triangulate::triangulate(&rings::corners(&self.rings)?)?;
        Ok(merge::merge(&mesh, self.max_vertices))
    }
}
