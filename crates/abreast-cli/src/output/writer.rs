//! What every output format does.

use anyhow::Result;

use crate::row::{PointChunk, Row};
use crate::summary::Report;

/// Takes the results a chunk at a time. Dropped unfinished, it leaves an output file as it was.
pub trait Writer {
    /// Writes some rows of a chunk, which may come again with the next ones.
    fn write(&mut self, chunk: &PointChunk, rows: &[Row]) -> Result<()>;

    fn finish(self: Box<Self>, report: &Report) -> Result<()>;
}
