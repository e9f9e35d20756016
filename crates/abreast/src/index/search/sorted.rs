//! A batch of queries, rearranged for searching, with room for their answers.

use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use abreast_lanes::{Real, dispatch_narrow};

use super::curve::{Curve, Keys, SAMPLES};
use super::queries::Queries;
use super::run::NOTHING;
use super::sort::{self, Buckets, CHUNK, SKIP, SortKey};
use crate::Engine;
use crate::batch::share::share_each;
use crate::fields::Fields;
use crate::index::kind::Kind;
use crate::index::traversal::probe::Probe;
use crate::index::tree::Tree;
use crate::math::Scalar;
use crate::soa::{Value, width};

/// Its vectors are of plain numbers, so the allocator zeroes them, and threads share the page faults.
pub(crate) struct Sorted<Q: Value> {
    /// Where in its chunk each query of the batch went.
    places: Vec<u16>,
    chunks: Vec<Buckets>,
    /// At each position, a key and then the bits of a query's fields. Any thread may replace them by the answer:
    /// an element, and then the bits of its measure.
    words: Vec<AtomicU32>,
    query: PhantomData<Q>,
}

impl<Q: Value> Sorted<Q> {
    const NUMBER: usize = size_of::<Q::Scalar>() / 4;
    const WORDS: usize = 1 + width::<Q>() * Self::NUMBER;

    pub(crate) fn new<K: Kind, P: Probe<K, Query = Q>>(
        tree: &Tree<K>,
        queries: Queries<'_, Q>,
        engine: Engine,
    ) -> Self {
        let (len, curve) = (
            queries.len(),
            Curve::<K, P>::new(&queries.sample(SAMPLES.min(queries.len() / 16 + 1), 1), tree.bounds),
        );
        let (mut places, mut words) = (vec![0; len], vec![0; len * Self::WORDS]);
        let mut chunks: Vec<_> = (places.chunks_mut(CHUNK).zip(words.chunks_mut(CHUNK * Self::WORDS)))
            .enumerate()
            .map(|(index, parts)| (index, Buckets::EMPTY, parts))
            .collect();
        share_each(engine, &mut chunks[..], 1, |chunk| {
            let [(index, buckets, (places, words))] = chunk else { return };
            let queries = queries.read(*index * CHUNK..*index * CHUNK + places.len());
            let mut keys = vec![0; queries.len()];
            dispatch_narrow(engine.backend(), Keys { curve: &curve, queries: &queries, keys: &mut keys });
            *buckets = Buckets::new(&keys, places);
            // Written in order, the chunk streams into the cache before the scatter.
            words.fill(0);
            for ((&query, key), &place) in queries.iter().zip(keys).zip(&**places) {
                let words = &mut words[usize::from(place) * Self::WORDS..][..Self::WORDS];
                words[0] = if key == SKIP { NOTHING } else { key };
                Q::to_fields(query).visit(|field, number| {
                    words[1 + field * Self::NUMBER..][..Self::NUMBER]
                        .copy_from_slice(&halves(*number)[..Self::NUMBER]);
                });
            }
        });
        let chunks = chunks.into_iter().map(|(_, buckets, _)| buckets).collect();
        Self { places, chunks, words: words.into_iter().map(AtomicU32::new).collect(), query: PhantomData }
    }

    /// Calls `work` on runs of neighbouring queries, with their sort keys. It leaves out the queries that
    /// can find nothing.
    pub(crate) fn in_runs<R: Send>(
        &self,
        engine: Engine,
        work: &(dyn Fn(&[SortKey], &[Q]) -> R + Sync),
    ) -> Vec<R> {
        self.keys_in_runs(engine, &|sort_keys| work(sort_keys, &self.queries(sort_keys)))
    }

    pub(crate) fn keys_in_runs<R: Send>(
        &self,
        engine: Engine,
        work: &(dyn Fn(&[SortKey]) -> R + Sync),
    ) -> Vec<R> {
        sort::in_runs(&self.chunks, &|position| self.words(position)[0].load(Relaxed), engine, work)
    }

    pub(crate) fn queries(&self, sort_keys: &[SortKey]) -> Vec<Q> {
        sort_keys.iter().map(|sort_key| self.query(sort_key.position())).collect()
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// Where the query with this index in the batch went.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn position(&self, index: usize) -> usize {
        index / CHUNK * CHUNK + usize::from(self.places[index])
    }

    #[cfg_attr(optimized, inline(always))]
    fn query(&self, position: usize) -> Q {
        let words = self.words(position);
        Q::from_fields(Fields::make(
            #[cfg_attr(optimized, inline(always))]
            |field| Self::number(words, field),
        ))
    }

    /// The element and the measure of each query, in the order of the batch.
    pub(super) fn into_answers(self, engine: Engine) -> (Vec<u32>, Vec<Q::Scalar>) {
        let (mut found, mut measures) = (vec![0; self.len()], vec![Scalar::ZERO; self.len()]);
        let mut chunks: Vec<_> = (self.places.chunks(CHUNK).zip(self.words.chunks(CHUNK * Self::WORDS)))
            .zip(found.chunks_mut(CHUNK).zip(measures.chunks_mut(CHUNK)))
            .collect();
        share_each(engine, &mut chunks[..], 1, |chunk| {
            let [((places, words), (found, measures))] = chunk else { return };
            // Read in order, a chunk streams into the cache.
            let answer = |words: &[AtomicU32]| (words[0].load(Relaxed), Self::number(words, 0));
            let answers: Vec<_> = words.chunks_exact(Self::WORDS).map(answer).collect();
            for ((&place, found), measure) in places.iter().zip(&mut **found).zip(&mut **measures) {
                (*found, *measure) = answers[usize::from(place)];
            }
        });
        (found, measures)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn answer(&self, position: usize, found: u32, measure: Q::Scalar) {
        let [low, high] = halves(measure);
        for (word, value) in self.words(position)[..=Self::NUMBER].iter().zip([found, low, high]) {
            word.store(value, Relaxed);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn words(&self, position: usize) -> &[AtomicU32] {
        &self.words[position * Self::WORDS..][..Self::WORDS]
    }

    #[cfg_attr(optimized, inline(always))]
    fn number(words: &[AtomicU32], field: usize) -> Q::Scalar {
        let halves = words[1 + field * Self::NUMBER..][..Self::NUMBER].iter();
        Real::from_raw(halves.rfold(0, |bits, half| bits << 32 | u64::from(half.load(Relaxed))))
    }
}

#[cfg_attr(optimized, inline(always))]
fn halves(number: impl Real) -> [u32; 2] {
    [number.to_raw() as u32, (number.to_raw() >> 32) as u32]
}
