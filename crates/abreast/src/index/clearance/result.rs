//! A pair of triangles, and the gap between them.

use core::ops::Deref;

use crate::batch::Has;
use crate::fields::Fields;
use crate::math::{Float, Scalar, Vector3};
use crate::query::ClosestToTriangle;
use crate::soa::{Id, Lanes, Record, tuple_record};

/// A triangle of each of two meshes, and their closest points. See [`clearance`](super::super::MeshIndex::clearance).
///
/// It dereferences to the result, so `clearance.distance` is `clearance.result.distance`. Where a batch
/// found nothing, both elements are `u32::MAX` and every number is infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clearance<T: Scalar = f32> {
    /// The triangle of the first mesh, on which `point_a` lies.
    pub element_a: u32,
    /// The triangle of the second mesh, on which `point_b` lies.
    pub element_b: u32,
    /// The closest points, in the space of the first mesh. The normal points from the second to the first.
    pub result: ClosestToTriangle<Vector3<T>>,
}

impl<T: Scalar> Clearance<T> {
    pub(super) fn none() -> Self {
        let result = ClosestToTriangle::from_fields(Fields::make(|_| T::infinity()));
        Self { element_a: u32::MAX, element_b: u32::MAX, result }
    }

    /// Whether a pair was found.
    #[must_use]
    pub fn is_some(&self) -> bool {
        self.element_a != u32::MAX
    }
}

impl<T: Scalar> Deref for Clearance<T> {
    type Target = ClosestToTriangle<Vector3<T>>;

    fn deref(&self) -> &Self::Target {
        &self.result
    }
}

tuple_record!([T: Scalar] Clearance<T> { element_a: Id<T>, element_b: Id<T>, result: ClosestToTriangle<Vector3<T>> });

impl<Name, T: Scalar> Has<Name> for Clearance<T>
where
    ClosestToTriangle<Vector3<T>>: Has<Name, Scalar = T>,
{
    type Part = <ClosestToTriangle<Vector3<T>> as Has<Name>>::Part;

    #[cfg_attr(optimized, inline(always))]
    fn part<F: Float>((_, _, result): Self::Lanes<F>) -> Lanes<Self::Part, F> {
        ClosestToTriangle::<Vector3<T>>::part::<F>(result)
    }
}
