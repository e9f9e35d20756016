//! The distances and normals of simple shapes, which fields and sweeps share.

use abreast::prelude::*;

use super::Sample;

/// The same vector in every lane.
#[inline(always)]
pub(crate) fn splat<W: Vector, V: Vector<Float = <W::Float as Float>::Scalar>>(vector: V) -> W {
    const { assert!(V::DIMENSIONS == W::DIMENSIONS, "2D and 3D vectors do not mix") };
    W::from_fn(
        #[inline(always)]
        |axis| Float::splat(vector.component(axis)),
    )
}

/// The vector that is `length` along one axis.
#[inline(always)]
pub(crate) fn along<V: Vector>(axis: usize, length: V::Float) -> V {
    V::from_fn(
        #[inline(always)]
        |at| if at == axis { length } else { Float::zero() },
    )
}

#[inline(always)]
fn is_zero<V: Vector>(vector: V) -> <V::Float as Float>::Mask {
    vector.abs().dot(V::splat(Float::one())).equals(Float::zero())
}

/// The unit vector along `vector`, or along `fallback` if that is zero, or else +X.
#[inline(always)]
pub(crate) fn direction_or<V: Vector>(mut vector: V, fallback: V) -> V {
    if is_zero(vector).any() {
        vector = V::select(is_zero(vector), fallback, vector);
        vector = V::select(is_zero(vector), along(0, Float::one()), vector);
    }
    vector.normalize()
}

/// The unit normal of a capsule, from the `gap` between a point and the place `s` of its axis.
///
/// On the axis, it is the normal that comes closest to `hint`.
#[inline(always)]
pub(crate) fn away_from_axis<V: Vector>(gap: V, axis: V, s: V::Float, hint: V) -> V {
    let (zero, one) = (V::Float::zero(), V::Float::one());
    let on_side = s.greater(zero) & s.less(one);
    // Next to the axis, the rounding along it would outweigh the gap.
    let mut gap = V::select(on_side, query::reject(gap, axis), gap);
    if is_zero(gap).any() {
        let outward = V::select(s.equals(zero), -axis, axis);
        let off_end = !on_side & hint.dot(outward).greater(zero);
        gap = V::select(is_zero(gap), V::select(off_end, hint, across(axis, hint)), gap);
    }
    direction_or(gap, hint)
}

/// A vector at right angles to `axis`, which does not oppose `hint`. It is zero if the axis is.
#[inline(always)]
fn across<V: Vector>(axis: V, hint: V) -> V {
    let (x, y, z, zero) = (axis.component(0), axis.component(1), axis.component(2), V::Float::zero());
    let any = Vector3::select(z.abs().greater(x.abs()), Vector3::new(zero, -z, y), Vector3::new(-y, x, zero));
    let any = V::from_fn(
        #[inline(always)]
        |at| any.component(at),
    );
    // What is left of a hint that runs nearly along the axis is rounding.
    let rest = query::reject(hint, axis);
    let is_clear = rest.length_squared().greater(hint.length_squared() * Float::constant(1.0 / 16.0));
    V::select(is_clear, rest, V::select(any.dot(hint).less(zero), -any, any))
}

#[inline(always)]
pub(super) fn sphere<V: Vector>(point: V, sphere: Sphere<V>) -> Sample<V> {
    let offset = point - sphere.center;
    Sample { distance: offset.length() - sphere.radius, gradient: direction_or(offset, V::zero()) }
}

#[inline(always)]
pub(super) fn capsule<V: Vector>(point: V, Capsule { segment, radius }: Capsule<V>) -> Sample<V> {
    let (closest, axis) = (query::point_segment(point, segment), segment.direction());
    let gap = point - segment.start - axis * closest.t;
    Sample { distance: closest.distance - radius, gradient: away_from_axis(gap, axis, closest.t, V::zero()) }
}

#[inline(always)]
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
