//! Sorts boxes into levels.
//!
//! A level takes the boxes that its cells suit, by counting sort, and leaves the others to the next.

use alloc::vec::Vec;
use core::mem;

use abreast::__private::{Split, dispatch_narrow, share, share_each};
use abreast::batch::{Task, packet};
use abreast::prelude::*;

use super::boxes::{BoxSet, Layers, along, is_valid};
use super::cells::{Cells, FARTHEST, low_bits, row_tag};
use super::levels::{Entry, GROUP, Level, Levels, column_len};
use super::sizing::Sizing;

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
    /// Where each of those goes.
    places: Vec<u32>,
}

impl Builder {
    pub(super) fn build<V: PlainVector>(
        &mut self,
        engine: Engine,
        set: BoxSet<'_, V>,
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
        out.columns.resize(2 * V::DIMENSIONS * column_len(len), V::Float::ZERO);
        out.entries.resize(len, Entry::default());
        self.unsorted.resize(len, Entry::default());
        self.places.resize(len, 0);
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
            share_each(
                engine,
                (&self.pending[..], &mut *unsorted),
                longest_share(engine, len),
                |(ids, entries)| {
                    dispatch_narrow(engine.backend(), Locate { cells, boxes, ids, entries });
                },
            );
            out.starts.resize(table + cells.buckets + 1, 0);
            let is_small = |id: u32| sizing.is_small(&boxes[id as usize]);
            place(unsorted, is_small, first, &mut out.starts[table..], &mut self.places);
            for (entry, &place) in unsorted.iter().zip(&self.places) {
                out.entries[place as usize] = *entry;
            }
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
        let mut columns = out.columns.chunks_exact_mut(column_len(boxes.len()));
        let mut corner = || {
            let mut axes = columns.by_ref().take(V::DIMENSIONS);
            [(); 3].map(|()| axes.next().map(|column| &mut column[first..end]).unwrap_or_default())
        };
        let (min, max) = (corner(), corner());
        let fill = Fill { boxes, entries: &out.entries[first..end], min, max };
        let run = |fill: Fill<'_, V>| dispatch_narrow(engine.backend(), fill);
        let bounds = share(engine, fill, longest_share(engine, end - first), &run, &Aabb::union);
        out.levels.push(Level { cells, entries: first..end, table, bounds, layers });
    }
}

/// The most of `len` boxes that one thread takes.
fn longest_share(engine: Engine, len: usize) -> usize {
    if len < SHARED_FROM { len } else { len.div_ceil(engine.threads()).max(SHARED_FROM) }
}

/// Finds the place of each entry, from `first` on, in a stable order by bucket, and where each bucket
/// starts. `starts` comes zeroed, and its last is that of the misfits.
fn place(
    entries: &mut [Entry],
    is_small: impl Fn(u32) -> bool,
    first: usize,
    starts: &mut [u32],
    places: &mut [u32],
) {
    let misfits = starts.len() - 1;
    rank(entries, starts, places);
    if starts[..misfits].iter().fold(false, |crowded, &count| crowded | (count > CROWD)) {
        for entry in entries.iter_mut() {
            if starts[entry.bucket()] > CROWD && is_small(entry.id) {
                entry.code = (misfits as u32) << 3;
            }
        }
        starts.fill(0);
        rank(entries, starts, places);
    }
    let mut total = first as u32;
    for count in starts.iter_mut() {
        total += mem::replace(count, total);
    }
    // Unlike cursors that move as the entries are stored, these sums do not wait on one another.
    for (entry, place) in entries.iter().zip(places) {
        *place += starts[entry.bucket()];
    }
}

/// Counts the entries of each bucket, and numbers them within it.
fn rank(entries: &[Entry], counts: &mut [u32], ranks: &mut [u32]) {
    for (entry, rank) in entries.iter().zip(ranks) {
        let count = &mut counts[entry.bucket()];
        *rank = mem::replace(count, *count + 1);
    }
}

/// Makes the entry of each box that `ids` names.
struct Locate<'a, V> {
    cells: Cells,
    boxes: &'a [Aabb<V>],
    ids: &'a [u32],
    entries: &'a mut [Entry],
}

impl<V: PlainVector> Task<f64> for Locate<'_, V> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = f64>>(self) {
        let Self { cells, boxes, ids, entries } = self;
        let mut columns = BoxColumns { min: [[0.0; CHUNK]; 3], max: [[0.0; CHUNK]; 3], codes: [0.0; CHUNK] };
        for (ids, entries) in ids.chunks(CHUNK).zip(entries.chunks_mut(CHUNK)) {
            columns.read(boxes, ids);
            columns.locate::<F>(&cells, V::DIMENSIONS);
            for (at, (entry, &id)) in entries.iter_mut().zip(ids).enumerate().take(CHUNK) {
                let z = if V::DIMENSIONS == 2 { 0 } else { low_bits(columns.min[2][at]) };
                *entry = Entry {
                    id,
                    code: low_bits(columns.codes[at]),
                    row: row_tag(low_bits(columns.min[1][at]), z),
                };
            }
        }
    }
}

/// How many boxes are located together.
const CHUNK: usize = 64;

/// Boxes in columns. They are worked on in short loops, as a single long one waits on its own latency.
struct BoxColumns {
    min: [[f64; CHUNK]; 3],
    max: [[f64; CHUNK]; 3],
    codes: [f64; CHUNK],
}

impl BoxColumns {
    #[cfg_attr(optimized, inline(always))]
    fn read<V: PlainVector>(&mut self, boxes: &[Aabb<V>], ids: &[u32]) {
        for (at, &id) in (0..CHUNK).zip(ids) {
            let aabb = &boxes[id as usize];
            for axis in 0..V::DIMENSIONS {
                (self.min[axis][at], self.max[axis][at]) = (along(aabb.min, axis), along(aabb.max, axis));
            }
        }
    }

    /// Replaces each coordinate with its cell, and finds the code of each entry.
    #[cfg_attr(optimized, inline(always))]
    fn locate<F: Float<Scalar = f64>>(&mut self, cells: &Cells, dimensions: usize) {
        for axis in 0..dimensions {
            for column in [&mut self.min[axis], &mut self.max[axis]] {
                for packet in column.chunks_exact_mut(F::LANES) {
                    cells.cell(F::load(packet), axis).store(packet);
                }
            }
        }
        const { assert!(CHUNK.is_multiple_of(F::LANES)) };
        for packet in 0..CHUNK / F::LANES {
            let at = packet * F::LANES;
            let (mut cell, mut crossings, mut fits) = ([F::zero(); 3], F::zero(), F::Mask::splat(true));
            for (axis, cell) in cell[..dimensions].iter_mut().enumerate() {
                *cell = F::load(&self.min[axis][at..]);
                let borders = F::load(&self.max[axis][at..]) - *cell;
                crossings += borders * F::splat(f64::from(1 << axis));
                fits = fits & borders.less_eq(F::one()) & cell.abs().less(F::splat(FARTHEST));
            }
            let code = cells.bucket(cell, dimensions) * F::splat(8.0) + crossings;
            F::select(fits, code, F::splat(8.0 * cells.buckets as f64)).store(&mut self.codes[at..]);
        }
    }
}

/// Copies the box of each entry into the columns. There must be some. Gives the bounds of the boxes.
struct Fill<'a, V: PlainVector> {
    boxes: &'a [Aabb<V>],
    entries: &'a [Entry],
    min: [&'a mut [V::Float]; 3],
    max: [&'a mut [V::Float]; 3],
}

impl<V: PlainVector> Split for Fill<'_, V> {
    fn size(&self) -> usize {
        self.entries.len()
    }

    fn split(mut self, mid: usize) -> (Self, Self) {
        let [min, max] = [&mut self.min, &mut self.max]
            .map(|corner| corner.each_mut().map(|column| column.split_off_mut(mid..).unwrap_or_default()));
        let (first, second) = self.entries.split_at(mid);
        let second = Self { boxes: self.boxes, entries: second, min, max };
        (Self { entries: first, ..self }, second)
    }
}

impl<V: PlainVector> Fill<'_, V> {
    #[cfg_attr(optimized, inline(always))]
    fn copy<F: Float<Scalar = V::Float>>(&mut self, at: usize) -> Aabb<V::With<F>> {
        const { assert!(F::LANES <= GROUP) };
        let mut ids = [0; GROUP];
        for (id, entry) in ids.iter_mut().zip(&self.entries[at..at + F::LANES]) {
            *id = entry.id;
        }
        let lanes = packet::gather::<Aabb<V>, F>(self.boxes, &ids);
        for axis in 0..V::DIMENSIONS {
            lanes.min.component(axis).store(&mut self.min[axis][at..]);
            lanes.max.component(axis).store(&mut self.max[axis][at..]);
        }
        lanes
    }
}

impl<V: PlainVector> Task<V::Float> for Fill<'_, V> {
    type Output = Aabb<V>;

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = V::Float>>(mut self) -> Aabb<V> {
        let first = self.boxes[self.entries[0].id as usize];
        let (whole, mut lanes) = (self.entries.len() / F::LANES, packet::splat::<Aabb<V>, F>(first));
        for packet in 0..whole {
            lanes = lanes.union(self.copy::<F>(packet * F::LANES));
        }
        let mut bounds = first;
        for lane in 0..F::LANES {
            bounds = bounds.union(packet::lane::<Aabb<V>, F>(lanes, lane));
        }
        for at in whole * F::LANES..self.entries.len() {
            self.copy::<V::Float>(at);
            bounds = bounds.union(self.boxes[self.entries[at].id as usize]);
        }
        bounds
    }
}
