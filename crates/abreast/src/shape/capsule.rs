//! Segments with a thickness.

use super::Segment;
use crate::math::{Vec3, Vector};

/// The points within a radius of a segment. The radius is not negative, and 0 makes the segment.
///
/// ```
/// use abreast::prelude::*;
///
/// let post = Capsule::new(Segment::new(Vec3::ZERO, Vec3::Y * 2.0), 0.5);
/// assert_eq!(query::ray_capsule(Ray3::new(Vec3::new(3.0, 1.0, 0.0), -Vec3::X), post).t, 2.5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Capsule<V: Vector = Vec3> {
    /// The axis.
    pub segment: Segment<V>,
    /// The distance from the axis to the surface.
    pub radius: V::Float,
}

aliases!(Capsule: Capsule2 = Vec2, Capsule3 = Vec3, DCapsule2 = DVec2, DCapsule3 = DVec3);

impl<V: Vector> Capsule<V> {
    /// The capsule of this radius around `segment`.
    #[cfg_attr(optimized, inline(always))]
    pub const fn new(segment: Segment<V>, radius: V::Float) -> Self {
        Self { segment, radius }
    }
}
