//! A batch of queries, whatever its type.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::batch::{self, Batch};
use crate::soa::{Value, zeroed};
use crate::{Engine, Error};

/// The results of a batch that has been prepared. Searches read them through this, so that each is
/// compiled once for all types of batch.
#[derive(Clone, Copy)]
pub(crate) struct Queries<'a, Q> {
    len: usize,
    batch: &'a dyn Read<Q>,
    engine: Engine,
}

trait Read<Q>: Sync {
    fn read(&self, first: usize, engine: Engine, queries: &mut [Q]);
}

impl<Q: Value, B: Batch<Item = Q>> Read<Q> for B {
    fn read(&self, first: usize, engine: Engine, queries: &mut [Q]) {
        batch::read_into(engine, self, first, queries);
    }
}

impl<'a, Q: Value> Queries<'a, Q> {
    /// `len` is what preparing the batch gave.
    pub(crate) fn new(
        batch: &'a impl Batch<Item = Q>,
        len: Option<usize>,
        engine: Engine,
    ) -> Result<Self, Error> {
        let len = len.unwrap_or(1);
        Error::check_u32(len)?;
        Ok(Self { len, batch, engine })
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Fills `queries` with those from `first` on.
    pub(crate) fn read_into(&self, first: usize, queries: &mut [Q]) {
        self.batch.read(first, self.engine, queries);
    }

    pub(crate) fn read(&self, range: Range<usize>) -> Vec<Q> {
        let mut queries = vec![zeroed::<Q>(); range.len()];
        self.read_into(range.start, &mut queries);
        queries
    }

    /// Runs of `len` queries from evenly spaced places, `count` of them at most. There are at least `len` queries.
    pub(super) fn sample(&self, count: usize, len: usize) -> Vec<Q> {
        let (runs, mut sample) = (self.len / len, Vec::new());
        // An odd step does not fall into the rhythm of a picture's rows.
        for run in (0..runs).step_by(runs.div_ceil(count) | 1) {
            let first = sample.len();
            sample.resize(first + len, zeroed::<Q>());
            self.read_into(run * len, &mut sample[first..]);
        }
        sample
    }
}
