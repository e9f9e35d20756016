//! Angles that put off their trigonometry.

use core::cmp::Ordering;
use core::f64::consts::PI;
use core::fmt;

use super::numeric::by_precision;
use super::{Float, Scalar, Vector, Vector2};

/// An angle in (-pi, pi], which gives radians, degrees, its cosine or its sine.
///
/// It holds a direction rather than a number, so the cosine and the sine take no trigonometry.
///
/// ```
/// use abreast::prelude::*;
///
/// let angle = query::angle(Vec3::X, Vec3::Y);
/// assert_eq!((angle.degrees(), angle.cos()), (90.0, 0.0));
/// ```
#[derive(Clone, Copy)]
pub struct Angle<F = f32> {
    /// The cosine and the sine, both times the same positive number. Zero stands for the angle 0.
    pub(crate) direction: Vector2<F>,
}

impl<F: Float> Angle<F> {
    #[inline(always)]
    pub(crate) fn toward(x: F, y: F) -> Self {
        Self { direction: Vector2::new(x, y) }
    }

    /// The angle in radians.
    #[inline(always)]
    pub fn radians(self) -> F {
        // Adding zero turns -0 into +0, so that a half turn is +pi. The clamp keeps what rounds to -pi above it.
        let least = by_precision::<F>(f64::from((-PI as f32).next_up()), (-PI).next_up());
        least.max((self.direction.y + F::zero()).atan2(self.direction.x))
    }

    /// The angle in degrees, in (-180, 180].
    #[inline(always)]
    pub fn degrees(self) -> F {
        let least = by_precision::<F>(f64::from((-180f32).next_up()), (-180f64).next_up());
        least.max(self.radians() * F::constant(180.0 / PI))
    }

    /// The cosine.
    #[inline(always)]
    pub fn cos(self) -> F {
        F::select(
            self.direction.y.equals(F::zero()) & self.direction.x.equals(F::zero()),
            F::one(),
            self.direction.normalize().x,
        )
    }

    /// The sine.
    #[inline(always)]
    pub fn sin(self) -> F {
        self.direction.normalize().y
    }
}

impl<F: Float> fmt::Debug for Angle<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Angle").field("radians", &self.radians()).finish()
    }
}

impl<T: Scalar> PartialEq for Angle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.radians() == other.radians()
    }
}

impl<T: Scalar> PartialOrd for Angle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.radians().partial_cmp(&other.radians())
    }
}
