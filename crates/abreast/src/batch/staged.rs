//! A batch whose results are all computed before the first is read.

use alloc::vec::Vec;
use core::ops::Range;

use super::source::{Number, Plan};
use super::write::collect;
use super::{Batch, Engine, Lazy};
use crate::Error;
use crate::fields::Fields;
use crate::math::Float;
use crate::soa::{Lanes, Record, Value, from_each_lane};

/// Runs `search` on all of `input` when a sink asks. It must give one result for each query.
pub fn staged<Q: Value, R: Record>(
    input: impl Batch<Item = Q>,
    search: impl Fn(Vec<Q>, Engine) -> Result<Vec<R::Plain>, Error> + Sync,
) -> Lazy<impl Batch<Item = R>> {
    Lazy::new(Staged::<_, R, _> { input, search, results: Vec::new(), step: 1 })
}

struct Staged<B, R: Record, S> {
    input: B,
    search: S,
    results: Vec<R::Plain>,
    /// 0 if one query stands for all, and otherwise 1.
    step: usize,
}

impl<B, R, S> Batch for Staged<B, R, S>
where
    B: Batch<Item: Value>,
    R: Record,
    S: Fn(Vec<B::Item>, Engine) -> Result<Vec<R::Plain>, Error> + Sync,
{
    type Item = R;
    const COST: usize = 20;

    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
        let len = self.input.prepare(plan.detached())?;
        self.results = (self.search)(collect(plan.engine, &self.input, 0..len.unwrap_or(1)), plan.engine)?;
        self.step = usize::from(len.is_some());
        Ok(len)
    }

    #[cfg_attr(optimized, inline(always))]
    fn packets<F: Float<Scalar = Number<Self>>, C: Fields<F>>(
        &self,
        range: Range<usize>,
    ) -> impl Fn(usize, &C) -> Lanes<R, F> {
        #[cfg_attr(optimized, inline(always))]
        move |at, _| {
            from_each_lane::<R, F>(
                #[cfg_attr(optimized, inline(always))]
                |lane| self.results[(range.start + at + lane) * self.step],
            )
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick<F: Float<Scalar = Number<Self>>>(&self, indices: &[u32]) -> Lanes<R, F> {
        from_each_lane::<R, F>(
            #[cfg_attr(optimized, inline(always))]
            |lane| self.results[indices[lane] as usize * self.step],
        )
    }
}
