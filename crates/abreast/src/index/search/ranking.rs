//! A sorted list of elements for each lane of a packet.
//!
//! A whole leaf is merged into all lists at once, by sorting networks. They take no branch that depends on an element.

use alloc::vec::Vec;

use abreast_lanes::{Backend, Real, Task, dispatch, dispatch_narrow};

use crate::index::tree::{Row, WIDTH};
use crate::math::{Float, Mask, Scalar};

/// Merging into a sorted list takes time in its length, so a packet gives up on longer ones.
pub(super) const LONGEST_IN_LANES: usize = 256;

/// One place in the list of each lane.
///
/// In `f32`, each of eight lanes has a key: the bits of a measure above those of an element's number, which
/// order as the pair does. In `f64`, the measures of four lanes come first, and then their elements' numbers.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Rank([f64; 8]);

/// Added to a key, it makes a normal float of it.
const KEY_BIAS: u64 = f64::MIN_POSITIVE.to_bits();

impl Rank {
    #[cfg_attr(optimized, inline(always))]
    fn new<F: Float>(measures: F, element: u32) -> Self {
        const { assert!(F::LANES * size_of::<F::Scalar>() <= 32) };
        let (mut numbers, mut rank) = ([F::Scalar::zero(); 8], [f64::from(element); 8]);
        measures.store(&mut numbers);
        for lane in 0..32 / size_of::<F::Scalar>() {
            let bits = numbers[lane].to_raw();
            let key =
                if is_keyed::<F::Scalar>() { (bits << 32) + (u64::from(element) + KEY_BIAS) } else { bits };
            rank[lane] = f64::from_bits(key);
        }
        Self(rank)
    }

    #[cfg_attr(optimized, inline(always))]
    fn get<T: Real>(&self, lane: usize) -> (T, u32) {
        if is_keyed::<T>() {
            let key = self.0[lane % 8].to_bits().wrapping_sub(KEY_BIAS);
            (T::from_raw(key >> 32), key as u32)
        } else {
            (T::from_f64(self.0[lane % 4]), self.0[4 + lane % 4] as u32)
        }
    }
}

const fn is_keyed<T>() -> bool {
    size_of::<T>() == 4
}

/// The `k` best elements of each lane so far, by measure and then by number. Vacant places measure infinity.
pub(super) struct Rankings {
    blocks: Vec<[Rank; WIDTH]>,
    k: usize,
    backend: Backend,
}

impl Rankings {
    /// `k` is at least 1.
    pub(super) fn new(k: usize, backend: Backend) -> Self {
        Self { blocks: Vec::new(), k, backend }
    }

    pub(super) fn clear(&mut self) {
        self.blocks.clear();
    }

    /// No list is longer.
    fn len(&self) -> usize {
        self.k.min(self.blocks.len() * WIDTH)
    }

    pub(super) fn is_too_long(&self) -> bool {
        self.len() > LONGEST_IN_LANES
    }

    /// Takes in eight elements. No measure is negative or NaN.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn merge<F: Float>(&mut self, measures: &[F; WIDTH], elements: [u32; WIDTH]) {
        let mut new = [Rank([0.0; 8]); WIDTH];
        for slot in 0..WIDTH {
            new[slot] = Rank::new(measures[slot], elements[slot]);
        }
        merge(self.backend, is_keyed::<F::Scalar>(), &mut self.blocks, &mut new);
        if self.blocks.len() * WIDTH < self.k && measures_of::<F>(&new[0]).less(F::infinity()).any() {
            self.blocks.push(new);
        }
    }

    /// The measure of each lane's `k`th element.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn worst<F: Float>(&self) -> F {
        match self.blocks.as_flattened().get(self.k - 1) {
            Some(rank) => measures_of(rank),
            None => F::infinity(),
        }
    }

    /// Fills `roots` with the root of the measure at each place, and gives the length of each lane's list.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn take_roots<F: Float>(&self, roots: &mut Vec<Row<F::Scalar>>) -> [usize; WIDTH] {
        let (mut counts, mut lens) = (F::zero(), [F::Scalar::zero(); WIDTH]);
        roots.resize(self.len().max(roots.len()), Row(lens));
        for (rank, root) in self.blocks.as_flattened()[..self.len()].iter().zip(roots) {
            let measures = measures_of::<F>(rank);
            measures.sqrt().store(&mut root.0);
            counts += F::select(measures.less(F::infinity()), F::one(), F::zero());
        }
        counts.store(&mut lens);
        lens.map(|len| len.to_f64() as usize)
    }

    /// The number of the element at each place of one lane, and noise past the end of its list.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn elements<T: Scalar>(&self, lane: usize) -> impl Iterator<Item = u32> {
        self.blocks.as_flattened().iter().map(move |rank| rank.get::<T>(lane).1)
    }
}

#[cfg_attr(optimized, inline(always))]
fn measures_of<F: Float>(rank: &Rank) -> F {
    F::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |lane| rank.get(lane).0,
    )
}

/// Leaves the best ranks in `blocks`, and the rest in `new`, both in order.
#[inline(never)]
fn merge(backend: Backend, is_keyed: bool, blocks: &mut [[Rank; WIDTH]], new: &mut [Rank; WIDTH]) {
    if is_keyed {
        dispatch(backend, Merge::<true> { blocks, new });
    } else {
        dispatch_narrow(backend, Merge::<false> { blocks, new });
    }
}

struct Merge<'a, const KEYED: bool> {
    blocks: &'a mut [[Rank; WIDTH]],
    new: &'a mut [Rank; WIDTH],
}

impl<const KEYED: bool> Task<f64> for Merge<'_, KEYED> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<D: Float<Scalar = f64>>(self) {
        const { assert!(D::LANES <= if KEYED { 8 } else { 4 }) };
        for part in 0..if KEYED { 8 } else { 4 } / D::LANES {
            let first = part * D::LANES;
            let mut carried = Entries::<D, KEYED>::load(self.new, first);
            carried.sort();
            for block in self.blocks.iter_mut() {
                if carried.0[0].0.less_eq(D::load(&block[WIDTH - 1].0[first..])).any() {
                    let mut kept = Entries::load(block, first);
                    kept.merge(&mut carried);
                    kept.store(block, first);
                }
            }
            carried.store(self.new, first);
        }
    }
}

/// Some lanes of a block: their keys, or their measures and elements.
struct Entries<D, const KEYED: bool>([(D, D); WIDTH]);

impl<D: Float<Scalar = f64>, const KEYED: bool> Entries<D, KEYED> {
    #[cfg_attr(optimized, inline(always))]
    fn load(block: &[Rank; WIDTH], first: usize) -> Self {
        let mut entries = [(D::zero(), D::zero()); WIDTH];
        for (entry, rank) in entries.iter_mut().zip(block) {
            *entry =
                (D::load(&rank.0[first..]), if KEYED { D::zero() } else { D::load(&rank.0[4 + first..]) });
        }
        Self(entries)
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(&self, block: &mut [Rank; WIDTH], first: usize) {
        for (entry, rank) in self.0.iter().zip(block) {
            entry.0.store(&mut rank.0[first..]);
            if !KEYED {
                entry.1.store(&mut rank.0[4 + first..]);
            }
        }
    }

    /// The lesser and the greater of two entries.
    #[cfg_attr(optimized, inline(always))]
    fn ordered(a: (D, D), b: (D, D)) -> ((D, D), (D, D)) {
        let (least, most) = (a.0.min(b.0), a.0.max(b.0));
        if KEYED {
            return ((least, a.1), (most, b.1));
        }
        let swaps = b.0.less(a.0) | b.0.equals(a.0) & b.1.less(a.1);
        ((least, D::select(swaps, b.1, a.1)), (most, D::select(swaps, a.1, b.1)))
    }

    /// Orders some pairs of places.
    #[cfg_attr(optimized, inline(always))]
    fn exchange<const N: usize>(places: &mut [(D, D)], pairs: [(usize, usize); N]) {
        for (low, high) in pairs {
            (places[low], places[high]) = Self::ordered(places[low], places[high]);
        }
    }

    /// Batcher's odd-even sort.
    #[cfg_attr(optimized, inline(always))]
    fn sort(&mut self) {
        Self::exchange(&mut self.0, [(0, 1), (2, 3), (4, 5), (6, 7)]);
        Self::exchange(&mut self.0, [(0, 2), (1, 3), (4, 6), (5, 7)]);
        Self::exchange(&mut self.0, [(1, 2), (5, 6)]);
        Self::exchange(&mut self.0, [(0, 4), (1, 5), (2, 6), (3, 7)]);
        Self::exchange(&mut self.0, [(2, 4), (3, 5)]);
        Self::exchange(&mut self.0, [(1, 2), (3, 4), (5, 6)]);
    }

    /// Of two sorted lists, keeps the lesser half, and leaves the greater in `other`. It is his odd-even merge.
    #[cfg_attr(optimized, inline(always))]
    fn merge(&mut self, other: &mut Self) {
        let mut both = [self.0, other.0];
        let places = both.as_flattened_mut();
        Self::exchange(places, [(0, 8), (1, 9), (2, 10), (3, 11)]);
        Self::exchange(places, [(4, 12), (5, 13), (6, 14), (7, 15)]);
        Self::exchange(places, [(4, 8), (5, 9), (6, 10), (7, 11)]);
        Self::exchange(places, [(2, 4), (3, 5), (6, 8)]);
        Self::exchange(places, [(7, 9), (10, 12), (11, 13)]);
        Self::exchange(places, [(1, 2), (3, 4), (5, 6), (7, 8)]);
        Self::exchange(places, [(9, 10), (11, 12), (13, 14)]);
        [self.0, other.0] = both;
    }
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use super::Entries;

    /// A network that orders every list of zeros and ones orders any list.
    #[test]
    fn the_networks_order_all_zeros_and_ones() {
        for bits in 0..=u16::MAX {
            let [mut low, mut high] = bits.to_le_bytes().map(|byte| {
                let mut entries = Entries::<f64, true>(from_fn(|at| (f64::from(byte >> at & 1), 0.0)));
                entries.sort();
                entries
            });
            low.merge(&mut high);
            let merged = [low.0, high.0];
            let expected = (0..16).map(|at| f64::from(at >= bits.count_zeros()));
            assert!(merged.as_flattened().iter().map(|entry| entry.0).eq(expected), "{bits:016b}");
        }
    }
}
