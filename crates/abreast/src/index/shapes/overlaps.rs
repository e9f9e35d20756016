//! The triangles that a shape overlaps.

use super::convex::Convex;
use super::distances::NearShape;
use crate::batch::{self, Input};
use crate::index::kind::Triangles;
use crate::index::limits::WithLimit;
use crate::index::lists::{Lists, list_each};
use crate::index::mesh::MeshIndex;
use crate::index::traversal::probe::Probe;
use crate::math::{Float, Scalar, Vector, Vector3};
use crate::query::Frame;
use crate::shape::{Aabb, Segment};
use crate::soa::{Value, to_one};
use crate::{Engine, Error};

impl<T: Scalar> MeshIndex<T> {
    /// Lists the triangles that each box, sphere, capsule, segment or triangle touches, lowest number first.
    ///
    /// The shapes are solid. A box gets what [`query::aabb_overlaps_triangle`](crate::query::aabb_overlaps_triangle)
    /// says, and may be endless. Any other shape gets the triangles at a distance of 0.
    ///
    /// ```
    /// use abreast::{index::Lists, prelude::*};
    ///
    /// let square = MeshIndex::new(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::X + Vec3::Y], &[[0, 1, 2], [1, 3, 2]])?;
    /// let mut triangles = Lists::new();
    /// square.overlapping(batch::sphere(Vec3::ZERO, &[0.5, 1.0]), &mut triangles, Engine::new())?;
    /// assert_eq!(triangles.iter().collect::<Vec<_>>(), [&[0][..], &[0, 1]]);
    ///
    /// square.overlapping(Aabb::around(Vec3::ONE, Vec3::new(0.25, 0.25, 1.0)), &mut triangles, Engine::new())?;
    /// assert_eq!(triangles.items(), [1]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// The error of `shapes`, if it is a batch that has one. `triangles` is then unchanged.
    pub fn overlapping<S: Region<T>>(
        &self,
        shapes: impl Input<S>,
        triangles: &mut Lists<u32>,
        engine: Engine,
    ) -> Result<(), Error> {
        S::list_overlaps(self, shapes, triangles, engine)
    }
}

/// A 3D [`Aabb`] or a [`Convex`] shape: what can overlap the triangles of a mesh. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a mesh of `{T}` cannot list what overlaps a `{Self}`",
    note = "pass 3D boxes, spheres, capsules, segments or triangles in the mesh's precision"
)]
pub trait Region<T: Scalar>: Value<Scalar = T> + ListsOverlaps<T> {}

impl<T: Scalar, S: Convex<T>> Region<T> for S {}
impl<T: Scalar> Region<T> for Aabb<Vector3<T>> {}

/// The hidden half of [`Region`].
pub trait ListsOverlaps<T: Scalar>: Sized {
    fn list_overlaps(
        mesh: &MeshIndex<T>,
        shapes: impl Input<Self>,
        lists: &mut Lists<u32>,
        engine: Engine,
    ) -> Result<(), Error>;
}

impl<T: Scalar, S: Convex<T>> ListsOverlaps<T> for S {
    fn list_overlaps(
        mesh: &MeshIndex<T>,
        shapes: impl Input<S>,
        lists: &mut Lists<u32>,
        engine: Engine,
    ) -> Result<(), Error> {
        let shapes = batch::map(WithLimit, (shapes, T::ZERO));
        list_each::<_, NearShape<S>, _>(&mesh.tree, shapes, lists, engine, &|shape, found, list| {
            let (first, (_, radius)) = (list.len(), S::core::<T>(to_one(shape.query)));
            list.extend(
                found.iter().filter(|(square, _)| square.sqrt() <= radius).map(|&(_, element)| element),
            );
            list[first..].sort_unstable();
        })
    }
}

impl<T: Scalar> ListsOverlaps<T> for Aabb<Vector3<T>> {
    fn list_overlaps(
        mesh: &MeshIndex<T>,
        boxes: impl Input<Self>,
        lists: &mut Lists<u32>,
        engine: Engine,
    ) -> Result<(), Error> {
        list_each::<_, InBox, _>(&mesh.tree, boxes, lists, engine, &|_, found, list| {
            list.extend(found.iter().map(|&(_, element)| element));
        })
    }
}

/// Measures 0 for what overlaps a box, and infinity for the rest.
struct InBox;

impl<T: Scalar> Probe<Triangles<T>> for InBox {
    type Query = Aabb<Vector3<T>>;
    type State<F: Float> = Aabb<Vector3<F>>;
    const IS_DISTANCE: bool = false;

    #[cfg_attr(optimized, inline(always))]
    fn start<F: Float>(aabb: Aabb<Vector3<F>>) -> Aabb<Vector3<F>> {
        aabb
    }

    #[cfg_attr(optimized, inline(always))]
    fn measure<F: Float>(aabb: &Aabb<Vector3<F>>, triangle: Frame<F>) -> F {
        F::select(triangle.overlaps(*aabb), F::zero(), F::infinity())
    }

    #[cfg_attr(optimized, inline(always))]
    fn box_bound<F: Float>(aabb: &Aabb<Vector3<F>>, bounds: Aabb<Vector3<F>>) -> F {
        F::select(aabb.overlaps(bounds), F::zero(), F::infinity())
    }

    #[cfg_attr(optimized, inline(always))]
    fn path<F: Float>(aabb: Aabb<Vector3<F>>, bounds: Aabb<Vector3<F>>) -> (Segment<Vector3<F>>, F::Mask) {
        let middle = Aabb::new(aabb.min.max(bounds.min), aabb.max.min(bounds.max)).center();
        (Segment::new(middle, middle), aabb.overlaps(bounds))
    }
}
