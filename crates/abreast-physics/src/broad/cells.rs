//! Endless cells, folded into a table of buckets.
//!
//! Cell (x, y, z) has bucket `x + a y + b z`, modulo a prime. As that is linear, a row of cells is a
//! run of buckets, and a bucket's neighbours lie at fixed offsets, whichever of its cells is meant.

use abreast::prelude::*;

use super::boxes::along;
use crate::shape::frame::widen;

/// Cells are numbered up to here, which keeps all arithmetic on their numbers exact in `f64`.
pub(super) const FARTHEST: f64 = (1u64 << 50) as f64;

/// Adding this rounds a number below 2^51 to a whole one, which the low bits of the sum then hold.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// So many rows side by side along an axis have different [`row_tag`]s.
pub(super) const DISTINCT_ROWS: f64 = (1 << 15) as f64;

/// With fewer buckets, the neighbours of a cell could share one, and a pair be found twice.
const FEWEST_BUCKETS: usize = 127;

/// With more, `a y + b z` would not be exact.
const MOST_BUCKETS: usize = 1 << 25;

/// The cell under which a level with square cells of this size files a corner: `floor(point / size)`.
///
/// It is no part of the API, and is public only for the hard cases of `abreast-tests`.
pub fn cell_of<V: PlainVector>(point: V, size: V::Float) -> [f64; 3] {
    let cells = Cells::new([widen(size); 3], V::DIMENSIONS, 0);
    [0, 1, 2].map(|axis| cells.cell(along(point, axis), axis))
}

/// The cells of one level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells {
    pub(super) size: [f64; 3],
    pub(super) buckets: usize,
    /// How many buckets lie between one cell and the next along y, and along z.
    pub(super) strides: [usize; 2],
    per_bucket: f64,
}

impl Cells {
    pub(super) fn new(size: [f64; 3], dimensions: usize, boxes: usize) -> Self {
        // A prime, so that boxes set out at a regular pitch still spread over all buckets.
        let mut buckets = (boxes + boxes / 2).clamp(FEWEST_BUCKETS, MOST_BUCKETS) | 1;
        while (3..).step_by(2).take_while(|n| n * n <= buckets).any(|n| buckets.is_multiple_of(n)) {
            buckets += 2;
        }
        // Inverse powers of the golden and plastic ratios, whose multiples keep far apart modulo 1.
        let shares = if dimensions == 2 { [0.618_033_989, 0.0] } else { [0.754_877_666, 0.569_840_291] };
        let strides = shares.map(|share| (share * buckets as f64 + 0.5) as usize);
        Self { size, buckets, strides, per_bucket: 1.0 / buckets as f64 }
    }

    /// The cell along one axis, stopping at [`FARTHEST`]. It never falls as the coordinate rises,
    /// and that is all the search relies on: rounding cannot lose a pair.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn cell<F: Float<Scalar = f64>>(&self, coordinate: F, axis: usize) -> F {
        let limit = F::splat(FARTHEST);
        let quotient = Float::clamp(coordinate / F::splat(self.size[axis]), -limit, limit);
        let nearest = round(quotient);
        nearest - F::select(quotient.less(nearest), F::one(), F::zero())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn bucket<F: Float<Scalar = f64>>(&self, cell: [F; 3], dimensions: usize) -> F {
        let mut sum = cell[0];
        for (&number, &stride) in cell[1..dimensions].iter().zip(&self.strides) {
            sum += self.remainder(number) * F::splat(stride as f64);
        }
        let bucket = self.remainder(sum);
        bucket + F::select(bucket.less(F::zero()), F::splat(self.buckets as f64), F::zero())
    }

    /// What is left after taking out the nearest multiple of the number of buckets.
    #[cfg_attr(optimized, inline(always))]
    fn remainder<F: Float<Scalar = f64>>(&self, whole: F) -> F {
        whole - round(whole * F::splat(self.per_bucket)) * F::splat(self.buckets as f64)
    }

    /// The bucket that lies `offset` further on, for an offset of at most one turn.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn advance(&self, bucket: usize, offset: usize) -> usize {
        let sum = bucket + offset;
        sum.min(sum.wrapping_sub(self.buckets))
    }

    /// The rows next to a cell's own, one of each two opposite ones, so that a pair is met from one side.
    /// Only the first exists in 2D.
    ///
    /// Each has the offset to the first of its three neighbours, and a bit for each axis along which a
    /// box must leave its cell to meet anything there.
    pub(super) fn later_rows(&self) -> [(usize, u32); 4] {
        let [y, z] = self.strides;
        let rows = [(y, 0b010), (z + self.buckets - y, 0b100), (z, 0b100), (z + y, 0b110)];
        rows.map(|(middle, axes)| ((middle + self.buckets - 1) % self.buckets, axes))
    }
}

#[cfg_attr(optimized, inline(always))]
fn round<F: Float<Scalar = f64>>(number: F) -> F {
    (number + F::splat(ROUNDER)) - F::splat(ROUNDER)
}

/// A whole number, modulo 2^32.
#[cfg_attr(optimized, inline(always))]
pub(super) fn low_bits(whole: f64) -> u32 {
    (whole + ROUNDER).to_bits() as u32
}

/// Tells apart nearby rows whose buckets coincide. Its top bit is clear.
#[cfg_attr(optimized, inline(always))]
pub(super) fn row_tag(y: u32, z: u32) -> u32 {
    y.wrapping_add(z << 15) & (u32::MAX >> 1)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn the_neighbours_of_a_cell_never_share_a_bucket() {
        for (dimensions, count) in [(2, 9), (3, 27)] {
            for boxes in (0..1000).chain([1 << 20, 1 << 30]) {
                let cells = Cells::new([1.0; 3], dimensions, boxes);
                let near = (0..count).map(|at| [at % 3, at / 3 % 3, at / 9].map(f64::from));
                let mut buckets: Vec<_> = near.map(|cell| low_bits(cells.bucket(cell, dimensions))).collect();
                buckets.sort_unstable();
                assert!(buckets.is_sorted_by(|a, b| a < b), "{cells:?}");
            }
        }
    }

    #[test]
    fn buckets_are_exact_out_to_the_farthest_cell() {
        for boxes in [0, 1000, 1 << 30] {
            let cells = Cells::new([1.0; 3], 3, boxes);
            let [a, b] = cells.strides.map(|stride| stride as i128);
            let half = cells.buckets as i128 / 2;
            let numbers = [-(1 << 50), 12345 - (1 << 50), -half, -1, 0, half, (1 << 50) - 1];
            for at in 0..343 {
                let [x, y, z] = [at % 7, at / 7 % 7, at / 49].map(|at| numbers[at]);
                let exact = (x + a * y + b * z).rem_euclid(cells.buckets as i128);
                assert_eq!(cells.bucket([x, y, z].map(|n| n as f64), 3), exact as f64);
            }
        }
    }
}
