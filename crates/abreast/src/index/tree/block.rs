//! Eight records side by side: the children of a node, or the elements of a leaf.

use crate::fields::Fields;
use crate::math::{Float, Scalar};
use crate::soa::{Record, assemble};

/// How many children a node has, and how many elements a leaf.
pub(in crate::index) const WIDTH: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(in crate::index) struct Row<T>(pub(in crate::index) [T; WIDTH]);

pub(in crate::index) struct Block<R: Record>(R::Fields<Row<R::Scalar>>);

impl<R: Record> Block<R> {
    /// One record in all lanes.
    #[inline(always)]
    pub(in crate::index) fn splat<F: Float<Scalar = R::Scalar>>(&self, slot: usize) -> R::Lanes<F> {
        assemble::<R, F>(
            #[inline(always)]
            |field| F::splat(self.0.get(field).0[slot % WIDTH]),
        )
    }

    /// The records from `first` on, one in each lane.
    #[inline(always)]
    pub(in crate::index) fn load<F: Float<Scalar = R::Scalar>>(&self, first: usize) -> R::Lanes<F> {
        assemble::<R, F>(
            #[inline(always)]
            |field| F::load(&self.0.get(field).0[first..]),
        )
    }

    #[inline(always)]
    pub(in crate::index) fn get(&self, slot: usize) -> R::Plain {
        R::from_fields(Fields::make(
            #[inline(always)]
            |field| self.0.get(field).0[slot % WIDTH],
        ))
    }

    #[inline]
    pub(in crate::index) fn set(&mut self, slot: usize, record: R::Plain) {
        let numbers = R::to_fields(record);
        self.0.visit(|field, row| row.0[slot % WIDTH] = *numbers.get(field));
    }
}

impl<R: Record> Default for Block<R> {
    fn default() -> Self {
        Self(Fields::make(|_| Row([Scalar::ZERO; WIDTH])))
    }
}

impl<R: Record> Clone for Block<R> {
    fn clone(&self) -> Self {
        Self(Fields::make(|field| *self.0.get(field)))
    }
}

/// Evaluates all eight slots, in as many steps as `F` needs. `step` takes the first slot of each.
#[inline(always)]
pub(in crate::index) fn across<F: Float>(
    mut step: impl FnMut(usize) -> (F, F::Mask),
) -> (Row<F::Scalar>, Slots) {
    let (mut values, mut bits) = (Row([Float::zero(); WIDTH]), 0);
    for part in 0..WIDTH / F::LANES {
        let (value, mask) = step(part * F::LANES);
        value.store(&mut values.0[part * F::LANES..]);
        bits |= crate::math::Mask::bits(mask) << (part * F::LANES);
    }
    (values, Slots(bits))
}

/// A set of slots, which iterates from the lowest.
#[derive(Clone, Copy)]
pub(in crate::index) struct Slots(pub(in crate::index) u32);

impl Slots {
    #[inline(always)]
    pub(in crate::index) fn among(self, others: u8) -> Self {
        Self(self.0 & u32::from(others))
    }
}

impl Iterator for Slots {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let slot = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(slot)
    }
}
