//! The shapes that fields are built from.

use alloc::sync::Arc;

use abreast::prelude::*;

use super::exact::{self, splat};
use super::{DistanceGrid, Field, Sample};
use crate::error::{Error, require, require_not_negative};
use crate::shape::Cuboid;

#[derive(Clone, Debug)]
pub(super) enum Leaf<V: PlainVector> {
    Empty,
    Sphere(Sphere<V>),
    Capsule(Capsule<V>),
    Aabb(Aabb<V>),
    Cuboid(Cuboid<V>),
    /// The normal is a unit vector.
    HalfSpace(Plane<V>),
    Grid(Arc<DistanceGrid<V>>),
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
            Self::Cuboid(Cuboid { center, half_size, x_axis, y_axis }) => {
                let (center, half_size): (W, W) = (splat(center), splat(half_size));
                let frame =
                    Cuboid { center, half_size, x_axis: splat(x_axis), y_axis: splat(y_axis) }.frame();
                let sample = exact::aabb(frame.unrotate(point - center), Aabb::new(-half_size, half_size));
                Sample { gradient: frame.rotate(sample.gradient), ..sample }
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

    /// A box at any angle.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a number is not finite, a half size is negative, or the axes are further than
    /// 0.001 from unit vectors at right angles.
    pub fn cuboid(cuboid: Cuboid<V>) -> Result<Self, Error> {
        let Cuboid { center, half_size, x_axis, y_axis } = cuboid;
        require(center.is_finite(), "centre", "finite")?;
        let is_valid = half_size.is_finite() && half_size.min_element() >= Scalar::ZERO;
        require(is_valid, "half size", "finite and not negative")?;
        let errors = [x_axis.length() - Scalar::ONE, y_axis.length() - Scalar::ONE, x_axis.dot(y_axis)];
        let is_valid = errors.iter().all(|error| error.abs() <= Float::constant(1e-3));
        require(is_valid, "axes of a box", "unit vectors at right angles")?;
        // Skewed axes would stretch distances, and a sweep would step too far.
        let (x_axis, y_axis) = (x_axis.normalize(), query::reject(y_axis, x_axis).normalize());
        Ok(Self::of(Leaf::Cuboid(Cuboid { x_axis, y_axis, ..cuboid })))
    }
}

impl<V: PlainVector> From<DistanceGrid<V>> for Field<V> {
    fn from(grid: DistanceGrid<V>) -> Self {
        Self::of(Leaf::Grid(Arc::new(grid)))
    }
}
