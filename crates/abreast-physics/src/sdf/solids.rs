//! Makes a field of one shape, once its numbers are checked.

use alloc::sync::Arc;

use abreast::prelude::*;

use super::field::Field;
use super::grid::DistanceGrid;
use super::leaf::Leaf;
use crate::error::{Error, require, require_not_negative};
use crate::shape::Cuboid;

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

impl<V: PlainVector> Default for Field<V> {
    fn default() -> Self {
        Self::empty()
    }
}
