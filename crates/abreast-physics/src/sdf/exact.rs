//! The distances and normals of simple shapes, which fields and sweeps share.

use abreast::prelude::*;

use super::sample::Sample;
use crate::shape::frame::{perpendicular, unit};

/// The same vector in every lane.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn splat<W: Vector, V: Vector<Float = <W::Float as Float>::Scalar>>(vector: V) -> W {
    const { assert!(V::DIMENSIONS == W::DIMENSIONS, "2D and 3D vectors do not mix") };
    W::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |axis| Float::splat(vector.component(axis)),
    )
}

/// The vector that is `length` along one axis.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn along<V: Vector>(axis: usize, length: V::Float) -> V {
    V::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |at| if at == axis { length } else { Float::zero() },
    )
}

#[cfg_attr(optimized, inline(always))]
fn is_zero<V: Vector>(vector: V) -> <V::Float as Float>::Mask {
    vector.abs().dot(V::splat(Float::one())).equals(Float::zero())
}

/// The unit vector along `vector`, or along `fallback` if that is zero, or else +X.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn direction_or<V: Vector>(mut vector: V, fallback: V) -> V {
    if is_zero(vector).any() {
        vector = V::select(is_zero(vector), fallback, vector);
        vector = V::select(is_zero(vector), unit(0), vector);
    }
    vector.normalize()
}

/// The unit normal of a capsule, from the `gap` between a point and the place `s` of its axis.
///
/// On the axis, it is a normal that does not oppose `hint`.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn capsule_normal<V: Vector>(gap: V, axis: V, s: V::Float, hint: V) -> V {
    if !is_zero(gap).any() {
        return gap.normalize();
    }
    let zero = V::Float::zero();
    let outward = hint.dot(axis);
    let off_end = s.equals(zero) & outward.less_eq(zero) | s.equals(Float::one()) & outward.greater_eq(zero);
    // What is left of a hint that runs nearly along the axis is rounding.
    let (rest, any) = (query::reject(hint, axis), perpendicular(axis));
    let is_clear = rest.length_squared().greater(hint.length_squared() * Float::constant(1.0 / 16.0));
    let across = V::select(is_clear, rest, V::select(any.dot(hint).less(zero), -any, any));
    direction_or(gap, V::select(off_end & !is_zero(hint), hint, across))
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn sphere<V: Vector>(point: V, sphere: Sphere<V>) -> Sample<V> {
    let offset = point - sphere.center;
    Sample { distance: offset.length() - sphere.radius, gradient: direction_or(offset, V::zero()) }
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn capsule<V: Vector>(point: V, Capsule { segment, radius }: Capsule<V>) -> Sample<V> {
    let (closest, axis) = (query::point_segment(point, segment), segment.direction());
    let gap = point - segment.start - axis * closest.t;
    // Next to the axis, the rounding along it would outweigh the gap.
    let on_side = closest.t.greater(Float::zero()) & closest.t.less(Float::one());
    let gap = V::select(on_side, query::reject(gap, axis), gap);
    Sample { distance: closest.distance - radius, gradient: capsule_normal(gap, axis, closest.t, V::zero()) }
}

#[cfg_attr(optimized, inline(always))]
pub(crate) fn aabb<V: Vector>(point: V, aabb: Aabb<V>) -> Sample<V> {
    let (zero, one) = (V::Float::zero(), V::Float::one());
    let (below, above) = (aabb.min - point, point - aabb.max);
    let (mut height, mut face) = (-V::Float::infinity(), V::zero());
    for axis in 0..V::DIMENSIONS {
        let (below, above) = (below.component(axis), above.component(axis));
        let nearer = below.max(above).greater(height);
        height = Float::select(nearer, below.max(above), height);
        face = V::select(nearer, along(axis, Float::select(below.greater(above), -one, one)), face);
    }
    let outside = height.greater(zero);
    let gap = V::select(outside, above.max(V::zero()) - below.max(V::zero()), face);
    Sample { distance: Float::select(outside, gap.length(), height), gradient: gap.normalize() }
}
