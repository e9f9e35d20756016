//! The pages of a column, checked before the decoder reserves memory by their counts.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{CompressionCodec, Encoding};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;

use crate::scalar::little_endian;

/// A page may unpack to this many bytes, or to [`MOST_PER_BYTE`] times the file's size if that is more.
const ALWAYS_ALLOWED: u64 = 64 << 20;
const MOST_PER_BYTE: u64 = 1000;

pub(super) struct Input {
    pub file: File,
    pub size: u64,
}

impl Input {
    /// How many rows the file may have, and how many values a column. A run of any length takes a few bytes.
    pub fn most_values(&self) -> u64 {
        self.size.saturating_mul(256).max(1 << 22)
    }

    /// How many bytes a page may unpack to, and all the values of a column add up to.
    pub fn most_bytes(&self) -> u64 {
        self.size.saturating_mul(MOST_PER_BYTE).max(ALWAYS_ALLOWED)
    }
}

impl Length for Input {
    fn len(&self) -> u64 {
        self.size
    }
}

impl ChunkReader for Input {
    type T = PageHeader;

    fn get_read(&self, start: u64) -> Result<PageHeader> {
        Ok(PageHeader { reader: self.file.get_read(start)?, limit: Some(self.most_bytes()) })
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        if start.saturating_add(length as u64) > self.size {
            return Err(broken("a page runs past the end of the file"));
        }
        self.file.get_bytes(start, length)
    }
}

/// Reads from the start of a page's header, if the size that it claims is within a limit.
pub(super) struct PageHeader {
    reader: io::BufReader<File>,
    /// `None` once it has been checked.
    limit: Option<u64>,
}

impl Read for PageHeader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(limit) = self.limit.take() {
            // In Thrift, 0x15 marks the next field as an integer. The first is the page's type.
            let [0x15, 0..0x80, 0x15, ref rest @ ..] = *self.reader.fill_buf()? else {
                return Err(io::Error::other("a page's header is broken"));
            };
            if varint(&mut &*rest).is_none_or(|doubled| doubled / 2 > limit) {
                return Err(io::Error::other(format!(
                    "a page unpacks to more than the limit of {limit} bytes"
                )));
            }
        }
        self.reader.read(buffer)
    }
}

pub(super) struct Pages {
    pages: SerializedPageReader<Input>,
    /// How many more values the column's pages may have.
    left: u64,
    /// How many lists of levels come before the values of a page.
    levels: usize,
}

impl Pages {
    pub fn new(input: &Arc<Input>, chunk: &ColumnChunkMetaData, rows: usize) -> Result<Self> {
        use CompressionCodec::{GZIP, SNAPPY, UNCOMPRESSED, ZSTD};
        let (codec, column) = (chunk.compression_codec(), chunk.column_descr());
        if !matches!(codec, UNCOMPRESSED | SNAPPY | GZIP | ZSTD) {
            return Err(broken(&format!("{codec:?} is not read; compress it with snappy, zstd or gzip")));
        } else if chunk.file_path().is_some_and(|path| !path.is_empty()) {
            return Err(broken("its rows are in other files; name one of those"));
        } else if chunk
            .dictionary_page_offset()
            .unwrap_or(chunk.data_page_offset())
            .min(chunk.compressed_size())
            < 0
        {
            return Err(broken("a column lies outside the file"));
        }
        let pages = SerializedPageReader::new(Arc::clone(input), chunk, rows, None)?;
        let levels = usize::from(column.max_rep_level() > 0) + usize::from(column.max_def_level() > 0);
        Ok(Self { pages, left: chunk.num_values() as u64, levels })
    }

    fn check(&mut self, page: &Page) -> Option<()> {
        let (mut bytes, count) = (&page.buffer()[..], u64::from(page.num_values()));
        if page.is_dictionary_page() {
            return (count <= bytes.len() as u64 + 2).then_some(());
        }
        self.left = self.left.checked_sub(count)?;
        let runs = match page.encoding() {
            Encoding::DELTA_LENGTH_BYTE_ARRAY => 1,
            Encoding::DELTA_BYTE_ARRAY => 2,
            _ => return Some(()),
        };
        if let Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len, .. } = *page {
            bytes.split_off(..def_levels_byte_len.checked_add(rep_levels_byte_len)? as usize)?;
        } else {
            for _ in 0..self.levels {
                let length = little_endian(bytes.split_off(..4)?);
                bytes.split_off(..length as usize)?;
            }
        }
        (0..runs).try_for_each(|_| if bytes.is_empty() { Some(()) } else { skip_lengths(&mut bytes, count) })
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        match self.pages.get_next_page()? {
            Some(page) if self.check(&page).is_none() => {
                Err(broken("a page claims more values than it can hold"))
            }
            page => Ok(page),
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

/// Passes over the lengths of some strings, packed as differences, if there are no more than `most`.
fn skip_lengths(bytes: &mut &[u8], most: u64) -> Option<()> {
    let (block, miniblocks, count, _first) = (varint(bytes)?, varint(bytes)?, varint(bytes)?, varint(bytes)?);
    let (each, mut left) =
        (block.checked_div(miniblocks)?, (count <= most).then_some(count.saturating_sub(1))?);
    while left > 0 {
        varint(bytes)?;
        for &width in bytes.split_off(..miniblocks as usize)? {
            if left > 0 {
                bytes.split_off(..(each.checked_mul(width.into())? / 8) as usize)?;
                left = left.saturating_sub(each);
            }
        }
    }
    Some(())
}

/// Takes a number of seven bits to the byte, lowest first.
pub(super) fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().take(10).position(|&byte| byte < 0x80)?;
    Some(bytes.split_off(..=last)?.iter().rfold(0, |value, &byte| value << 7 | u64::from(byte & 0x7f)))
}

pub(super) fn broken(cause: &str) -> ParquetError {
    ParquetError::General(cause.to_owned())
}
