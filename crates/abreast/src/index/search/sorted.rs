//! A batch of queries, rearranged for searching, with room for their answers.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use abreast_lanes::{Real, dispatch};

use super::curve::{Curve, Keys, SAMPLES};
use super::sort::{self, Buckets, CHUNK, Ticket};
use super::{NOTHING, Probe};
use crate::batch::{self, Batch};
use crate::fields::Fields;
use crate::index::Kind;
use crate::index::tree::{Tree, for_each};
use crate::math::Scalar;
use crate::soa::{Value, width};
use crate::{Engine, Error};

/// What a search found for one query.
#[derive(Clone, Copy)]
pub(in crate::index) struct Outcome<T> {
    /// The element's number or [`NOTHING`], and perhaps [`INSIDE`](super::INSIDE).
    pub(in crate::index) found: u32,
    /// The probe's measure of that element, and noise if there is none.
    pub(in crate::index) measure: T,
}

/// The results of a batch that has been prepared, whatever its type.
#[derive(Clone, Copy)]
pub(in crate::index) struct Queries<'a, Q> {
    len: usize,
    batch: &'a dyn Read<Q>,
}

trait Read<Q>: Sync {
    fn read(&self, range: Range<usize>, engine: Engine) -> Vec<Q>;
}

impl<Q: Value, B: Batch<Item = Q>> Read<Q> for B {
    fn read(&self, range: Range<usize>, engine: Engine) -> Vec<Q> {
        batch::collect(engine, self, range)
    }
}

impl<'a, Q: Value> Queries<'a, Q> {
    /// `len` is what preparing the batch gave.
    pub(in crate::index) fn new(batch: &'a impl Batch<Item = Q>, len: Option<usize>) -> Result<Self, Error> {
        let len = len.unwrap_or(1);
        Error::check_u32(len)?;
        Ok(Self { len, batch })
    }

    fn sample(self, engine: Engine) -> Vec<Q> {
        let step = self.len.div_ceil(SAMPLES).max(1);
        if self.len <= CHUNK {
            return self.batch.read(0..self.len, engine).into_iter().step_by(step).collect();
        }
        (0..self.len).step_by(step).flat_map(|at| self.batch.read(at..at + 1, engine)).collect()
    }
}

/// Its vectors are of plain numbers, so the allocator zeroes them, and threads share the page faults.
pub(in crate::index) struct Sorted<Q: Value> {
    /// Where in its chunk each query of the batch went.
    places: Vec<u16>,
    chunks: Vec<Buckets>,
    /// The fields of the query at each position.
    numbers: Vec<Q::Scalar>,
    /// The bits of the [`Outcome`] at each position, which any thread may fill in. Until then, the
    /// query's key stands in place of the measure.
    words: Vec<AtomicU32>,
}

impl<Q: Value> Sorted<Q> {
    const WORDS: usize = 1 + size_of::<Q::Scalar>() / 4;

    pub(in crate::index) const EMPTY: Self =
        Self { places: Vec::new(), chunks: Vec::new(), numbers: Vec::new(), words: Vec::new() };

    pub(in crate::index) fn new<K: Kind, P: Probe<K, Query = Q>>(
        tree: &Tree<K>,
        queries: Queries<'_, Q>,
        engine: Engine,
    ) -> Self {
        let (len, curve) = (queries.len, Curve::<K, P>::new(&queries.sample(engine), tree.bounds));
        let (mut places, mut numbers, mut words) =
            (vec![0; len], vec![Scalar::ZERO; len * width::<Q>()], vec![0; len * Self::WORDS]);
        let mut chunks: Vec<_> = (places.chunks_mut(CHUNK).zip(numbers.chunks_mut(CHUNK * width::<Q>())))
            .zip(words.chunks_mut(CHUNK * Self::WORDS))
            .map(|parts| (Buckets::EMPTY, parts))
            .collect();
        for_each(engine, &mut chunks, 1, |index, (buckets, ((places, numbers), words))| {
            let queries = queries.batch.read(index * CHUNK..index * CHUNK + places.len(), engine);
            let mut keys = vec![0; queries.len()];
            dispatch(engine.backend(), Keys { curve: &curve, queries: &queries, keys: &mut keys });
            *buckets = Buckets::new(&keys, places);
            for ((&query, key), &place) in queries.iter().zip(keys).zip(&**places) {
                let numbers = &mut numbers[usize::from(place) * width::<Q>()..][..width::<Q>()];
                Q::to_fields(query).visit(|field, number| numbers[field] = *number);
                words[usize::from(place) * Self::WORDS..][..2].copy_from_slice(&[NOTHING, key]);
            }
        });
        let chunks = chunks.into_iter().map(|(buckets, _)| buckets).collect();
        Self { places, chunks, numbers, words: words.into_iter().map(AtomicU32::new).collect() }
    }

    /// Calls `work` on runs of neighbouring queries, with their tickets. It leaves out the queries that
    /// can find nothing.
    pub(in crate::index) fn in_runs<R: Send>(
        &self,
        engine: Engine,
        work: &(dyn Fn(&[Ticket], &[Q]) -> R + Sync),
    ) -> Vec<R> {
        sort::in_runs(&self.chunks, &|position| self.words(position)[1].load(Relaxed), engine, &|tickets| {
            work(tickets, &tickets.iter().map(|ticket| self.query(ticket.position())).collect::<Vec<_>>())
        })
    }

    pub(in crate::index) fn len(&self) -> usize {
        self.places.len()
    }

    /// Where the query with this index in the batch went.
    #[inline(always)]
    pub(in crate::index) fn position(&self, index: usize) -> usize {
        index / CHUNK * CHUNK + usize::from(self.places[index])
    }

    #[inline(always)]
    pub(in crate::index) fn query(&self, position: usize) -> Q {
        let numbers = &self.numbers[position * width::<Q>()..][..width::<Q>()];
        Q::from_fields(Fields::make(
            #[inline(always)]
            |field| numbers[field],
        ))
    }

    #[inline(always)]
    pub(in crate::index) fn outcome(&self, position: usize) -> Outcome<Q::Scalar> {
        let words = self.words(position);
        let bits = words[1..].iter().rfold(0, |bits, word| bits << 32 | u64::from(word.load(Relaxed)));
        Outcome { found: words[0].load(Relaxed), measure: Real::from_raw(bits) }
    }

    #[inline(always)]
    pub(super) fn answer(&self, position: usize, Outcome { found, measure }: Outcome<Q::Scalar>) {
        let bits = measure.to_raw();
        for (word, value) in self.words(position).iter().zip([found, bits as u32, (bits >> 32) as u32]) {
            word.store(value, Relaxed);
        }
    }

    #[inline(always)]
    fn words(&self, position: usize) -> &[AtomicU32] {
        &self.words[position * Self::WORDS..][..Self::WORDS]
    }
}
