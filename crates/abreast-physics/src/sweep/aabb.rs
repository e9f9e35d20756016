//! Sweeps against boxes.
//!
//! The centre must enter the box grown by the radius, whose edges and corners are round. That shape lies
//! within the square-cornered grown box, and within its own outline as seen along each axis. The ray
//! enters each of these in turn, and can then be short only of the ball at one corner.

use abreast::prelude::*;

use crate::impact::{Impact, within_step};
use crate::sdf::exact;
use crate::shape::Cuboid;
use crate::shape::frame::epsilon;

/// Sweeps `sphere` against a solid box. A sphere that passes close by an edge or a corner misses.
///
/// If the centre starts inside the box, the point and the normal are those of the nearest face. A box
/// whose `min` exceeds its `max` is missed.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::sweep;
///
/// let (ball, block) = (Circle::new(Vec2::new(-8.0, 5.0), 5.0), Aabb2::new(Vec2::ZERO, Vec2::ONE));
/// let impact = sweep::sphere_to_aabb(ball, Vec2::X * 8.0, block, Vec2::ZERO);
/// assert_eq!((impact.t, impact.point, impact.normal), (0.625, Vec2::Y, Vec2::new(0.6, -0.8)));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn sphere_to_aabb<V: Vector>(
    sphere: Sphere<V>,
    motion: V,
    target: Aabb<V>,
    target_motion: V,
) -> Impact<V> {
    let (zero, miss) = (V::Float::zero(), V::Float::infinity());
    let (path, radius) = (Ray::new(V::zero(), motion - target_motion), sphere.radius.abs());
    let local = Aabb::new(target.min - sphere.center, target.max - sphere.center);
    let grown = Aabb::new(local.min - V::splat(radius), local.max + V::splat(radius));

    let span = query::ray_aabb(path, grown);
    let mut t = span.t;
    if V::DIMENSIONS == 3 {
        for along in 0..3 {
            t = past_corner(t, path.direction, radius, local, Some(along));
        }
    }
    t = past_corner(t, path.direction, radius, local, None);
    // Rounding can lose a tiny ball at a corner, but must not let it into the box.
    let core = query::ray_aabb(path, local).t;
    let t = Float::select(t.less_eq(span.t_exit), t, miss).min(core);
    let t = Float::select(target.overlaps(target) & !radius.is_nan(), t, miss);

    let center = path.at(within_step(t));
    let nearest = exact::aabb(center, local);
    // The gap of a tiny ball is all rounding, but the face that it came through is known.
    let rounding = center.abs().max_element() * epsilon::<V::Float>();
    let on_face = t.greater(zero) & nearest.distance.less_eq(rounding + rounding);
    let normal = V::select(on_face, entry_face(path.direction, grown), nearest.gradient);
    let within = center.max(local.min).min(local.max);
    let depth = Float::select(t.equals(zero), nearest.distance.min(zero), zero);
    Impact::new(t, sphere.center + (within - normal * depth + target_motion * t), normal)
}

/// Sweeps `sphere` against a solid box at any angle, as [`sphere_to_aabb`] does in the box's own frame.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::shape::{Cuboid, Pose};
/// use abreast_physics::sweep;
///
/// let upright = Cuboid::new(Pose::new(Vec2::ZERO, Vec2::Y), Vec2::new(3.0, 1.0));
/// let impact = sweep::sphere_to_cuboid(Circle::new(Vec2::Y * 6.0, 1.0), Vec2::Y * -4.0, upright, Vec2::ZERO);
/// assert_eq!((impact.t, impact.point, impact.normal), (0.5, Vec2::Y * 3.0, -Vec2::Y));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn sphere_to_cuboid<V: Vector>(
    sphere: Sphere<V>,
    motion: V,
    target: Cuboid<V>,
    target_motion: V,
) -> Impact<V> {
    let frame = target.frame();
    let local = Sphere::new(frame.unrotate(sphere.center - target.center), sphere.radius);
    let aabb = Aabb::new(-target.half_size, target.half_size);
    let Impact { t, point, normal } =
        sphere_to_aabb(local, frame.unrotate(motion - target_motion), aabb, V::zero());
    Impact::new(t, target.center + (frame.rotate(point) + target_motion * t), -frame.rotate(normal))
}

/// Moves `t` on to where the centre comes within `radius` of the edge or corner that it lies off at `t`.
/// The axis `along` is ignored. Off a face, `t` stays.
#[cfg_attr(optimized, inline(always))]
fn past_corner<V: Vector>(
    t: V::Float,
    motion: V,
    radius: V::Float,
    aabb: Aabb<V>,
    along: Option<usize>,
) -> V::Float {
    let (zero, one) = (V::Float::zero(), V::Float::one());
    let center = motion * t;
    let corner = center.max(aabb.min).min(aabb.max);
    let outside = V::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |axis| {
            let within = center.component(axis).equals(corner.component(axis));
            if along == Some(axis) { zero } else { Float::select(within, zero, one) }
        },
    );
    let off_corner = outside.length_squared().greater(one) & t.less_eq(one);
    if !off_corner.any() {
        return t;
    }
    let span =
        query::ray_sphere(Ray::new(V::zero(), motion * outside), Sphere::new(corner * outside, radius));
    Float::select(off_corner, Float::select(span.t_exit.less(t), Float::infinity(), span.t.max(t)), t)
}

/// The normal of the face through which a ray from the origin enters `aabb`.
#[cfg_attr(optimized, inline(always))]
fn entry_face<V: Vector>(direction: V, aabb: Aabb<V>) -> V {
    let zero = V::Float::zero();
    let (mut latest, mut normal) = (-V::Float::infinity(), V::zero());
    for axis in 0..V::DIMENSIONS {
        let speed = direction.component(axis);
        let t = Float::select(speed.less(zero), aabb.max.component(axis), aabb.min.component(axis)) / speed;
        let later = t.greater(latest) & !speed.equals(zero);
        latest = Float::select(later, t, latest);
        normal = V::select(later, exact::along(axis, V::Float::one().times_sign(-speed)), normal);
    }
    normal
}
