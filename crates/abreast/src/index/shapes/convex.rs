//! The shapes that a mesh can be asked about.

use crate::math::{Float, Scalar, Vector3};
use crate::query::{self, ClosestToTriangle};
use crate::shape::{Capsule, Segment, Sphere, Triangle};
use crate::soa::Value;

/// A 3D [`Sphere`], [`Capsule`], [`Segment`] or [`Triangle`]: what has a distance from a mesh. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a mesh of `{T}` cannot measure its distance from a `{Self}`",
    note = "pass 3D spheres, capsules, segments or triangles in the mesh's precision; for points, call `nearest`"
)]
pub trait Convex<T: Scalar>: Value<Scalar = T> + HasCore {}

/// A 3D [`Sphere`] or [`Capsule`]: what can be cast against a mesh. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be cast against a mesh of `{T}`",
    note = "pass 3D spheres or capsules in the mesh's precision; for rays, call `first_hit`"
)]
pub trait Round<T: Scalar>: Convex<T> {}

/// Everything within a radius of a core, which is a point, a segment or a triangle.
pub trait HasCore: Value {
    /// How many corners the core has.
    const CORNERS: usize;

    /// The core, with its last corner repeated as needed, and the radius, which is not negative.
    fn core<F: Float>(shape: Self::Lanes<F>) -> (Triangle<Vector3<F>>, F);
    fn closest<F: Float>(
        shape: Self::Lanes<F>,
        triangle: Triangle<Vector3<F>>,
    ) -> ClosestToTriangle<Vector3<F>>;
}

impl<T: Scalar> Round<T> for Sphere<Vector3<T>> {}
impl<T: Scalar> Round<T> for Capsule<Vector3<T>> {}

impl<T: Scalar> Convex<T> for Sphere<Vector3<T>> {}
impl<T: Scalar> Convex<T> for Capsule<Vector3<T>> {}
impl<T: Scalar> Convex<T> for Segment<Vector3<T>> {}
impl<T: Scalar> Convex<T> for Triangle<Vector3<T>> {}

impl<T: Scalar> HasCore for Sphere<Vector3<T>> {
    const CORNERS: usize = 1;

    #[cfg_attr(optimized, inline(always))]
    fn core<F: Float>(Sphere { center, radius }: Sphere<Vector3<F>>) -> (Triangle<Vector3<F>>, F) {
        (Triangle::new(center, center, center), radius.abs())
    }

    #[cfg_attr(optimized, inline(always))]
    fn closest<F: Float>(
        sphere: Sphere<Vector3<F>>,
        triangle: Triangle<Vector3<F>>,
    ) -> ClosestToTriangle<Vector3<F>> {
        query::sphere_triangle(sphere, triangle)
    }
}

impl<T: Scalar> HasCore for Capsule<Vector3<T>> {
    const CORNERS: usize = 2;

    #[cfg_attr(optimized, inline(always))]
    fn core<F: Float>(Capsule { segment, radius }: Capsule<Vector3<F>>) -> (Triangle<Vector3<F>>, F) {
        (Triangle::new(segment.start, segment.end, segment.end), radius.abs())
    }

    #[cfg_attr(optimized, inline(always))]
    fn closest<F: Float>(
        capsule: Capsule<Vector3<F>>,
        triangle: Triangle<Vector3<F>>,
    ) -> ClosestToTriangle<Vector3<F>> {
        query::capsule_triangle(capsule, triangle)
    }
}

impl<T: Scalar> HasCore for Segment<Vector3<T>> {
    const CORNERS: usize = 2;

    #[cfg_attr(optimized, inline(always))]
    fn core<F: Float>(Segment { start, end }: Segment<Vector3<F>>) -> (Triangle<Vector3<F>>, F) {
        (Triangle::new(start, end, end), F::zero())
    }

    #[cfg_attr(optimized, inline(always))]
    fn closest<F: Float>(
        segment: Segment<Vector3<F>>,
        triangle: Triangle<Vector3<F>>,
    ) -> ClosestToTriangle<Vector3<F>> {
        query::segment_triangle(segment, triangle)
    }
}

impl<T: Scalar> HasCore for Triangle<Vector3<T>> {
    const CORNERS: usize = 3;

    #[cfg_attr(optimized, inline(always))]
    fn core<F: Float>(triangle: Triangle<Vector3<F>>) -> (Triangle<Vector3<F>>, F) {
        (triangle, F::zero())
    }

    #[cfg_attr(optimized, inline(always))]
    fn closest<F: Float>(
        own: Triangle<Vector3<F>>,
        triangle: Triangle<Vector3<F>>,
    ) -> ClosestToTriangle<Vector3<F>> {
        query::triangle_triangle(own, triangle)
    }
}
