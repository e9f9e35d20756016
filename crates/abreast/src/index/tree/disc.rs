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
        let (radius, half_thickness) = (radius + slack, (high - low) * half + slack);
        // From a point within range of the rim, the squared distance to the centre must not overflow.
        let size = (radius + half_thickness) * Float::constant(8.0);
        let or_endless = |length| if (size * size).is_finite() { length } else { Float::infinity() };
        Self { center, normal, radius: or_endless(radius), half_thickness: or_endless(half_thickness) }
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

    /// False only where the point is further than `distance`. It is tight for a thin disc, and takes no root.
    #[inline(always)]
    pub(in crate::index) fn may_be_within(self, distance: V::Float, point: V) -> <V::Float as Float>::Mask {
        let (offset, reach) = (point - self.center, distance + self.half_thickness);
        let (height, reach_squared, radius_squared) =
            (offset.dot(self.normal), reach * reach, self.radius * self.radius);
        // The ball in reach cuts the disc's plane in a circle, which must touch the disc. That is
        // `aside <= radius + cut`, squared twice.
        let cut_squared = reach_squared - height * height;
        let excess = offset.length_squared() - (reach_squared + radius_squared);
        !((excess * excess.abs()).greater(cut_squared * (radius_squared * Float::constant(4.0)))
            | cut_squared.less(Float::zero()))
    }
}
