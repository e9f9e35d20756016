//! Triangles.

use super::Aabb;
use crate::math::{Vec3, Vector, Vector3};

/// A filled triangle. Corners in a line make a segment, and equal corners a point.
///
/// ```
/// use abreast::prelude::*;
///
/// let triangle = Triangle3::new(Vec3::ZERO, Vec3::X, Vec3::Y);
/// assert_eq!(triangle.at(Vec3::new(0.5, 0.25, 0.25)), Vec3::new(0.25, 0.25, 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Triangle<V = Vec3> {
    /// The first corner.
    pub a: V,
    /// The second corner.
    pub b: V,
    /// The third corner.
    pub c: V,
}

aliases!(Triangle: Triangle2 = Vec2, Triangle3 = Vec3, DTriangle2 = DVec2, DTriangle3 = DVec3);

impl<V: Vector> Triangle<V> {
    /// The triangle with these corners.
    #[cfg_attr(optimized, inline(always))]
    pub const fn new(a: V, b: V, c: V) -> Self {
        Self { a, b, c }
    }

    /// The point with these weights of `a`, `b` and `c`, which sum to 1.
    #[cfg_attr(optimized, inline(always))]
    pub fn at(self, barycentric: Vector3<V::Float>) -> V {
        self.a + ((self.b - self.a) * barycentric.y + (self.c - self.a) * barycentric.z)
    }

    /// The smallest box around it.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn bounds(self) -> Aabb<V> {
        Aabb::new(self.a.min(self.b).min(self.c), self.a.max(self.b).max(self.c))
    }

    /// The same triangle, starting at `b`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn turned(self) -> Self {
        Self::new(self.b, self.c, self.a)
    }
}
