//! The shapes that fields are built from.

use alloc::sync::Arc;

use abreast::prelude::*;

use super::exact::{self, splat};
use super::{Field, Grid, Sample, require, require_not_negative};
use crate::Error;

#[derive(Clone, Debug)]
pub(super) enum Leaf<V: PlainVector> {
    Empty,
    Sphere(Sphere<V>),
    Capsule(Capsule<V>),
    Aabb(Aabb<V>),
    /// The axes are unit vectors at right angles.
    Turned {
        center: V,
        half_size: V,
        axes: [V; 3],
    },
    /// The normal is a unit vector.
    HalfSpace(Plane<V>),
    Grid(Arc<Grid<V>>),
}

impl<V: PlainVector> Leaf<V> {
    #[inline(always)]
    pub(super) fn sample<W: Vector<Float: Float<Scalar = V::Float>>>(&self, point: W) -> Sample<W> {
        match *self {
            Self::Empty => Sample { distance: Float::infinity(), gradient: W::zero() },
            Self::Sphere(Sphere { center, radius }) => {
                exact::sphere(point, Sphere::new(splat(center), Float::splat(radius)))
            }
            Self::Capsule(Capsule { segment, radius }) => {
                let segment = Segment::new(splat(segment.start), splat(segment.end));
                exact::capsule(point, Capsule::new(segment, Float::splat(radius)))
            }
            Self::Aabb(Aabb { min, max }) => exact::aabb(point, Aabb::new(splat(min), splat(max))),
            Self::Turned { center, half_size, ref axes } => {
                let offset = point - splat(center);
                let local = W::from_fn(
                    #[inline(always)]
                    |axis| offset.dot(splat(axes[axis])),
                );
                let sample = exact::aabb(local, Aabb::new(splat(-half_size), splat(half_size)));
                let mut gradient = W::zero();
                for (at, &axis) in axes[..V::DIMENSIONS].iter().enumerate() {
                    gradient += splat::<W, V>(axis) * sample.gradient.component(at);
                }
                Sample { gradient, ..sample }
            }
            Self::HalfSpace(plane) => {
                let gradient = splat(plane.normal);
                Sample { distance: (point - splat(plane.point)).dot(gradient), gradient }
            }
            Self::Grid(ref grid) => grid.sample(point),
        }
    }
}

/// Shapes. Each distance is within 16 u L.
impl<V: PlainVector> Field<V> {
    /// No solid at all, at an infinite distance. It is the start of a union of many.
    pub fn empty() -> Self {
        Self::of(Leaf::Empty)
    }

    /// A ball, or in 2D a disc.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a number is not finite or the radius is negative.
    pub fn sphere(sphere: Sphere<V>) -> Result<Self, Error> {
        require(sphere.center.is_finite(), "centre", "finite")?;
        require_not_negative(sphere.radius, "radius")?;
        Ok(Self::of(Leaf::Sphere(sphere)))
    }

    /// A capsule.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a number is not finite or the radius is negative.
    pub fn capsule(capsule: Capsule<V>) -> Result<Self, Error> {
        require(capsule.segment.direction().is_finite(), "ends of a capsule", "finite")?;
        require_not_negative(capsule.radius, "radius")?;
        Ok(Self::of(Leaf::Capsule(capsule)))
    }

    /// A box along the axes. [`grown`](Self::grown) rounds it.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a number is not finite, or `min` exceeds `max`.
    pub fn aabb(aabb: Aabb<V>) -> Result<Self, Error> {
        let is_valid = aabb.min.is_finite() && aabb.max.is_finite() && aabb.overlaps(aabb);
        require(is_valid, "corners of a box", "finite, with min nowhere above max")?;
        Ok(Self::of(Leaf::Aabb(aabb)))
    }

    /// Everything behind a plane. The normal points out of the solid.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a number is not finite or the normal is zero.
    pub fn half_space(plane: Plane<V>) -> Result<Self, Error> {
        require(plane.point.is_finite(), "point of a plane", "finite")?;
        let normal = plane.normal.try_normalize();
        let normal = normal.ok_or(Error::Invalid { what: "normal", must_be: "finite and not zero" })?;
        Ok(Self::of(Leaf::HalfSpace(Plane::new(plane.point, normal))))
    }

    fn turned(center: V, half_size: V, axes: [V; 3]) -> Result<Self, Error> {
        require(center.is_finite(), "centre", "finite")?;
        let is_valid = half_size.is_finite() && half_size.min_element() >= Scalar::ZERO;
        require(is_valid, "half size", "finite and not negative")?;
        Ok(Self::of(Leaf::Turned { center, half_size, axes }))
    }
}

impl<T: Scalar> Field<Vector2<T>> {
    /// A rectangle, turned anticlockwise about its centre by `angle` radians.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a number is not finite or a half size is negative.
    pub fn rectangle(center: Vector2<T>, half_size: Vector2<T>, angle: T) -> Result<Self, Error> {
        require(angle.is_finite(), "angle", "finite")?;
        let (sin, cos) = Float::sin_cos(angle);
        let x = direction(Vector2::new(cos, sin));
        Self::turned(center, half_size, [x, x.perp(), Vector2::ZERO])
    }
}

fn direction<V: Vector>(vector: V) -> V {
    exact::direction_or(vector, V::zero())
}

impl<T: Scalar> Field<Vector3<T>> {
    /// A box, turned about its centre by `rotation`, which is normalised first.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a number is not finite, a half size is negative or the rotation is zero.
    pub fn cuboid(center: Vector3<T>, half_size: Vector3<T>, rotation: Quaternion<T>) -> Result<Self, Error> {
        let length = Vector2::new(rotation.xyz().length(), rotation.w).length();
        require(length > T::ZERO && length.is_finite(), "rotation", "finite and not zero")?;
        let axes = [Vector3::X, Vector3::Y, Vector3::Z].map(|axis| direction(rotation / length * axis));
        Self::turned(center, half_size, axes)
    }
}

impl<V: PlainVector> From<Grid<V>> for Field<V> {
    fn from(grid: Grid<V>) -> Self {
        Self::of(Leaf::Grid(Arc::new(grid)))
    }
}
