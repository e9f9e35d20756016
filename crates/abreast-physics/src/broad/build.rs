//! Sorts boxes into levels.
//!
//! A level takes the boxes that its cells suit, by counting sort, and leaves the others to the next.

use alloc::vec::Vec;
use core::mem;

use abreast::batch::Task;
use abreast::prelude::*;

use super::boxes::{along, is_valid};
use super::cells::{Cells, FARTHEST, low_bits, row_tag};
use super::levels::{Entry, GROUP, Level, Levels};
use super::sizing::Sizing;
use super::{Boxes, Layers};

/// Up to so many boxes, testing them all is quicker than making cells.
const SHORT_LIST: usize = 48;

/// A bucket with more boxes hands its small ones on to a finer level.
const CROWD: u32 = 48;

/// After so many levels, whatever is left of a group becomes a list.
const MOST_LEVELS: usize = 256;

/// How many values of [`Layers`] can have levels of their own.
const MOST_GROUPS: usize = 32;

/// Fewer boxes are not worth waking a thread for.
const SHARED_FROM: usize = 32_768;

/// The scratch space of the sort.
#[derive(Clone, Default)]
pub(super) struct Builder {
    /// The boxes of the present group that have no level yet.
    pending: Vec<u32>,
    /// The boxes of the groups still to come.
    later: Vec<u32>,
    /// The entry of each pending box. One that does not fit has the bucket after the last.
    unsorted: Vec<Entry>,
}

impl Builder {
    pub(super) fn build<V: PlainVector>(
        &mut self,
        engine: Engine,
        set: Boxes<'_, V>,
        cell_size: Option<f64>,
        out: &mut Levels<V>,
    ) {
        self.reset(set.boxes, out);
        // Boxes that ignore their own kind get levels apart, which are never searched within. Otherwise
        // a pile of them would take quadratic time to yield no pair.
        let mut groups = 0;
        while !self.later.is_empty() {
            groups += 1;
            let layers = self.next_group(set.layers, groups == MOST_GROUPS);
            for level in 0..=MOST_LEVELS {
                let sizing = match cell_size {
                    _ if self.pending.is_empty() => break,
                    Some(size) if level == 0 => Some(Sizing::given(size)),
                    _ if self.pending.len() <= SHORT_LIST || level == MOST_LEVELS => None,
                    _ => Some(Sizing::sampled(set.boxes, &self.pending)),
                };
                self.add_level(engine, set.boxes, sizing, layers, out);
            }
        }
    }

    /// Sizes the buffers by the number of boxes alone, so that they need not grow as the boxes move.
    fn reset<V: PlainVector>(&mut self, boxes: &[Aabb<V>], out: &mut Levels<V>) {
        let len = boxes.len();
        for column in out.min[..V::DIMENSIONS].iter_mut().chain(&mut out.max[..V::DIMENSIONS]) {
            column.resize(len + GROUP, V::Float::ZERO);
        }
        out.entries.resize(len, Entry::default());
        self.unsorted.resize(len, Entry::default());
        out.levels.clear();
        out.levels.reserve(16);
        out.starts.clear();
        out.starts.reserve(3 * len + 512);
        out.skipped.clear();
        self.pending.reserve(len);
        self.later.extend(0..len as u32);
        if !boxes.iter().fold(true, |valid, aabb| valid & is_valid(aabb)) {
            out.skipped.extend(self.later.extract_if(.., |id| !is_valid(&boxes[*id as usize])));
        }
    }

    /// Makes the next group pending, and gives the union of its layers.
    fn next_group(&mut self, layers: Option<&[Layers]>, is_last: bool) -> Layers {
        let Some(layers) = layers else {
            mem::swap(&mut self.pending, &mut self.later);
            return Layers::ALL;
        };
        let group = |layers: Layers| (!layers.allows(layers)).then_some(layers);
        let (wanted, mut union) = (group(layers[self.later[0] as usize]), Layers::NONE);
        self.later.retain(|&id| {
            let layers = layers[id as usize];
            let belongs = is_last || group(layers) == wanted;
            if belongs {
                self.pending.push(id);
                union = union.union(layers);
            }
            !belongs
        });
        union
    }

    fn add_level<V: PlainVector>(
        &mut self,
        engine: Engine,
        boxes: &[Aabb<V>],
        sizing: Option<Sizing>,
        layers: Layers,
        out: &mut Levels<V>,
    ) {
        let (first, table) = (out.levels.last().map_or(0, |level| level.entries.end), out.starts.len());
        let len = self.pending.len();
        let cells = sizing.map(|sizing| {
            let cells = Cells::new(sizing.cell, V::DIMENSIONS, len);
            let unsorted = &mut self.unsorted[..len];
            Locate { cells, boxes, ids: &self.pending, entries: unsorted }.share(engine, engine.threads());
            out.starts.resize(table + cells.buckets + 2, 0);
            let is_small = |id: u32| sizing.is_small(&boxes[id as usize]);
            sort(unsorted, is_small, &mut out.starts[table..], first, &mut out.entries);
            cells
        });
        let end = if let Some(cells) = cells {
            out.starts[table + cells.buckets] as usize
        } else {
            out.entries[first..].iter_mut().zip(&self.pending).for_each(|(entry, &id)| entry.id = id);
            first + len
        };
        self.pending.clear();
        self.pending.extend(out.entries[end..first + len].iter().map(|entry| entry.id));
        if end == first {
            return out.starts.truncate(table);
        }
        let [min, max] = [&mut out.min, &mut out.max]
            .map(|corner| corner.each_mut().map(|column| column.get_mut(first..end).unwrap_or_default()));
        let bounds =
            Fill { boxes, entries: &out.entries[first..end], min, max }.share(engine, engine.threads());
        out.levels.push(Level { cells, entries: first..end, table, bounds, layers });
    }
}

/// Sorts entries by bucket into `sorted[first..]`, keeping their order within each. `starts` comes
/// zeroed, with room for the bucket of the misfits and its end.
fn sort(
    unsorted: &mut [Entry],
    is_small: impl Fn(u32) -> bool,
    starts: &mut [u32],
    first: usize,
    sorted: &mut [Entry],
) {
    let counts = &mut starts[1..];
    let misfits = counts.len() - 1;
    count(unsorted, counts);
    if counts[..misfits].iter().fold(false, |crowded, &count| crowded | (count > CROWD)) {
        for entry in unsorted.iter_mut() {
            if counts[entry.bucket as usize] > CROWD && is_small(entry.id) {
                entry.bucket = misfits as u32;
            }
        }
        counts.fill(0);
        count(unsorted, counts);
    }
    let mut total = first as u32;
    for count in counts.iter_mut() {
        total += mem::replace(count, total);
    }
    // Each cursor stops at the end of its bucket, which is the start of the next.
    for entry in unsorted.iter() {
        let cursor = &mut counts[entry.bucket as usize];
        sorted[*cursor as usize] = *entry;
        *cursor += 1;
    }
    starts[0] = first as u32;
}

fn count(entries: &[Entry], counts: &mut [u32]) {
    for entry in entries {
        counts[entry.bucket as usize] += 1;
    }
}

/// Makes the entry of each box that `ids` names.
struct Locate<'a, V> {
    cells: Cells,
    boxes: &'a [Aabb<V>],
    ids: &'a [u32],
    entries: &'a mut [Entry],
}

impl<V: PlainVector> Locate<'_, V> {
    fn share(self, engine: Engine, threads: usize) {
        if threads < 2 || self.ids.len() < SHARED_FROM {
            return engine.run(self);
        }
        let Self { cells, boxes, ids, entries } = self;
        let (ids, entries) = (ids.split_at(ids.len() / 2), entries.split_at_mut(ids.len() / 2));
        engine.join(
            || Locate { cells, boxes, ids: ids.0, entries: entries.0 }.share(engine, threads / 2),
            || Locate { cells, boxes, ids: ids.1, entries: entries.1 }.share(engine, threads / 2),
        );
    }
}

impl<V: PlainVector> Task<f64> for Locate<'_, V> {
    type Output = ();

    #[inline(always)]
    fn run<F: Float<Scalar = f64>>(self) {
        let whole = self.ids.len() / F::LANES * F::LANES;
        for (ids, entries) in self.ids.chunks_exact(F::LANES).zip(self.entries.chunks_exact_mut(F::LANES)) {
            locate::<V, F>(&self.cells, self.boxes, ids, entries);
        }
        for at in whole..self.ids.len() {
            locate::<V, f64>(&self.cells, self.boxes, &self.ids[at..], &mut self.entries[at..]);
        }
    }
}

#[inline(always)]
fn locate<V: PlainVector, F: Float<Scalar = f64>>(
    cells: &Cells,
    boxes: &[Aabb<V>],
    ids: &[u32],
    entries: &mut [Entry],
) {
    let (mut cell, mut fits) = ([F::zero(); 3], F::Mask::splat(true));
    for (axis, cell) in cell[..V::DIMENSIONS].iter_mut().enumerate() {
        let min = F::from_fn(
            #[inline(always)]
            |lane| along(boxes[ids[lane] as usize].min, axis),
        );
        let max = F::from_fn(
            #[inline(always)]
            |lane| along(boxes[ids[lane] as usize].max, axis),
        );
        *cell = cells.cell(min, axis);
        fits = fits & cells.cell(max, axis).less_eq(*cell + F::one()) & cell.abs().less(F::splat(FARTHEST));
    }
    let bucket = F::select(fits, cells.bucket(cell, V::DIMENSIONS), F::splat(cells.buckets as f64));
    for lane in 0..F::LANES {
        let row = row_tag(low_bits(cell[1].lane(lane)), low_bits(cell[2].lane(lane)));
        entries[lane] = Entry { id: ids[lane], bucket: low_bits(bucket.lane(lane)), row };
    }
}

/// Copies the box of each entry into the columns. There must be some.
struct Fill<'a, V: PlainVector> {
    boxes: &'a [Aabb<V>],
    entries: &'a [Entry],
    min: [&'a mut [V::Float]; 3],
    max: [&'a mut [V::Float]; 3],
}

impl<V: PlainVector> Fill<'_, V> {
    /// Gives the bounds of the boxes.
    fn share(mut self, engine: Engine, threads: usize) -> Aabb<V> {
        if threads < 2 || self.entries.len() < SHARED_FROM {
            return self.run();
        }
        let half = self.entries.len() / 2;
        let [min, max] = [&mut self.min, &mut self.max]
            .map(|corner| corner.each_mut().map(|column| column.split_off_mut(half..).unwrap_or_default()));
        let (first, second) = self.entries.split_at(half);
        let second = Fill { boxes: self.boxes, entries: second, min, max };
        let first = Fill { entries: first, ..self };
        let bounds = engine.join(|| first.share(engine, threads / 2), || second.share(engine, threads / 2));
        bounds.0.union(bounds.1)
    }

    fn run(self) -> Aabb<V> {
        let mut bounds = self.boxes[self.entries[0].id as usize];
        for (at, entry) in self.entries.iter().enumerate() {
            let aabb = self.boxes[entry.id as usize];
            bounds = bounds.union(aabb);
            for axis in 0..V::DIMENSIONS {
                self.min[axis][at] = aabb.min.component(axis);
                self.max[axis][at] = aabb.max.component(axis);
            }
        }
        bounds
    }
}
