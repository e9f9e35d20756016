//! Formats of text, printed in parallel.

use std::ops::Range;

use abreast::__private::share;
use abreast::Engine;
use anyhow::Result;

use super::destination::Destination;
use super::outlet::{Outlet, Sink};
use super::writer::Writer;
use crate::row::{PointChunk, Row};
use crate::summary::Report;

/// The rows that one thread prints at a time.
const PIECE: usize = 1 << 10;

/// The rows that are printed before any of them is written.
const ROUND: usize = 32 * PIECE;

pub trait Printer: Sync {
    /// What comes before the rows.
    fn head(&self) -> Vec<u8>;

    /// Some rows. With `is_first`, none comes before them.
    fn print(&self, chunk: &PointChunk, rows: &[Row], is_first: bool) -> Vec<u8>;

    /// What comes after the rows.
    fn tail(&self) -> Vec<u8> {
        Vec::new()
    }
}

pub struct Printed {
    printer: Box<dyn Printer>,
    /// It waits for the first rows, so that a short file with a bad row prints nothing.
    head: Option<Vec<u8>>,
    has_rows: bool,
    engine: Engine,
    outlet: Outlet<Destination>,
}

impl Printed {
    pub fn new(printer: impl Printer + 'static, destination: Destination, engine: Engine) -> Self {
        let (head, outlet) = (Some(printer.head()), Outlet::new(destination, engine.threads() > 1));
        Self { printer: Box::new(printer), head, has_rows: false, engine, outlet }
    }

    fn write_head(&mut self) -> Result<()> {
        self.head.take().map_or(Ok(()), |head| self.outlet.send(vec![head]))
    }
}

impl Writer for Printed {
    fn write(&mut self, chunk: &PointChunk, rows: &[Row]) -> Result<()> {
        self.write_head()?;
        for round in rows.chunks(ROUND) {
            let Self { printer, has_rows, engine, .. } = &*self;
            let print = |piece: Range<usize>| {
                vec![printer.print(chunk, &round[piece.clone()], !has_rows && piece.start == 0)]
            };
            let pieces = share(*engine, 0..round.len(), PIECE, &print, &|mut pieces, more| {
                pieces.extend(more);
                pieces
            });
            self.outlet.send(pieces)?;
            self.has_rows = true;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &Report) -> Result<()> {
        self.write_head()?;
        self.outlet.send(vec![self.printer.tail()])?;
        self.outlet.close()?.commit()
    }
}

impl Sink for Destination {
    type Item = Vec<Vec<u8>>;

    fn take(&mut self, pieces: Self::Item) -> Result<()> {
        pieces.iter().try_for_each(|piece| self.write(piece))
    }
}
