//! A field at one point.

use abreast::prelude::*;

/// The value and the gradient of a field at a point. See [`Field::sample`](super::Field::sample).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Sample<V: Vector> {
    /// The distance to the surface, negative inside.
    pub distance: V::Float,
    /// The way in which the distance grows fastest, which is out of the solid.
    ///
    /// For a shape it is a unit vector, also where several ways tie. For a grid it is the slope between
    /// the nodes: near unit length by a smooth surface, and down to zero midway between two surfaces.
    pub gradient: V,
}

abreast::record!(Sample<V: PlainVector> { distance: V::Float, gradient: V });
abreast::parts!(Sample<V: PlainVector> { distance: V::Float, gradient: V });

impl<V: Vector> Sample<V> {
    /// With inside and outside swapped.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn complement(self) -> Self {
        Self { distance: -self.distance, gradient: -self.gradient }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn select(mask: <V::Float as Float>::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            distance: Float::select(mask, if_true.distance, if_false.distance),
            gradient: V::select(mask, if_true.gradient, if_false.gradient),
        }
    }
}
