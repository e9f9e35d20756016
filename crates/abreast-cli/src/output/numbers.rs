//! Rows for the formats that hold only numbers, and a place for them to wait.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use anyhow::{Context, Result};

use crate::layout::{Cell, Layout, Named};
use crate::row::{PointChunk, Row};

const BUFFER: usize = 1 << 18;

/// Adds a row's cells in some columns to `numbers`. An empty one is NaN.
pub fn push_cells(
    numbers: &mut Vec<f64>,
    layout: &Layout,
    columns: &[Named],
    chunk: &PointChunk,
    row: &Row,
) -> Result<()> {
    for (name, column) in columns {
        numbers.push(match layout.cell(*column, chunk, row) {
            Cell::Whole(number) => number as f64,
            Cell::Real(number) => number,
            Cell::Text(text) => parse(text.trim()).with_context(|| {
                let (start, index) = (String::from_iter(text.chars().take(60)), chunk.index(row));
                format!(
                    "PLY and LAS hold only numbers, but point {index} has {start:?} for {name}; write CSV, Parquet \
                     or GeoJSON instead"
                )
            })?,
        });
    }
    Ok(())
}

/// The number in a cell, unless it is a whole one that would lose digits.
fn parse(text: &str) -> Option<f64> {
    const MOST_EXACT: u128 = 1 << f64::MANTISSA_DIGITS;
    match text {
        "" | "NA" | "N/A" | "null" | "NULL" => Some(f64::NAN),
        "true" | "false" => Some(f64::from(text == "true")),
        _ if text.parse::<i128>().is_ok_and(|whole| whole.unsigned_abs() > MOST_EXACT) => None,
        _ => text.parse().ok().or_else(|| {
            // Before three digits, a comma may group thousands.
            let (whole, decimals) = text.split_once(',').filter(|(_, decimals)| decimals.len() != 3)?;
            format!("{whole}.{decimals}").parse().ok()
        }),
    }
}

/// A name without spaces or anything but ASCII, as the headers need it.
pub fn plain_name(name: &str) -> String {
    name.chars().map(|letter| if letter.is_ascii_graphic() { letter } else { '_' }).collect()
}

/// Points that wait in a scratch file, until what the header needs is known.
pub struct Spool {
    file: BufWriter<File>,
    /// The numbers in a record: x, y, z and the cells.
    width: usize,
    len: u64,
}

impl Spool {
    pub fn new(scratch: File, cells: usize) -> Self {
        Self { file: BufWriter::with_capacity(BUFFER, scratch), width: 3 + cells, len: 0 }
    }

    pub fn add(
        &mut self,
        layout: &Layout,
        columns: &[Named],
        chunk: &PointChunk,
        rows: &[Row],
    ) -> Result<()> {
        let mut numbers = Vec::new();
        for row in rows {
            numbers.clear();
            numbers.extend(chunk.position(row));
            numbers.resize(3, 0.0);
            push_cells(&mut numbers, layout, columns, chunk, row)?;
            numbers.iter().try_for_each(|number| self.file.write_all(&number.to_ne_bytes()))?;
        }
        self.len += rows.len() as u64;
        Ok(())
    }

    /// Hands over each point's position and cells, in order.
    pub fn replay(self, mut take: impl FnMut([f64; 3], &[f64]) -> Result<()>) -> Result<()> {
        let mut file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.rewind()?;
        let mut file = BufReader::with_capacity(BUFFER, file);
        let (mut bytes, mut numbers) = (vec![[0; 8]; self.width], Vec::new());
        for _ in 0..self.len {
            file.read_exact(bytes.as_flattened_mut())?;
            numbers.clear();
            numbers.extend(bytes.iter().copied().map(f64::from_ne_bytes));
            take([numbers[0], numbers[1], numbers[2]], &numbers[3..])?;
        }
        Ok(())
    }
}
