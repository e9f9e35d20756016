//! Arrays that take a query's results, one for each field.

use std::ops::Range;

use abreast::__private::{Split, Table, share};
use abreast::prelude::*;
use numpy::{PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arguments::{Number, value_error};

/// Results are computed into columns this long, which stay in the cache until they are in their arrays.
const BLOCK: usize = 512;

/// Columns a power of two apart would evict one another.
const STRIDE: usize = BLOCK + 16;

/// The most rows that are not shared among threads.
pub const SHARE: usize = 32 * BLOCK;

/// Where the next numbers of each result go.
pub enum Array<'py, T: Number> {
    Floats(PyReadwriteArray2<'py, T>),
    Ids(PyReadwriteArray2<'py, i64>),
    Flags(PyReadwriteArray2<'py, bool>),
    Skipped,
}

impl<'py, T: Number> Array<'py, T> {
    pub fn list(arrays: &Bound<'py, PyAny>) -> PyResult<Vec<Self>> {
        let borrow = |array: Bound<'py, PyAny>| {
            if array.is_none() {
                return Ok(Self::Skipped);
            }
            let floats = array.extract().map(Self::Floats);
            floats.or_else(|_| array.extract().map(Self::Ids)).or_else(|_| array.extract().map(Self::Flags))
        };
        arrays.try_iter()?.map(|array| borrow(array?)).collect()
    }
}

enum Field<'a, T> {
    /// Rows of this width.
    Floats(&'a mut [T], usize),
    Ids(&'a mut [i64]),
    Flags(&'a mut [bool]),
    Skipped,
}

/// Some rows of all the arrays.
pub struct Outputs<'a, T> {
    rows: Range<usize>,
    fields: Vec<Field<'a, T>>,
}

impl<'a, T: Number> Outputs<'a, T> {
    pub fn new(arrays: &'a mut [Array<'_, T>], len: usize) -> PyResult<Self> {
        let fields = arrays.iter_mut().map(|array| {
            Ok(match array {
                Array::Floats(array) => {
                    let width = array.shape()[1];
                    Field::Floats(array.as_slice_mut()?, width)
                }
                Array::Ids(array) => Field::Ids(array.as_slice_mut()?),
                Array::Flags(array) => Field::Flags(array.as_slice_mut()?),
                Array::Skipped => Field::Skipped,
            })
        });
        Ok(Self { rows: 0..len, fields: fields.collect::<PyResult<_>>()? })
    }

    /// Runs `work` on each share of the rows, with the current pool.
    pub fn in_shares(self, work: &(dyn Fn(Self) -> PyResult<()> + Sync)) -> PyResult<()> {
        share(Engine::new(), self, SHARE, &work, &Result::and)
    }

    /// Copies these rows of `table`, with the current pool.
    pub fn fill(self, table: &dyn Table<T>) -> PyResult<()> {
        self.in_shares(&|part| part.in_blocks(&mut |rows, block| block.read(table, rows)))
    }

    /// Has `compute` write each few rows in turn, to the arrays that hold floats.
    pub fn in_place(
        mut self,
        compute: &mut impl FnMut(Range<usize>, &mut [&mut [T]]) -> PyResult<()>,
    ) -> PyResult<()> {
        while self.size() > 0 {
            let mid = self.size().min(4 * BLOCK);
            let part;
            (part, self) = self.split(mid);
            let floats = |field| if let Field::Floats(numbers, _) = field { Some(numbers) } else { None };
            compute(part.rows, &mut Vec::from_iter(part.fields.into_iter().filter_map(floats)))?;
        }
        Ok(())
    }

    /// Has `compute` fill a block with each few rows in turn, and moves them to the arrays.
    pub fn in_blocks(
        mut self,
        compute: &mut impl FnMut(Range<usize>, &mut ResultColumns<T>) -> PyResult<()>,
    ) -> PyResult<()> {
        let mut block =
            ResultColumns(vec![T::ZERO; self.fields.iter().map(Field::width).sum::<usize>() * STRIDE]);
        for at in (0..self.rows.len()).step_by(BLOCK) {
            let (first, len) = (self.rows.start + at, BLOCK.min(self.rows.len() - at));
            compute(first..first + len, &mut block)?;
            let mut columns = &block.0[..];
            for field in &mut self.fields {
                field.write(at..at + len, columns);
                columns = &columns[field.width() * STRIDE..];
            }
        }
        Ok(())
    }
}

impl<T: Number> Split for Outputs<'_, T> {
    const STEP: usize = BLOCK;

    fn size(&self) -> usize {
        self.rows.len()
    }

    fn split(self, mid: usize) -> (Self, Self) {
        let (first, second) = self.fields.into_iter().map(|field| field.split(mid)).unzip();
        let rows = self.rows.split(mid);
        (Self { rows: rows.0, fields: first }, Self { rows: rows.1, fields: second })
    }
}

/// A column for each number of a result.
pub struct ResultColumns<T>(Vec<T>);

impl<T> ResultColumns<T> {
    pub fn read(&mut self, table: &dyn Table<T>, rows: Range<usize>) -> PyResult<()> {
        if table.width() * STRIDE != self.0.len() {
            return Err(value_error("the arrays do not match the fields of the result"));
        }
        table.read(rows, &mut self.0, STRIDE);
        Ok(())
    }
}

impl<T: Number> Field<'_, T> {
    fn width(&self) -> usize {
        if let Self::Floats(_, width) = self { *width } else { 1 }
    }

    fn split(self, mid: usize) -> (Self, Self) {
        match self {
            Self::Floats(numbers, width) => {
                let (first, second) = numbers.split_at_mut(mid * width);
                (Self::Floats(first, width), Self::Floats(second, width))
            }
            Self::Ids(ids) => <[_; 2]>::from(ids.split_at_mut(mid)).map(Self::Ids).into(),
            Self::Flags(flags) => <[_; 2]>::from(flags.split_at_mut(mid)).map(Self::Flags).into(),
            Self::Skipped => (Self::Skipped, Self::Skipped),
        }
    }

    fn write(&mut self, rows: Range<usize>, columns: &[T]) {
        match self {
            Self::Floats(numbers, width) => {
                interleave(columns, &mut numbers[rows.start * *width..rows.end * *width], *width);
            }
            Self::Ids(ids) => {
                for (id, bits) in ids[rows].iter_mut().zip(columns) {
                    // `u32::MAX`, for none, becomes -1.
                    *id = i64::from((bits.to_raw() as u32).wrapping_add(1)) - 1;
                }
            }
            Self::Flags(flags) => {
                flags[rows].iter_mut().zip(columns).for_each(|(flag, &x)| *flag = x > T::ZERO);
            }
            Self::Skipped => {}
        }
    }
}

fn interleave<T: Number>(columns: &[T], rows: &mut [T], width: usize) {
    let len = rows.len() / width;
    let column = |field: usize| &columns[field * STRIDE..][..len];
    let written = match width {
        1 => return rows.copy_from_slice(column(0)),
        2 => Columns::<Vector2<T>>::new([0, 1].map(column))
            .and_then(|columns| batch::of(columns).write(rows.as_chunks_mut::<2>().0)),
        3 => Columns::<Vector3<T>>::new([0, 1, 2].map(column))
            .and_then(|columns| batch::of(columns).write(rows.as_chunks_mut::<3>().0)),
        4 => Columns::<Vector4<T>>::new([0, 1, 2, 3].map(column))
            .and_then(|columns| batch::of(columns).write(rows.as_chunks_mut::<4>().0)),
        _ => {
            return rows
                .iter_mut()
                .enumerate()
                .for_each(|(at, number)| *number = column(at % width)[at / width]);
        }
    };
    written.expect("the columns were cut to the rows");
}
