//! Boxes along the axes.

use crate::math::{Float, Vec3, Vector};

/// A solid box whose sides lie along the axes. `min` is nowhere greater than `max`.
///
/// ```
/// use abreast::prelude::*;
///
/// let both = Aabb2::new(Vec2::ZERO, Vec2::ONE).union(Aabb2::around(Vec2::new(3.0, 0.0), Vec2::ONE));
/// assert_eq!(both, Aabb2::new(-Vec2::Y, Vec2::new(4.0, 1.0)));
/// assert!(both.contains(both.center()) && both.overlaps(both));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Aabb<V = Vec3> {
    /// The lowest corner.
    pub min: V,
    /// The highest corner.
    pub max: V,
}

aliases!(Aabb: Aabb2 = Vec2, Aabb3 = Vec3, DAabb2 = DVec2, DAabb3 = DVec3);

impl<V: Vector> Aabb<V> {
    /// The box between two corners.
    #[cfg_attr(optimized, inline(always))]
    pub const fn new(min: V, max: V) -> Self {
        Self { min, max }
    }

    /// The box that reaches `half_size` from `center` each way.
    #[cfg_attr(optimized, inline(always))]
    pub fn around(center: V, half_size: V) -> Self {
        Self::new(center - half_size, center + half_size)
    }

    /// The middle of the box.
    #[cfg_attr(optimized, inline(always))]
    pub fn center(self) -> V {
        let half = V::Float::constant(0.5);
        self.min * half + self.max * half
    }

    /// The length of the box along each axis.
    #[cfg_attr(optimized, inline(always))]
    pub fn size(self) -> V {
        self.max - self.min
    }

    /// The smallest box that holds both.
    #[cfg_attr(optimized, inline(always))]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// Whether the boxes overlap or touch.
    #[cfg_attr(optimized, inline(always))]
    pub fn overlaps(self, other: Self) -> <V::Float as Float>::Mask {
        nowhere_greater(self.min, other.max) & nowhere_greater(other.min, self.max)
    }

    /// Whether the point is in the box or on its surface.
    #[cfg_attr(optimized, inline(always))]
    pub fn contains(self, point: V) -> <V::Float as Float>::Mask {
        self.overlaps(Self::new(point, point))
    }
}

#[cfg_attr(optimized, inline(always))]
fn nowhere_greater<V: Vector>(a: V, b: V) -> <V::Float as Float>::Mask {
    let flat = a.component(0).less_eq(b.component(0)) & a.component(1).less_eq(b.component(1));
    if V::DIMENSIONS == 2 { flat } else { flat & a.component(2).less_eq(b.component(2)) }
}
