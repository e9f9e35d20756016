//! Binary PLY: the points, coloured by distance.

use std::fs::File;
use std::io::{BufReader, Read, Seek, Write};

use abreast_io::Space;
use anyhow::Result;

use super::{Destination, Writer};
use crate::input::Block;
use crate::search::Hit;
use crate::summary::Report;

/// The bytes of x, y, z, distance and element.
const RECORD: usize = 4 * 8 + 4;
const DISTANCE_AT: usize = 3 * 8;

/// The header needs the count and the colours need the range, so the records wait in a scratch file.
pub struct Ply {
    destination: Destination,
    records: File,
    space: Space,
}

impl Ply {
    pub fn new(destination: Destination, space: Space) -> Result<Self> {
        Ok(Self { records: destination.scratch_file()?, destination, space })
    }
}

impl Writer for Ply {
    fn write(&mut self, block: &Block, hits: &[Hit]) -> Result<()> {
        let points = block.points.coordinates().chunks_exact(block.points.space().dimensions());
        let mut bytes = Vec::with_capacity(hits.len() * RECORD);
        for (point, hit) in points.zip(hits).filter(|(_, hit)| hit.is_found()) {
            for number in [point[0], point[1], point.get(2).copied().unwrap_or(0.0), hit.distance] {
                bytes.extend(number.to_le_bytes());
            }
            bytes.extend(hit.element.to_le_bytes());
        }
        self.destination.explain(self.records.write_all(&bytes))
    }

    fn finish(self: Box<Self>, report: &Report) -> Result<()> {
        const BUFFER: usize = 1 << 18;
        let Self { mut destination, mut records, space } = *self;
        let scale = Scale::new(report);
        let mut bytes = header(report.written(), space, &scale).into_bytes();
        destination.explain(records.rewind())?;
        let mut records = BufReader::with_capacity(BUFFER, records);
        for _ in 0..report.written() {
            let mut record = [0; RECORD];
            destination.explain(records.read_exact(&mut record))?;
            let (position, rest) = record.split_at(DISTANCE_AT);
            bytes.extend(position);
            bytes.extend(scale.colour(f64::from_le_bytes(rest[..8].try_into()?)));
            bytes.extend(rest);
            if bytes.len() >= BUFFER {
                destination.write(&bytes)?;
                bytes.clear();
            }
        }
        destination.write(&bytes)?;
        destination.commit()
    }
}

fn header(count: u64, space: Space, scale: &Scale) -> String {
    let Scale { name, low, high, .. } = scale;
    let axes = if space.is_geographic() {
        "comment x is longitude, y is latitude, distance is in metres\n"
    } else {
        ""
    };
    format!(
        "ply\nformat binary_little_endian 1.0\ncomment colours: {name} from {low} to {high}\n{axes}\
         element vertex {count}\nproperty double x\nproperty double y\nproperty double z\n\
         property uchar red\nproperty uchar green\nproperty uchar blue\n\
         property double distance\nproperty uint element\nend_header\n"
    )
}

/// Colours for distances. It ends at a percentile, so that a few outliers do not flatten the rest.
struct Scale {
    name: &'static str,
    low: f64,
    high: f64,
    colours: [[u8; 3]; 255],
}

impl Scale {
    fn new(report: &Report) -> Self {
        let Some(distances) = &report.distances else { return Self::viridis(0.0) };
        let usual = distances.percentile(95).max(-distances.percentile(5));
        let high = if usual > 0.0 { usual } else { distances.max.max(-distances.min) };
        if distances.min < 0.0 {
            let colours =
                std::array::from_fn(|i| colorous::RED_BLUE.eval_rational(254 - i, 255).into_array());
            Self { name: "blue through white to red", low: -high, high, colours }
        } else {
            Self::viridis(high)
        }
    }

    fn viridis(high: f64) -> Self {
        let colours = std::array::from_fn(|i| colorous::VIRIDIS.eval_rational(i, 255).into_array());
        Self { name: "viridis", low: 0.0, high, colours }
    }

    fn colour(&self, distance: f64) -> [u8; 3] {
        // The cast takes what is below the scale, and the NaN of an empty scale, to 0.
        let step = (distance - self.low) / (self.high - self.low) * self.colours.len() as f64;
        self.colours[(step as usize).min(self.colours.len() - 1)]
    }
}
