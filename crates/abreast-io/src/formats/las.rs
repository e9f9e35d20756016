//! LAS and LAZ, versions 1.0 to 1.4.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};

use crate::content::Content;
use crate::error::{Error, Result};
use crate::lidar::chunks::Chunks;
use crate::lidar::fields::Field;
use crate::lidar::header::LasHeader;
use crate::options::Options;
use crate::points::{Points, Space};
use crate::source::{Progress, Source};
use crate::stream::{BLOCK_POINTS, Blocks, Stream};
use crate::warning::{Warning, WarningKind, counted};

pub(super) fn open<'a>(source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let progress = source.progress.clone();
    let file = source.into_file()?;
    let size = file.metadata().map_err(Error::io)?.len();
    let header = LasHeader::read(&mut BufReader::new(&file), size)?;

    let fields = header.fields();
    let kept = options.kept_columns(&Vec::from_iter(fields.iter().map(|field| &field.name)))?;
    let kept = Vec::from_iter(kept.into_iter().map(|field| fields[field].clone()));
    let keeps_records = options.keeps_records && !options.is_target;
    let (supply, warning) = match header.is_compressed() {
        true => (
            Supply::Compressed(Box::new(Chunks::open(
                file,
                size,
                &header,
                kept.is_empty() && !keeps_records,
            )?)),
            None,
        ),
        false => Supply::plain(file, size, &header)?,
    };

    let crs = header.crs();
    let is_geographic = crs.as_ref().is_some_and(|crs| crs.is_geographic());
    let space = if is_geographic { options.geographic_space() } else { Space::Xyz };
    let (record_len, scalings) = (header.record_len(), header.scalings());
    let records = Vec::new();
    let reader =
        Reader { supply, progress, size, space, record_len, scalings, kept, keeps_records, records, next: 0 };
    let mut stream = Stream::new(space, reader);
    stream.about.crs = crs;
    stream.about.warnings.extend(warning);
    stream.las_header = Some(Box::new(header));
    Ok(Content::Cloud(stream))
}

/// Where the records come from.
enum Supply {
    Plain { file: File, points_left: u64 },
    Compressed(Box<Chunks>),
}

impl Supply {
    /// The room for points settles a count that a writer never filled in.
    fn plain(mut file: File, size: u64, header: &LasHeader) -> Result<(Self, Option<Warning>)> {
        let (start, count) = (u64::from(header.raw.offset_to_point_data), header.count());
        let after = [
            header.raw.evlr.map(|after| after.start_of_first_evlr),
            header.raw.start_of_waveform_data_packet_record,
        ];
        let end = after.into_iter().flatten().filter(|&end| end >= start).fold(size, u64::min);
        let room = end.saturating_sub(start) / header.record_len() as u64;
        let miscount =
            format!("the header counts {}, but the file has room for {room}", counted(count, "point"));
        if count > room {
            return Err(Error::new(format!("the file is cut short: {miscount}")));
        }
        let points_left = if count == 0 { room } else { count };
        let warning = (count < room)
            .then(|| Warning::new(WarningKind::Repaired, format!("{miscount}; reading {points_left}")));
        file.seek(SeekFrom::Start(start)).map_err(Error::io)?;
        Ok((Self::Plain { file, points_left }, warning))
    }

    /// Replaces `records` with the next ones, or at the end with none. Returns how far the file has been read.
    fn next(&mut self, records: &mut Vec<u8>, record_len: usize) -> Result<u64> {
        match self {
            Self::Compressed(chunks) => chunks.next(records),
            Self::Plain { file, points_left } => {
                let points = (BLOCK_POINTS as u64).min(*points_left);
                *points_left -= points;
                records.resize(points as usize * record_len, 0);
                file.read_exact(records).and_then(|()| file.stream_position()).map_err(Error::io)
            }
        }
    }
}

struct Reader {
    supply: Supply,
    progress: Progress,
    size: u64,
    space: Space,
    record_len: usize,
    scalings: [[f64; 2]; 3],
    kept: Vec<Field>,
    keeps_records: bool,
    /// Those from the byte `next` on have not been handed on.
    records: Vec<u8>,
    next: usize,
}

impl Blocks for Reader {
    fn next_block(&mut self) -> Result<Option<Points>> {
        if self.next == self.records.len() {
            self.progress.set_share(self.supply.next(&mut self.records, self.record_len)?, self.size);
            self.next = 0;
        }
        let Some(records) = self.records[self.next..].chunks(BLOCK_POINTS * self.record_len).next() else {
            return Ok(None);
        };
        self.next += records.len();

        let (mut points, mut cell) = (Points::new(self.space), String::new());
        for record in records.chunks_exact(self.record_len) {
            let (wholes, scalings) = (record.as_chunks().0, self.scalings);
            points.push([0, 1, 2].map(|axis| {
                f64::from(i32::from_le_bytes(wholes[axis])) * scalings[axis][0] + scalings[axis][1]
            }))?;
            for field in &self.kept {
                cell.clear();
                field.print(record, &mut cell);
                points.push_text(&cell);
            }
        }
        if self.keeps_records {
            points.set_records(records.to_vec());
        }
        Ok(Some(points))
    }
}
