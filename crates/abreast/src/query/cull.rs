//! Whether a camera may see a bounding shape.

use abreast_lanes::Real;

use crate::math::{Float, Vector, Vector3, Vector4};
use crate::shape::{Aabb, Frustum, Sphere};

/// Whether `sphere` reaches the inner side of all six planes. Touching counts.
///
/// A sphere that meets the frustum always does, and so may one that lies just off an edge. Each plane
/// is judged rightly unless the sphere is within 4 u of touching it, relative to the sizes of its centre
/// and the plane's offset. See [`Frustum`] for an example.
#[inline(always)]
pub fn sphere_in_frustum<F: Float>(sphere: Sphere<Vector3<F>>, frustum: Frustum<F>) -> F::Mask {
    let least = -sphere.radius;
    for_all_planes(
        frustum,
        #[inline(always)]
        |plane| height(sphere.center, plane).greater_eq(least),
    )
}

/// Whether `aabb` reaches the inner side of all six planes. Touching counts, and the box may be infinite.
///
/// A box that meets the frustum always does, and so may one that lies just off an edge. Each plane is
/// judged rightly unless the box is within 8 u of touching it, relative to the sizes of its corners and
/// the plane's offset.
///
/// ```
/// use abreast::prelude::*;
///
/// let frustum = Frustum::from_mat4(Mat4::perspective_infinite(1.0, 1.0, 0.1));
/// assert!(query::aabb_in_frustum(Aabb::around(Vec3::Z * -1e6, Vec3::ONE), frustum));
/// assert!(!query::aabb_in_frustum(Aabb::around(Vec3::Z * 2.0, Vec3::ONE), frustum));
/// ```
#[inline(always)]
pub fn aabb_in_frustum<F: Float>(aabb: Aabb<Vector3<F>>, frustum: Frustum<F>) -> F::Mask {
    // An infinite box would have no centre.
    let (half, limit) = (F::constant(0.5), Vector3::splat(F::splat(F::Scalar::MAX) * F::constant(0.25)));
    let (min, max) = ((-limit).max(aabb.min) * half, limit.min(aabb.max) * half);
    let (center, inward) = (min + max, min - max);
    for_all_planes(
        frustum,
        #[inline(always)]
        |plane| height(center, plane).greater_eq(inward.dot(plane.truncate().abs())),
    )
}

#[inline(always)]
fn height<F: Float>(point: Vector3<F>, plane: Vector4<F>) -> F {
    (point.x * plane.x + point.y * plane.y) + (point.z * plane.z + plane.w)
}

#[inline(always)]
fn for_all_planes<F: Float>(frustum: Frustum<F>, reaches: impl Fn(Vector4<F>) -> F::Mask) -> F::Mask {
    let Frustum { left, right, bottom, top, near, far } = frustum;
    (reaches(left) & reaches(right)) & (reaches(bottom) & reaches(top)) & (reaches(near) & reaches(far))
}
