//! Columns borrowed from plain slices.

use core::fmt;
use core::ops::Range;

use super::Record;
use super::record::{assemble, width};
use crate::Error;
use crate::fields::Fields;
use crate::math::Float;

/// Records read from one slice for each of their numbers, such as Arrow or NumPy columns.
///
/// ```
/// use abreast::prelude::*;
///
/// let (x, y) = (vec![0.5, 2.0], vec![3.0, 0.0]);
/// let points = Columns::<DVec2>::new([&x, &y])?;
/// let wall = DSegment2::new(DVec2::ZERO, DVec2::X);
/// assert_eq!(batch::point_segment(points, wall).distance().to_vec()?, [3.0, 1.0]);
/// assert_eq!(points.iter().last(), Some(DVec2::new(2.0, 0.0)));
/// # Ok::<(), abreast::Error>(())
/// ```
pub struct Columns<'a, R: Record> {
    columns: R::Fields<&'a [R::Scalar]>,
}

impl<'a, R: Record> Columns<'a, R> {
    /// Borrows one column for each number of `R`, in the order of its fields. Any other count of
    /// columns fails to compile.
    ///
    /// The columns of a type that is `non_exhaustive`, or has private fields, can change in a later release.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] if the columns differ in length.
    pub fn new<const N: usize>(columns: [&'a [R::Scalar]; N]) -> Result<Self, Error> {
        const { assert!(N == width::<R>(), "a record needs one column for each of its numbers") };
        columns.iter().try_for_each(|column| Error::check_lengths(columns[0].len(), column.len()))?;
        Ok(Self::from_fn(|field| columns[field]))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn from_fn(column: impl FnMut(usize) -> &'a [R::Scalar]) -> Self {
        Self { columns: Fields::make(column) }
    }

    /// How many records there are.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.columns.get(0).len()
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The record at `index`, or `None` past the end.
    #[inline]
    #[must_use]
    pub fn get(&self, index: usize) -> Option<R::Plain> {
        (index < self.len()).then(|| self.at(index))
    }

    /// The records in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = R::Plain> + ExactSizeIterator + use<'a, R> {
        let columns = self.clone();
        (0..self.len()).map(move |index| columns.at(index))
    }

    #[inline]
    fn at(&self, index: usize) -> R::Plain {
        R::from_fields(Fields::make(|field| self.columns.get(field)[index]))
    }

    /// The records in `range`, or `None` if it reaches past the end.
    #[must_use]
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        self.columns.get(0).get(range.clone()).map(|_| self.narrow(range))
    }

    /// Gives every column one and the same length, so that their bounds checks merge into one.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn narrow(&self, range: Range<usize>) -> Self {
        Self::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |field| &self.columns.get(field)[range.clone()],
        )
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn load<F: Float<Scalar = R::Scalar>>(&self, at: usize) -> R::Lanes<F> {
        assemble::<R, F>(
            #[cfg_attr(optimized, inline(always))]
            |field| F::load(&self.columns.get(field)[at..]),
        )
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn gather<F: Float<Scalar = R::Scalar>>(&self, indices: &[u32]) -> R::Lanes<F> {
        let (all, indices) = (self.narrow(0..self.len()), &indices[..F::LANES]);
        assemble::<R, F>(
            #[cfg_attr(optimized, inline(always))]
            |field| {
                F::from_fn(
                    #[cfg_attr(optimized, inline(always))]
                    |lane| all.columns.get(field)[indices[lane] as usize],
                )
            },
        )
    }
}

impl<R: Record> Clone for Columns<'_, R> {
    fn clone(&self) -> Self {
        Self::from_fn(|field| self.columns.get(field))
    }
}

/// The bound holds for every record.
impl<'a, R: Record> Copy for Columns<'a, R> where R::Fields<&'a [R::Scalar]>: Copy {}

impl<R: Record> fmt::Debug for Columns<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..width::<R>()).map(|field| self.columns.get(field))).finish()
    }
}

/// Records written to one slice for each of their numbers.
///
/// ```
/// use abreast::prelude::*;
///
/// let (mut x, mut y) = (vec![1.0; 3], vec![1.0; 3]);
/// let mut velocities = ColumnsMut::<Vec2>::new([&mut x, &mut y])?;
/// batch::update(&mut velocities, |velocity| batch::reflect(velocity, Vec2::Y))?;
/// assert_eq!(y, [-1.0; 3]);
/// # Ok::<(), abreast::Error>(())
/// ```
pub struct ColumnsMut<'a, R: Record> {
    pub(super) columns: R::Fields<&'a mut [R::Scalar]>,
}

impl<'a, R: Record> ColumnsMut<'a, R> {
    /// Borrows one column for each number of `R`, in the order of its fields. Any other count of
    /// columns fails to compile.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] if the columns differ in length.
    pub fn new<const N: usize>(mut columns: [&'a mut [R::Scalar]; N]) -> Result<Self, Error> {
        Columns::<R>::new(columns.each_ref().map(|column| &**column))?;
        Ok(Self::from_fn(|field| core::mem::take(&mut columns[field])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn from_fn(column: impl FnMut(usize) -> &'a mut [R::Scalar]) -> Self {
        Self { columns: Fields::make(column) }
    }

    /// The same columns, to read.
    #[cfg_attr(optimized, inline(always))]
    #[must_use]
    pub fn as_columns(&self) -> Columns<'_, R> {
        Columns::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |field| self.columns.get(field),
        )
    }

    /// The same columns, for a shorter time.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn reborrow(&mut self) -> ColumnsMut<'_, R> {
        let mut spare: R::Fields<&mut [R::Scalar]> = Fields::make(
            #[cfg_attr(optimized, inline(always))]
            |_| Default::default(),
        );
        self.columns.visit(
            #[cfg_attr(optimized, inline(always))]
            |field, column| *spare.get_mut(field) = column,
        );
        ColumnsMut { columns: spare }
    }
}

impl<R: Record> fmt::Debug for ColumnsMut<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_columns().fmt(f)
    }
}
