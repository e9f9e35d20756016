//! LAZ: runs of points, each compressed by itself, and so decoded and encoded side by side.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use laz::laszip::ChunkTable;
use laz::record::{
    LayeredPointRecordCompressor, LayeredPointRecordDecompressor, RecordCompressor, RecordDecompressor,
    SequentialPointRecordCompressor, SequentialPointRecordDecompressor,
};
use laz::{DecompressionSelection, LazItem, LazItemRecordBuilder, LazItemType, LazVlr};

use super::header::{LASZIP, LasHeader};
use super::threads::{map_all, threads};
use crate::error::{Error, Result, relayed};
use crate::panics;

/// The decoded bytes that each thread is given at a time.
const SHARE: usize = 1 << 22;

/// A chunk that decodes to more bytes than this is taken in pieces.
const LARGEST_PIECE: usize = 1 << 24;

/// The chunks of a file, as they are decoded.
pub struct Chunks {
    file: File,
    codec: Codec,
    waiting: VecDeque<Span>,
    /// A large chunk that is partly decoded.
    begun: Option<Chunk>,
}

/// The bytes of a chunk, and its points.
#[derive(Clone, Copy)]
struct Span {
    bytes: u64,
    points: u64,
}

struct Codec {
    items: Vec<LazItem>,
    record_len: usize,
    selection: DecompressionSelection,
}

struct Chunk {
    /// Its bytes, until the decoder takes them.
    bytes: Vec<u8>,
    decoder: Option<Box<dyn RecordDecompressor<Cursor<Vec<u8>>> + Send + Sync>>,
    points_left: u64,
}

impl Chunks {
    /// With `only_positions`, the rest of each record may be left undecoded.
    pub fn open(mut file: File, size: u64, header: &LasHeader, only_positions: bool) -> Result<Self> {
        let description = header.data(LASZIP).ok_or_else(|| broken("it lacks the record that says how"))?;
        let vlr = LazVlr::from_buffer(description).map_err(broken)?;
        let (format, record_len) = (header.raw.point_data_record_format & 0x3f, header.record_len());
        let extra = (record_len - usize::from(header.format.len())) as u16;
        let expected = LazItemRecordBuilder::default_for_point_format_id(format, extra).map_err(broken)?;
        let layout = |item: &LazItem| (item.item_type(), item.size());
        if !vlr.items().iter().map(layout).eq(expected.iter().map(layout)) {
            return Err(broken("it does not suit the points' format"));
        }

        let (start, points) = (u64::from(header.raw.offset_to_point_data), header.count());
        // The first version had no chunks.
        let (start, waiting) = match description[0] {
            1 => (start, VecDeque::from([Span { bytes: size.saturating_sub(start), points }])),
            _ => (start + 8, read_table(&mut file, start..size, &vlr, header)?),
        };
        file.seek(SeekFrom::Start(start)).map_err(Error::io)?;
        let selection = match only_positions {
            true => DecompressionSelection::base().decompress_z(),
            false => DecompressionSelection::all(),
        };
        Ok(Self {
            file,
            codec: Codec { items: vlr.items().clone(), record_len, selection },
            waiting,
            begun: None,
        })
    }

    /// Replaces `records` with the next ones, or at the end with none. Returns how far the file has been read.
    pub fn next(&mut self, records: &mut Vec<u8>) -> Result<u64> {
        let (record_len, mut round, mut total) = (self.codec.record_len, Vec::new(), 0);
        while total < SHARE * threads()
            && let Some(chunk) = self.next_chunk()?
        {
            let points = chunk.points_left.min((LARGEST_PIECE / record_len) as u64);
            let is_whole = points == chunk.points_left;
            total += points as usize * record_len;
            round.push((chunk, points as usize * record_len));
            if !is_whole {
                break;
            }
        }
        records.resize(total, 0);
        let mut rest = &mut records[..];
        let jobs =
            round.iter_mut().map(|(chunk, len)| (chunk, rest.split_off_mut(..*len).unwrap_or_default()));
        let outcomes = map_all(jobs.collect(), |(chunk, records)| chunk.decode(&self.codec, records));
        outcomes.into_iter().collect::<Result<()>>()?;
        self.begun = round.pop().map(|(chunk, _)| chunk).filter(|chunk| chunk.points_left > 0);
        self.file.stream_position().map_err(Error::io)
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        let None = self.begun else { return Ok(self.begun.take()) };
        let Some(span) = self.waiting.pop_front() else { return Ok(None) };
        let mut bytes = Vec::new();
        (&self.file).take(span.bytes).read_to_end(&mut bytes).map_err(Error::io)?;
        Ok(Some(Chunk { bytes, decoder: None, points_left: span.points }))
    }
}

/// Reads the table of the chunks, which starts with the place of the rest, and checks it against the header.
fn read_table(
    file: &mut File,
    place: std::ops::Range<u64>,
    vlr: &LazVlr,
    header: &LasHeader,
) -> Result<VecDeque<Span>> {
    let cut_short = || Error::new("the file is cut short: the table of its LAZ chunks is missing");
    let mut number_at = |at| {
        let mut bytes = [0; 8];
        file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(&mut bytes)).ok()?;
        Some(u64::from_le_bytes(bytes))
    };
    let first = place.start + 8;
    // A writer that could not go back has put the place at the very end.
    let table_at = number_at(place.start)
        .and_then(|at| if at == u64::MAX { number_at(place.end - 8) } else { Some(at) });
    let table_at = table_at.filter(|at| (first..place.end).contains(at)).ok_or_else(cut_short)?;

    // A chunk starts with a whole record. `laz` would allocate for any count.
    let (count, mut room) = (number_at(table_at).ok_or_else(cut_short)? >> 32, table_at - first);
    if count > room / header.record_len() as u64 + 1 {
        return Err(broken("its table counts more chunks than the file can hold"));
    }
    file.seek(SeekFrom::Start(table_at)).map_err(Error::io)?;
    let is_variable = vlr.uses_variable_size_chunks();
    let table = guarded(|| ChunkTable::read(&mut BufReader::new(file), is_variable))?;

    let (mut spans, mut left) = (VecDeque::new(), header.count());
    let miscounted =
        || Error::new(format!("the header counts {} points, but the LAZ chunks do not", header.count()));
    for entry in &table {
        let points = if is_variable { entry.point_count } else { left.min(vlr.chunk_size().into()) };
        room = room.checked_sub(entry.byte_count).ok_or_else(|| broken("a chunk runs past the end"))?;
        left = left.checked_sub(points).ok_or_else(miscounted)?;
        if points == 0 && entry.byte_count >= header.record_len() as u64 {
            return Err(miscounted());
        }
        spans.push_back(Span { bytes: entry.byte_count, points });
    }
    if left == 0 { Ok(spans) } else { Err(miscounted()) }
}

impl Chunk {
    fn decode(&mut self, codec: &Codec, records: &mut [u8]) -> Result<()> {
        if records.is_empty() {
            return Ok(());
        }
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => {
                let bytes = Cursor::new(std::mem::take(&mut self.bytes));
                let decoder = none.insert(if is_layered(&codec.items) {
                    check_layers(bytes.get_ref(), codec, self.points_left)?;
                    Box::new(LayeredPointRecordDecompressor::new(bytes))
                } else {
                    Box::new(SequentialPointRecordDecompressor::new(bytes))
                });
                decoder.set_fields_from(&codec.items).map_err(broken)?;
                decoder.set_selection(codec.selection);
                decoder
            }
        };
        self.points_left -= (records.len() / codec.record_len) as u64;
        guarded(|| decoder.decompress_many(records))
    }
}

/// Whether each field has a layer of the chunk to itself, as in the point formats from 6 on.
fn is_layered(items: &[LazItem]) -> bool {
    items[0].item_type() == LazItemType::Point14
}

/// After its first record, a chunk gives its count and the size of each layer, for which `laz` would allocate.
fn check_layers(chunk: &[u8], codec: &Codec, points: u64) -> Result<()> {
    let layers = codec.items.iter().map(|item| match item.item_type() {
        LazItemType::Point14 => 9,
        LazItemType::RGBNIR14 => 2,
        LazItemType::Byte14(count) => count.into(),
        _ => 1,
    });
    let numbers = chunk.get(codec.record_len..).unwrap_or_default().as_chunks().0.iter();
    let mut numbers = numbers.map(|&number| u64::from(u32::from_le_bytes(number)));
    let is_sound =
        numbers.next() == Some(points) && numbers.take(layers.sum()).sum::<u64>() <= chunk.len() as u64;
    if is_sound { Ok(()) } else { Err(broken("a chunk's counts are wrong")) }
}

/// The compressed chunk of some records.
pub fn encode(items: &Vec<LazItem>, records: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder: Box<dyn RecordCompressor<Vec<u8>>> = match is_layered(items) {
        true => Box::new(LayeredPointRecordCompressor::new(Vec::new())),
        false => Box::new(SequentialPointRecordCompressor::new(Vec::new())),
    };
    encoder.set_fields_from(items).map_err(io::Error::other)?;
    encoder.compress_many(records)?;
    encoder.done()?;
    Ok(encoder.box_into_inner())
}

/// Runs a decoder of `laz`, which trusts its input, and can panic on some that no encoder gives.
fn guarded<T>(decode: impl FnOnce() -> io::Result<T>) -> Result<T> {
    let outcome = panics::caught(decode).and_then(io::Result::ok);
    outcome.ok_or_else(|| broken("the points cannot be decoded"))
}

fn broken(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the LAZ compression is broken: {}", relayed(cause)))
}
