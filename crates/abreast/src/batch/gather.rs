//! Elements picked by index.

use core::ops::Range;

use abreast_lanes::MAX_LANES;

use super::source::{Number, Plan};
use super::{Batch, Lazy};
use crate::Error;
use crate::fields::Fields;
use crate::math::Float;
use crate::soa::{Lanes, width};

/// The elements of `source` at `indices`, in that order. Indices may repeat.
///
/// If `source` is a query, only the picked elements are computed. An index out of range is an
/// [`Error::IndexOutOfRange`] from the sink.
///
/// ```
/// use abreast::prelude::*;
///
/// let normals = [Vec2::X, Vec2::Y];
/// let bounced = batch::reflect(Vec2::ONE, batch::gather(&normals, &[1, 1, 0])).to_vec()?;
/// assert_eq!(bounced, [Vec2::new(1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)]);
/// # Ok::<(), abreast::Error>(())
/// ```
pub fn gather<B: Batch>(source: B, indices: &[u32]) -> Lazy<impl Batch<Item = B::Item>> {
    Lazy::new(Gather { source, indices })
}

struct Gather<'a, B> {
    source: B,
    indices: &'a [u32],
}

impl<B: Batch> Batch for Gather<'_, B> {
    type Item = B::Item;
    const COST: usize = B::COST + 8 * width::<B::Item>();

    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
        if let Some(len) = self.source.prepare(plan.detached())? {
            Error::check_indices(self.indices, 1, len)?;
        }
        Ok(Some(self.indices.len()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn packets<F: Float<Scalar = Number<B>>, C: Fields<F>>(
        &self,
        range: Range<usize>,
    ) -> impl Fn(usize, &C) -> Lanes<B::Item, F> {
        let indices = &self.indices[range];
        #[cfg_attr(optimized, inline(always))]
        move |at, _| self.source.pick::<F>(&indices[at..][..F::LANES])
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick<F: Float<Scalar = Number<B>>>(&self, indices: &[u32]) -> Lanes<B::Item, F> {
        let mut resolved = [0; MAX_LANES];
        for lane in 0..F::LANES {
            resolved[lane] = self.indices[indices[lane] as usize];
        }
        self.source.pick::<F>(&resolved)
    }
}
