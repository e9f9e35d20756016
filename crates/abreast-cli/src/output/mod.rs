//! Writing the results.

mod destination;
mod ply;
mod table;
mod text;

use abreast_io::Space;
use anyhow::{Result, bail, ensure};

pub use self::destination::Destination;
use crate::args::Distance;
use crate::input::Block;
use crate::search::Hit;
use crate::summary::Report;

/// Takes the results a block at a time. Dropped unfinished, it leaves an output file as it was.
pub trait Writer {
    /// Writes the points that have a hit.
    fn write(&mut self, block: &Block, hits: &[Hit]) -> Result<()>;

    fn finish(self: Box<Self>, report: &Report) -> Result<()>;
}

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Table { separator: u8 },
    Ply,
}

impl Format {
    /// The format that the output's extension asks for.
    pub fn choose(args: &Distance) -> Result<Self> {
        let extension = args.output.as_ref().and_then(|path| path.extension()?.to_str()).unwrap_or_default();
        Ok(match &*extension.to_ascii_lowercase() {
            "ply" => {
                ensure!(args.keep.is_empty(), "PLY cannot hold the text of --keep; write CSV instead");
                Self::Ply
            }
            "tsv" => Self::Table { separator: b'\t' },
            "geojson" | "json" | "gpx" | "obj" | "stl" | "xyz" | "xlsx" | "gz" => {
                bail!("cannot write a .{extension} file; the output can be .csv, .tsv or .ply")
            }
            _ => Self::Table { separator: b',' },
        })
    }

    /// With `overlap`, the writer may use a thread of its own.
    pub fn writer(
        self,
        to: Destination,
        space: Space,
        keep: &[String],
        overlap: bool,
    ) -> Result<Box<dyn Writer>> {
        Ok(match self {
            Self::Table { separator } => Box::new(table::Table::new(to, separator, space, keep, overlap)),
            Self::Ply => Box::new(ply::Ply::new(to, space)?),
        })
    }
}
