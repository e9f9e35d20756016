//! The result of a sweep.

use abreast::batch::{Batch, Lazy};
use abreast::prelude::*;

/// When and where a moving sphere first touches its target. See the [module](super) for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact<V: Vector = Vec3> {
    /// The fraction of the motion that has passed: 0 if the shapes touch or overlap at the start,
    /// whichever way they move, and infinity if they have not touched by 1.
    pub t: V::Float,
    /// The point of the target's surface that is then closest to the sphere's centre. Zero for a miss.
    pub point: V,
    /// The target's unit normal there, which points to the sphere's side. Zero for a miss.
    pub normal: V,
}

abreast::record!(Impact<V: PlainVector> { t: V::Float, point: V, normal: V });

impl<V: Vector> Impact<V> {
    /// Whether the shapes touch.
    #[inline(always)]
    pub fn is_hit(self) -> <V::Float as Float>::Mask {
        self.t.less_eq(Float::one())
    }

    /// A miss, unless `t` is at most 1.
    #[inline(always)]
    pub(crate) fn new(t: V::Float, point: V, normal: V) -> Self {
        let hit = t.less_eq(Float::one());
        Self {
            t: Float::select(hit, t, Float::infinity()),
            point: V::select(hit, point, V::zero()),
            normal: V::select(hit, normal, V::zero()),
        }
    }
}

/// `t`, or 1 for a miss. An infinity would send its whole packet down the slow paths for extreme lengths.
#[inline(always)]
pub(super) fn within_step<F: Float>(t: F) -> F {
    t.min(F::one())
}

/// Picks one field of each record in a lazy batch.
macro_rules! part {
    ($batch:expr, $record:ident.$field:ident: $type:ty) => {{
        struct Pick;

        impl<V: PlainVector> abreast::batch::Kernel<$record<V>> for Pick {
            type Output = $type;
            const COST: usize = 0;

            #[inline(always)]
            fn apply<F: Float>(&self, record: $record<V::With<F>>) -> abreast::soa::Lanes<$type, F> {
                record.$field
            }
        }

        $batch.map(Pick)
    }};
}

pub(crate) use part;

/// One part of each [`Impact`] in a batch. What only the other parts need is not computed.
///
/// See the [module](super) for an example. The trait is sealed.
pub trait ImpactParts<V: PlainVector>: Batch<Item = Impact<V>> {
    /// Each [`t`](Impact::t).
    fn times(self) -> Lazy<impl Batch<Item = V::Float>>;
    /// Each [`point`](Impact::point).
    fn points(self) -> Lazy<impl Batch<Item = V>>;
    /// Each [`normal`](Impact::normal).
    fn normals(self) -> Lazy<impl Batch<Item = V>>;
}

impl<V: PlainVector, B: Batch<Item = Impact<V>>> ImpactParts<V> for Lazy<B> {
    fn times(self) -> Lazy<impl Batch<Item = V::Float>> {
        part!(self, Impact.t: V::Float)
    }

    fn points(self) -> Lazy<impl Batch<Item = V>> {
        part!(self, Impact.point: V)
    }

    fn normals(self) -> Lazy<impl Batch<Item = V>> {
        part!(self, Impact.normal: V)
    }
}
