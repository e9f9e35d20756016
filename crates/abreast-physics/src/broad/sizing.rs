//! Picks the cell size of a level from a sample of its boxes.

use abreast::prelude::*;

use super::boxes::along;
use super::cells::FARTHEST;

const SAMPLES: usize = 48;

/// A level is made for boxes up to this many times as long as its typical one.
const SPREAD: f64 = 3.0;

/// Room for boxes that are a little longer than any in the sample.
const MARGIN: f64 = 1.0625;

/// The lengths, along each axis, that decide which boxes a level takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizing {
    pub(super) cell: [f64; 3],
    small: [f64; 3],
}

impl Sizing {
    pub(super) fn given(cell: f64) -> Self {
        Self { cell: [cell; 3], small: [cell / 4.0; 3] }
    }

    /// Cells that suit the most typical of the boxes that `ids` name. There must be some.
    pub(super) fn sampled<V: PlainVector>(boxes: &[Aabb<V>], ids: &[u32]) -> Self {
        let sample: [_; SAMPLES] = core::array::from_fn(|at| &boxes[ids[scattered(at, ids.len())] as usize]);
        let sizes = sample.map(size);
        let medians = [0, 1, 2].map(|axis| median(sizes.map(|size| size[axis])));
        // Where half the boxes lie flat and half stand upright, the medians may describe none of them.
        // The bits of a positive float serve as its logarithm.
        let oddness = |at: &usize| {
            (0..3).map(|axis| sizes[*at][axis].to_bits().abs_diff(medians[axis].to_bits())).max()
        };
        let typical = (0..SAMPLES).min_by_key(oddness).unwrap_or(0);

        let mut cell = sizes[typical];
        for size in sizes.iter().filter(|size| (0..3).all(|axis| size[axis] <= SPREAD * sizes[typical][axis]))
        {
            cell = [0, 1, 2].map(|axis| cell[axis].max(size[axis]));
        }
        Self { cell: cell.map(|length| length * MARGIN), small: sizes[typical].map(|length| length / 4.0) }
    }

    /// Whether many boxes like this one could share a cell without touching.
    pub(super) fn is_small<V: PlainVector>(&self, aabb: &Aabb<V>) -> bool {
        size(aabb).iter().zip(&self.small).take(V::DIMENSIONS).any(|(length, small)| length < small)
    }
}

/// The position of a sample in a list. Steps of the golden ratio fall in with no period in the list.
pub(super) fn scattered(sample: usize, len: usize) -> usize {
    ((u64::from((sample as u32).wrapping_mul(0x9e37_79b9)) * len as u64) >> 32) as usize
}

/// The lengths of a box, or if greater, those of the finest cells that can be numbered where it lies.
fn size<V: PlainVector>(aabb: &Aabb<V>) -> [f64; 3] {
    [0, 1, 2].map(|axis| {
        let (min, max) = (along(aabb.min, axis), along(aabb.max, axis));
        (max - min).max(min.abs() * (4.0 / FARTHEST)).max(f64::MIN_POSITIVE)
    })
}

/// The median of positive numbers, which are ordered as their bits are.
fn median(numbers: [f64; SAMPLES]) -> f64 {
    f64::from_bits(*numbers.map(f64::to_bits).select_nth_unstable(SAMPLES / 2).1)
}
