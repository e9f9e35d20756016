//! Whether a camera may see a bounding shape.

use abreast_lanes::Real;

use crate::math::{Float, Vector, Vector3, Vector4};
use crate::shape::{Aabb, Frustum, Sphere};

/// Whether `sphere` reaches the inner side of all six planes. Touching counts.
///
/// A sphere that meets the frustum always does, and so may one that lies just off an edge. Each plane
/// is judged rightly unless the sphere is within 4 u of touching it, relative to the sizes of its centre
/// and the plane's offset. See [`Frustum`] for an example.
#[cfg_attr(optimized, inline(always))]
pub fn sphere_in_frustum<F: Float>(sphere: Sphere<Vector3<F>>, frustum: Frustum<F>) -> F::Mask {
    let (Vector3 { x, y, z }, least) = (sphere.center, -sphere.radius);
    for_all_planes(
        frustum,
        #[cfg_attr(optimized, inline(always))]
        |plane| ((x * plane.x + y * plane.y) + (z * plane.z + plane.w)).greater_eq(least),
    )
}

/// Whether `aabb` reaches the inner side of all six planes. Touching counts, and the box may be infinite.
///
/// A box that meets the frustum always does, and so may one that lies just off an edge. Each plane is
/// judged rightly unless the box is within 8 u of touching it, relative to the sizes of its corners and
/// the plane's offset. A box whose `min` is beyond its `max` is empty, and is not seen.
///
/// ```
/// use abreast::prelude::*;
///
/// let frustum = Frustum::from_mat4(Mat4::perspective_infinite(1.0, 1.0, 0.1));
/// assert!(query::aabb_in_frustum(Aabb::around(Vec3::Z * -1e6, Vec3::ONE), frustum));
/// assert!(!query::aabb_in_frustum(Aabb::around(Vec3::Z * 2.0, Vec3::ONE), frustum));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn aabb_in_frustum<F: Float>(aabb: Aabb<Vector3<F>>, frustum: Frustum<F>) -> F::Mask {
    // Infinity times a normal's zero would be NaN.
    let limit = Vector3::splat(F::splat(F::Scalar::MAX) * F::constant(0.25));
    let (min, max) = ((-limit).max(aabb.min), limit.min(aabb.max));
    let is_box = aabb.overlaps(aabb);
    // The corner that lies furthest inward decides. A centre and a size would lose the near face of a vast box.
    is_box
        & for_all_planes(
            frustum,
            #[cfg_attr(optimized, inline(always))]
            |plane| {
                let corner = (min * plane.truncate()).max(max * plane.truncate());
                (corner.x + corner.y + corner.z).greater_eq(-plane.w)
            },
        )
}

#[cfg_attr(optimized, inline(always))]
fn for_all_planes<F: Float>(frustum: Frustum<F>, reaches: impl Fn(Vector4<F>) -> F::Mask) -> F::Mask {
    let Frustum { left, right, bottom, top, near, far } = frustum;
    (reaches(left) & reaches(right)) & (reaches(bottom) & reaches(top)) & (reaches(near) & reaches(far))
}
