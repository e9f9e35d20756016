//! An index of triangles.

use alloc::vec::Vec;

use super::base::{Index, all_finite, finite};
use super::compiled::compiled;
use super::found::Found;
use super::inside::Solid;
use super::kind::{Points, Triangles};
use super::search::INSIDE;
use super::signed::{self, InsideTest};
use super::surface::Surface;
use super::tree::Tree;
use crate::batch::{Batch, Input, Lazy};
use crate::math::{Float, Scalar, Vector3};
use crate::query::ClosestOnTriangle;
use crate::shape::Triangle;
use crate::soa::Flag;
use crate::{Backend, Engine, Error};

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
        Self::new_on(vertices, triangles, Engine::new())
    }

    /// [`new`](Self::new), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn new_on(
        vertices: impl Input<Vector3<T>>,
        triangles: &[[u32; 3]],
        engine: Engine,
    ) -> Result<Self, Error> {
        let vertices = finite::<Points<_>>(vertices, engine)?;
        Error::check_indices(triangles.as_flattened(), 3, vertices.len())?;
        let surface = Surface::new(vertices.len(), Some(triangles.to_vec()));
        let triangles = surface.triangles(&vertices);
        drop(vertices);
        Ok(Self { surface, ..Self::build(triangles, engine)? })
    }

    /// Indexes loose triangles, as an STL file has them. The index keeps the vector as its
    /// [`elements`](Index::elements), and makes no copy. A refit takes three vertices for each triangle.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let floor = MeshIndex::from_triangles(vec![Triangle::new(Vec3::ZERO, Vec3::X, Vec3::Y)], Engine::new())?;
    /// assert_eq!(floor.nearest(Vec3::Z).distance().to_vec()?, [1.0]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotFinite`] names the first triangle that is not.
    pub fn from_triangles(triangles: Vec<Triangle<Vector3<T>>>, engine: Engine) -> Result<Self, Error> {
        let vertices = 3 * triangles.len();
        Error::check_u32(vertices)?;
        let mesh = Self::build(all_finite::<Triangles<T>>(triangles)?, engine)?;
        Ok(Self { surface: Surface::new(vertices, None), ..mesh })
    }

    /// Moves the vertices, faster than building anew. Results stay exact, but searches slow down as
    /// neighbours drift apart.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and [`Error::LengthMismatch`]. The index is then unchanged.
    pub fn refit(&mut self, vertices: impl Input<Vector3<T>>) -> Result<(), Error> {
        self.refit_on(vertices, Engine::new())
    }

    /// [`refit`](Self::refit), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`refit`](Self::refit).
    pub fn refit_on(&mut self, vertices: impl Input<Vector3<T>>, engine: Engine) -> Result<(), Error> {
        let vertices = finite::<Points<_>>(vertices, engine)?;
        Error::check_lengths(self.surface.vertices, vertices.len())?;
        self.surface.forget();
        self.move_to(self.surface.triangles(&vertices), engine)
    }

    /// Whether each point is inside the mesh or on it.
    ///
    /// A point is inside if the surface winds more than half way around it, which copes with holes,
    /// unwelded triangles and overlapping parts. Triangles that are wound against their neighbors are turned,
    /// and those that are stored twice count once. A whole part that faces inward is a cavity. The first such
    /// query after a build or a refit works that out, which takes about as long as the build. A point within
    /// rounding of the surface may get either side.
    ///
    /// An open sheet has no inside to speak of: see [`is_closed`](Self::is_closed) and
    /// [`side_distance`](Self::side_distance).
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

    /// The distance from each point to the mesh, positive on the side that the nearest faces point to, and
    /// negative behind them. A face points to where its corners are seen to run anticlockwise.
    ///
    /// This is the sign for open sheets, such as terrain or a scan of one side. At an edge or a vertex it goes by
    /// the normals of all faces there, weighted by their angles, after the repairs of [`contains`](Self::contains).
    /// A point in the surface's own plane beyond its rim is positive. The distance is infinity where
    /// [`nearest`](Self::nearest) finds nothing.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let floor = MeshIndex::new(&[Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0], &[[0, 1, 2]])?;
    /// let points = [Vec3::ONE, Vec3::new(1.0, 1.0, -2.0)];
    /// assert_eq!(floor.side_distance(&points).to_vec()?, [1.0, -2.0]);
    /// assert_eq!(floor.side_nearest(&points).to_vec()?[1].point, Vec3::new(1.0, 1.0, 0.0));
    /// assert_eq!(floor.side_nearest_within(&points, 1.5).element().to_vec()?, [0, u32::MAX]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn side_distance(&self, points: impl Input<Vector3<T>>) -> Lazy<impl Batch<Item = T>> {
        self.side_nearest(points).distance()
    }

    /// [`nearest`](super::Index::nearest), with the [`side_distance`](Self::side_distance) as each `distance`.
    pub fn side_nearest(
        &self,
        points: impl Input<Vector3<T>>,
    ) -> Lazy<impl Batch<Item = Found<ClosestOnTriangle<Vector3<T>>>>> {
        self.side_nearest_within(points, Float::infinity())
    }

    /// [`side_nearest`](Self::side_nearest) for the points at most `max_distance` away, on either side. The
    /// others find nothing.
    pub fn side_nearest_within(
        &self,
        points: impl Input<Vector3<T>>,
        max_distance: T,
    ) -> Lazy<impl Batch<Item = Found<ClosestOnTriangle<Vector3<T>>>>> {
        signed::nearest(self, points, max_distance, self.behind())
    }

    /// Whether the mesh has no [`open_edges`](Self::open_edges), and so one plain inside.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    /// let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    /// assert!(MeshIndex::new(&corners, &faces)?.is_closed());
    /// assert_eq!(MeshIndex::new(&corners, &faces[1..])?.open_edges(), 3);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    #[must_use]
    pub fn is_closed(&self) -> bool {
        self.open_edges() == 0
    }

    /// How many edges lie on a hole, a crack or the rim of a sheet, after the repairs of
    /// [`contains`](Self::contains), whose one-time work this shares. Vertices at the same place count as one.
    #[must_use]
    pub fn open_edges(&self) -> usize {
        self.surface.solid(&self.shapes).open_edges
    }

    fn inside(&self) -> impl InsideTest<Triangles<T>> {
        let solid = self.surface.solid(&self.shapes);
        move |backend, points: &[_], answers: &mut [_]| {
            mark_inside(&solid, backend, &self.tree, points, answers);
        }
    }

    /// It takes only points that have found an element.
    fn behind(&self) -> impl InsideTest<Triangles<T>> {
        let sides = self.surface.sides(&self.shapes);
        move |_, points: &[Vector3<T>], answers: &mut [u32]| {
            for (point, answer) in points.iter().zip(answers) {
                *answer |=
                    u32::from(sides.is_behind(&self.elements(), *answer as usize, point.cast())) * INSIDE;
            }
        }
    }
}

compiled! {
    for [f32]:
    fn mark_inside<T: Scalar>(
        solid: &Solid<T>,
        backend: Backend,
        tree: &Tree<Triangles<T>>,
        points: &[Vector3<T>],
        answers: &mut [u32],
    ) {
        solid.mark(backend, tree, points, answers);
    }
}
