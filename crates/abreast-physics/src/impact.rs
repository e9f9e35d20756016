//! The result of a sweep.

use abreast::prelude::*;

/// When and where a moving sphere first touches its target. See the [module](crate::sweep) for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Impact<V: Vector> {
    /// The fraction of the motion that has passed: 0 if the shapes touch or overlap at the start,
    /// whichever way they move, and infinity if they have not touched by 1.
    pub t: V::Float,
    /// The point of the target's surface that is then closest to the sphere's centre. Zero for a miss.
    pub point: V,
    /// The unit normal there, from the sphere to the target: into the target's surface. Zero for a miss.
    pub normal: V,
}

abreast::record!(Impact<V: PlainVector> { t: V::Float, point: V, normal: V });
abreast::parts!(Impact<V: PlainVector> { t: V::Float, point: V, normal: V });

impl<V: Vector> Impact<V> {
    /// Whether the shapes touch.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_hit(self) -> <V::Float as Float>::Mask {
        self.t.less_eq(Float::one())
    }

    /// A miss, unless `t` is at most 1. `outward` is the normal of the target's surface.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(t: V::Float, point: V, outward: V) -> Self {
        let hit = t.less_eq(Float::one());
        Self {
            t: Float::select(hit, t, Float::infinity()),
            point: V::select(hit, point, V::zero()),
            normal: V::select(hit, -outward, V::zero()),
        }
    }
}

/// `t`, or 1 for a miss. An infinity would send its whole packet down the slow paths for extreme lengths.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn within_step<F: Float>(t: F) -> F {
    t.min(F::one())
}
