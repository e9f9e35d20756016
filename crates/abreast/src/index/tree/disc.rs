//! A tighter bound than a box for a patch of surface.
//!
//! Seen from afar, the corners of a slanted patch's box are much nearer than the patch, so a search
//! would open every box for a long way around. A disc in the patch's own plane has no such corners.

use super::fit::ROUNDING;
use crate::math::{Float, PlainVector, Vector};

/// A short cylinder. With a zero normal, it is a ball.
#[derive(Clone, Copy)]
pub(in crate::index) struct Disc<V: Vector> {
    center: V,
    normal: V,
    radius: V::Float,
    half_thickness: V::Float,
}

crate::record!(Disc<V: PlainVector> { center: V, normal: V, radius: V::Float, half_thickness: V::Float });

impl<V: PlainVector> Disc<V> {
    /// The disc that holds `points`, on the axis through `middle` along `normal`.
    #[inline]
    pub(super) fn around(points: impl Iterator<Item = V>, middle: V, normal: V) -> Self {
        let (normal, half) = (normal.normalize(), V::Float::constant(0.5));
        let start = (V::Float::infinity(), -V::Float::infinity(), V::Float::zero());
        let (low, high, radius_squared) = points.fold(start, |(low, high, widest), point| {
            let height = (point - middle).dot(normal);
            (
                height.min(low),
                height.max(high),
                (point - middle - normal * height).length_squared().max(widest),
            )
        });
        let (radius, shift) = (radius_squared.sqrt(), normal * ((low + high) * half));
        let center = middle + shift;
        let misplaced = (center - middle - shift).abs().dot(V::splat(Float::one()));
        let slack = (radius + high.max(-low)) * ROUNDING.of() + misplaced;
        Self { center, normal, radius: radius + slack, half_thickness: (high - low) * half + slack }
    }
}

impl<V: Vector> Disc<V> {
    /// It is NaN for a disc whose numbers overflowed.
    #[inline(always)]
    pub(in crate::index) fn distance_squared(self, point: V) -> V::Float {
        let (offset, zero) = (point - self.center, V::Float::zero());
        let height = offset.dot(self.normal);
        let aside = (offset.length_squared() - height * height).abs().sqrt();
        let (above, beyond) =
            ((height.abs() - self.half_thickness).max(zero), (aside - self.radius).max(zero));
        above * above + beyond * beyond
    }
}
