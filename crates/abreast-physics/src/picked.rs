//! Some rows of a table, in a form that threads can share.

use abreast::__private::Split;

/// Rising row numbers, and the stretch of the table that holds those rows.
pub(crate) struct Picked<'a, S> {
    rows: &'a [u32],
    /// The number of the first row of `table`.
    first: usize,
    pub(crate) table: S,
}

impl<'a, S> Picked<'a, S> {
    pub(crate) fn new(rows: &'a [u32], table: S) -> Self {
        Self { rows, first: 0, table }
    }

    /// The number of each row, and its place in `table`.
    #[inline]
    pub(crate) fn rows(&self) -> impl Iterator<Item = (usize, usize)> + use<'a, S> {
        let first = self.first;
        self.rows.iter().map(move |&row| (row as usize, row as usize - first))
    }
}

impl<S: Split> Split for Picked<'_, S> {
    fn size(&self) -> usize {
        self.rows.len()
    }

    fn split(self, mid: usize) -> (Self, Self) {
        let ((low_rows, high_rows), middle) = (self.rows.split_at(mid), self.rows[mid] as usize);
        let (low, high) = self.table.split(middle - self.first);
        (
            Self { rows: low_rows, first: self.first, table: low },
            Self { rows: high_rows, first: middle, table: high },
        )
    }
}
