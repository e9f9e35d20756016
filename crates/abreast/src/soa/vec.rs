//! A growable list of records, stored as columns.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::ops::Range;

use super::record::width;
use super::{Columns, ColumnsMut, Element, Record};
use crate::fields::Fields;
use crate::math::Scalar;

const CACHE_LINE: usize = 64;

/// A `Vec` of records that keeps each of their numbers in a column of its own. It is the layout
/// that batches read and write fastest.
///
/// Records are taken and given by value, since none lies in memory as a struct.
///
/// ```
/// use abreast::prelude::*;
///
/// let mut points = Soa::new();
/// points.push(Vec3::new(1.0, 2.0, 3.0));
/// points.extend([Vec3::X, Vec3::Y]);
/// assert_eq!(points.get(1), Some(Vec3::X));
/// assert_eq!(points.column(1), [2.0, 0.0, 1.0]);
/// assert_eq!(points.swap_remove(0), Some(Vec3::new(1.0, 2.0, 3.0)));
/// assert_eq!(points.to_vec(), [Vec3::Y, Vec3::X]);
/// assert_eq!(points, Soa::from(vec![[0.0, 1.0, 0.0], [1.0, 0.0, 0.0]]));
/// ```
pub struct Soa<R: Record> {
    /// All columns, `capacity` numbers each, from `start`, which is aligned to a cache line.
    numbers: Vec<R::Scalar>,
    start: usize,
    capacity: usize,
    len: usize,
    record: PhantomData<R>,
}

impl<R: Record> Soa<R> {
    /// An empty list. It allocates nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self { numbers: Vec::new(), start: 0, capacity: 0, len: 0, record: PhantomData }
    }

    /// An empty list with room for at least `capacity` records.
    #[must_use]
    pub fn with_capacity(capacity: usize) -> Self {
        if capacity == 0 {
            return Self::new();
        }
        // An odd number of lines apart, the columns fall into different sets of the cache.
        let line = CACHE_LINE / size_of::<R::Scalar>();
        let capacity = (capacity.div_ceil(line) | 1).saturating_mul(line);
        let numbers = vec![R::Scalar::ZERO; capacity.saturating_mul(width::<R>()).saturating_add(line)];
        let start = numbers.as_ptr().align_offset(CACHE_LINE).min(line);
        Self { numbers, start, capacity, len: 0, record: PhantomData }
    }

    /// A list of `len` records whose numbers are all 0, ready to be written to.
    #[must_use]
    pub fn zeroed(len: usize) -> Self {
        Self { len, ..Self::with_capacity(len) }
    }

    /// How many records there are.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many records fit before the list must grow.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Makes room for at least `additional` more records.
    #[inline]
    pub fn reserve(&mut self, additional: usize) {
        if additional > self.capacity - self.len {
            *self = self.copy_with_capacity(self.len.saturating_add(additional).max(2 * self.capacity));
        }
    }

    /// Keeps the first `len` records.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Removes every record, and keeps the memory.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The values of one number of the record, counted in the order of its fields: for
    /// `Soa<Segment3>`, column 3 is `end.x`. It is empty if the record has no such number.
    ///
    /// The columns of a type that is `non_exhaustive`, or has private fields, can change in a later release.
    #[cfg_attr(optimized, inline(always))]
    #[must_use]
    pub fn column(&self, field: usize) -> &[R::Scalar] {
        &self.numbers[self.span(field)]
    }

    /// One [`column`](Self::column), to change.
    #[inline]
    pub fn column_mut(&mut self, field: usize) -> &mut [R::Scalar] {
        let span = self.span(field);
        &mut self.numbers[span]
    }

    /// All columns, borrowed. [`Columns::slice`] then gives a part of the list.
    #[cfg_attr(optimized, inline(always))]
    #[must_use]
    pub fn as_columns(&self) -> Columns<'_, R> {
        self.columns_of(0..self.len)
    }

    /// Some rows of all columns. Cut off one by one, they take one bounds check each, which shows in a short batch.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn columns_of(&self, rows: Range<usize>) -> Columns<'_, R> {
        let (mut rest, len) = (&self.numbers[self.start + rows.start..], rows.end - rows.start);
        debug_assert!(rows.end <= self.len);
        assert!(len <= self.capacity);
        Columns::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |field| {
                let step = if field + 1 < width::<R>() { self.capacity } else { len };
                &rest.split_off(..step).expect("room for each column")[..len]
            },
        )
    }

    #[inline]
    pub(super) fn as_columns_mut(&mut self) -> ColumnsMut<'_, R> {
        let mut rest = &mut self.numbers[self.start..];
        ColumnsMut::from_fn(|_| {
            &mut rest.split_off_mut(..self.capacity).expect("room for each column")[..self.len]
        })
    }

    #[cfg_attr(optimized, inline(always))]
    fn span(&self, field: usize) -> Range<usize> {
        if field >= width::<R>() {
            return 0..0;
        }
        let start = self.start + field * self.capacity;
        start..start + self.len
    }

    fn copy_with_capacity(&self, capacity: usize) -> Self {
        let mut copy = Self { len: self.len, ..Self::with_capacity(capacity) };
        (0..width::<R>()).for_each(|field| copy.column_mut(field).copy_from_slice(self.column(field)));
        copy
    }
}

impl<R: Record<Plain = R>> Soa<R> {
    /// The record at `index`, or `None` past the end.
    #[inline]
    #[must_use]
    pub fn get(&self, index: usize) -> Option<R> {
        (index < self.len).then(|| R::from_fields(Fields::make(|field| self.column(field)[index])))
    }

    /// Replaces the record at `index`, and gives the old one. Past the end, it changes nothing and gives `None`.
    #[inline]
    pub fn set(&mut self, index: usize, record: R) -> Option<R> {
        let old = self.get(index)?;
        R::to_fields(record).visit(|field, number| self.column_mut(field)[index] = *number);
        Some(old)
    }

    /// Adds a record at the end.
    #[inline]
    pub fn push(&mut self, record: R) {
        self.reserve(1);
        self.len += 1;
        self.set(self.len - 1, record);
    }

    /// Removes the last record.
    pub fn pop(&mut self) -> Option<R> {
        let last = self.get(self.len.checked_sub(1)?);
        self.len -= 1;
        last
    }

    /// Removes the record at `index` and moves the last one into its place, or gives `None` past the end.
    pub fn swap_remove(&mut self, index: usize) -> Option<R> {
        let removed = self.get(index)?;
        let last = self.pop()?;
        self.set(index, last);
        Some(removed)
    }

    /// Cuts the list to `len` records, or fills it up with `record`.
    pub fn resize(&mut self, len: usize, record: R) {
        self.truncate(len);
        self.extend(core::iter::repeat_n(record, len - self.len));
    }

    /// Keeps the records that `keep` accepts, in their order.
    pub fn retain(&mut self, mut keep: impl FnMut(&R) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            if let Some(record) = self.get(index).filter(&mut keep) {
                self.set(kept, record);
                kept += 1;
            }
        }
        self.len = kept;
    }

    /// The records in order.
    pub fn iter(&self) -> Iter<'_, R> {
        Iter { list: self, indices: 0..self.len }
    }

    /// The records as structs.
    #[must_use]
    pub fn to_vec(&self) -> Vec<R> {
        self.iter().collect()
    }
}

impl<R: Record> Default for Soa<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Record> Clone for Soa<R> {
    fn clone(&self) -> Self {
        self.copy_with_capacity(self.len)
    }
}

impl<R: Record> PartialEq for Soa<R> {
    fn eq(&self, other: &Self) -> bool {
        (0..width::<R>()).all(|field| self.column(field) == other.column(field))
    }
}

impl<R: Record<Plain = R> + fmt::Debug> fmt::Debug for Soa<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<R: Record<Plain = R>> Extend<R> for Soa<R> {
    fn extend<I: IntoIterator<Item = R>>(&mut self, records: I) {
        let records = records.into_iter();
        self.reserve(records.size_hint().0);
        records.for_each(|record| self.push(record));
    }
}

impl<R: Record<Plain = R>> FromIterator<R> for Soa<R> {
    fn from_iter<I: IntoIterator<Item = R>>(records: I) -> Self {
        let mut list = Self::new();
        list.extend(records);
        list
    }
}

impl<E: Element> From<&[E]> for Soa<E::Record> {
    fn from(elements: &[E]) -> Self {
        elements.iter().map(E::to_record).collect()
    }
}

impl<E: Element> From<&Vec<E>> for Soa<E::Record> {
    fn from(elements: &Vec<E>) -> Self {
        Self::from(&elements[..])
    }
}

impl<E: Element> From<Vec<E>> for Soa<E::Record> {
    fn from(elements: Vec<E>) -> Self {
        Self::from(&elements[..])
    }
}

impl<E: Element, const N: usize> From<&[E; N]> for Soa<E::Record> {
    fn from(elements: &[E; N]) -> Self {
        Self::from(&elements[..])
    }
}

impl<E: Element, const N: usize> From<[E; N]> for Soa<E::Record> {
    fn from(elements: [E; N]) -> Self {
        Self::from(&elements[..])
    }
}

impl<'a, R: Record<Plain = R>> IntoIterator for &'a Soa<R> {
    type Item = R;
    type IntoIter = Iter<'a, R>;

    fn into_iter(self) -> Iter<'a, R> {
        self.iter()
    }
}

impl<R: Record<Plain = R>> IntoIterator for Soa<R> {
    type Item = R;
    type IntoIter = vec::IntoIter<R>;

    fn into_iter(self) -> Self::IntoIter {
        self.to_vec().into_iter()
    }
}

/// The records of a [`Soa`], by value.
#[derive(Clone, Debug)]
#[must_use]
pub struct Iter<'a, R: Record<Plain = R>> {
    list: &'a Soa<R>,
    indices: Range<usize>,
}

impl<R: Record<Plain = R>> Iterator for Iter<'_, R> {
    type Item = R;

    #[inline]
    fn next(&mut self) -> Option<R> {
        self.list.get(self.indices.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<R: Record<Plain = R>> DoubleEndedIterator for Iter<'_, R> {
    fn next_back(&mut self) -> Option<R> {
        self.list.get(self.indices.next_back()?)
    }
}

impl<R: Record<Plain = R>> ExactSizeIterator for Iter<'_, R> {}
impl<R: Record<Plain = R>> FusedIterator for Iter<'_, R> {}
