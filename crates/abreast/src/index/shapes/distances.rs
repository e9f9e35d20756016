//! The triangle that is nearest to a shape.

use core::marker::PhantomData;

use super::convex::Convex;
use super::hull::Hull;
use crate::batch::{self, Batch, Input, Kernel, Lazy};
use crate::index::found::{Found, Match, Searched};
use crate::index::kind::Triangles;
use crate::index::limits::{Limited, WithLimit, squared_reach};
use crate::index::mesh::MeshIndex;
use crate::index::search::{self, Goal};
use crate::index::traversal::probe::Probe;
use crate::index::tree::Disc;
use crate::math::{Float, Scalar, Vector, Vector3};
use crate::query::{ClosestToTriangle, Frame};
use crate::shape::{Aabb, Segment, Triangle};
use crate::soa::{Lanes, to_one};

impl<T: Scalar> MeshIndex<T> {
    /// Finds the triangle nearest to each sphere, capsule, segment or triangle, and the closest points.
    ///
    /// The result is that of [`query::capsule_triangle`](crate::query::capsule_triangle) or its kin:
    /// `point_a` lies on the shape and `point_b` on the mesh. Of the triangles that a ball or a capsule
    /// overlaps, it finds the nearest to its center or axis. A shape that is wholly inside the mesh has a
    /// distance like any other.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let floor = MeshIndex::new(&[Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0], &[[0, 1, 2]])?;
    /// let posts = [0.25, 3.0].map(|z| Capsule::new(Segment::new(Vec3::Z * z, Vec3::Z * 9.0), 0.5));
    /// assert_eq!(floor.nearest_to(&posts).separation().to_vec()?, [-0.25, 2.5]);
    /// assert_eq!(floor.nearest_to_within(&posts, 1.0).element().to_vec()?, [0, u32::MAX]);
    /// assert_eq!(floor.nearest_to_one(posts[1], 9.0).unwrap().normal, Vec3::Z);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn nearest_to<S: Convex<T>>(
        &self,
        shapes: impl Input<S>,
    ) -> Lazy<impl Batch<Item = Found<ClosestToTriangle<Vector3<T>>>>> {
        self.nearest_to_within(shapes, T::infinity())
    }

    /// [`nearest_to`](Self::nearest_to) for the shapes that are at most their `max_distance` away. The
    /// others find nothing, and find it faster.
    pub fn nearest_to_within<S: Convex<T>>(
        &self,
        shapes: impl Input<S>,
        max_distance: impl Input<T>,
    ) -> Lazy<impl Batch<Item = Found<ClosestToTriangle<Vector3<T>>>>> {
        let search = |shapes: search::Queries<'_, _>, engine| {
            search::best_of_each::<_, NearShape<S>>(&self.tree, shapes, Goal::within(T::infinity()), engine)
        };
        Searched::lazy(batch::map(WithLimit, (shapes, max_distance)), &self.shapes, search).map(Closest)
    }

    /// [`nearest_to_within`](Self::nearest_to_within) for one shape. It allocates nothing.
    #[must_use]
    pub fn nearest_to_one<S: Convex<T>>(
        &self,
        shape: S,
        max_distance: T,
    ) -> Option<Found<ClosestToTriangle<Vector3<T>>>> {
        let query = Limited { query: shape, limit: max_distance };
        let element = search::best_of_one::<_, NearShape<S>>(&self.tree, query, T::infinity())?;
        let result = S::closest::<T>(to_one(shape), self.shapes[element as usize]);
        (result.distance <= max_distance).then_some(Found { element, result })
    }
}

/// Looks for the triangle nearest to the core of a shape.
pub(super) struct NearShape<S>(PhantomData<S>);

impl<T: Scalar, S: Convex<T>> Probe<Triangles<T>> for NearShape<S> {
    type Query = Limited<S, T>;
    type State<F: Float> = Hull<S, F>;
    const IS_DISTANCE: bool = true;
    const PACKETS: bool = false;

    #[cfg_attr(optimized, inline(always))]
    fn start<F: Float>((shape, _): Lanes<Self::Query, F>) -> Hull<S, F> {
        Hull::new(S::core::<F>(shape).0)
    }

    #[cfg_attr(optimized, inline(always))]
    fn limit<F: Float>((shape, max_distance): Lanes<Self::Query, F>) -> F {
        squared_reach(max_distance, S::core::<F>(shape).1)
    }

    #[cfg_attr(optimized, inline(always))]
    fn measure<F: Float>(hull: &Hull<S, F>, triangle: Frame<F>) -> F {
        hull.distance_squared(triangle)
    }

    #[cfg_attr(optimized, inline(always))]
    fn box_bound<F: Float>(hull: &Hull<S, F>, bounds: Aabb<Vector3<F>>) -> F {
        hull.box_bound(bounds)
    }

    #[cfg_attr(optimized, inline(always))]
    fn disc_bound<F: Float>(hull: &Hull<S, F>, disc: Disc<Vector3<F>>) -> F {
        hull.disc_bound(disc)
    }

    #[cfg_attr(optimized, inline(always))]
    fn path<F: Float>(
        (shape, _): Lanes<Self::Query, F>,
        _: Aabb<Vector3<F>>,
    ) -> (Segment<Vector3<F>>, F::Mask) {
        let (core, radius) = S::core::<F>(shape);
        let middle = core.bounds().center();
        (Segment::new(middle, middle), is_in_range(core, radius))
    }
}

/// A shape whose square overflows would touch what its bounds do not, if a neighbour led it there.
#[cfg_attr(optimized, inline(always))]
pub(super) fn is_in_range<F: Float>(Triangle { a, b, c }: Triangle<Vector3<F>>, radius: F) -> F::Mask {
    ((a.distance_squared(b) + a.distance_squared(c) + radius * radius) * F::constant(4.0)).is_finite()
}

struct Closest;

impl<T: Scalar, S: Convex<T>> Kernel<Match<Limited<S, T>, Triangle<Vector3<T>>>> for Closest {
    type Output = Found<ClosestToTriangle<Vector3<T>>>;
    const COST: usize = 500;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(
        &self,
        ((shape, max_distance), triangle, answer): Lanes<Match<Limited<S, T>, Triangle<Vector3<T>>>, F>,
    ) -> Lanes<Self::Output, F> {
        let closest = S::closest::<F>(shape, triangle);
        answer.only_if(closest.distance.less_eq(max_distance)).with::<ClosestToTriangle<Vector3<T>>>(closest)
    }
}
