//! Finds the pairs within each level, and between every two.

use alloc::vec::Vec;
use core::ops::Range;

use abreast::batch::Task;
use abreast::prelude::*;

use super::boxes::BoxSet;
use super::cells::{Cells, low_bits, row_tag};
use super::hits::{ANY_ROW, Hits, Order, Test};
use super::levels::{Corners, GROUP, Level, Levels, Reach};
use super::sizing::scattered;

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
                self.run(Scan { seekers: side, targets: None, order: Order::Lower }, steps);
            }
            for earlier in Side::all(set).take(at) {
                self.across(earlier, side, [Order::Lower; 2]);
            }
        }
    }

    pub(super) fn between<V: PlainVector>(&mut self, first: Set<'_, V>, second: Set<'_, V>) {
        for a in Side::all(first) {
            for b in Side::all(second) {
                self.across(a, b, [Order::Seeker, Order::Target]);
            }
        }
    }

    /// Lets the boxes of one level look through the cells of the other, whichever way is quicker.
    fn across<V: PlainVector>(&mut self, a: Side<'_, V>, b: Side<'_, V>, orders: [Order; 2]) {
        if !a.level.layers.allows(b.level.layers) || !a.level.bounds.overlaps(b.level.bounds) {
            return;
        }
        let (forth, back) = (a.steps(b), b.steps(a));
        if forth <= back {
            self.run(Scan { seekers: a, targets: Some(b), order: orders[0] }, forth);
        } else {
            self.run(Scan { seekers: b, targets: Some(a), order: orders[1] }, back);
        }
    }

    fn run<V: PlainVector>(&mut self, scan: Scan<'_, V>, steps: f64) {
        let threads = self.lists.len().min(1 + (steps / SHARED_FROM) as usize);
        scan.share(self.engine, scan.seekers.level.entries.clone(), &mut self.lists[..threads]);
        if let [all, others @ ..] = &mut self.lists[..threads] {
            others.iter_mut().for_each(|list| all.append(list));
        }
    }
}

/// The search of one level's boxes for those of another, or with no `targets`, for one another.
#[derive(Clone, Copy)]
struct Scan<'a, V: PlainVector> {
    seekers: Side<'a, V>,
    targets: Option<Side<'a, V>>,
    order: Order,
}

impl<V: PlainVector> Scan<'_, V> {
    /// Gives each list the pairs of one stretch of the seekers, in order.
    fn share(self, engine: Engine, seekers: Range<usize>, lists: &mut [Vec<[u32; 2]>]) {
        if let [pairs] = lists {
            return engine.run(Stretch { scan: self, seekers, pairs });
        }
        let middle = seekers.start + seekers.len() / lists.len() * (lists.len() / 2) / BLOCK * BLOCK;
        let (first, second) = lists.split_at_mut(lists.len() / 2);
        engine.join(
            || self.share(engine, seekers.start..middle, first),
            || self.share(engine, middle..seekers.end, second),
        );
    }
}

struct Stretch<'a, V: PlainVector> {
    scan: Scan<'a, V>,
    seekers: Range<usize>,
    pairs: &'a mut Vec<[u32; 2]>,
}

impl<V: PlainVector> Task<V::Float> for Stretch<'_, V> {
    type Output = ();

    #[inline(always)]
    fn run<F: Float<Scalar = V::Float>>(self) {
        let Scan { seekers, targets, order } = self.scan;
        let Side { level, sorted, given } = targets.unwrap_or(seekers);
        let mut hits = Hits::new(&sorted.entries, [seekers.given, given], order, self.pairs);
        let mut seeker = Seeker {
            id: 0,
            aabb: level.bounds,
            corners: sorted.corners(),
            starts: &sorted.starts[level.table..],
            hits: &mut hits,
            len: 0,
        };
        match (targets, level.cells) {
            (None, Some(cells)) => seeker.neighbours::<F>(sorted, &cells, self.seekers),
            (None, None) => {
                for at in self.seekers {
                    (seeker.id, seeker.aabb) = (sorted.entries[at].id, seeker.corners.get(at));
                    seeker.entries::<F>(at + 1..level.entries.end, ANY_ROW);
                }
            }
            (Some(_), _) => {
                let corners = seekers.sorted.corners();
                for at in self.seekers {
                    (seeker.id, seeker.aabb) = (seekers.sorted.entries[at].id, corners.get(at));
                    seeker.level::<F>(level);
                }
            }
        }
        seeker.hits.flush(seeker.len);
    }
}

/// A box that looks through a level.
struct Seeker<'a, 'b, V: PlainVector> {
    id: u32,
    aabb: Aabb<V>,
    corners: Corners<'a, V>,
    starts: &'a [u32],
    hits: &'b mut Hits<'a, V>,
    /// How many tests `hits` holds.
    len: usize,
}

impl<V: PlainVector> Seeker<'_, '_, V> {
    /// Stands for each of the level's own entries in turn, and looks at those that come after it.
    #[inline(always)]
    fn neighbours<F: Float<Scalar = V::Float>>(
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

    #[inline(always)]
    fn level<F: Float<Scalar = V::Float>>(&mut self, level: &Level<V>) {
        match (level.reach(&self.aabb).0, &level.cells) {
            (Reach::Nowhere, _) => {}
            (Reach::Block { first, count }, Some(cells)) => {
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

    #[inline(always)]
    fn buckets<F: Float<Scalar = V::Float>>(&mut self, cells: &Cells, first: usize, count: usize, row: u32) {
        self.buckets_from::<F>(cells, self.starts[first] as usize, first + count, row);
    }

    /// Looks from an entry up to the bucket `end`, which may lie round the end of the table.
    #[inline(always)]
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

    #[inline(always)]
    fn entries<F: Float<Scalar = V::Float>>(&mut self, Range { mut start, end }: Range<usize>, row: u32) {
        // Most runs fit one group. An empty one is tested too, as a branch on it would be unpredictable.
        while end - start > GROUP {
            self.group::<F>(start, GROUP, row);
            start += GROUP;
        }
        self.group::<F>(start, end - start, row);
    }

    #[inline(always)]
    fn group<F: Float<Scalar = V::Float>>(&mut self, first: usize, count: usize, row: u32) {
        let mask = self.corners.overlapping::<F>(&self.aabb, first) & ((1 << count) - 1);
        self.len = self.hits.push(self.len, Test { seeker: self.id, row, first: first as u32 }, mask as u8);
    }
}
