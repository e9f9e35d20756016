//! Points, a block at a time.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::path::Path;

use crate::crs::Crs;
use crate::error::Result;
use crate::formats::list;
use crate::options::Options;
use crate::points::{Points, Space};
use crate::source::{Progress, Source};
use crate::stream::Stream;
use crate::warning::Warning;

/// An iterator over a file's points, in blocks, in file order.
///
/// A block is never empty. It holds the rows of up to 4 MiB of a table, or up to 65,536 points of any other
/// format. GPX, a single GeoJSON object, compressed PCD and meshes other than PLY are held whole; the rest
/// stream, in memory that does not grow with the file. After an error the iterator ends.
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
    progress: Progress,
    stream: Stream<'a>,
    /// Whether plain x and y are turned into longitude and latitude.
    assumes_degrees: bool,
    skipped: u64,
    has_ended: bool,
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
        if self.assumes_degrees { Space::LonLat } else { self.stream.space }
    }

    /// The coordinate system, if the file declares one.
    pub fn crs(&self) -> Option<&Crs> {
        self.stream.about.crs.as_ref()
    }

    /// Whether the file [is a map](crate::Dataset::is_map).
    pub fn is_map(&self) -> bool {
        self.stream.about.is_map
    }

    /// Like [`Dataset::assume_degrees`](crate::Dataset::assume_degrees), for the blocks to come.
    pub fn assume_degrees(&mut self) -> bool {
        self.assumes_degrees = self.stream.about.may_be_degrees;
        self.assumes_degrees
    }

    /// What has been guessed, mended or left out so far. Counts are final once the iterator has ended.
    pub fn warnings(&self) -> Vec<Warning> {
        let Stream { about, blocks, .. } = &self.stream;
        let all =
            about.warnings.iter().cloned().chain(blocks.warnings()).chain(Warning::no_position(self.skipped));
        all.map(|warning| warning.in_file(&self.name)).collect()
    }

    /// The header, if the file is LAS or LAZ. See [`LasWriter`](crate::LasWriter) for an example.
    #[cfg(feature = "las")]
    pub fn las_header(&self) -> Option<&crate::lidar::header::LasHeader> {
        self.stream.las_header.as_deref()
    }

    /// How many bytes have been taken from the file or stream so far.
    pub fn bytes_read(&self) -> u64 {
        self.progress.read()
    }

    /// The size of the file, or `None` for a stream or pipe.
    pub fn total_bytes(&self) -> Option<u64> {
        self.progress.total
    }

    pub(crate) fn gather(self) -> Result<Points> {
        self.stream.gather().map(|(points, _)| points).map_err(|e| e.in_file(&self.name))
    }

    fn start(source: Source<'a>, name: &str, options: &Options) -> Result<Self> {
        let progress = source.progress.clone();
        let stream = list::open(source, name, options)?.into_stream(options)?;
        Ok(Self {
            name: name.to_owned(),
            progress,
            stream,
            assumes_degrees: false,
            skipped: 0,
            has_ended: false,
        })
    }

    /// The next block that has points. It counts any skipped rows before it.
    fn next_block(&mut self) -> Result<Option<Points>> {
        let mut passed = Points::new(self.stream.space);
        while let Some(mut block) = self.stream.blocks.next_block()? {
            self.skipped += block.skipped();
            if block.is_empty() || passed.rows() > 0 {
                passed.append(&block)?;
                if passed.is_empty() {
                    continue;
                }
                block = passed;
            }
            if self.assumes_degrees {
                block.take_as_degrees()?;
            }
            return Ok(Some(block));
        }
        Ok(None)
    }
}

impl Iterator for PointReader<'_> {
    type Item = Result<Points>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let block = self.next_block().map_err(|e| e.in_file(&self.name)).transpose();
        self.has_ended = !matches!(block, Some(Ok(_)));
        block
    }
}

impl FusedIterator for PointReader<'_> {}

impl fmt::Debug for PointReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PointReader")
            .field("name", &self.name)
            .field("space", &self.space())
            .finish_non_exhaustive()
    }
}
