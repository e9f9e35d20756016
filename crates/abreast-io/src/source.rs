//! Buffered input that can look ahead, and counts bytes and lines.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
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
}

struct Counted<R>(R, Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.read.fetch_add(count as u64, Ordering::Relaxed);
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
}

impl<'a> Source<'a> {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(Error::io)?;
        let metadata = file.metadata().map_err(Error::io)?;
        Ok(Self::new(file, metadata.is_file().then_some(metadata.len())))
    }

    pub fn new(reader: impl Read + Send + 'a, total: Option<u64>) -> Self {
        let progress = Progress { read: Arc::default(), total };
        Self::over(Box::new(Counted(reader, progress.clone())), progress)
    }

    fn over(reader: Box<dyn Read + Send + 'a>, progress: Progress) -> Self {
        Self { reader, buffer: Vec::new(), start: 0, end: 0, ended: false, line: 0, progress }
    }

    /// The same input as text: UTF-16 decoded, no byte-order mark, and `\n` after every line.
    pub fn into_text(mut self) -> Result<Self> {
        let head = self.peek(HEAD)?.to_vec();
        let utf16 = text::utf16(&head);
        self.consume(head.len());
        let ahead = Cursor::new([&head, &self.buffer[self.start..self.end]].concat());
        // A terminal would wait for more if it were read again after its end.
        let rest = self.reader.take(if self.ended { 0 } else { u64::MAX });
        Ok(Self::over(Box::new(text::normalized(ahead.chain(rest), utf16)), self.progress))
    }

    /// The next `count` bytes, or fewer if the input ends first.
    #[inline]
    pub fn peek(&mut self, count: usize) -> Result<&[u8]> {
        if self.end - self.start < count && !self.ended {
            self.fill(count)?;
        }
        Ok(&self.buffer[self.start..self.end.min(self.start + count)])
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

    /// The whole input as one string.
    pub fn into_string(self) -> Result<String> {
        let mut bytes = Vec::new();
        self.into_text()?.reader.read_to_end(&mut bytes).map_err(Error::io)?;
        Ok(String::from_utf8(bytes).unwrap_or_else(|error| text::decode(error.as_bytes()).into_owned()))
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
