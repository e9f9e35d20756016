//! Balls and discs.

use crate::math::{Vec3, Vector};

/// A solid ball; in 2D, a disc. The radius is not negative, and 0 makes a point.
///
/// ```
/// use abreast::prelude::*;
///
/// let disc = Circle::new(Vec2::ZERO, 2.0);
/// assert_eq!(query::point_sphere(Vec2::new(3.0, 4.0), disc).distance, 3.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Sphere<V: Vector = Vec3> {
    /// The middle.
    pub center: V,
    /// The distance from the middle to the surface.
    pub radius: V::Float,
}

aliases!(Sphere: Circle = Vec2, Sphere3 = Vec3, DCircle = DVec2, DSphere3 = DVec3);

impl<V: Vector> Sphere<V> {
    /// The ball of this radius around `center`.
    #[cfg_attr(optimized, inline(always))]
    pub const fn new(center: V, radius: V::Float) -> Self {
        Self { center, radius }
    }
}
