//! Sorts queries along a space-filling curve, and deals them out in runs.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::Engine;

/// The bits of a key.
pub(super) const KEY_BITS: u32 = 30;

/// The key of a query that needs no search.
pub(super) const SKIP: u32 = 1 << KEY_BITS;

/// The first pass sorts by this many high bits. The rest is sorted a bucket at a time, in the cache.
const BUCKET_BITS: u32 = 8;
const BUCKETS: usize = 1 << BUCKET_BITS;

/// A run is searched by one thread, with its queries in the first-level cache.
pub(super) const LONGEST_RUN: usize = 1024;

/// The first pass takes this many queries at a time, and moves none out of its chunk. So every later
/// access stays within a few pages. Across the whole batch, each would miss the cache and the TLB.
pub(super) const CHUNK: usize = 1 << 15;

/// A key above the position of its query after the first pass.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortKey(u64);

impl SortKey {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn position(self) -> usize {
        self.0 as u32 as usize
    }

    #[cfg_attr(optimized, inline(always))]
    fn key(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// Where each bucket starts within a chunk, and where the last one ends.
pub(super) struct Buckets([u32; BUCKETS + 1]);

impl Buckets {
    pub(super) const EMPTY: Self = Self([0; BUCKETS + 1]);

    /// The first pass: gives each key of a chunk its place.
    pub(super) fn new(keys: &[u32], places: &mut [u16]) -> Self {
        let bucket = |key: u32| ((key >> (KEY_BITS - BUCKET_BITS)) as usize).min(BUCKETS);
        let mut next = [0; BUCKETS + 1];
        keys.iter().for_each(|&key| next[bucket(key)] += 1);
        to_starts(&mut next);
        let starts = next;
        for (&key, place) in keys.iter().zip(places) {
            *place = next[bucket(key)] as u16;
            next[bucket(key)] += 1;
        }
        Self(starts)
    }
}

/// The second pass: calls `work` on runs of neighbouring queries that cover all but the skipped ones, and
/// collects what it gives. `key_at` gives the key at a position.
pub(super) fn in_runs<R: Send>(
    chunks: &[Buckets],
    key_at: &(impl Fn(usize) -> u32 + Sync),
    engine: Engine,
    work: &(dyn Fn(&[SortKey]) -> R + Sync),
) -> Vec<R> {
    in_buckets(chunks, key_at, 0..BUCKETS, engine, work)
}

fn to_starts(counts: &mut [u32]) {
    counts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
}

fn in_buckets<R: Send>(
    chunks: &[Buckets],
    key_at: &(impl Fn(usize) -> u32 + Sync),
    Range { start, end }: Range<usize>,
    engine: Engine,
    work: &(dyn Fn(&[SortKey]) -> R + Sync),
) -> Vec<R> {
    let spans = chunks.iter().enumerate().map(|(index, Buckets(starts))| {
        index * CHUNK + starts[start] as usize..index * CHUNK + starts[end] as usize
    });
    let len: usize = spans.clone().map(|span| span.len()).sum();
    if end - start > 1 && len > 4 * LONGEST_RUN {
        let middle = start.midpoint(end);
        return joined(engine.join(
            || in_buckets(chunks, key_at, start..middle, engine, work),
            || in_buckets(chunks, key_at, middle..end, engine, work),
        ));
    }
    let mut sort_keys = Vec::with_capacity(len);
    for span in spans {
        sort_keys.extend(span.map(|position| SortKey(u64::from(key_at(position)) << 32 | position as u64)));
    }
    sort(&mut sort_keys, KEY_BITS - BUCKET_BITS + (end - start).ilog2());
    in_sorted(&sort_keys, engine, work)
}

fn in_sorted<R: Send>(
    sort_keys: &[SortKey],
    engine: Engine,
    work: &(dyn Fn(&[SortKey]) -> R + Sync),
) -> Vec<R> {
    if sort_keys.len() <= LONGEST_RUN {
        return if sort_keys.is_empty() { Vec::new() } else { vec![work(sort_keys)] };
    }
    let (left, right) = sort_keys.split_at((sort_keys.len() / 2).next_multiple_of(abreast_lanes::MAX_LANES));
    joined(engine.join(|| in_sorted(left, engine, work), || in_sorted(right, engine, work)))
}

fn joined<R>((mut left, right): (Vec<R>, Vec<R>)) -> Vec<R> {
    left.extend(right);
    left
}

/// Sorts by the keys, which differ in their low `bits` alone. Bits that are finer than the spacing of
/// so few queries are left out.
fn sort(sort_keys: &mut Vec<SortKey>, bits: u32) {
    if sort_keys.len() < 256 {
        return sort_keys.sort_unstable();
    }
    let passes = if sort_keys.len() > 1 << 15 { 3 } else { 2 };
    let mut spare = vec![SortKey::default(); sort_keys.len()];
    for pass in (1..=passes).rev() {
        let digit = |sort_key: &SortKey| usize::from((sort_key.key() >> bits.saturating_sub(8 * pass)) as u8);
        let mut next = [0; 256];
        sort_keys.iter().for_each(|sort_key| next[digit(sort_key)] += 1);
        to_starts(&mut next);
        for sort_key in sort_keys.iter() {
            let place = &mut next[digit(sort_key)];
            spare[*place as usize] = *sort_key;
            *place += 1;
        }
        core::mem::swap(sort_keys, &mut spare);
    }
}
