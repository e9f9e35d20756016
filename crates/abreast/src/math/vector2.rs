//! Vectors in the plane.

use super::components::vector;
use super::vector::Sealed;
use super::{Float, Vector};

/// A point or direction in 2D. Most of its methods come from [`Vector`].
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(Vec2::X.perp(), Vec2::Y);
/// assert_eq!(Vec2::from([3.0, 4.0]).length(), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vector2<F> {
    /// The first component.
    pub x: F,
    /// The second component.
    pub y: F,
}

/// A 2D vector of `f32`.
pub type Vec2 = Vector2<f32>;
/// A 2D vector of `f64`.
pub type DVec2 = Vector2<f64>;

vector!(Vector2 { x, y }: 2, [X = (ONE, ZERO), Y = (ZERO, ONE)]);

impl<F: Float> Vector2<F> {
    /// This vector, turned a quarter turn anticlockwise.
    #[cfg_attr(optimized, inline(always))]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The 2D cross product: positive where `other` is anticlockwise of `self`.
    #[cfg_attr(optimized, inline(always))]
    pub fn perp_dot(self, other: Self) -> F {
        self.x * other.y - self.y * other.x
    }
}

impl<F> Sealed for Vector2<F> {}

impl<F: Float> Vector for Vector2<F> {
    type Float = F;
    type With<G: Float> = Vector2<G>;
    const DIMENSIONS: usize = 2;

    #[cfg_attr(optimized, inline(always))]
    fn from_fn(mut component: impl FnMut(usize) -> F) -> Self {
        Self::new(component(0), component(1))
    }

    #[cfg_attr(optimized, inline(always))]
    fn component(self, axis: usize) -> F {
        match axis {
            0 => self.x,
            1 => self.y,
            _ => F::zero(),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn dot(self, other: Self) -> F {
        self.x * other.x + self.y * other.y
    }

    #[cfg_attr(optimized, inline(always))]
    fn min_element(self) -> F {
        self.x.min(self.y)
    }

    #[cfg_attr(optimized, inline(always))]
    fn max_element(self) -> F {
        self.x.max(self.y)
    }
}
