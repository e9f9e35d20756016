//! CSV and TSV, printed in parallel.

use std::ops::Range;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use abreast_io::Space;
use anyhow::{Context, Result};

use super::text::push_cell;
use super::{Destination, Writer};
use crate::input::Block;
use crate::search::Hit;
use crate::summary::Report;
use crate::threads;

/// The rows that one thread prints at a time.
const PIECE: usize = 1 << 10;

/// The rows that are printed before any of them is written.
const ROUND: usize = 64 * PIECE;

pub struct Table {
    separator: u8,
    dimension: usize,
    /// It waits for the first rows, so that a short file with a bad row prints nothing.
    header: Option<Vec<u8>>,
    outlet: Outlet,
}

impl Table {
    pub fn new(
        destination: Destination,
        separator: u8,
        space: Space,
        keep: &[String],
        overlap: bool,
    ) -> Self {
        let dimension = space.dimensions();
        let nearest = &["nearest_x", "nearest_y", "nearest_z"][..dimension];
        let ours = [&["index", "distance"], nearest, &["element"]].concat();
        let mut names: Vec<_> = ours.into_iter().map(str::to_owned).collect();
        for kept in keep {
            let mut name = kept.trim().to_owned();
            while names.contains(&name) {
                name.insert_str(0, "input_");
            }
            names.push(name);
        }
        let mut header = Vec::new();
        for name in names {
            push_cell(&mut header, &name);
            header.push(separator);
        }
        header.pop();
        header.push(b'\n');
        Self { separator, dimension, header: Some(header), outlet: Outlet::new(destination, overlap) }
    }

    fn write_header(&mut self) -> Result<()> {
        self.header.take().map_or(Ok(()), |header| self.outlet.send(vec![header]))
    }

    fn print(&self, block: &Block, hits: &[Hit], rows: Range<usize>) -> Vec<u8> {
        let mut text = Vec::with_capacity(rows.len() * 24 * (self.dimension + 2));
        let (mut integers, mut floats) = ([itoa::Buffer::new(); 2], <[zmij::Buffer; 4]>::default());
        for (row, hit) in rows.clone().zip(&hits[rows]).filter(|(_, hit)| hit.is_found()) {
            // All are formatted before any is copied: reading digits straight after their stores stalls.
            let ([index, element], [distance, x, y, z]) = (&mut integers, &mut floats);
            let index = index.format(block.first + row as u64);
            let cells = [
                distance.format_finite(hit.distance),
                x.format_finite(hit.point[0]),
                y.format_finite(hit.point[1]),
                if self.dimension == 3 { z.format_finite(hit.point[2]) } else { "" },
                element.format(hit.element),
            ];
            text.extend_from_slice(index.as_bytes());
            for cell in cells.into_iter().filter(|cell| !cell.is_empty()) {
                text.push(self.separator);
                text.extend_from_slice(cell.as_bytes());
            }
            for cell in block.points.kept(row) {
                text.push(self.separator);
                push_cell(&mut text, cell);
            }
            text.push(b'\n');
        }
        text
    }
}

impl Writer for Table {
    fn write(&mut self, block: &Block, hits: &[Hit]) -> Result<()> {
        self.write_header()?;
        for start in (0..hits.len()).step_by(ROUND) {
            let round = start..hits.len().min(start + ROUND);
            let pieces = threads::map_pieces(round, PIECE, |rows| self.print(block, hits, rows));
            self.outlet.send(pieces)?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &Report) -> Result<()> {
        self.write_header()?;
        self.outlet.close()?.commit()
    }
}

/// Writes pieces of text in order, either at once or behind the caller's back.
enum Outlet {
    Direct(Destination),
    Behind(SyncSender<Vec<Vec<u8>>>, JoinHandle<Result<Destination>>),
    Closed,
}

impl Outlet {
    fn new(mut destination: Destination, overlap: bool) -> Self {
        const WAITING_ROUNDS: usize = 2;
        if !overlap {
            return Self::Direct(destination);
        }
        let (sender, receiver) = mpsc::sync_channel::<Vec<Vec<u8>>>(WAITING_ROUNDS);
        let write = move || {
            receiver.iter().flatten().try_for_each(|piece| destination.write(&piece))?;
            Ok(destination)
        };
        Self::Behind(sender, thread::spawn(write))
    }

    fn send(&mut self, pieces: Vec<Vec<u8>>) -> Result<()> {
        match self {
            Self::Direct(destination) => pieces.iter().try_for_each(|piece| destination.write(piece)),
            Self::Behind(sender, _) if sender.send(pieces).is_ok() => Ok(()),
            // The thread has stopped, and knows why.
            _ => self.close().map(drop),
        }
    }

    /// Waits until everything is written.
    fn close(&mut self) -> Result<Destination> {
        let outcome = match std::mem::replace(self, Self::Closed) {
            Self::Direct(destination) => Some(Ok(destination)),
            Self::Behind(sender, thread) => {
                drop(sender);
                thread.join().ok()
            }
            Self::Closed => None,
        };
        outcome.context("the output has stopped")?
    }
}

impl Drop for Table {
    /// After a failure, lets the writing thread end its row and remove its draft.
    fn drop(&mut self) {
        if !matches!(self.outlet, Outlet::Closed) {
            self.outlet.close().ok();
        }
    }
}
