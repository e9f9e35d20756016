//! An index of triangles.

use alloc::vec::Vec;

use super::inside::Solid;
use super::signed::{self, InsideTest};
use super::tree::Tree;
use super::{Found, Index, Points, Triangles, finite};
use crate::Error;
use crate::batch::{Batch, Input, Lazy};
use crate::math::{Float, Scalar, Vector3};
use crate::query::ClosestOnTriangle;
use crate::shape::Triangle;
use crate::soa::Flag;

/// An index of a triangle mesh. It has the queries of [`Index`], and knows its inside.
///
/// The mesh need not be closed, welded or manifold. See the [module](super) for an example.
pub type MeshIndex<T = f32> = Index<Triangles<T>>;

impl<T: Scalar> MeshIndex<T> {
    /// Indexes the `triangles`, each three indices into `vertices`.
    ///
    /// # Errors
    /// [`Error::NotFinite`] names the first vertex that is not, and [`Error::IndexOutOfRange`] the
    /// first triangle with a corner past the last vertex.
    pub fn new(vertices: impl Input<Vector3<T>>, triangles: &[[u32; 3]]) -> Result<Self, Error> {
        let vertices = finite::<Points<_>>(vertices)?;
        Error::check_indices(triangles.as_flattened(), 3, vertices.len())?;
        let surface =
            Surface { vertices: vertices.len(), corners: triangles.to_vec(), solid: Once::default() };
        Self::build(surface.triangles(&vertices), surface)
    }

    /// Moves the vertices, faster than building anew. Results stay exact, but searches slow down as
    /// neighbours drift apart.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and [`Error::LengthMismatch`]. The index is then unchanged.
    pub fn refit(&mut self, vertices: impl Input<Vector3<T>>) -> Result<(), Error> {
        let vertices = finite::<Points<_>>(vertices)?;
        Error::check_lengths(self.extra.vertices, vertices.len())?;
        self.extra.solid = Once::default();
        self.move_to(self.extra.triangles(&vertices))
    }

    /// Whether each point is inside the mesh or on it.
    ///
    /// A point is inside if the surface winds more than half way around it, which copes with holes,
    /// unwelded triangles and overlapping parts. The triangles must agree on which side is out, though
    /// it may be either. The first such query after a build or a refit looks for the holes, which takes
    /// about as long as the build. A point within rounding of the surface may get either side.
    pub fn contains(&self, points: impl Input<Vector3<T>>) -> Lazy<impl Batch<Item = Flag<T>>> {
        signed::contains(self, points, self.inside())
    }

    /// The distance from each point to the mesh, negative where the mesh [`contains`](Self::contains) it.
    /// It is infinity where [`nearest`](Self::nearest) finds nothing.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let corners = [DVec3::ZERO, DVec3::X * 9.0, DVec3::Y * 9.0, DVec3::Z * 9.0];
    /// let mesh = MeshIndex::new(&corners, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
    /// assert_eq!(mesh.signed_distance(&[DVec3::ONE, -DVec3::X]).to_vec()?, [-1.0, 1.0]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn signed_distance(&self, points: impl Input<Vector3<T>>) -> Lazy<impl Batch<Item = T>> {
        self.signed_nearest(points).distance()
    }

    /// [`nearest`](super::Index::nearest), with the [`signed_distance`](Self::signed_distance) as each
    /// `distance`. It searches once for both.
    pub fn signed_nearest(
        &self,
        points: impl Input<Vector3<T>>,
    ) -> Lazy<impl Batch<Item = Found<ClosestOnTriangle<Vector3<T>>>>> {
        self.signed_nearest_within(points, Float::infinity())
    }

    /// [`signed_nearest`](Self::signed_nearest) for the points at most `max_distance` away, on either
    /// side. The others find nothing.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let corners = [Vec3::ZERO, Vec3::X * 9.0, Vec3::Y * 9.0, Vec3::Z * 9.0];
    /// let mesh = MeshIndex::new(&corners, &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
    /// let found = mesh.signed_nearest_within(&[[2.0, 0.5, 2.0], [1.5, 1.5, 1.5]], 1.0).to_vec()?;
    /// assert_eq!((found[0].element, found[0].distance), (1, -0.5));
    /// assert!(!found[1].is_some());
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn signed_nearest_within(
        &self,
        points: impl Input<Vector3<T>>,
        max_distance: T,
    ) -> Lazy<impl Batch<Item = Found<ClosestOnTriangle<Vector3<T>>>>> {
        signed::nearest(self, points, max_distance, self.inside())
    }

    fn inside(&self) -> impl InsideTest<Triangles<T>> {
        let solid = self.extra.solid(&self.shapes, &self.tree);
        move |backend, points: &[_], answers: &mut [_]| solid.mark(backend, &self.tree, points, answers)
    }
}

/// Without `std` there is no cell to share among threads, so each inside query looks for the holes anew.
#[cfg(feature = "std")]
type Once<T> = std::sync::OnceLock<T>;
#[cfg(not(feature = "std"))]
type Once<T> = Option<T>;

/// What a mesh keeps beside its tree.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "no user can name it")]
pub struct Surface<T: Scalar> {
    vertices: usize,
    corners: Vec<[u32; 3]>,
    solid: Once<Solid<T>>,
}

impl<T: Scalar> Surface<T> {
    fn triangles(&self, vertices: &[Vector3<T>]) -> Vec<Triangle<Vector3<T>>> {
        let vertex = |corner: u32| vertices[corner as usize];
        self.corners.iter().map(|&[a, b, c]| Triangle::new(vertex(a), vertex(b), vertex(c))).collect()
    }

    fn solid(
        &self,
        triangles: &[Triangle<Vector3<T>>],
        tree: &Tree<Triangles<T>>,
    ) -> impl core::ops::Deref<Target = Solid<T>> + Sync {
        let find = || Solid::new(triangles, &self.corners, self.vertices, tree);
        #[cfg(feature = "std")]
        return self.solid.get_or_init(find);
        #[cfg(not(feature = "std"))]
        alloc::boxed::Box::new(find())
    }

    pub(super) fn memory(&self) -> usize {
        #[cfg(feature = "std")]
        let solid = self.solid.get();
        #[cfg(not(feature = "std"))]
        let solid = self.solid.as_ref();
        size_of_val(&self.corners[..]) + solid.map_or(0, Solid::memory)
    }
}
