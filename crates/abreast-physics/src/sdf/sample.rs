//! A field at one point.

use abreast::batch::{Batch, Lazy};
use abreast::prelude::*;

use crate::sweep::part;

/// The value and the gradient of a field at a point. See [`Field::sample`](super::Field::sample).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample<V: Vector = Vec3> {
    /// The distance to the surface, negative inside.
    pub distance: V::Float,
    /// The way in which the distance grows fastest, which is out of the solid.
    ///
    /// For a shape it is a unit vector, also where several ways tie. For a grid it is the slope between
    /// the nodes: near unit length by a smooth surface, and down to zero midway between two surfaces.
    pub gradient: V,
}

abreast::record!(Sample<V: PlainVector> { distance: V::Float, gradient: V });

impl<V: Vector> Sample<V> {
    /// With inside and outside swapped.
    #[inline(always)]
    pub(super) fn complement(self) -> Self {
        Self { distance: -self.distance, gradient: -self.gradient }
    }

    #[inline(always)]
    pub(crate) fn select(mask: <V::Float as Float>::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            distance: Float::select(mask, if_true.distance, if_false.distance),
            gradient: V::select(mask, if_true.gradient, if_false.gradient),
        }
    }
}

/// One part of each [`Sample`] in a batch. See the [module](super) for an example. The trait is sealed.
pub trait SampleParts<V: PlainVector>: Batch<Item = Sample<V>> {
    /// Each [`distance`](Sample::distance). The gradients are not computed.
    fn distances(self) -> Lazy<impl Batch<Item = V::Float>>;
    /// Each [`gradient`](Sample::gradient).
    fn gradients(self) -> Lazy<impl Batch<Item = V>>;
}

impl<V: PlainVector, B: Batch<Item = Sample<V>>> SampleParts<V> for Lazy<B> {
    fn distances(self) -> Lazy<impl Batch<Item = V::Float>> {
        part!(self, Sample.distance: V::Float)
    }

    fn gradients(self) -> Lazy<impl Batch<Item = V>> {
        part!(self, Sample.gradient: V)
    }
}
