//! What an index needs to know of its elements.

use core::marker::PhantomData;

use crate::batch::{Has, name};
use crate::math::{Float, PlainVector, Scalar, Vector, Vector3};
use crate::query::{self, Closest, ClosestOnTriangle, ClosestPoint, Frame};
use crate::shape::{Aabb, Segment, Triangle};
use crate::soa::{Lanes, Value};

/// The elements of an [`Index`](super::Index): [`Triangles`], [`Segments`] or [`Points`]. The trait is sealed.
pub trait Kind:
    Searchable<<Self as Kind>::Scalar, <Self as Kind>::Point, <Self as Kind>::Shape, <Self as Kind>::Closest>
{
    /// `f32` or `f64`.
    type Scalar: Scalar;
    /// The vector that the elements are made of.
    type Point: PlainVector<Float = Self::Scalar>;
    /// One element.
    type Shape: Value<Scalar = Self::Scalar> + PartialEq;
    /// What the distance query of one element gives.
    type Closest: Value<Scalar = Self::Scalar> + Has<name::distance, Part = Self::Scalar>;
}

/// The hidden half of [`Kind`].
pub trait Searchable<T: Scalar, V: PlainVector<Float = T>, Shape: Value, Closest: Value>:
    Copy + Send + Sync + 'static
{
    /// An element as a leaf holds it, with the work that no query changes already done.
    type Prepared: Value<Scalar = T>;
    /// Whether elements and small groups of them are so flat that a disc bounds them better than a box.
    const FLAT: bool = false;
    /// Whether elements can be so long that a rod bounds a bundle of them better than a box.
    const LONG: bool = false;

    fn corners(shape: Shape) -> impl Iterator<Item = V>;
    fn prepare(shape: Shape) -> Self::Prepared;
    fn prepared_corners(prepared: Self::Prepared) -> impl Iterator<Item = V>;
    fn prepared_bounds<F: Float>(prepared: Lanes<Self::Prepared, F>) -> Aabb<V::With<F>>;
    fn closest<F: Float>(point: V::With<F>, shape: Shape::Lanes<F>) -> Closest::Lanes<F>;
    /// The same bits as the squared distance of [`closest`](Self::closest).
    fn distance_squared<F: Float>(point: V::With<F>, prepared: Lanes<Self::Prepared, F>) -> F;

    /// [`closest`](Self::closest), with a distance and its square that are known already, and so cost nothing.
    fn closest_at<F: Float>(
        point: V::With<F>,
        shape: Shape::Lanes<F>,
        distance: F,
        distance_squared: F,
    ) -> Closest::Lanes<F>;

    /// For a flat element: the middle of the smallest ball around it, and its unit normal.
    #[cfg_attr(optimized, inline(always))]
    fn plate<F: Float>(_: Lanes<Self::Prepared, F>) -> (V::With<F>, V::With<F>) {
        (Vector::zero(), Vector::zero())
    }

    /// For a flat element: its normal times twice its area. For a long one: the vector from end to end.
    #[inline]
    fn axis(_: Shape) -> V {
        V::zero()
    }
}

/// A point of a kind's space, over lanes.
pub(crate) type Place<K, F> = <<K as Kind>::Point as Vector>::With<F>;

#[inline]
pub(crate) fn bounds<K: Kind>(shape: K::Shape) -> Aabb<K::Point> {
    K::corners(shape).fold(nothing(), |bounds, corner| bounds.union(Aabb::new(corner, corner)))
}

/// The box that holds nothing, and changes no union.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn nothing<V: Vector>() -> Aabb<V> {
    Aabb::new(V::splat(Float::infinity()), -V::splat(Float::infinity()))
}

/// The [`Kind`] of a [`MeshIndex`](super::MeshIndex).
#[derive(Clone, Copy, Debug)]
pub struct Triangles<T>(PhantomData<T>);

impl<T: Scalar> Kind for Triangles<T> {
    type Scalar = T;
    type Point = Vector3<T>;
    type Shape = Triangle<Vector3<T>>;
    type Closest = ClosestOnTriangle<Vector3<T>>;
}

impl<T: Scalar> Searchable<T, Vector3<T>, Triangle<Vector3<T>>, ClosestOnTriangle<Vector3<T>>>
    for Triangles<T>
{
    type Prepared = Frame<T>;
    const FLAT: bool = true;

    #[inline]
    fn corners(Triangle { a, b, c }: Triangle<Vector3<T>>) -> impl Iterator<Item = Vector3<T>> {
        [a, b, c].into_iter()
    }

    #[inline]
    fn prepare(triangle: Triangle<Vector3<T>>) -> Frame<T> {
        Frame::new(triangle).0
    }

    #[cfg_attr(optimized, inline(always))]
    fn closest<F: Float>(point: Vector3<F>, triangle: Triangle<Vector3<F>>) -> ClosestOnTriangle<Vector3<F>> {
        query::point_triangle(point, triangle)
    }

    #[cfg_attr(optimized, inline(always))]
    fn distance_squared<F: Float>(point: Vector3<F>, frame: Frame<F>) -> F {
        frame.closest(point).distance_squared
    }

    #[cfg_attr(optimized, inline(always))]
    fn closest_at<F: Float>(
        point: Vector3<F>,
        triangle: Triangle<Vector3<F>>,
        distance: F,
        distance_squared: F,
    ) -> ClosestOnTriangle<Vector3<F>> {
        ClosestOnTriangle { distance, distance_squared, ..query::point_triangle(point, triangle) }
    }

    #[inline]
    fn prepared_corners(frame: Frame<T>) -> impl Iterator<Item = Vector3<T>> {
        Self::corners(frame.corners)
    }

    #[cfg_attr(optimized, inline(always))]
    fn prepared_bounds<F: Float>(frame: Frame<F>) -> Aabb<Vector3<F>> {
        frame.corners.bounds()
    }

    #[cfg_attr(optimized, inline(always))]
    fn plate<F: Float>(frame: Frame<F>) -> (Vector3<F>, Vector3<F>) {
        let (Triangle { a, b, c }, half) = (frame.corners, F::constant(0.5));
        // The circumcenter, or the middle of the longest side if the angle across from it is obtuse.
        (a + (b - a) * half + frame.up * ((c - a).dot(c - b).max(F::zero()) * half), frame.normal)
    }

    #[inline]
    fn axis(Triangle { a, b, c }: Triangle<Vector3<T>>) -> Vector3<T> {
        (b - a).cross(c - a)
    }
}

/// The [`Kind`] of a [`SegmentIndex`](super::SegmentIndex).
#[derive(Clone, Copy, Debug)]
pub struct Segments<V>(PhantomData<V>);

impl<V: PlainVector> Kind for Segments<V> {
    type Scalar = V::Float;
    type Point = V;
    type Shape = Segment<V>;
    type Closest = Closest<V>;
}

impl<V: PlainVector> Searchable<V::Float, V, Segment<V>, Closest<V>> for Segments<V> {
    type Prepared = Segment<V>;
    const LONG: bool = true;

    #[inline]
    fn corners(segment: Segment<V>) -> impl Iterator<Item = V> {
        [segment.start, segment.end].into_iter()
    }

    #[inline]
    fn prepare(segment: Segment<V>) -> Segment<V> {
        segment
    }

    #[cfg_attr(optimized, inline(always))]
    fn closest<F: Float>(point: V::With<F>, segment: Segment<V::With<F>>) -> Closest<V::With<F>> {
        query::point_segment(point, segment)
    }

    #[cfg_attr(optimized, inline(always))]
    fn distance_squared<F: Float>(point: V::With<F>, segment: Segment<V::With<F>>) -> F {
        query::point_segment(point, segment).distance_squared
    }

    #[cfg_attr(optimized, inline(always))]
    fn closest_at<F: Float>(
        point: V::With<F>,
        segment: Segment<V::With<F>>,
        distance: F,
        distance_squared: F,
    ) -> Closest<V::With<F>> {
        Closest { distance, distance_squared, ..query::point_segment(point, segment) }
    }

    #[inline]
    fn prepared_corners(segment: Segment<V>) -> impl Iterator<Item = V> {
        Self::corners(segment)
    }

    #[cfg_attr(optimized, inline(always))]
    fn prepared_bounds<F: Float>(Segment { start, end }: Segment<V::With<F>>) -> Aabb<V::With<F>> {
        Aabb::new(start.min(end), start.max(end))
    }

    #[inline]
    fn axis(segment: Segment<V>) -> V {
        segment.direction()
    }
}

/// The [`Kind`] of a [`PointIndex`](super::PointIndex).
#[derive(Clone, Copy, Debug)]
pub struct Points<V>(PhantomData<V>);

impl<V: PlainVector> Kind for Points<V> {
    type Scalar = V::Float;
    type Point = V;
    type Shape = V;
    type Closest = ClosestPoint<V>;
}

impl<V: PlainVector> Searchable<V::Float, V, V, ClosestPoint<V>> for Points<V> {
    type Prepared = V;

    #[inline]
    fn corners(point: V) -> impl Iterator<Item = V> {
        core::iter::once(point)
    }

    #[inline]
    fn prepare(point: V) -> V {
        point
    }

    #[cfg_attr(optimized, inline(always))]
    fn closest<F: Float>(point: V::With<F>, other: V::With<F>) -> ClosestPoint<V::With<F>> {
        query::point_point(point, other)
    }

    #[cfg_attr(optimized, inline(always))]
    fn distance_squared<F: Float>(point: V::With<F>, other: V::With<F>) -> F {
        point.distance_squared(other)
    }

    #[cfg_attr(optimized, inline(always))]
    fn closest_at<F: Float>(
        point: V::With<F>,
        other: V::With<F>,
        distance: F,
        distance_squared: F,
    ) -> ClosestPoint<V::With<F>> {
        ClosestPoint { distance, distance_squared, ..query::point_point(point, other) }
    }

    #[inline]
    fn prepared_corners(point: V) -> impl Iterator<Item = V> {
        Self::corners(point)
    }

    #[cfg_attr(optimized, inline(always))]
    fn prepared_bounds<F: Float>(point: V::With<F>) -> Aabb<V::With<F>> {
        Aabb::new(point, point)
    }
}
