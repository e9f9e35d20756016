//! A file whose rows have their coordinates in columns.

use std::borrow::Cow;

use super::file::{BATCH_ROWS, Batches, File};
use crate::columns::Columns;
use crate::content::Content;
use crate::dataset::About;
use crate::error::Result;
use crate::join::{Joiner, Rows};
use crate::number::{self, Mark};
use crate::options::Options;
use crate::points::Points;
use crate::stream::{BLOCK_BYTES, BLOCK_POINTS, Blocks, Stream};

struct Table {
    columns: Columns,
    /// Of the columns that bear on the position, axes first, and then of those to keep.
    batches: Batches,
    /// Which columns the former are.
    used: Vec<usize>,
    skips: bool,
}

/// Most such files are clouds, so rows are joined only if the caller or a column's name calls for it.
pub(super) fn open<'a>(file: &File, options: &Options) -> Result<Content<'a>> {
    let columns = Columns::choose(file.names.clone(), options)?;
    let (space, about) = (columns.space, About { warnings: columns.warnings.clone(), ..About::default() });
    let joiner = options
        .wants_shapes()
        .then(|| Joiner::new(&columns, options))
        .transpose()?
        .filter(Joiner::expects_lines);
    let kept = joiner
        .as_ref()
        .map_or_else(|| options.kept_columns(&columns.names), |joiner| Ok(joiner.columns.clone()))?;
    let used: Vec<_> = columns.axes.iter().copied().chain(columns.parts()).collect();
    let batches = file.batches(used.iter().chain(&kept).map(|&column| file.flat[column]));
    let mut table = Table { columns, batches, used, skips: options.skips };
    let Some(joiner) = joiner else {
        return Ok(Content::Cloud(Stream { about, ..Stream::new(space, table) }));
    };

    let mut rows = Rows::new(Points::new(space));
    while table.read_batch(&mut rows.points)? {}
    joiner.join(&rows, about).map(Content::from)
}

impl Blocks for Table {
    fn next_block(&mut self) -> Result<Option<Points>> {
        let mut points = Points::new(self.columns.space);
        let has_room = |points: &Points| {
            points.rows() as usize + BATCH_ROWS <= BLOCK_POINTS && points.text().bytes() < BLOCK_BYTES
        };
        while has_room(&points) && self.read_batch(&mut points)? {}
        Ok((points.rows() > 0).then_some(points))
    }
}

impl Table {
    /// Returns `false` at the end.
    fn read_batch(&mut self, points: &mut Points) -> Result<bool> {
        let rows = self.batches.advance()?;
        let kept = &self.batches.columns[self.used.len()..];
        let is_plain = self.columns.is_plain();
        for row in 0..rows {
            let position = is_plain
                .then(|| self.plain_position(row))
                .flatten()
                .map_or_else(|| self.any_position(row), Ok);
            if points.push_or_skip(position, self.skips).map_err(|e| self.batches.locate(e, row))? {
                kept.iter().for_each(|column| points.push_text(&column.text(row)));
            }
        }
        Ok(rows > 0)
    }

    /// The position of a row that has a finite number for each axis.
    #[inline]
    fn plain_position(&self, row: usize) -> Option<[f64; 3]> {
        let mut position = [0.0; 3];
        for (value, column) in position.iter_mut().zip(&self.batches.columns[..self.used.len()]) {
            *value = column.number(row).and_then(|value| number::finite(value).ok())?;
        }
        Some(position)
    }

    /// Decimals, strings and angles are read as they are in a table of text.
    fn any_position(&self, row: usize) -> Result<[f64; 3]> {
        let cells: Vec<Cow<'_, str>> = self.batches.columns[..self.used.len()]
            .iter()
            .map(|column| {
                let number = column.number(row).filter(|number| !number.is_nan());
                number.map_or_else(|| column.text(row), |number| number.to_string().into())
            })
            .collect();
        let cell = |column| {
            self.used.iter().position(|&used| used == column).map_or(&[][..], |at| cells[at].as_bytes())
        };
        self.columns.position(cell, Mark::Point)
    }
}
