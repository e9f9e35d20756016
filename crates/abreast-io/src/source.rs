//! Buffered input that can look ahead, and counts bytes and lines.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result};
use crate::text;

/// The longest line of a table or of a text mesh, in bytes.
pub(crate) const LONGEST_LINE: usize = 1 << 20;

/// How much is read at a time, at least, and how much is looked at to tell a format.
pub(crate) const HEAD: usize = 1 << 16;

pub(crate) fn line_too_long() -> Error {
    Error::new("the line is longer than the limit of 1 MiB")
}

/// How far the underlying file has been read, before any decoding.
#[derive(Clone)]
pub(crate) struct Progress {
    read: Arc<AtomicU64>,
    pub total: Option<u64>,
}

impl Progress {
    pub fn read(&self) -> u64 {
        self.read.load(Ordering::Relaxed)
    }

    /// For a file that is read by other means: says that `done` of `all` its records have been.
    #[cfg(any(feature = "las", feature = "parquet", feature = "shapefile"))]
    pub fn set_share(&self, done: u64, all: u64) {
        if let Some(total) = self.total {
            self.read.store(
                (u128::from(total) * u128::from(done.min(all)) / u128::from(all.max(1))) as u64,
                Ordering::Relaxed,
            );
        }
    }
}

struct Counted<R>(R, Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

/// What gzip unpacks, up to a limit.
#[cfg(feature = "gzip")]
struct Unpacked<R> {
    decoder: flate2::read::MultiGzDecoder<R>,
    size: u64,
    packed: Progress,
}

#[cfg(feature = "gzip")]
impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const ALWAYS_ALLOWED: u64 = 64 << 20;
        const MOST_PER_BYTE: u64 = 200;
        let count = self
            .decoder
            .read(buffer)
            .map_err(|e| io::Error::new(e.kind(), format!("as gzip: {e}; is it cut short?")))?;
        self.size += count as u64;
        if self.size > ALWAYS_ALLOWED.max(self.packed.read().saturating_mul(MOST_PER_BYTE)) {
            let cause = format!(
                "it unpacks to over {MOST_PER_BYTE} times its size, which is the limit; unpack it first"
            );
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        Ok(count)
    }
}

pub(crate) struct Source<'a> {
    reader: Box<dyn Read + Send + 'a>,
    /// `buffer[start..end]` has been read but not consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// How many lines `next_line` has returned.
    pub line: u64,
    pub progress: Progress,
    /// The size of the content, if that is a regular file as it is.
    pub size: Option<u64>,
    /// Where that file is.
    pub path: Option<PathBuf>,
}

impl<'a> Source<'a> {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(Error::io)?;
        let metadata = file.metadata().map_err(Error::io)?;
        if metadata.is_dir() {
            let cause = "it is a folder; name one file, as a data set in several parts is not read";
            return Err(Error::io(io::Error::new(io::ErrorKind::IsADirectory, cause)));
        }
        let size = metadata.is_file().then_some(metadata.len());
        Ok(Self { size, path: size.map(|_| path.to_owned()), ..Self::new(file, size) })
    }

    pub fn new(reader: impl Read + Send + 'a, total: Option<u64>) -> Self {
        let progress = Progress { read: Arc::default(), total };
        Self::over(Box::new(Counted(reader, progress.clone())), progress)
    }

    fn over(reader: Box<dyn Read + Send + 'a>, progress: Progress) -> Self {
        Self {
            reader,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
            line: 0,
            progress,
            size: None,
            path: None,
        }
    }

    /// All that has not been consumed.
    fn into_reader(self) -> impl Read + Send + 'a {
        // A terminal would wait for more if it were read again after its end.
        let rest = self.reader.take(if self.ended { 0 } else { u64::MAX });
        Cursor::new(self.buffer[self.start..self.end].to_vec()).chain(rest)
    }

    /// What the input unpacks to.
    #[cfg(feature = "gzip")]
    pub fn gunzip(self) -> Self {
        let packed = self.progress.clone();
        let decoder = flate2::read::MultiGzDecoder::new(self.into_reader());
        Self::over(Box::new(Unpacked { decoder, size: 0, packed: packed.clone() }), packed)
    }

    /// The input from its start, for formats that must seek. A stream is copied to a nameless file.
    #[cfg_attr(not(any(feature = "las", feature = "parquet", feature = "shapefile")), expect(dead_code))]
    pub fn into_file(self) -> Result<File> {
        let file = match &self.path {
            Some(path) => File::open(path),
            None => tempfile::tempfile().and_then(|mut copy| {
                io::copy(&mut self.into_reader(), &mut copy)?;
                copy.rewind().map(|()| copy)
            }),
        };
        file.map_err(Error::io)
    }

    /// The same input as text: UTF-16 decoded, no byte-order mark, and `\n` after every line.
    pub fn into_text(mut self) -> Result<Self> {
        let (utf16, progress, size) = (text::utf16(self.peek(HEAD)?), self.progress.clone(), self.size);
        Ok(Self { size, ..Self::over(Box::new(text::normalized(self.into_reader(), utf16)), progress) })
    }

    /// The next `count` bytes, or fewer if the input ends first.
    #[inline]
    pub fn peek(&mut self, count: usize) -> Result<&[u8]> {
        if self.end - self.start < count && !self.ended {
            self.fill(count)?;
        }
        Ok(&self.buffer[self.start..self.end.min(self.start.saturating_add(count))])
    }

    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// Consumes exactly `count` bytes, or none if the input ends first.
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<Option<&[u8]>> {
        if self.peek(count)?.len() < count {
            return Ok(None);
        }
        self.consume(count);
        Ok(Some(&self.buffer[self.start - count..self.start]))
    }

    /// Consumes a line, and returns its number and its text without surrounding blanks.
    pub fn next_line(&mut self) -> Result<Option<(u64, &[u8])>> {
        let mut window = 256;
        let length = loop {
            let ahead = self.peek(window)?;
            match memchr::memchr(b'\n', ahead) {
                Some(end) => break end + 1,
                None if ahead.len() < window => break ahead.len(),
                None if window >= LONGEST_LINE => return Err(line_too_long().at(self.line + 1)),
                None => window *= 4,
            }
        };
        if length == 0 {
            return Ok(None);
        }
        self.line += 1;
        let number = self.line;
        Ok(self.take(length)?.map(|line| (number, line.trim_ascii())))
    }

    /// Consumes as much as `measure` says of the bytes ahead. It is shown more while it says `None`, up to
    /// `longest`. If the input ends first, that is the item's end too.
    pub fn take_item(
        &mut self,
        longest: usize,
        measure: impl Fn(&[u8]) -> Result<Option<usize>>,
    ) -> Result<&[u8]> {
        let mut window = 1024;
        let length = loop {
            let ahead = self.peek(window)?;
            match measure(ahead)? {
                Some(length) => break length,
                None if ahead.len() < window => break ahead.len(),
                None if window >= longest => {
                    return Err(Error::new(format!(
                        "what starts here is longer than the limit of {} MiB",
                        longest >> 20
                    )));
                }
                None => window *= 4,
            }
        };
        Ok(self.take(length)?.unwrap_or_default())
    }

    /// Consumes all that is left.
    pub fn take_rest(&mut self) -> Result<Vec<u8>> {
        let mut bytes = self.buffer[self.start..self.end].to_vec();
        self.start = self.end;
        if !std::mem::replace(&mut self.ended, true) {
            self.reader.read_to_end(&mut bytes).map_err(Error::io)?;
        }
        Ok(bytes)
    }

    fn fill(&mut self, count: usize) -> Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while self.end < count && !self.ended {
            // The buffer grows with what arrives, so a small file never pays for a whole block.
            if self.end == self.buffer.len() {
                self.buffer.resize((4 * self.end).min(count).max(HEAD), 0);
            }
            match self.reader.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(read) => self.end += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(error)),
            }
        }
        Ok(())
    }
}
