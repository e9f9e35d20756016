//! Angles that put off their trigonometry.

use core::cmp::Ordering;
use core::f64::consts::{FRAC_PI_2, PI};
use core::fmt;

use abreast_lanes::polynomial;

use super::numeric::by_precision;
use super::{Float, Scalar, Vector, Vector2};

/// A minimax fit of `(asin(s) / s - 1) / s^2`, in `s^2` up to 1/2.
const ASIN_F32: [f64; 7] =
    [0.16666916, 0.0748808706, 0.0465529216, 0.0160915264, 0.0778578246, -0.093915894, 0.112059377];
const ASIN_F64: [f64; 18] = [
    0.16666666666665161,
    0.0750000000042632,
    0.04464285671776044,
    0.03038196603879738,
    0.022371501186513095,
    0.01736594220532142,
    0.013781024220323705,
    0.013406622146801312,
    -0.0041228617090108685,
    0.08673574931212925,
    -0.3287558663805012,
    1.1039824600098855,
    -2.70688599061296,
    5.001880929327973,
    -6.658585140519241,
    6.104820204753313,
    -3.4489328912775883,
    0.92743509946,
];

/// An angle in (-pi, pi], which gives radians, degrees, its cosine or its sine.
///
/// It holds a direction too, so the cosine and the sine take no trigonometry.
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
    /// Where nothing reads it, the optimiser drops its trigonometry.
    pub(crate) radians: F,
}

impl<F: Float> Angle<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn toward(x: F, y: F) -> Self {
        // Adding zero turns -0 into +0, so that a half turn is +pi. The clamp keeps what rounds to -pi above it.
        let least = by_precision::<F>(f64::from((-PI as f32).next_up()), (-PI).next_up());
        Self { direction: Vector2::new(x, y), radians: least.max((y + F::zero()).atan2(x)) }
    }

    /// The angle toward a point above the x axis, whose squared length is far from both ends of the float range.
    /// Unlike `atan2`, its polynomial does not have to wait for a square root.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn above(x: F, y_squared: F) -> Self {
        let (zero, x_squared) = (F::zero(), x * x);
        let (steep, backward) = (y_squared.greater(x_squared), x.less(zero));
        // Measure from the nearest axis, by the inverse sine.
        let axis = F::select(steep, F::constant(FRAC_PI_2), F::select(backward, F::constant(PI), zero));
        let square = x_squared.min(y_squared) / (x_squared + y_squared);
        let sine = square.sqrt().xor_bits(F::select(steep ^ backward, F::constant(-0.0), zero));
        let turn = sine + sine * square * polynomial(square, &ASIN_F32, &ASIN_F64);
        Self { direction: Vector2::new(x, y_squared.sqrt()), radians: axis + turn }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            direction: Vector::select(mask, if_true.direction, if_false.direction),
            radians: F::select(mask, if_true.radians, if_false.radians),
        }
    }

    /// The angle in radians.
    #[cfg_attr(optimized, inline(always))]
    pub fn radians(self) -> F {
        self.radians
    }

    /// The angle in degrees, in (-180, 180].
    #[cfg_attr(optimized, inline(always))]
    pub fn degrees(self) -> F {
        let least = by_precision::<F>(f64::from((-180f32).next_up()), (-180f64).next_up());
        least.max(self.radians() * F::constant(180.0 / PI))
    }

    /// The cosine.
    #[cfg_attr(optimized, inline(always))]
    pub fn cos(self) -> F {
        F::select(
            self.direction.y.equals(F::zero()) & self.direction.x.equals(F::zero()),
            F::one(),
            self.direction.normalize().x,
        )
    }

    /// The sine.
    #[cfg_attr(optimized, inline(always))]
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
