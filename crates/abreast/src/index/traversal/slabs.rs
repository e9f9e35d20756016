//! Rays against boxes: one ray, and a beam around several.

use abreast_lanes::Real;

use super::lanes::union_of_lanes;
use crate::index::tree::ROUNDING;
use crate::math::{Float, PlainVector, Vector};
use crate::shape::{Aabb, Ray};
use crate::soa::splat;

/// A ray, ready to meet many boxes.
#[derive(Clone, Copy)]
pub(crate) struct Slabs<V> {
    origin: V,
    /// One over the direction. It is finite, so that no product with it is NaN.
    slowness: V,
}

impl<V: Vector> Slabs<V> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(Ray { origin, direction }: Ray<V>) -> Self {
        let slowest = Float::splat(Real::MIN_POSITIVE);
        let slowness = V::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| {
                let speed = direction.component(axis);
                (V::Float::one() / speed.abs().max(slowest)).times_sign(speed)
            },
        );
        Self { origin, slowness }
    }

    /// Where the ray enters a box, or infinity.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn entry(&self, bounds: Aabb<V>) -> V::Float {
        let (enter, _, meets) = self.span(bounds);
        Float::select(meets, enter, Float::infinity())
    }

    /// Where the ray enters and leaves a box, and whether it comes within rounding of it.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn span(&self, bounds: Aabb<V>) -> (V::Float, V::Float, <V::Float as Float>::Mask) {
        let (low, high) =
            ((bounds.min - self.origin) * self.slowness, (bounds.max - self.origin) * self.slowness);
        overlap(low.min(high), low.max(high))
    }
}

/// The part of a ray that is within all slabs, from where it enters and leaves each.
#[cfg_attr(optimized, inline(always))]
fn overlap<V: Vector>(enters: V, exits: V) -> (V::Float, V::Float, <V::Float as Float>::Mask) {
    let (enter, exit) = (enters.max_element().max(Float::zero()), exits.min_element());
    (enter, exit, enter.less_eq(exit * (V::Float::one() + ROUNDING.of())))
}

/// The frustum of some rays: all that start in one box, with a direction in another.
#[derive(Clone, Copy)]
pub(crate) struct Beam<V> {
    /// The rays that lie furthest up and furthest down along every axis.
    upper: Slabs<V>,
    lower: Slabs<V>,
    /// How much it widens along each axis in a unit of `t`.
    spread: V,
}

impl<V: Vector> Beam<V> {
    /// The beam around the boxes in all lanes, which it then has in each.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn around<P>(origins: Aabb<V>, directions: Aabb<V>) -> Self
    where
        P: PlainVector<With<V::Float> = V>,
        V::Float: Float<Scalar = P::Float>,
    {
        let origins = splat::<Aabb<P>, V::Float>(union_of_lanes::<P, V::Float>(origins));
        let directions = splat::<Aabb<P>, V::Float>(union_of_lanes::<P, V::Float>(directions));
        Self {
            upper: Slabs::new(Ray::new(origins.max, directions.max)),
            lower: Slabs::new(Ray::new(origins.min, directions.min)),
            spread: directions.size(),
        }
    }

    /// At most where any of the rays enters a box, and whether one may do so within `reach`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn entry(&self, bounds: Aabb<V>, reach: V::Float) -> (V::Float, <V::Float as Float>::Mask) {
        let (enter, _, meets) = self.span(bounds);
        (enter, meets & enter.less_eq(reach))
    }

    /// The sum of its sides, where it leaves a box or ends at `limit`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn width(&self, bounds: Aabb<V>, limit: V::Float) -> V::Float {
        let (_, exit, _) = self.span(bounds);
        (self.upper.origin - self.lower.origin + self.spread * exit.min(limit)).dot(V::splat(Float::one()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn span(&self, bounds: Aabb<V>) -> (V::Float, V::Float, <V::Float as Float>::Mask) {
        let Self { upper, lower, .. } = *self;
        let (low, high) =
            ((bounds.min - upper.origin) * upper.slowness, (bounds.max - lower.origin) * lower.slowness);
        // The upper ray enters through the low side if it rises, and otherwise leaves there. The lower ray
        // enters through the high side if it falls. These are infinity for an entry, and its negative for an exit.
        let (enters_low, enters_high) = (endless_along(upper.slowness), -endless_along(lower.slowness));
        overlap(
            low.min(enters_low).max(high.min(enters_high)),
            low.max(enters_low).min(high.max(enters_high)),
        )
    }
}

#[cfg_attr(optimized, inline(always))]
fn endless_along<V: Vector>(direction: V) -> V {
    V::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |axis| V::Float::infinity().times_sign(direction.component(axis)),
    )
}
