//! Finds the pairs within each level, and between every two.

use alloc::vec::Vec;
use core::ops::Range;

use abreast::__private::dispatch_narrow;
use abreast::batch::Task;
use abreast::prelude::*;

use super::boxes::BoxSet;
use super::cells::{Cells, low_bits, row_tag};
use super::hits::{ANY_ROW, Hits, Leader, Test};
use super::levels::{Corners, GROUP, Level, Levels, Reach};
use super::sizing::scattered;
use crate::threads::share_among;

/// Fewer steps are not worth waking a thread for.
const SHARED_FROM: f64 = 20_000.0;

/// How many boxes of a level stand for it, to estimate its steps.
const SAMPLES: usize = 16;

/// So many boxes look through one neighbouring row before the next, which keeps the streams of memory
/// few. Threads get whole blocks, so that the order of the pairs is the same.
const BLOCK: usize = u64::BITS as usize;

/// A set as it was sorted, and as it was given.
type Set<'a, V> = (&'a Levels<V>, BoxSet<'a, V>);

/// One level of a set.
#[derive(Clone, Copy)]
struct Side<'a, V: PlainVector> {
    level: &'a Level<V>,
    sorted: &'a Levels<V>,
    given: BoxSet<'a, V>,
}

impl<'a, V: PlainVector> Side<'a, V> {
    fn all((sorted, given): Set<'a, V>) -> impl Iterator<Item = Self> {
        sorted.levels.iter().map(move |level| Self { level, sorted, given })
    }

    /// About how many steps its boxes take to look through `targets`.
    fn steps(self, targets: Self) -> f64 {
        let (entries, corners) = (&self.level.entries, self.sorted.corners());
        let samples = SAMPLES.min(entries.len());
        let sample = (0..samples).map(|at| corners.get(entries.start + scattered(at, entries.len())));
        let steps: f64 = sample.map(|aabb| targets.level.reach(&aabb).1).sum();
        steps * entries.len() as f64 / samples as f64
    }
}

/// Collects pairs in the first of its lists, of which each thread has one.
pub(super) struct Search<'a> {
    engine: Engine,
    lists: &'a mut [Vec<[u32; 2]>],
}

impl<'a> Search<'a> {
    pub(super) fn new(engine: Engine, lists: &'a mut Vec<Vec<[u32; 2]>>) -> Self {
        lists.resize_with(engine.threads(), Vec::new);
        lists.iter_mut().for_each(Vec::clear);
        Self { engine, lists }
    }

    pub(super) fn within<V: PlainVector>(&mut self, set: Set<'_, V>) {
        for (at, side) in Side::all(set).enumerate() {
            if side.level.layers.allows(side.level.layers) {
                let steps = (side.level.entries.len() * V::DIMENSIONS) as f64;
                self.run(Scan { queries: side, targets: None, leader: Leader::Lower }, steps);
            }
            for earlier in Side::all(set).take(at) {
                self.across(earlier, side, [Leader::Lower; 2]);
            }
        }
    }

    pub(super) fn between<V: PlainVector>(&mut self, first: Set<'_, V>, second: Set<'_, V>) {
        for a in Side::all(first) {
            for b in Side::all(second) {
                self.across(a, b, [Leader::Query, Leader::Target]);
            }
        }
    }

    /// Lets the boxes of one level look through the cells of the other, whichever way is quicker.
    fn across<V: PlainVector>(&mut self, a: Side<'_, V>, b: Side<'_, V>, leaders: [Leader; 2]) {
        if !a.level.layers.allows(b.level.layers) || !a.level.bounds.overlaps(b.level.bounds) {
            return;
        }
        let (forth, back) = (a.steps(b), b.steps(a));
        if forth <= back {
            self.run(Scan { queries: a, targets: Some(b), leader: leaders[0] }, forth);
        } else {
            self.run(Scan { queries: b, targets: Some(a), leader: leaders[1] }, back);
        }
    }

    fn run<V: PlainVector>(&mut self, scan: Scan<'_, V>, steps: f64) {
        let threads = self.lists.len().min(1 + (steps / SHARED_FROM) as usize);
        let (engine, all) = (self.engine, scan.queries.level.entries.clone());
        share_among(engine, all, BLOCK, &mut self.lists[..threads], |queries, pairs| {
            dispatch_narrow(engine.backend(), ScanPart { scan, queries, pairs });
        });
        if let [all, others @ ..] = &mut self.lists[..threads] {
            others.iter_mut().for_each(|list| all.append(list));
        }
    }
}

/// The search of one level's boxes for those of another, or with no `targets`, for one another.
#[derive(Clone, Copy)]
struct Scan<'a, V: PlainVector> {
    queries: Side<'a, V>,
    targets: Option<Side<'a, V>>,
    leader: Leader,
}

/// The part of a scan that one thread takes.
struct ScanPart<'a, V: PlainVector> {
    scan: Scan<'a, V>,
    queries: Range<usize>,
    pairs: &'a mut Vec<[u32; 2]>,
}

impl<V: PlainVector> Task<V::Float> for ScanPart<'_, V> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = V::Float>>(self) {
        let Scan { queries, targets, leader } = self.scan;
        let Side { level, sorted, given } = targets.unwrap_or(queries);
        let mut hits = Hits::new(&sorted.entries, [queries.given, given], leader, self.pairs);
        let mut query = BoxQuery {
            id: 0,
            aabb: level.bounds,
            corners: sorted.corners(),
            starts: &sorted.starts[level.table..],
            hits: &mut hits,
            len: 0,
        };
        match (targets, level.cells) {
            (None, Some(cells)) => query.neighbors::<F>(sorted, &cells, self.queries),
            (None, None) => {
                for at in self.queries {
                    (query.id, query.aabb) = (sorted.entries[at].id, query.corners.get(at));
                    query.entries::<F>(at + 1..level.entries.end, ANY_ROW);
                }
            }
            (Some(_), _) => {
                let corners = queries.sorted.corners();
                for at in self.queries {
                    (query.id, query.aabb) = (queries.sorted.entries[at].id, corners.get(at));
                    query.level::<F>(level);
                }
            }
        }
        query.hits.flush(query.len);
    }
}

/// A box that looks through a level.
struct BoxQuery<'a, 'b, V: PlainVector> {
    id: u32,
    aabb: Aabb<V>,
    corners: Corners<'a, V>,
    starts: &'a [u32],
    hits: &'b mut Hits<'a, V>,
    /// How many tests `hits` holds.
    len: usize,
}

impl<V: PlainVector> BoxQuery<'_, '_, V> {
    /// Stands for each of the level's own entries in turn, and looks at those that come after it.
    #[cfg_attr(optimized, inline(always))]
    fn neighbors<F: Float<Scalar = V::Float>>(
        &mut self,
        sorted: &Levels<V>,
        cells: &Cells,
        own: Range<usize>,
    ) {
        let rows = cells.later_rows();
        for (first, block) in own.clone().step_by(BLOCK).zip(sorted.entries[own].chunks(BLOCK)) {
            for (at, entry) in (first..).zip(block) {
                (self.id, self.aabb) = (entry.id, self.corners.get(at));
                self.buckets_from::<F>(
                    cells,
                    at + 1,
                    entry.bucket() + 1 + usize::from(entry.crosses(1)),
                    ANY_ROW,
                );
            }
            for &(offset, axes) in &rows[..if V::DIMENSIONS == 2 { 1 } else { 4 }] {
                // `SetBits` holds half a block, and two loops for each would cost 4% in 3D.
                let mut reaching =
                    block.iter().rfold(0, |bits, entry| bits << 1 | u64::from(entry.crosses(axes)));
                while reaching != 0 {
                    let at = reaching.trailing_zeros() as usize;
                    reaching &= reaching - 1;
                    let entry = &block[at];
                    (self.id, self.aabb) = (entry.id, self.corners.get(first + at));
                    let count = 2 + usize::from(entry.crosses(1));
                    self.buckets::<F>(cells, cells.advance(entry.bucket(), offset), count, ANY_ROW);
                }
            }
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn level<F: Float<Scalar = V::Float>>(&mut self, level: &Level<V>) {
        match (level.reach(&self.aabb).0, &level.cells) {
            (Reach::Nowhere, _) => {}
            (Reach::Cells { first, count }, Some(cells)) => {
                let mut slab = low_bits(cells.bucket(first, V::DIMENSIONS)) as usize;
                let (first_y, first_z) = (low_bits(first[1]), low_bits(first[2]));
                for z in 0..count[2] as u32 {
                    let mut bucket = slab;
                    for y in 0..count[1] as u32 {
                        let row = row_tag(first_y.wrapping_add(y), first_z.wrapping_add(z));
                        self.buckets::<F>(cells, bucket, count[0], row);
                        bucket = cells.advance(bucket, cells.strides[0]);
                    }
                    slab = cells.advance(slab, cells.strides[1]);
                }
            }
            _ => self.entries::<F>(level.entries.clone(), ANY_ROW),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn buckets<F: Float<Scalar = V::Float>>(&mut self, cells: &Cells, first: usize, count: usize, row: u32) {
        self.buckets_from::<F>(cells, self.starts[first] as usize, first + count, row);
    }

    /// Looks from an entry up to the bucket `end`, which may lie round the end of the table.
    #[cfg_attr(optimized, inline(always))]
    fn buckets_from<F: Float<Scalar = V::Float>>(
        &mut self,
        cells: &Cells,
        mut entry: usize,
        mut end: usize,
        row: u32,
    ) {
        if end > cells.buckets {
            self.entries::<F>(entry..self.starts[cells.buckets] as usize, row);
            (entry, end) = (self.starts[0] as usize, end - cells.buckets);
        }
        self.entries::<F>(entry..self.starts[end] as usize, row);
    }

    #[cfg_attr(optimized, inline(always))]
    fn entries<F: Float<Scalar = V::Float>>(&mut self, Range { mut start, end }: Range<usize>, row: u32) {
        // Most runs fit one group. An empty one is tested too, as a branch on it would be unpredictable.
        while end - start > GROUP {
            self.group::<F>(start, GROUP, row);
            start += GROUP;
        }
        self.group::<F>(start, end - start, row);
    }

    #[cfg_attr(optimized, inline(always))]
    fn group<F: Float<Scalar = V::Float>>(&mut self, first: usize, count: usize, row: u32) {
        let mask = self.corners.overlapping::<F>(&self.aabb, first) & ((1 << count) - 1);
        self.len = self.hits.push(self.len, Test { query: self.id, row, first: first as u32 }, mask as u8);
    }
}
