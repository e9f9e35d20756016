//! Sweeps against spheres, capsules and edges: each is a ray against the target, grown by the radius.

use abreast::prelude::*;

use crate::impact::{Impact, within_step};
use crate::sdf::exact::{capsule_normal, direction_or, splat};
use crate::shape::frame::perp;

/// Sweeps `sphere` against another sphere.
///
/// If the centres coincide, the normal follows the relative motion, or is -X if there is none.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::sweep;
///
/// let (a, b) = (Sphere::new(Vec3::ZERO, 1.0), Sphere::new(Vec3::X * 6.0, 1.0));
/// let impact = sweep::sphere_to_sphere(a, Vec3::X * 4.0, b, Vec3::X * -4.0);
/// assert_eq!((impact.t, impact.point, impact.normal), (0.5, Vec3::X * 3.0, Vec3::X));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn sphere_to_sphere<V: Vector>(
    sphere: Sphere<V>,
    motion: V,
    target: Sphere<V>,
    target_motion: V,
) -> Impact<V> {
    let (path, radius) = (Ray::new(sphere.center, motion - target_motion), target.radius.abs());
    let t = query::ray_sphere(path, Sphere::new(target.center, sphere.radius.abs() + radius)).t;
    let normal =
        direction_or(sphere.center - target.center + path.direction * within_step(t), -path.direction);
    Impact::new(t, target.center + (target_motion * t + normal * radius), normal)
}

/// Sweeps `sphere` against a capsule. One of no length acts as a sphere.
///
/// If the centre is on the axis, the normal lies across the axis and does not oppose the motion.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::sweep;
///
/// let post = Capsule::new(Segment::new(Vec3::ZERO, Vec3::Y * 2.0), 0.5);
/// let impact = sweep::sphere_to_capsule(Sphere::new(Vec3::Y * 5.0, 0.5), Vec3::Y * -4.0, post, Vec3::ZERO);
/// assert_eq!((impact.t, impact.point, impact.normal), (0.5, Vec3::Y * 2.5, -Vec3::Y));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn sphere_to_capsule<V: Vector>(
    sphere: Sphere<V>,
    motion: V,
    target: Capsule<V>,
    target_motion: V,
) -> Impact<V> {
    let (zero, one) = (V::Float::zero(), V::Float::one());
    let (path, radius) = (Ray::new(sphere.center, motion - target_motion), target.radius.abs());
    let hit = query::ray_capsule(path, Capsule::new(target.segment, sphere.radius.abs() + radius));

    let (offset, axis) = (sphere.center - target.segment.start, target.segment.direction());
    let on_side = hit.s.greater(zero) & hit.s.less(one);
    let end = V::select(hit.s.greater(zero), target.segment.end, target.segment.start);
    let to_end = sphere.center - end + path.direction * within_step(hit.t);
    let across = if V::DIMENSIONS == 2 {
        // The gap of a tiny circle is all rounding, but the side that it came from is known.
        let (left, side) = (perp(axis), perp(axis).dot(offset));
        // `min` drops the sign of a NaN, which differs among CPUs.
        left * one.times_sign(Float::select(side.equals(zero), -left.dot(path.direction), side).min(one))
    } else {
        query::reject(offset + path.direction * within_step(hit.t) - axis * hit.s, axis)
    };
    let normal = capsule_normal(V::select(on_side, across, to_end), axis, hit.s, -path.direction);
    let on_axis = V::select(on_side, target.segment.start + axis * hit.s, end);
    Impact::new(hit.t, on_axis + (target_motion * hit.t + normal * radius), normal)
}

/// Sweeps `sphere` against a segment, which is a [capsule](sphere_to_capsule) of no radius.
///
/// See the [module](super) for an example.
#[cfg_attr(optimized, inline(always))]
pub fn sphere_to_segment<V: Vector>(
    sphere: Sphere<V>,
    motion: V,
    target: Segment<V>,
    target_motion: V,
) -> Impact<V> {
    sphere_to_capsule(sphere, motion, Capsule::new(target, Float::zero()), target_motion)
}

/// Sweeps `sphere` against the edges of a polygon, from inside or outside.
///
/// An edge joins each vertex to the next, and the last to the first. The outline may be concave or
/// cross itself. No vertices give a miss, and one acts as a point. Of edges that are touched at the same
/// time, the first counts. In 2D not even a circle of no radius slips between two edges.
///
/// The vertices are plain vectors, which all lanes share. Each sweep tests every edge: past a few dozen,
/// [`batch::sphere_to_scene`](super::batch::sphere_to_scene) is faster.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::sweep;
///
/// let room = [Vec2::ZERO, Vec2::X * 16.0, Vec2::Y * 16.0];
/// let impact = sweep::sphere_to_polygon(Circle::new(Vec2::splat(3.0), 1.0), Vec2::X * -4.0, &room, Vec2::ZERO);
/// assert_eq!((impact.t, impact.point, impact.normal), (0.5, Vec2::Y * 3.0, -Vec2::X));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn sphere_to_polygon<V: Vector, P: PlainVector<Float = <V::Float as Float>::Scalar>>(
    sphere: Sphere<V>,
    motion: V,
    vertices: &[P],
    target_motion: V,
) -> Impact<V> {
    let path = Ray::new(sphere.center, motion - target_motion);
    let nowhere = V::splat(Float::constant(f64::NAN));
    let (mut first, mut earliest) = (Segment::new(nowhere, nowhere), V::Float::infinity());
    for (at, &start) in vertices.iter().enumerate() {
        let edge = Segment::new(splat(start), splat(*vertices.get(at + 1).unwrap_or(&vertices[0])));
        let t = query::ray_capsule(path, Capsule::new(edge, sphere.radius.abs())).t;
        let earlier = t.less(earliest);
        earliest = t.min(earliest);
        first = Segment::new(
            V::select(earlier, edge.start, first.start),
            V::select(earlier, edge.end, first.end),
        );
    }
    sphere_to_segment(sphere, motion, first, target_motion)
}
