//! Eight records side by side: the children of a node, or the elements of a leaf.

use abreast_lanes::Real;
use abreast_lanes::bits::SetBits;

use crate::fields::Fields;
use crate::math::{Float, Scalar};
use crate::soa::{Record, assemble};

/// How many children a node has, and how many elements a leaf.
pub(crate) const WIDTH: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Row<T>(pub(crate) [T; WIDTH]);

/// A record for each slot of a node or leaf, with a row for each of its numbers.
pub(crate) struct SlotRecords<R: Record>(R::Fields<Row<R::Scalar>>);

impl<R: Record> SlotRecords<R> {
    /// One record in all lanes.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn splat<F: Float<Scalar = R::Scalar>>(&self, slot: usize) -> R::Lanes<F> {
        assemble::<R, F>(
            #[cfg_attr(optimized, inline(always))]
            |field| F::splat(self.0.get(field).0[slot % WIDTH]),
        )
    }

    /// The records from `first` on, one in each lane.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn load<F: Float<Scalar = R::Scalar>>(&self, first: usize) -> R::Lanes<F> {
        assemble::<R, F>(
            #[cfg_attr(optimized, inline(always))]
            |field| F::load(&self.0.get(field).0[first..]),
        )
    }

    /// The inverse of [`load`](Self::load).
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn store<F: Float<Scalar = R::Scalar>>(&mut self, first: usize, lanes: R::Lanes<F>) {
        let fields = R::split::<F>(lanes);
        self.0.visit(
            #[cfg_attr(optimized, inline(always))]
            |field, row| fields.get(field).store(&mut row.0[first..]),
        );
    }

    /// Starts to bring the rows of the first so many numbers into the cache.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn prefetch<F: Float>(&self, fields: usize) {
        let rows_in_a_line = 64 / size_of::<Row<R::Scalar>>();
        for line in 0..fields.div_ceil(rows_in_a_line) {
            F::prefetch(self.0.get(fields - 1 - line * rows_in_a_line));
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn get(&self, slot: usize) -> R::Plain {
        R::from_fields(Fields::make(
            #[cfg_attr(optimized, inline(always))]
            |field| self.0.get(field).0[slot % WIDTH],
        ))
    }

    #[inline]
    pub(crate) fn set(&mut self, slot: usize, record: R::Plain) {
        let numbers = R::to_fields(record);
        self.0.visit(|field, row| row.0[slot % WIDTH] = *numbers.get(field));
    }
}

impl<R: Record> Default for SlotRecords<R> {
    fn default() -> Self {
        Self(Fields::make(|_| Row([Scalar::ZERO; WIDTH])))
    }
}

impl<R: Record> Clone for SlotRecords<R> {
    fn clone(&self) -> Self {
        Self(Fields::make(|field| *self.0.get(field)))
    }
}

/// Evaluates all eight slots, in as many steps as `F` needs. `step` takes the first slot of each.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn across<F: Float>(mut step: impl FnMut(usize) -> (F, F::Mask)) -> (Row<F::Scalar>, Slots) {
    const { assert!(F::LANES <= WIDTH) };
    let (mut values, mut bits) = (Row([Float::zero(); WIDTH]), 0);
    for part in 0..WIDTH / F::LANES {
        let (value, mask) = step(part * F::LANES);
        value.store(&mut values.0[part * F::LANES..]);
        bits |= crate::math::Mask::bits(mask) << (part * F::LANES);
    }
    (values, Slots(bits))
}

/// Which of the slots from `first` on have a bit in `slots`, one in each lane.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn holds<F: Float>(slots: u8, first: usize) -> F::Mask {
    // In the exponent, any one bit makes a normal number.
    let shift = F::Scalar::MANTISSA_DIGITS - 1;
    let own = F::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |lane| Real::from_raw(1 << (first + lane) << shift),
    );
    F::splat(Real::from_raw(u64::from(slots) << shift)).and_bits(own).equals(own)
}

/// A set of slots, which iterates from the lowest.
#[derive(Clone, Copy)]
pub(crate) struct Slots(pub(crate) u32);

impl Slots {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn among(self, others: u8) -> Self {
        Self(self.0 & u32::from(others))
    }
}

impl IntoIterator for Slots {
    type Item = usize;
    type IntoIter = SetBits;

    #[cfg_attr(optimized, inline(always))]
    fn into_iter(self) -> SetBits {
        SetBits(self.0)
    }
}
