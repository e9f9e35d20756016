//! What the tests of two convex cores give, and how a direction becomes a contact.

use abreast::math::{Float, Vector};

use super::gjk::{self, Gap, Support};
use crate::shape::frame::{MaskOf, tiny, unit};

/// A unit direction from the first core to the second, and the room between them along it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis<V: Vector> {
    pub(super) normal: V,
    pub(super) separation: V::Float,
}

impl<V: Vector> Axis<V> {
    /// The axis that any other beats.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn worst() -> Self {
        Self { normal: unit(1), separation: -V::Float::infinity() }
    }

    /// The direction and length of a gap. If there is none, the direction is `fallback`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn along(gap: V, fallback: V) -> Self {
        let square = gap.length_squared();
        let separation = square.sqrt();
        Self { normal: V::select(square.less(tiny()), fallback, gap / separation), separation }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn select(mask: MaskOf<V>, if_true: Self, if_false: Self) -> Self {
        Self {
            normal: V::select(mask, if_true.normal, if_false.normal),
            separation: Float::select(mask, if_true.separation, if_false.separation),
        }
    }

    /// Whichever leaves more room, or this one of two equals.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn or_wider(self, other: Self) -> Self {
        Self::select(other.separation.greater(self.separation), other, self)
    }
}

/// The contact of two cores: the second's point is the first's, moved along the axis.
#[derive(Clone, Copy)]
pub(super) struct Touch<V: Vector> {
    pub(super) axis: Axis<V>,
    pub(super) on_a: V,
}

impl<V: Vector> Touch<V> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn across(gap: Gap<V>) -> Self {
        Self { axis: Axis::along(gap.vector, unit(1)), on_a: gap.from }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn select(mask: MaskOf<V>, if_true: Self, if_false: Self) -> Self {
        Self {
            axis: Axis::select(mask, if_true.axis, if_false.axis),
            on_a: V::select(mask, if_true.on_a, if_false.on_a),
        }
    }

    /// Completes the widest separating axis, or the axis of least overlap.
    ///
    /// Cores that overlap are drawn apart along it until they just touch, which is at the point of
    /// contact. Cores that are apart may be further apart, corner to corner, than any face shows.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn from_axis(
        a: &impl Support<V>,
        b: &impl Support<V>,
        axis: Axis<V>,
        tolerance: V::Float,
        wanted: MaskOf<V>,
    ) -> Self {
        let drawn = (-axis.separation).max(Float::zero());
        let (gap, room) = gjk::gap(a, b, axis.normal * drawn, tolerance, wanted);
        let (found, slack) = (Self::across(gap), tolerance * Float::constant(4.0));
        let is_apart = found.axis.separation.greater(slack) & drawn.less(slack);
        let normal = V::select(room.less(axis.separation - slack), axis.normal, found.axis.normal);
        Self { axis: Axis::select(is_apart, Axis { normal, ..found.axis }, axis), ..found }
    }
}
