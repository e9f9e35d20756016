//! A file's schema, and some of its columns a batch of rows at a time.

use std::sync::Arc;

use parquet::column::reader::{ColumnReader, get_column_reader};
use parquet::errors::ParquetError;
use parquet::file::metadata::ParquetMetaData;
use parquet::schema::types::ColumnDescPtr;

use super::column::Column;
use super::footer;
use super::pages::{Input, Pages};
use crate::error::{Error, Result, relayed, shown};
use crate::panics;
use crate::source::{Progress, Source};

/// The rows in a batch. Each string holds on to its page, so this bounds the memory.
pub(super) const BATCH_ROWS: usize = 4096;

#[derive(Clone)]
pub(super) struct File {
    input: Arc<Input>,
    metadata: Arc<ParquetMetaData>,
    progress: Progress,
    rows: u64,
    /// The paths of the columns that have one value in each row, such as `position.x`.
    pub names: Vec<String>,
    /// Which of the [`leaves`](Self::leaves) each of those is.
    pub flat: Vec<usize>,
}

pub(super) struct Batches {
    file: File,
    leaves: Vec<usize>,
    readers: Vec<ColumnReader>,
    /// The current batch.
    pub columns: Vec<Column>,
    /// The number of its first row in the file.
    pub first_row: u64,
    rows: usize,
    next_group: usize,
    /// How many rows of the current group are still to come.
    left: usize,
    /// How long all strings so far have been.
    size: u64,
}

impl File {
    pub fn open(source: Source<'_>) -> Result<Self> {
        let (progress, file) = (source.progress.clone(), source.into_file()?);
        let size = file.metadata().map_err(Error::io)?.len();
        let input = Arc::new(Input { file, size });
        let metadata = guarded(|| footer::read(&input))
            .map_err(|e| e.within("the Parquet footer is broken, or the file is cut short"))?;

        let (schema, groups) = (metadata.file_metadata().schema_descr(), metadata.row_groups());
        let sum = |counts: &mut dyn Iterator<Item = i64>| {
            counts.fold(0, |sum: u64, count| sum.saturating_add(count as u64))
        };
        let rows = sum(&mut groups.iter().map(|group| group.num_rows()));
        let values = |leaf: usize| {
            sum(&mut groups
                .iter()
                .map(|group| group.columns().get(leaf).map_or(-1, |chunk| chunk.num_values())))
        };
        let limit = input.most_values();
        if (0..schema.num_columns()).map(values).chain([rows]).any(|count| count > limit) {
            return Err(Error::new(format!(
                "a column has more than {limit} values, the limit for a file of this size"
            )));
        }
        let flat: Vec<_> =
            (0..schema.num_columns()).filter(|&leaf| schema.column(leaf).max_rep_level() == 0).collect();
        let names = flat.iter().map(|&leaf| schema.column(leaf).path().string()).collect();
        Ok(Self { input, metadata: Arc::new(metadata), progress, rows, names, flat })
    }

    /// Every column that holds values, within lists too.
    pub fn leaves(&self) -> &[ColumnDescPtr] {
        self.metadata.file_metadata().schema_descr().columns()
    }

    /// The value of a key of the file's metadata.
    pub fn value_of(&self, key: &str) -> Option<&str> {
        self.metadata
            .file_metadata()
            .key_value_metadata()?
            .iter()
            .find(|pair| pair.key == key)?
            .value
            .as_deref()
    }

    pub fn batches(&self, leaves: impl IntoIterator<Item = usize>) -> Batches {
        let leaves = Vec::from_iter(leaves);
        let columns = leaves.iter().map(|&leaf| Column::new(self.leaves()[leaf].clone())).collect();
        Batches {
            file: self.clone(),
            leaves,
            readers: Vec::new(),
            columns,
            first_row: 0,
            rows: 0,
            next_group: 0,
            left: 0,
            size: 0,
        }
    }
}

impl Batches {
    /// Reads the next batch, and returns its number of rows: 0 at the end.
    pub fn advance(&mut self) -> Result<usize> {
        let File { input, metadata, progress, rows: all, .. } = &self.file;
        let within = |error: Error, column: &Column| {
            error.within(format_args!("column {}", shown(&column.schema.path().string())))
        };
        while self.left == 0 {
            let Some(group) = metadata.row_groups().get(self.next_group) else { return Ok(0) };
            (self.next_group, self.left) = (self.next_group + 1, group.num_rows() as usize);
            self.readers.clear();
            for (&leaf, column) in self.leaves.iter().zip(&self.columns) {
                let pages = guarded(|| Pages::new(input, group.column(leaf), self.left))
                    .map_err(|e| within(e, column))?;
                self.readers.push(get_column_reader(column.schema.clone(), Box::new(pages)));
            }
        }
        (self.first_row, self.rows) = (self.first_row + self.rows as u64, self.left.min(BATCH_ROWS));
        self.left -= self.rows;
        for (reader, column) in self.readers.iter_mut().zip(&mut self.columns) {
            if guarded(|| column.read(reader, self.rows)).map_err(|e| within(e, column))? != self.rows {
                return Err(within(Error::new("it has fewer rows than the file claims"), column));
            }
            self.size += column.size();
        }
        if self.size > input.most_bytes() {
            let limit = input.most_bytes();
            return Err(Error::new(format!(
                "the values unpack to more than {limit} bytes, the limit for a file of this size"
            )));
        }
        progress.set_share(self.first_row + self.rows as u64, *all);
        Ok(self.rows)
    }

    /// Says which of the batch's rows `error` is about.
    pub fn locate(&self, error: Error, row: usize) -> Error {
        error.within(format_args!("row {}", self.first_row + row as u64))
    }
}

/// The decoder panics on some broken files.
fn guarded<T>(decode: impl FnOnce() -> parquet::errors::Result<T>) -> Result<T> {
    match panics::caught(decode) {
        Some(Ok(value)) => Ok(value),
        Some(Err(ParquetError::General(cause))) => Err(Error::new(relayed(cause))),
        Some(Err(ParquetError::External(cause))) => Err(Error::new(relayed(cause))),
        Some(Err(error)) => Err(Error::new(relayed(error))),
        None => Err(Error::new("its data is broken")),
    }
}
