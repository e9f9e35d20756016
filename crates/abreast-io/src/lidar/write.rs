//! Writing LAS and LAZ, with extra dimensions.

use std::fmt;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use las::raw;
use las::raw::header::{Evlr, LargeFile};
use laz::laszip::{ChunkTable, ChunkTableEntry};
use laz::{LazVlr, LazVlrBuilder};

use super::chunks::encode;
use super::fields::{Extra, padded};
use super::header::{EXTRA_BYTES, LASZIP, LONGEST_RECORD, LasHeader, Vlr};
use super::threads::{map_all, threads};

/// The points in a chunk of LAZ, as other programs have it.
const CHUNK: usize = 50_000;

/// Writes points as LAS or LAZ, each with some more numbers as extra dimensions of type `double`.
///
/// The version, point format, scale, coordinate system and other metadata are those of the header that it is given.
/// Counts and bounds are those of the points written. A spatial index, such as COPC's, and waveforms are left out.
///
/// ```
/// use abreast_io::{LasHeader, LasWriter, Options, PointReader, Points};
///
/// let folder = tempfile::tempdir()?;
/// let (first, second) = (folder.path().join("scan.las"), folder.path().join("copy.laz"));
/// let header = LasHeader::new([0.0; 3], [100.0; 3], None);
/// let mut writer = LasWriter::new(std::fs::File::create(&first)?, &header, &["age"], false)?;
/// writer.push_point([1.0, 2.0, 3.0], &[40.0])?;
/// writer.finish()?;
///
/// let reader = PointReader::open(&first, &Options::new().with_las_records(true))?;
/// let mut writer = LasWriter::new(std::fs::File::create(&second)?, reader.las_header().unwrap(), &["height"], true)?;
/// for block in reader {
///     let block = block?;
///     (0..block.len()).try_for_each(|point| writer.push_record(block.las_record(point), &[7.5]))?;
/// }
/// writer.finish()?;
///
/// let copy = Points::open(&second, &Options::new().with_kept_columns(["age", "height"]))?;
/// assert!(copy.kept(0).eq(["40.0", "7.5"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LasWriter {
    file: File,
    header: LasHeader,
    dimensions: usize,
    /// The records that are not yet written, and how many bytes of them are worth writing.
    records: Vec<u8>,
    enough: usize,
    compression: Option<(LazVlr, ChunkTable)>,
    count: u64,
    by_return: [u64; 16],
    /// The least and greatest whole number on each axis.
    bounds: [[i32; 2]; 3],
}

impl LasWriter {
    /// Starts an empty `file`. If `header` has an extra dimension of the same name as one of the new `dimensions`,
    /// the old one gets the prefix `input_`.
    ///
    /// # Errors
    /// If the file cannot be written, a name is longer than 32 bytes, or a record would be longer than 1,024.
    pub fn new(
        mut file: File,
        header: &LasHeader,
        dimensions: &[&str],
        is_compressed: bool,
    ) -> io::Result<Self> {
        let (mut header, record_len) = (header.clone(), header.record_len() + 8 * dimensions.len());
        if record_len > LONGEST_RECORD {
            return Err(refusal(format!(
                "a point would have {record_len} bytes, past the limit of {LONGEST_RECORD}"
            )));
        }
        let extras = describe(header.extras(), dimensions)?;
        header.vlrs.retain(|vlr| !vlr.is(EXTRA_BYTES) && !vlr.is(LASZIP));
        header.vlrs.extend((!extras.is_empty()).then(|| Vlr::new(EXTRA_BYTES, extras)));

        let format = header.raw.point_data_record_format & 0x3f;
        let mut compression = None;
        if is_compressed {
            let builder =
                LazVlrBuilder::default().with_point_format(format, record_len as u16 - header.format.len());
            let (vlr, mut data) =
                (builder.map_err(io::Error::other)?.with_fixed_chunk_size(CHUNK as u32).build(), Vec::new());
            vlr.write_to(&mut data)?;
            header.vlrs.push(Vlr::new(LASZIP, data));
            compression = Some((vlr, ChunkTable::default()));
        }

        let mut head = vec![0; header.raw.version.header_size().into()];
        let before = Vec::from_iter(header.vlrs.extract_if(.., |vlr| !vlr.is_extended));
        let number_of_variable_length_records = before.len() as u32;
        before.into_iter().try_for_each(|vlr| vlr.write(&mut head))?;
        if header.raw.version.requires_point_data_start_signature() {
            head.extend(raw::POINT_DATA_START_SIGNATURE);
        }
        const HOLDS_WAVEFORMS: u16 = 1 << 1;
        header.raw = raw::Header {
            global_encoding: header.raw.global_encoding & !HOLDS_WAVEFORMS,
            generating_software: padded("abreast"),
            header_size: header.raw.version.header_size(),
            offset_to_point_data: head.len() as u32,
            number_of_variable_length_records,
            point_data_record_format: format | u8::from(is_compressed) << 7,
            point_data_record_length: record_len as u16,
            start_of_waveform_data_packet_record: None,
            padding: Vec::new(),
            ..header.raw
        };
        // Room for the place of the chunks' table.
        head.extend(compression.iter().flat_map(|_| [0; 8]));
        file.write_all(&head)?;
        Ok(Self {
            file,
            header,
            dimensions: dimensions.len(),
            records: Vec::new(),
            enough: CHUNK * record_len * if is_compressed { 2 * threads() } else { 1 },
            compression,
            count: 0,
            by_return: [0; 16],
            bounds: [[i32::MAX, i32::MIN]; 3],
        })
    }

    /// Adds a point by its [record](crate::Points::las_record), with a value for each new dimension.
    ///
    /// # Errors
    /// If the file cannot be written, or the record or the values are not of the length that was announced.
    pub fn push_record(&mut self, record: &[u8], values: &[f64]) -> io::Result<()> {
        if values.len() != self.dimensions || record.len() + 8 * values.len() != self.header.record_len() {
            return Err(refusal("the record or its values do not suit the header".to_owned()));
        }
        for ([least, greatest], &whole) in self.bounds.iter_mut().zip(record.as_chunks().0) {
            let whole = i32::from_le_bytes(whole);
            (*least, *greatest) = (whole.min(*least), whole.max(*greatest));
        }
        self.by_return[usize::from(record[14] & if self.header.format.is_extended { 15 } else { 7 })] += 1;
        self.count += 1;
        self.records.extend(record);
        values.iter().for_each(|value| self.records.extend(value.to_le_bytes()));
        if self.records.len() >= self.enough { self.flush() } else { Ok(()) }
    }

    /// Adds a point as the only return of its pulse, with a value for each new dimension. Its other fields are 0.
    ///
    /// # Errors
    /// As for [`push_record`](Self::push_record), and if the header's scale cannot reach the point.
    pub fn push_point(&mut self, point: [f64; 3], values: &[f64]) -> io::Result<()> {
        let mut record = [0; LONGEST_RECORD];
        for ((bytes, coordinate), [scale, offset]) in
            record.as_chunks_mut().0.iter_mut().zip(point).zip(self.header.scalings())
        {
            let whole = ((coordinate - offset) / scale).round();
            if f64::from(whole as i32) != whole {
                return Err(refusal(format!("{coordinate:e} is out of the reach of the header's scale")));
            }
            *bytes = (whole as i32).to_le_bytes();
        }
        record[14] = if self.header.format.is_extended { 1 | 1 << 4 } else { 1 | 1 << 3 };
        self.push_record(&record[..self.header.record_len() - 8 * self.dimensions], values)
    }

    /// Completes the file. Without this, it cannot be read.
    ///
    /// # Errors
    /// If the file cannot be written, or has more points than its version can count.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let mut raw = self.summed_up()?;
        let (mut tail, end) = (Vec::new(), self.file.stream_position()?);
        self.compression.iter().try_for_each(|(vlr, table)| table.write_to(&mut tail, vlr))?;
        let (start_of_first_evlr, number_of_evlrs) = (end + tail.len() as u64, self.header.vlrs.len() as u32);
        raw.evlr = (number_of_evlrs > 0).then_some(Evlr { start_of_first_evlr, number_of_evlrs });
        self.header.vlrs.into_iter().try_for_each(|vlr| vlr.write(&mut tail))?;
        self.file.write_all(&tail)?;

        if self.compression.is_some() {
            self.file.seek(SeekFrom::Start(raw.offset_to_point_data.into()))?;
            self.file.write_all(&end.to_le_bytes())?;
        }
        let mut head = Vec::new();
        raw.write_to(&mut head).map_err(io::Error::other)?;
        self.file.rewind()?;
        self.file.write_all(&head)
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.compression {
            None => self.file.write_all(&self.records)?,
            Some((vlr, table)) => {
                let chunks = self.records.chunks(CHUNK * self.header.record_len()).collect();
                for chunk in map_all(chunks, |records| encode(vlr.items(), records)) {
                    let chunk = chunk?;
                    table.push(ChunkTableEntry { point_count: CHUNK as u64, byte_count: chunk.len() as u64 });
                    self.file.write_all(&chunk)?;
                }
            }
        }
        self.records.clear();
        Ok(())
    }

    /// The header, with the counts and bounds of the points.
    fn summed_up(&self) -> io::Result<raw::Header> {
        let LasHeader { raw, format, .. } = &self.header;
        let (is_large, is_short) = (raw.version.minor >= 4, u32::try_from(self.count).is_ok());
        if !is_large && !is_short {
            return Err(refusal(format!("LAS {} cannot count {} points", raw.version, self.count)));
        }
        // The counts of the versions before 1.4 stay 0 where those could not read the file.
        let legacy = |count| if is_short && !(is_large && format.is_extended) { count as u32 } else { 0 };
        let [[min_x, max_x], [min_y, max_y], [min_z, max_z]] = [0, 1, 2].map(|axis| {
            let [scale, offset] = self.header.scalings()[axis];
            let [first, last] = self.bounds[axis].map(|whole| f64::from(whole) * scale + offset);
            if self.count == 0 { [0.0; 2] } else { [first.min(last), first.max(last)] }
        });
        let number_of_points_by_return = std::array::from_fn(|at| self.by_return[at + 1]);
        Ok(raw::Header {
            number_of_point_records: legacy(self.count),
            number_of_points_by_return: std::array::from_fn(|at| legacy(self.by_return[at + 1])),
            large_file: Some(LargeFile { number_of_point_records: self.count, number_of_points_by_return }),
            min_x,
            max_x,
            min_y,
            max_y,
            min_z,
            max_z,
            ..raw.clone()
        })
    }
}

impl fmt::Debug for LasWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LasWriter").field("count", &self.count).finish_non_exhaustive()
    }
}

/// The descriptions of the old extra dimensions and then the new ones.
fn describe(mut extras: Vec<Extra>, dimensions: &[&str]) -> io::Result<Vec<u8>> {
    for &name in dimensions {
        let mut free = name.to_owned();
        while extras.iter().any(|extra| extra.name() == free) {
            free.insert_str(0, "input_");
        }
        if free.len() > Extra::LONGEST_NAME {
            return Err(refusal(format!("the name {free} is longer than the 32 bytes that LAS allows")));
        }
        extras.iter_mut().filter(|extra| extra.name() == name).for_each(|extra| extra.rename(&free));
        extras.push(Extra::double(name));
    }
    Ok(extras.iter().flat_map(|extra| extra.0).collect())
}

fn refusal(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause)
}
