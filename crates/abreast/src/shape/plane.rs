//! Planes.

use crate::math::{Vec3, Vector};

/// The plane through a point with a normal; in 2D, a line with a side.
///
/// It keeps the point because a normal and an offset lose precision far from the origin.
///
/// ```
/// use abreast::prelude::*;
///
/// let ceiling = Plane::new(Vec3::new(0.0, 3.0, 0.0), -Vec3::Y);
/// assert_eq!(query::ray_plane(Ray3::new(Vec3::ZERO, Vec3::Y), ceiling), 3.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Plane<V = Vec3> {
    /// Any point of the plane.
    pub point: V,
    /// Points to the positive side. It may have any length.
    pub normal: V,
}

aliases!(Plane: Plane2 = Vec2, Plane3 = Vec3, DPlane2 = DVec2, DPlane3 = DVec3);

impl<V: Vector> Plane<V> {
    /// The plane through `point` that faces along `normal`.
    #[cfg_attr(optimized, inline(always))]
    pub const fn new(point: V, normal: V) -> Self {
        Self { point, normal }
    }
}
