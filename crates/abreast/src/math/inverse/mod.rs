//! The determinant and the inverse of a matrix.
//!
//! Cofactors need no pivot, and their rounding does not depend on the scale of any row or column. A
//! step of Newton's method then removes what they lost to cancellation. The few matrices for which
//! that is not enough are inverted one at a time, in 106 bits.

mod careful;

use super::numeric::{by_precision, rarely};
use super::{Float, Mask, Matrix4, Scalar, Vector, Vector3, Vector4};

impl<F: Float> Matrix4<F> {
    /// The determinant, within 10 u of the sum of its terms' sizes.
    ///
    /// It follows the scale of the matrix, and so is no test of singularity: use
    /// [`is_invertible`](Self::is_invertible).
    #[cfg_attr(optimized, inline(always))]
    pub fn determinant(self) -> F {
        Minors::of(self.x_axis, self.y_axis).pair(Minors::of(self.z_axis, self.w_axis))
    }

    /// The inverse, or the zero matrix if this one is not [invertible](Self::is_invertible).
    ///
    /// Each entry is within 8 u of that entry of `|inverse| |self| |inverse|`, which is how far rounding
    /// the input could move it. A matrix that is not finite gives NaN.
    ///
    /// ```
    /// # use abreast::prelude::*;
    /// let tiny = Mat4::from_scale(Vec3::splat(1e-20));
    /// assert!((tiny.inverse().x_axis.x / 1e20 - 1.0).abs() < 1e-6);
    /// assert_eq!(Mat4::from_scale(Vec3::new(1.0, 0.0, 1.0)).try_inverse(), None);
    /// ```
    #[cfg_attr(optimized, inline(always))]
    #[must_use = "this gives a new value, and leaves the old one as it is"]
    pub fn inverse(self) -> Self {
        let Self { x_axis: a, y_axis: b, z_axis: c, w_axis: d } = self;
        let (left, right) = (Minors::of(a, b), Minors::of(c, d));
        let determinant = left.pair(right);
        let per_volume = F::one() / determinant;
        let rough = Self::from_cols(
            right.cofactors(b) * per_volume,
            right.cofactors(a) * -per_volume,
            left.cofactors(d) * per_volume,
            left.cofactors(c) * -per_volume,
        )
        .transpose();

        let (product, identity) = (self * rough, Self::default());
        let refined = Self::from_cols(
            rough.x_axis + rough * (identity.x_axis - product.x_axis),
            rough.y_axis + rough * (identity.y_axis - product.y_axis),
            rough.z_axis + rough * (identity.z_axis - product.z_axis),
            rough.w_axis + rough * (identity.w_axis - product.w_axis),
        );

        let terms = Minors::sizes(a, b).pair(Minors::sizes(c, d));
        let entries = (a.abs() + b.abs() + c.abs() + d.abs()).element_sum();
        // Newton's step squares the error, so somewhat under half of the digits may have cancelled.
        let keeps_digits = terms.less(determinant.abs() * by_precision(256.0, 4e6));
        let in_range = entries.less(by_precision(1e9, 1e70)) & terms.greater(by_precision(1e-9, 1e-70));
        if (keeps_digits & in_range).all() {
            return refined;
        }
        rarely();
        careful::invert_lanes(self, refined, !(keeps_digits & in_range))
    }

    /// Where the matrix has an inverse.
    ///
    /// It has none if changing each entry by 2 u of itself could make it singular. So the scale of a row
    /// or a column makes no difference, until the inverse overflows. NaN has none.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_invertible(self) -> F::Mask {
        self.inverse().x_axis.abs().element_sum().greater(F::zero())
    }
}

impl<T: Scalar> Matrix4<T> {
    /// The [`inverse`](Self::inverse), or `None` if there is none.
    pub fn try_inverse(self) -> Option<Self> {
        Some(self.inverse()).filter(|inverse| inverse.is_finite() && *inverse != Self::ZERO)
    }
}

/// The six 2 by 2 determinants of two columns.
#[derive(Clone, Copy)]
struct Minors<F> {
    /// Those among the upper three rows.
    upper: Vector3<F>,
    /// Those of an upper row and the bottom one.
    bottom: Vector3<F>,
}

impl<F: Float> Minors<F> {
    #[cfg_attr(optimized, inline(always))]
    fn of(a: Vector4<F>, b: Vector4<F>) -> Self {
        Self { upper: a.truncate().cross(b.truncate()), bottom: a.truncate() * b.w - b.truncate() * a.w }
    }

    /// What each would be if nothing cancelled.
    #[cfg_attr(optimized, inline(always))]
    fn sizes(a: Vector4<F>, b: Vector4<F>) -> Self {
        let (a, b) = (a.abs(), b.abs());
        let upper = Vector3::new(a.y * b.z + a.z * b.y, a.z * b.x + a.x * b.z, a.x * b.y + a.y * b.x);
        Self { upper, bottom: a.truncate() * b.w + b.truncate() * a.w }
    }

    /// The determinant of these two columns and two more.
    #[cfg_attr(optimized, inline(always))]
    fn pair(self, other: Self) -> F {
        self.upper.dot(other.bottom) + self.bottom.dot(other.upper)
    }

    /// The cofactors of the first column of a matrix whose others are `second` and these two.
    #[cfg_attr(optimized, inline(always))]
    fn cofactors(self, second: Vector4<F>) -> Vector4<F> {
        (second.truncate().cross(self.bottom) + self.upper * second.w)
            .extend(-second.truncate().dot(self.upper))
    }
}
