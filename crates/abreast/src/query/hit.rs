//! The results of intersection queries. In each, a miss is `t = +infinity`.

use crate::math::{Float, Vector, Vector3};

/// Where a ray is inside a solid. For a miss, both ends are infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Span<F = f32> {
    /// Where the ray enters, in units of its direction: 0 if it starts inside.
    pub t: F,
    /// Where it leaves.
    pub t_exit: F,
}

impl<F: Float> Span<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(hit: F::Mask, t: F, t_exit: F) -> Self {
        Self { t: F::select(hit, t, F::infinity()), t_exit: F::select(hit, t_exit, F::infinity()) }
    }
}

/// Where a ray hits a segment or a capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SegmentHit<F = f32> {
    /// How far along the ray, in units of its direction, or infinity for a miss.
    pub t: F,
    /// How far along the segment, from 0 to 1. It is 0 for a miss.
    pub s: F,
}

/// Where a ray hits a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TriangleHit<F = f32> {
    /// How far along the ray, in units of its direction, or infinity for a miss.
    pub t: F,
    /// The weights of the corners `a`, `b` and `c` in the point that is hit. They are 0 for a miss.
    pub barycentric: Vector3<F>,
}

/// Where two lines meet. If they do not, every number is infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing<V: Vector> {
    /// The point that they share.
    pub point: V,
    /// Where it lies on the first line: it is `a.at(s)`.
    pub s: V::Float,
    /// Where it lies on the second line: it is `b.at(t)`.
    pub t: V::Float,
}

/// When and where a moving shape first touches a triangle. For a miss, every number is infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch<V: Vector> {
    /// The part of its motion that the shape has made, from 0 to 1.
    pub t: V::Float,
    /// The point of the triangle that it touches. If it starts overlapping, the closest to its center or axis.
    pub point: V,
    /// The unit vector from there toward that center or axis: the normal of the plane to slide along.
    pub normal: V,
}
