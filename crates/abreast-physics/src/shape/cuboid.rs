//! Boxes at any angle.

use abreast::math::Vector;
use abreast::shape::Aabb;

use super::frame::{Frame, cross, unit};
use super::pose::{Pose, Space};

/// A solid box at any angle, for the kernels of [`contact`](crate::contact); in 2D, a rectangle.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::shape::{Cuboid, Pose};
///
/// let upright = Cuboid::new(Pose::new(Vec2::ZERO, Vec2::Y), Vec2::new(2.0, 1.0));
/// assert_eq!(upright.x_axis, Vec2::Y);
/// assert_eq!(Cuboid::from(Aabb3::new(Vec3::ZERO, Vec3::ONE * 2.0)).half_size, Vec3::ONE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Cuboid<V> {
    /// The middle.
    pub center: V,
    /// How far it reaches from the middle along each of its axes. None is negative.
    pub half_size: V,
    /// Its first axis, of unit length.
    pub x_axis: V,
    /// Its second axis, of unit length and at right angles to the first. The third is their cross product.
    pub y_axis: V,
}

abreast::record!(Cuboid<V: PlainVector> { center: V, half_size: V, x_axis: V, y_axis: V });

impl<V: Space> Cuboid<V> {
    /// The box that reaches `half_size` from the origin each way, put in `pose`.
    #[inline]
    pub fn new(pose: Pose<V>, half_size: V) -> Self {
        let [x_axis, y_axis, _] = pose.frame().axes;
        Self { center: pose.position, half_size, x_axis, y_axis }
    }
}

impl<V: Vector> Cuboid<V> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn frame(&self) -> Frame<V> {
        Frame { origin: self.center, axes: [self.x_axis, self.y_axis, cross(self.x_axis, self.y_axis)] }
    }
}

impl<V: Vector> From<Aabb<V>> for Cuboid<V> {
    #[cfg_attr(optimized, inline(always))]
    fn from(aabb: Aabb<V>) -> Self {
        let center = aabb.center();
        Self { center, half_size: aabb.max - center, x_axis: unit(0), y_axis: unit(1) }
    }
}
