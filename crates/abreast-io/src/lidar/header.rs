//! All of a file but its points.

use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};

use las::point::Format;
use las::raw::vlr::RecordLength;
use las::{Version, raw};

use super::crs;
use super::fields::{self, Extra, Field, padded, text};
use crate::crs::Crs;
use crate::error::{Error, Result, relayed};

/// The longest record of a point. LAZ needs about 10 kB of tables for each extra byte.
pub(crate) const LONGEST_RECORD: usize = 1024;

/// The most bytes in the variable-length records that are kept.
const MOST_METADATA: u64 = 1 << 26;

/// The bit of `global_encoding` that says the coordinate system is well-known text.
const HAS_WKT: u16 = 1 << 4;

pub(crate) const EXTRA_BYTES: (&str, u16) = ("LASF_Spec", 4);
pub(crate) const LASZIP: (&str, u16) = (laz::LazVlr::USER_ID, laz::LazVlr::RECORD_ID);

/// What a LAS or LAZ file holds besides its points: their format and scale, the coordinate system and other metadata.
///
/// It comes from [`PointReader::las_header`](crate::PointReader::las_header). See [`LasWriter`](crate::LasWriter)
/// for an example.
#[derive(Clone)]
pub struct LasHeader {
    pub(crate) raw: raw::Header,
    /// Without its extra bytes.
    pub(crate) format: Format,
    pub(crate) vlrs: Vec<Vlr>,
}

/// A variable-length record.
#[derive(Clone)]
pub(crate) struct Vlr {
    user: String,
    id: u16,
    description: [u8; 32],
    pub data: Vec<u8>,
    /// Whether it comes after the points.
    pub is_extended: bool,
}

impl LasHeader {
    /// The names of the values that a point's record can have by the standard. They are columns to
    /// [keep](crate::Options::with_kept_columns), as are a file's extra dimensions.
    pub const FIELDS: &[&str] = &[
        "x",
        "y",
        "z",
        "intensity",
        "return_number",
        "number_of_returns",
        "classification",
        "withheld",
        "user_data",
        "point_source_id",
        "scan_angle",
        "gps_time",
        "red",
        "green",
        "blue",
        "nir",
    ];

    /// The header of a new LAS 1.4 file, for points from `min` to `max`. The scale of each axis is the least
    /// power of ten, down to 1e-12, at which they fit, so a coordinate is kept within 1e-9 of their extent.
    #[must_use]
    pub fn new(min: [f64; 3], max: [f64; 3], crs: Option<&Crs>) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| scaling(min[axis], max[axis]));
        let version = Version::new(1, 4);
        let wkt = crs
            .and_then(Crs::wkt)
            .map(|wkt| Vlr::new((crs::USER, crs::WKT), [wkt.as_bytes(), b"\0"].concat()));
        let global_encoding = if wkt.is_some() { HAS_WKT } else { 0 };
        let keys = || Some(Vlr::new((crs::USER, crs::GEO_KEYS), crs::to_keys(crs?)?));
        let raw = raw::Header {
            version,
            global_encoding,
            header_size: version.header_size(),
            x_scale_factor: x[0],
            y_scale_factor: y[0],
            z_scale_factor: z[0],
            x_offset: x[1],
            y_offset: y[1],
            z_offset: z[1],
            ..raw::Header::default()
        };
        Self { raw, format: Format::default(), vlrs: Vec::from_iter(wkt.or_else(keys)) }
    }

    pub(crate) fn read(file: &mut (impl Read + Seek), size: u64) -> Result<Self> {
        let raw = raw::Header::read_from(&mut *file).map_err(broken)?;
        if raw.version.major != 1 || raw.version.minor > 4 {
            return Err(Error::new(format!(
                "the file is LAS {}; versions 1.0 to 1.4 can be read",
                raw.version
            )));
        }
        let format = Format::new(raw.point_data_record_format & 0x3f).map_err(broken)?;
        let mut header = Self { raw, format, vlrs: Vec::new() };
        if !(usize::from(format.len())..=LONGEST_RECORD).contains(&header.record_len()) {
            let (len, least) = (header.record_len(), format.len());
            return Err(broken(format!("a point has {len} bytes, and not {least} to {LONGEST_RECORD}")));
        }
        let is_sound =
            |[scale, offset]: [f64; 2]| scale != 0.0 && (scale.abs() * 4e9 + offset.abs()).is_finite();
        if !header.scalings().into_iter().all(is_sound) {
            return Err(broken("a scale is 0, or a scale or offset is not finite"));
        }
        if header.raw.offset_to_point_data < header.raw.version.header_size().into() {
            return Err(broken("the points start inside it"));
        }

        let (start, count) = (header.raw.header_size.into(), header.raw.number_of_variable_length_records);
        header.read_vlrs(file, start..size.min(header.raw.offset_to_point_data.into()), count, false)?;
        if let Some(after) = header.raw.evlr {
            header.read_vlrs(file, after.start_of_first_evlr..size, after.number_of_evlrs, true)?;
        }
        Ok(header)
    }

    fn read_vlrs(
        &mut self,
        file: &mut (impl Read + Seek),
        mut place: std::ops::Range<u64>,
        count: u32,
        is_extended: bool,
    ) -> Result<()> {
        let (head_len, length_len) = if is_extended { (60, 8) } else { (54, 2) };
        let mut kept = 0;
        for _ in 0..count {
            let cut_short = || broken("a variable-length record is cut short");
            let room = place.end.checked_sub(place.start.saturating_add(head_len)).ok_or_else(cut_short)?;
            // `las` would allocate whatever length the record claims.
            let (mut head, mut length) = ([0; 28], [0; 8]);
            file.seek(SeekFrom::Start(place.start))
                .and_then(|_| file.read_exact(&mut head))
                .map_err(Error::io)?;
            length[..length_len].copy_from_slice(&head[20..][..length_len]);
            let length =
                Some(u64::from_le_bytes(length)).filter(|&length| length <= room).ok_or_else(cut_short)?;
            let (user, id) = (text(&head[2..18]), u16::from_le_bytes([head[18], head[19]]));

            let is_dropped = is_about_places(&user, id);
            kept += head_len + if is_dropped { 0 } else { length };
            if kept > MOST_METADATA {
                return Err(Error::new("the variable-length records are past the limit of 64 MiB"));
            } else if !is_dropped {
                file.seek(SeekFrom::Start(place.start)).map_err(Error::io)?;
                let raw::Vlr { description, data, .. } =
                    raw::Vlr::read_from(&mut *file, is_extended).map_err(broken)?;
                self.vlrs.push(Vlr { user, id, description, data, is_extended });
            }
            place.start += head_len + length;
        }
        Ok(())
    }

    pub(crate) fn record_len(&self) -> usize {
        self.raw.point_data_record_length.into()
    }

    pub(crate) fn count(&self) -> u64 {
        let large = self.raw.large_file.map_or(0, |large| large.number_of_point_records);
        if large == 0 { self.raw.number_of_point_records.into() } else { large }
    }

    pub(crate) fn is_compressed(&self) -> bool {
        self.raw.point_data_record_format & 0xc0 != 0
    }

    /// The scale and offset of each axis.
    pub(crate) fn scalings(&self) -> [[f64; 2]; 3] {
        let raw = &self.raw;
        [
            [raw.x_scale_factor, raw.x_offset],
            [raw.y_scale_factor, raw.y_offset],
            [raw.z_scale_factor, raw.z_offset],
        ]
    }

    pub(crate) fn data(&self, key: (&str, u16)) -> Option<&[u8]> {
        self.vlrs.iter().find(|vlr| vlr.is(key)).map(|vlr| &vlr.data[..])
    }

    pub(crate) fn crs(&self) -> Option<Crs> {
        let wkt =
            [crs::USER, "liblas"].into_iter().find_map(|user| crs::from_wkt(self.data((user, crs::WKT))?));
        let keys = self.data((crs::USER, crs::GEO_KEYS)).and_then(crs::from_keys);
        if self.raw.global_encoding & HAS_WKT != 0 { wkt.or(keys) } else { keys.or(wkt) }
    }

    /// The descriptions of a record's extra bytes: all of those bytes, and no more.
    pub(crate) fn extras(&self) -> Vec<Extra> {
        let mut left = self.record_len() - usize::from(self.format.len());
        let described =
            self.vlrs.iter().filter(|vlr| vlr.is(EXTRA_BYTES)).flat_map(|vlr| vlr.data.as_chunks().0);
        let mut extras = Vec::from_iter(
            described.copied().map(Extra).filter(|extra| extra.size() > 0).map_while(|extra| {
                left = left.checked_sub(extra.size())?;
                Some(extra)
            }),
        );
        while left > 0 {
            let count = u8::try_from(left).unwrap_or(u8::MAX);
            extras.push(Extra::bytes(count, &format!("extra_{}", extras.len())));
            left -= usize::from(count);
        }
        extras
    }

    pub(crate) fn fields(&self) -> Vec<Field> {
        let (mut fields, mut at) = (fields::standard(self.format, self.scalings()), self.format.len().into());
        for extra in self.extras() {
            fields.extend(extra.field(at));
            at += extra.size();
        }
        fields
    }
}

impl fmt::Debug for LasHeader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LasHeader").field("version", &self.raw.version).finish_non_exhaustive()
    }
}

impl Vlr {
    pub fn new((user, id): (&str, u16), data: Vec<u8>) -> Self {
        Self {
            user: user.to_owned(),
            id,
            description: [0; 32],
            is_extended: data.len() > u16::MAX.into(),
            data,
        }
    }

    pub fn is(&self, (user, id): (&str, u16)) -> bool {
        self.id == id && self.user == user
    }

    pub fn write(self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let Self { user, id, description, data, is_extended } = self;
        let length = match is_extended {
            true => RecordLength::Evlr(data.len() as u64),
            false => RecordLength::Vlr(data.len() as u16),
        };
        let user_id = padded(&user);
        let vlr = raw::Vlr {
            reserved: 0,
            user_id,
            record_id: id,
            record_length_after_header: length,
            description,
            data,
        };
        vlr.write_to(bytes).map_err(io::Error::other)
    }
}

/// Whether a record is a spatial index or the waveforms. They can be huge, and go by places in the file, which no
/// copy would keep.
fn is_about_places(user: &str, id: u16) -> bool {
    matches!((user, id), ("copc" | "entwine", _) | ("LAStools", 30) | ("LASF_Spec", u16::MAX))
}

/// A scale and a round offset at which the numbers from `min` to `max` fit in 32 bits.
fn scaling(min: f64, max: f64) -> [f64; 2] {
    let scales = (-12..=299).filter_map(|power| format!("1e{power}").parse::<f64>().ok());
    let scale = scales.into_iter().find(|scale| max - min <= scale * 4e9).unwrap_or(1.0);
    [scale, ((min / 2.0 + max / 2.0) / (scale * 1e8)).round() * (scale * 1e8)]
}

fn broken(cause: impl fmt::Display) -> Error {
    Error::new(format!("the LAS header is broken: {}", relayed(cause)))
}
