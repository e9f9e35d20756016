//! Binary PLY: the points, coloured by distance.

use std::io::{BufWriter, Write};

use anyhow::Result;

use super::colours::Scale;
use super::destination::Destination;
use super::numbers::{Spool, plain_name};
use super::writer::Writer;
use crate::layout::{Column, Layout, Named};
use crate::row::{PointChunk, Row};
use crate::summary::Report;

/// The types and names of the properties that are always there. CloudCompare loads `scalar_distance` by itself,
/// and MeshLab `quality`.
const PROPERTIES: [(&str, &str); 10] = [
    ("double", "x"),
    ("double", "y"),
    ("double", "z"),
    ("uchar", "red"),
    ("uchar", "green"),
    ("uchar", "blue"),
    ("double", "distance"),
    ("uint", "element"),
    ("double", "scalar_distance"),
    ("float", "quality"),
];

/// The header needs the count and the colours need the range, so the points wait.
pub struct Ply {
    destination: Destination,
    layout: Layout,
    /// The distance, the element, and then those asked for.
    columns: Vec<Named>,
    spool: Spool,
}

impl Ply {
    pub fn new(destination: Destination, layout: Layout) -> Result<Self> {
        let mut columns =
            vec![("distance".to_owned(), Column::Distance), ("element".to_owned(), Column::Element)];
        columns.extend(layout.asked(&PROPERTIES.map(|(_, name)| name), plain_name));
        Ok(Self {
            spool: Spool::new(destination.scratch_file()?, columns.len()),
            destination,
            layout,
            columns,
        })
    }

    fn header(&self, count: u64, Scale { name, low, high, .. }: &Scale) -> String {
        let axes = match self.layout.space.is_geographic() {
            true => "comment x is longitude, y is latitude, distance is in metres\n",
            false => "",
        };
        let asked = self.columns[2..].iter().map(|(name, _)| ("double", name.as_str()));
        let properties =
            PROPERTIES.into_iter().chain(asked).map(|(kind, name)| format!("property {kind} {name}\n"));
        format!(
            "ply\nformat binary_little_endian 1.0\ncomment colours: {name} from {low} to {high}\n{axes}\
             element vertex {count}\n{}end_header\n",
            String::from_iter(properties)
        )
    }
}

impl Writer for Ply {
    fn write(&mut self, chunk: &PointChunk, rows: &[Row]) -> Result<()> {
        self.destination.explain(self.spool.add(&self.layout, &self.columns, chunk, rows))
    }

    fn finish(mut self: Box<Self>, report: &Report) -> Result<()> {
        let scale = Scale::new(report);
        self.destination.write(self.header(report.written(), &scale).as_bytes())?;
        let (mut file, mut record) =
            (BufWriter::with_capacity(1 << 18, self.destination.handle()?), Vec::new());
        let written = self.spool.replay(|position, cells| {
            let (distance, element, asked) = (cells[0], cells[1] as u32, &cells[2..]);
            record.clear();
            record.extend(position.map(f64::to_le_bytes).as_flattened());
            record.extend(scale.colour(distance));
            record.extend(distance.to_le_bytes());
            record.extend(element.to_le_bytes());
            record.extend(distance.to_le_bytes());
            record.extend((distance as f32).to_le_bytes());
            record.extend(asked.iter().flat_map(|number| number.to_le_bytes()));
            Ok(file.write_all(&record)?)
        });
        self.destination.explain(written.and_then(|()| Ok(file.flush()?)))?;
        self.destination.commit()
    }
}
