//! Keys that put neighbouring queries next to each other.

use core::marker::PhantomData;

use abreast_lanes::{Real, Task};

use super::sort::{KEY_BITS, SKIP};
use crate::index::kind::{Kind, Place, nothing};
use crate::index::traversal::lanes::load_some;
use crate::index::traversal::probe::{Probe, path_of};
use crate::math::{Float, Mask, PlainVector, Vector};
use crate::shape::{Aabb, Segment};
use crate::soa::splat;

/// How many queries are looked at to find where the batch lies.
pub(super) const SAMPLES: usize = 512;

/// Maps the queries of one batch to keys.
pub(super) struct Curve<K: Kind, P> {
    /// The bounds of the tree.
    tree: Aabb<K::Point>,
    starts: Aabb<K::Point>,
    ends: Aabb<K::Point>,
    /// Whether a path's end all but decides its start, as it does for points and a camera's rays.
    by_end: bool,
    probe: PhantomData<P>,
}

impl<K: Kind, P: Probe<K>> Curve<K, P> {
    pub(super) fn new(sample: &[P::Query], tree: Aabb<K::Point>) -> Self {
        let paths: alloc::vec::Vec<_> =
            sample.iter().filter_map(|&query| path_of::<K, P>(query, tree)).collect();
        let (starts, ends) =
            (bulk(paths.iter().map(|path| path.start)), bulk(paths.iter().map(|path| path.end)));
        let by_end = P::is_one_family(sample.iter());
        Self { tree, starts, ends, by_end, probe: PhantomData }
    }
}

/// The box around most of the points. One stray point would otherwise leave the rest in a single cell.
fn bulk<V: PlainVector>(points: impl Iterator<Item = V> + Clone) -> Aabb<V> {
    let mut bounds = nothing::<V>();
    for axis in 0..V::DIMENSIONS {
        let mut values: alloc::vec::Vec<_> =
            points.clone().map(|point| point.component(axis).to_f64()).collect();
        values.sort_unstable_by(f64::total_cmp);
        let strays = values.len() / 64;
        let (Some(&first), Some(&last)) = (values.get(strays), values.iter().nth_back(strays)) else {
            continue;
        };
        let margin = (last - first) / 4.0;
        let with = |corner: V, value: f64| {
            V::from_fn(|at| if at == axis { Real::from_f64(value) } else { corner.component(at) })
        };
        let (low, high) = (values[0].max(first - margin), values[values.len() - 1].min(last + margin));
        bounds = Aabb::new(with(bounds.min, low), with(bounds.max, high));
    }
    bounds
}

/// Fills in the keys of some queries.
pub(super) struct Keys<'a, K: Kind, P: Probe<K>> {
    pub(super) curve: &'a Curve<K, P>,
    pub(super) queries: &'a [P::Query],
    pub(super) keys: &'a mut [u32],
}

impl<K: Kind, P: Probe<K>> Task<K::Scalar> for Keys<'_, K, P> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = K::Scalar>>(self) {
        let tree = splat::<Aabb<K::Point>, F>(self.curve.tree);
        let (starts, ends) = (Grid::<K, F>::new(self.curve.starts), Grid::<K, F>::new(self.curve.ends));
        for (queries, keys) in self.queries.chunks(F::LANES).zip(self.keys.chunks_mut(F::LANES)) {
            let (Segment { start, end }, needed) = P::path::<F>(load_some::<_, F>(queries), tree);
            let mut codes = ends.codes(end);
            if !P::IS_DISTANCE && !self.curve.by_end {
                let half = KEY_BITS / 2;
                for (code, start) in codes.iter_mut().zip(starts.codes(start)) {
                    *code = start >> half << half | *code >> half;
                }
            }
            let needed = needed.bits();
            for (lane, key) in keys.iter_mut().enumerate() {
                *key = if needed >> lane & 1 == 1 { hilbert::<K::Point>(codes[lane % 8]) } else { SKIP };
            }
        }
    }
}

/// Cubic cells over a box.
struct Grid<K: Kind, F: Float> {
    origin: Place<K, F>,
    cells_per_unit: F,
}

impl<K: Kind, F: Float<Scalar = K::Scalar>> Grid<K, F> {
    const CELLS: u32 = 1 << (KEY_BITS / K::Point::DIMENSIONS as u32);

    #[cfg_attr(optimized, inline(always))]
    fn new(bounds: Aabb<K::Point>) -> Self {
        let cells_per_unit = K::Scalar::constant(Self::CELLS.into()).div_or_zero(bounds.size().max_element());
        Self { origin: splat::<K::Point, F>(bounds.min), cells_per_unit: F::splat(cells_per_unit) }
    }

    /// The Morton code of each lane's cell: the bits of its coordinates, interleaved.
    #[cfg_attr(optimized, inline(always))]
    fn codes(&self, point: Place<K, F>) -> [u32; 8] {
        let (cell, mut codes) = ((point - self.origin) * self.cells_per_unit, [0; 8]);
        for axis in 0..K::Point::DIMENSIONS {
            // Adding the first float that has no fraction leaves the whole number in the low bits.
            let whole = cell.component(axis).max(F::zero()).min(F::constant((Self::CELLS - 1).into()))
                + F::one() / F::splat(Real::EPSILON);
            let mut coordinates = [K::Scalar::zero(); 8];
            whole.store(&mut coordinates);
            for (code, coordinate) in codes.iter_mut().zip(coordinates) {
                *code |= spread::<K::Point>(coordinate.to_raw() as u32 % Self::CELLS) << axis;
            }
        }
        codes
    }
}

/// Moves each bit of a coordinate to its place times the number of dimensions.
#[cfg_attr(optimized, inline(always))]
fn spread<V: Vector>(mut bits: u32) -> u32 {
    let steps = if V::DIMENSIONS == 2 {
        [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
    } else {
        [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)]
    };
    for (shift, mask) in steps {
        bits = (bits | bits << shift) & mask;
    }
    bits
}

/// Turns a Morton code into the same cell's place along a Hilbert curve, six bits at a time.
/// That curve never jumps, so the queries of a packet lie closer together.
#[cfg_attr(optimized, inline(always))]
fn hilbert<V: Vector>(morton: u32) -> u32 {
    static TABLES: [[u16; 2048]; 2] = [hilbert_table(2), hilbert_table(3)];
    let (table, mut state, mut key) = (&TABLES[V::DIMENSIONS - 2], 0, 0);
    for group in (0..KEY_BITS / 6).rev() {
        let entry = u32::from(table[(state | morton >> (6 * group) & 63) as usize % 2048]);
        (state, key) = (entry & !63, key << 6 | entry & 63);
    }
    key
}

/// Maps a state above six Morton bits to the next state above six Hilbert bits. A state is the corner
/// at which the curve enters a cell and the axis along which it leaves (Hamilton, 2006).
const fn hilbert_table(dimensions: u32) -> [u16; 2048] {
    let corners = (1 << dimensions) - 1;
    let (mut table, mut at) = ([0; 2048], 0u32);
    while at < dimensions << 9 {
        let (mut entry, mut axis, mut key, mut left) = (at >> 6 & corners, at >> 9, 0, 6);
        while left > 0 {
            left -= dimensions;
            let (corner, turn) = ((at >> left & corners) ^ entry, (axis + 1) % dimensions);
            let gray = (corner >> turn | corner << (dimensions - turn)) & corners;
            let step = gray ^ gray >> 1 ^ gray >> 2;
            let before = step.saturating_sub(1) & !1;
            let inner_entry = before ^ before >> 1;
            let inner_axis = if step == 0 { 0 } else { ((step - 1) | 1).trailing_ones() };
            entry ^= (inner_entry << turn | inner_entry >> (dimensions - turn)) & corners;
            axis = (axis + inner_axis + 1) % dimensions;
            key = key << dimensions | step;
        }
        table[at as usize] = (axis << 9 | entry << 6 | key) as u16;
        at += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::math::{Vec2, Vec3};

    fn assert_each_step_is_to_a_neighbour<V: Vector>() {
        let dimensions = V::DIMENSIONS as u32;
        let coordinates = |cell: u32| (0..dimensions).map(move |axis| cell >> (4 * axis) & 15);
        let mut cells: Vec<u32> = (0..1 << (4 * dimensions)).collect();
        cells.sort_by_key(|&cell| {
            hilbert::<V>(coordinates(cell).zip(0..).map(|(at, axis)| spread::<V>(at) << axis).sum())
        });
        for pair in cells.windows(2) {
            assert_eq!(
                coordinates(pair[0]).zip(coordinates(pair[1])).map(|(a, b)| a.abs_diff(b)).sum::<u32>(),
                1
            );
        }
    }

    #[test]
    fn the_curve_never_jumps() {
        assert_each_step_is_to_a_neighbour::<Vec2>();
        assert_each_step_is_to_a_neighbour::<Vec3>();
    }
}
