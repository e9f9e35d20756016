//! Sweeps against planes.

use abreast::prelude::*;

use crate::impact::Impact;

/// Sweeps `sphere` against a plane, from either side. In 2D, the plane is a line.
///
/// Nothing hits a plane with a zero normal. A centre that lies in the plane counts as in front of it.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::sweep;
///
/// let (ball, lift) = (Sphere::new(Vec3::Y * 3.0, 1.0), Plane::new(Vec3::ZERO, Vec3::Y));
/// let impact = sweep::sphere_to_plane(ball, Vec3::Y * -2.0, lift, Vec3::Y * 2.0);
/// assert_eq!((impact.t, impact.point, impact.normal), (0.5, Vec3::Y, -Vec3::Y));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn sphere_to_plane<V: Vector>(
    sphere: Sphere<V>,
    motion: V,
    target: Plane<V>,
    target_motion: V,
) -> Impact<V> {
    let (zero, miss) = (V::Float::zero(), V::Float::infinity());
    let (front, radius) = (target.normal.normalize(), sphere.radius.abs());
    let height = (sphere.center - target.point).dot(front);
    let normal = V::select(height.less(zero), -front, front);

    let (gap, closing) = (height.abs() - radius, (target_motion - motion).dot(normal));
    let t = Float::select(gap.less_eq(zero), zero, Float::select(closing.greater(zero), gap / closing, miss));
    let valid = front.length_squared().greater(zero) & !closing.is_nan();
    let point = sphere.center + (motion * t - normal * height.abs().min(radius));
    Impact::new(Float::select(valid, t, miss), point, normal)
}
