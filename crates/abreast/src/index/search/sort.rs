//! Sorts queries along a space-filling curve, and deals them out in runs.

use alloc::vec;
use alloc::vec::Vec;

use crate::Engine;
use crate::index::tree::for_each;

/// The bits of a key.
pub(super) const KEY_BITS: u32 = 30;

/// The key of a query that needs no search.
pub(super) const SKIP: u32 = 1 << KEY_BITS;

/// The first pass sorts by this many high bits. The rest is sorted a bucket at a time, in the cache.
const BUCKET_BITS: u32 = 8;
const BUCKETS: usize = 1 << BUCKET_BITS;

/// A run is searched by one thread, with its queries in the first-level cache.
pub(super) const LONGEST_RUN: usize = 1024;

/// The first pass takes this many queries at a time.
const CHUNK: usize = 1 << 16;

/// A key above the index of its query.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::index) struct Ticket(u64);

impl Ticket {
    #[inline(always)]
    pub(in crate::index) fn query(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    fn key(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// Consecutive queries, grouped by bucket.
#[derive(Clone, Default)]
struct Chunk {
    tickets: Vec<Ticket>,
    /// Where each bucket starts, and where the last one ends.
    starts: Vec<u32>,
}

/// Calls `work` on runs of neighbouring queries that cover all but the skipped ones, and collects
/// what it gives. `keys` fills in the keys of the queries from an index on.
pub(super) fn in_runs<R: Send>(
    len: usize,
    engine: Engine,
    keys: &(dyn Fn(usize, &mut [u32]) + Sync),
    work: &(dyn Fn(&[Ticket]) -> R + Sync),
) -> Vec<R> {
    let mut chunks = vec![Chunk::default(); len.div_ceil(CHUNK)];
    for_each(engine, &mut chunks, 1, |index, chunk| {
        let first = index * CHUNK;
        let mut chunk_keys = vec![0; CHUNK.min(len - first)];
        keys(first, &mut chunk_keys);
        *chunk = Chunk::new(first, &chunk_keys);
    });
    in_buckets(&chunks, 0, BUCKETS, engine, work)
}

impl Chunk {
    fn new(first: usize, keys: &[u32]) -> Self {
        let bucket = |key: u32| ((key >> (KEY_BITS - BUCKET_BITS)) as usize).min(BUCKETS);
        let mut next = [0; BUCKETS + 1];
        keys.iter().for_each(|&key| next[bucket(key)] += 1);
        to_starts(&mut next);
        let (starts, mut tickets) = (next.to_vec(), vec![Ticket::default(); keys.len()]);
        for (query, &key) in (first as u64..).zip(keys) {
            let place = &mut next[bucket(key)];
            tickets[*place as usize] = Ticket(u64::from(key) << 32 | query);
            *place += 1;
        }
        Self { tickets, starts }
    }

    fn buckets(&self, first: usize, end: usize) -> &[Ticket] {
        &self.tickets[self.starts[first] as usize..self.starts[end] as usize]
    }
}

fn to_starts(counts: &mut [u32]) {
    counts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
}

fn in_buckets<R: Send>(
    chunks: &[Chunk],
    first: usize,
    end: usize,
    engine: Engine,
    work: &(dyn Fn(&[Ticket]) -> R + Sync),
) -> Vec<R> {
    let len: usize = chunks.iter().map(|chunk| chunk.buckets(first, end).len()).sum();
    if end - first > 1 && len > 4 * LONGEST_RUN {
        let middle = first.midpoint(end);
        return joined(engine.join(
            || in_buckets(chunks, first, middle, engine, work),
            || in_buckets(chunks, middle, end, engine, work),
        ));
    }
    let mut tickets = Vec::with_capacity(len);
    chunks.iter().for_each(|chunk| tickets.extend_from_slice(chunk.buckets(first, end)));
    sort(&mut tickets, KEY_BITS - BUCKET_BITS + (end - first).ilog2());
    in_sorted(&tickets, engine, work)
}

fn in_sorted<R: Send>(tickets: &[Ticket], engine: Engine, work: &(dyn Fn(&[Ticket]) -> R + Sync)) -> Vec<R> {
    if tickets.len() <= LONGEST_RUN {
        return if tickets.is_empty() { Vec::new() } else { vec![work(tickets)] };
    }
    let (left, right) = tickets.split_at((tickets.len() / 2).next_multiple_of(8));
    joined(engine.join(|| in_sorted(left, engine, work), || in_sorted(right, engine, work)))
}

fn joined<R>((mut left, right): (Vec<R>, Vec<R>)) -> Vec<R> {
    left.extend(right);
    left
}

/// Sorts by the keys, which differ in their low `bits` alone. Bits that are finer than the spacing of
/// so few queries are left out.
fn sort(tickets: &mut Vec<Ticket>, bits: u32) {
    if tickets.len() < 256 {
        return tickets.sort_unstable();
    }
    let passes = if tickets.len() > 1 << 15 { 3 } else { 2 };
    let mut spare = vec![Ticket::default(); tickets.len()];
    for pass in (1..=passes).rev() {
        let digit = |ticket: &Ticket| usize::from((ticket.key() >> bits.saturating_sub(8 * pass)) as u8);
        let mut next = [0; 256];
        tickets.iter().for_each(|ticket| next[digit(ticket)] += 1);
        to_starts(&mut next);
        for ticket in tickets.iter() {
            let place = &mut next[digit(ticket)];
            spare[*place as usize] = *ticket;
            *place += 1;
        }
        core::mem::swap(tickets, &mut spare);
    }
}
