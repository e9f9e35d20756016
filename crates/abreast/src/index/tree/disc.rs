//! A tighter bound than a box for a patch of surface, or for a bundle of long segments.
//!
//! Seen from afar, the corners of a slanted patch's box are much nearer than the patch, so a search
//! would open every box for a long way around. A disc in the patch's own plane has no such corners.

use abreast_lanes::Real;

use super::rounding::ROUNDING;
use crate::math::numeric::ratio;
use crate::math::{Float, PlainVector, Scalar, Vector};
use crate::shape::Ray;

/// A cylinder about `normal`. With a zero normal, it is a ball. A long one, around segments, is called a rod.
#[derive(Clone, Copy)]
pub(crate) struct Disc<V: Vector> {
    pub(crate) center: V,
    pub(crate) normal: V,
    pub(crate) radius: V::Float,
    pub(crate) half_thickness: V::Float,
}

crate::record!(Disc<V: PlainVector> { center: V, normal: V, radius: V::Float, half_thickness: V::Float });

/// How far some points reach along an axis, and away from it.
#[derive(Clone, Copy)]
pub(super) struct Span<T> {
    low: T,
    high: T,
    radius_squared: T,
}

crate::record!(Span<T: Scalar> { low: T, high: T, radius_squared: T });

impl<T: Scalar> Span<T> {
    #[inline]
    pub(super) fn empty() -> Self {
        Self { low: T::infinity(), high: -T::infinity(), radius_squared: T::ZERO }
    }

    /// Takes in `points`. The axis runs through `middle` along `normal`, which has a length of 1 or 0.
    #[inline]
    pub(super) fn with<V: Vector<Float = T>>(
        self,
        points: impl Iterator<Item = V>,
        middle: V,
        normal: V,
    ) -> Self {
        points.fold(self, |span, point| {
            let height = (point - middle).dot(normal);
            let radius_squared = (point - middle - normal * height).length_squared();
            Self { low: height, high: height, radius_squared }.union(span)
        })
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            radius_squared: self.radius_squared.max(other.radius_squared),
        }
    }

    /// Grown until it reaches as far below the middle as above.
    #[inline]
    pub(super) fn centered(self) -> Self {
        let high = self.high.max(-self.low);
        Self { low: -high, high, ..self }
    }
}

impl<V: PlainVector> Disc<V> {
    /// The disc that holds a span about the axis through `middle` along `normal`.
    #[inline]
    pub(super) fn around(Span { low, high, radius_squared }: Span<V::Float>, middle: V, normal: V) -> Self {
        let half = V::Float::constant(0.5);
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
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn distance_squared(self, point: V) -> V::Float {
        let (offset, zero) = (point - self.center, V::Float::zero());
        let height = offset.dot(self.normal);
        let aside = (offset.length_squared() - height * height).abs().sqrt();
        let (above, beyond) =
            ((height.abs() - self.half_thickness).max(zero), (aside - self.radius).max(zero));
        above * above + beyond * beyond
    }

    /// [`distance_squared`](Self::distance_squared) for a rod, beside which a difference of squares would cancel.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn rod_distance_squared(self, point: V) -> V::Float {
        let (offset, zero) = (point - self.center, V::Float::zero());
        let height = offset.dot(self.normal);
        let aside = (offset - self.normal * height).length_squared().sqrt();
        let (above, beyond) =
            ((height.abs() - self.half_thickness).max(zero), (aside - self.radius).max(zero));
        above * above + beyond * beyond
    }

    /// At most the `t` at which a ray comes within `reach` of a rod: where it meets a plane between them.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn rod_entry(self, Ray { origin, direction }: Ray<V>, reach: V::Float) -> V::Float {
        let (offset, zero) = (self.center - origin, V::Float::zero());
        let aside = offset - self.normal * offset.dot(self.normal);
        let across = aside * ratio(Float::one(), aside.length_squared().sqrt());
        // Lengths whose squares underflow count for nothing.
        let margin = (offset.abs().max_element() + self.half_thickness + self.radius) * ROUNDING.of()
            + V::Float::splat(Real::MIN_POSITIVE).sqrt();
        let gap = offset.dot(across) - self.reach_along(across) - reach - margin;
        let speed = direction.dot(across) + direction.abs().max_element() * ROUNDING.of();
        (gap / speed.max(zero)).max(zero)
    }

    /// The shortest vector from the disc to the point at `offset` from its center.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn way_out(self, offset: V) -> V {
        let (zero, height) = (V::Float::zero(), offset.dot(self.normal));
        let aside = offset - self.normal * height;
        let from_axis = aside.length_squared().sqrt();
        let above = (height.abs() - self.half_thickness).max(zero).times_sign(height);
        aside * ratio((from_axis - self.radius).max(zero), from_axis) + self.normal * above
    }

    /// How far the disc reaches from its center along a unit vector.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn reach_along(self, direction: V) -> V::Float {
        let rise = direction.dot(self.normal);
        // Taken from the squares, the part across the axis would lose half of its digits.
        self.radius * (direction - self.normal * rise).length_squared().sqrt()
            + self.half_thickness * rise.abs()
    }

    /// False only where the point is further than `distance`. It is tight for a thin disc, and takes no root.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn may_be_within(self, distance: V::Float, point: V) -> <V::Float as Float>::Mask {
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
