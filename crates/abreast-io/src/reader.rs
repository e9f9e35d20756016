//! Points, a block at a time.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::path::Path;

use crate::error::Result;
use crate::ply::Ply;
use crate::source::{LONGEST_LINE, Progress, Source};
use crate::table::Table;
use crate::{Format, Options, Points, Space, geojson, gpx, obj, stl};

/// The size of a block, for all formats but tables, which go by bytes.
pub(crate) const BLOCK_POINTS: usize = 1 << 16;

/// The bytes of text in a block. It is more than the longest row, so every block makes progress.
pub(crate) const BLOCK_BYTES: usize = 4 * LONGEST_LINE;

/// An iterator over a file's points, in blocks, in file order.
///
/// A block is never empty. It holds the rows of up to 4 MiB of a table, or up to 65,536 points of any other
/// format. Tables and PLY stream, in memory that does not grow with the file; the other formats are parsed
/// whole on opening. After an error the iterator ends.
///
/// The reader and its blocks are `Send`, so one thread can read ahead of another.
///
/// ```
/// use abreast_io::{Options, PointReader};
///
/// let path = std::env::temp_dir().join(format!("scan-{}.xyz", std::process::id()));
/// std::fs::write(&path, "0 0 0\n1 2 3\n")?;
///
/// let mut reader = PointReader::open(&path, &Options::new())?;
/// let mut count = 0;
/// while let Some(block) = reader.next() {
///     count += block?.len();
///     println!("{count} points, in {} bytes", reader.bytes_read());
/// }
/// assert_eq!((count, reader.total_bytes()), (2, Some(12)));
/// # std::fs::remove_file(path)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PointReader<'a> {
    name: String,
    space: Space,
    progress: Progress,
    /// `None` once the file has ended or failed.
    blocks: Option<Blocks<'a>>,
}

enum Blocks<'a> {
    Table(Table<'a>),
    Ply(Ply<'a>),
    Loaded { points: Points, next: usize },
}

impl<'a> PointReader<'a> {
    /// Opens a file and reads far enough to know its [`Space`] and columns.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is empty, has a broken or ambiguous header, or lacks a column to keep.
    /// A header with no rows is no error: there are no blocks.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let reader = Source::open(path.as_ref()).and_then(|source| Self::start(source, &name, options));
        reader.map_err(|e| e.in_file(&name))
    }

    /// Like [`open`](Self::open), from a stream such as [`std::io::stdin()`]. It need not be buffered.
    ///
    /// `name` stands for the file in messages. If it has no known extension, the first bytes tell the format.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn from_reader(reader: impl Read + Send + 'a, name: &str, options: &Options) -> Result<Self> {
        Self::start(Source::new(reader, None), name, options).map_err(|e| e.in_file(name))
    }

    /// What the coordinates of every block mean.
    pub fn space(&self) -> Space {
        self.space
    }

    /// How many bytes have been taken from the file or stream so far.
    pub fn bytes_read(&self) -> u64 {
        self.progress.read()
    }

    /// The size of the file, or `None` for a stream or pipe.
    pub fn total_bytes(&self) -> Option<u64> {
        self.progress.total
    }

    fn start(mut source: Source<'a>, name: &str, options: &Options) -> Result<Self> {
        let progress = source.progress.clone();
        let loaded = |points| Blocks::Loaded { points, next: 0 };
        let format = Format::choose(&mut source, name, options)?;
        if let Format::Obj | Format::Stl = format {
            // These have no columns, so anything to keep is unknown.
            options.kept_columns(&[""; 0])?;
        }
        let blocks = match format {
            Format::Table => Blocks::Table(Table::open(source, options)?),
            Format::Ply => Blocks::Ply(Ply::open(source, options)?),
            Format::Gpx => loaded(gpx::read(source, options)?.points),
            Format::GeoJson => loaded(geojson::read(source, options)?.points),
            Format::Obj => loaded(obj::read(source)?.into_points()),
            Format::Stl => loaded(stl::read(source)?.into_points()),
        };
        let space = match &blocks {
            Blocks::Table(table) => table.space(),
            Blocks::Ply(ply) => ply.space(),
            Blocks::Loaded { points, .. } => points.space(),
        };
        Ok(Self { name: name.to_owned(), space, progress, blocks: Some(blocks) })
    }
}

impl Iterator for PointReader<'_> {
    type Item = Result<Points>;

    fn next(&mut self) -> Option<Self::Item> {
        let block = match self.blocks.as_mut()? {
            Blocks::Table(table) => table.next_block(),
            Blocks::Ply(ply) => ply.next_block(),
            Blocks::Loaded { points, next } => {
                let range = *next..points.len().min(*next + BLOCK_POINTS);
                *next = range.end;
                let mut block = Points::new(self.space);
                block.extend_from(points, range);
                Ok(block)
            }
        };
        match block {
            Ok(block) if !block.is_empty() => Some(Ok(block)),
            last => {
                self.blocks = None;
                last.err().map(|error| Err(error.in_file(&self.name)))
            }
        }
    }
}

impl FusedIterator for PointReader<'_> {}

impl fmt::Debug for PointReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PointReader")
            .field("name", &self.name)
            .field("space", &self.space)
            .finish_non_exhaustive()
    }
}
