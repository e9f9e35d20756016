//! Vectors in space.

use super::components::vector;
use super::vector::Sealed;
use super::{Float, Vector, Vector2};

/// A point or direction in 3D. Most of its methods come from [`Vector`].
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(Vec3::X.cross(Vec3::Y), Vec3::Z);
/// assert_eq!(Vec3::new(0.0, 3.0, 0.0).normalize(), Vec3::Y);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vector3<F> {
    /// The first component.
    pub x: F,
    /// The second component.
    pub y: F,
    /// The third component.
    pub z: F,
}

/// A 3D vector of `f32`.
pub type Vec3 = Vector3<f32>;
/// A 3D vector of `f64`.
pub type DVec3 = Vector3<f64>;

vector!(Vector3 { x, y, z }: 3, [X = (ONE, ZERO, ZERO), Y = (ZERO, ONE, ZERO), Z = (ZERO, ZERO, ONE)]);

impl<F: Float> Vector3<F> {
    /// The cross product.
    #[cfg_attr(optimized, inline(always))]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// This vector without its third component.
    #[cfg_attr(optimized, inline(always))]
    pub fn truncate(self) -> Vector2<F> {
        Vector2::new(self.x, self.y)
    }
}

impl<F: Float> Vector2<F> {
    /// This vector with a third component.
    #[cfg_attr(optimized, inline(always))]
    pub fn extend(self, z: F) -> Vector3<F> {
        Vector3::new(self.x, self.y, z)
    }
}

impl<F> Sealed for Vector3<F> {}

impl<F: Float> Vector for Vector3<F> {
    type Float = F;
    type With<G: Float> = Vector3<G>;
    const DIMENSIONS: usize = 3;

    #[cfg_attr(optimized, inline(always))]
    fn from_fn(mut component: impl FnMut(usize) -> F) -> Self {
        Self::new(component(0), component(1), component(2))
    }

    #[cfg_attr(optimized, inline(always))]
    fn component(self, axis: usize) -> F {
        match axis {
            0 => self.x,
            1 => self.y,
            2 => self.z,
            _ => F::zero(),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn dot(self, other: Self) -> F {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[cfg_attr(optimized, inline(always))]
    fn min_element(self) -> F {
        self.x.min(self.y).min(self.z)
    }

    #[cfg_attr(optimized, inline(always))]
    fn max_element(self) -> F {
        self.x.max(self.y).max(self.z)
    }
}
