//! LAS and LAZ: the points, with the distance as an extra dimension.

use abreast::prelude::*;
use abreast_io::{Crs, LasHeader, LasWriter};
use anyhow::{Result, ensure};

use super::destination::Destination;
use super::numbers::{Spool, plain_name, push_cells};
use super::writer::Writer;
use crate::layout::{Column, Layout, Named};
use crate::row::{PointChunk, Row};
use crate::summary::Report;

/// `header` is that of the points' file, if it is LAS too.
pub fn writer(
    destination: Destination,
    layout: Layout,
    header: Option<&LasHeader>,
    is_compressed: bool,
) -> Result<Box<dyn Writer>> {
    ensure!(destination.can_seek(), "LAS and LAZ can be written only to a regular file");
    let taken = Vec::from_iter(LasHeader::FIELDS.iter().chain(&["distance"]));
    let mut columns = vec![("distance".to_owned(), Column::Distance)];
    columns.extend(layout.asked(&taken, plain_name));
    // A record holds all that could be kept.
    columns.retain(|(_, column)| header.is_none() || !matches!(column, Column::Kept(_)));
    let output = Output { destination, layout, columns, is_compressed };
    Ok(match header {
        Some(header) => Box::new(Copied { file: output.start(header)?, output }),
        None => {
            let spool = Spool::new(output.destination.scratch_file()?, output.columns.len());
            Box::new(Made { output, spool, bounds: None })
        }
    })
}

struct Output {
    destination: Destination,
    layout: Layout,
    /// The extra dimensions.
    columns: Vec<Named>,
    is_compressed: bool,
}

impl Output {
    fn start(&self, header: &LasHeader) -> Result<LasWriter> {
        let names = Vec::from_iter(self.columns.iter().map(|(name, _)| name.as_str()));
        self.destination.explain(LasWriter::new(
            self.destination.handle()?,
            header,
            &names,
            self.is_compressed,
        ))
    }

    fn finish(self, file: LasWriter) -> Result<()> {
        self.destination.explain(file.finish())?;
        self.destination.commit()
    }
}

/// Copies the records of a LAS file as they come.
struct Copied {
    output: Output,
    file: LasWriter,
}

impl Writer for Copied {
    fn write(&mut self, chunk: &PointChunk, rows: &[Row]) -> Result<()> {
        let Output { destination, layout, columns, .. } = &self.output;
        let mut cells = Vec::new();
        destination.explain(rows.iter().try_for_each(|row| {
            cells.clear();
            push_cells(&mut cells, layout, columns, chunk, row)?;
            anyhow::Ok(self.file.push_record(chunk.points.las_record(row.point as usize), &cells)?)
        }))
    }

    fn finish(self: Box<Self>, _: &Report) -> Result<()> {
        self.output.finish(self.file)
    }
}

/// Makes records for the points of another format. Their scale depends on their bounds, so they wait.
struct Made {
    output: Output,
    spool: Spool,
    bounds: Option<DAabb3>,
}

impl Writer for Made {
    fn write(&mut self, chunk: &PointChunk, rows: &[Row]) -> Result<()> {
        let points =
            rows.iter().map(|row| DVec3::from_fn(|axis| *chunk.position(row).get(axis).unwrap_or(&0.0)));
        self.bounds = points.map(|point| Aabb::new(point, point)).chain(self.bounds).reduce(Aabb::union);
        let Output { destination, layout, columns, .. } = &self.output;
        destination.explain(self.spool.add(layout, columns, chunk, rows))
    }

    fn finish(self: Box<Self>, _: &Report) -> Result<()> {
        const WGS84: u32 = 4326;
        let Self { output, spool, bounds } = *self;
        let Aabb { min, max } = bounds.unwrap_or(Aabb::new(DVec3::ZERO, DVec3::ZERO));
        let on_earth = output.layout.space.is_geographic().then(|| Crs::from_epsg(WGS84));
        let header =
            LasHeader::new(min.to_array(), max.to_array(), output.layout.crs.as_ref().or(on_earth.as_ref()));
        let mut file = output.start(&header)?;
        output.destination.explain(spool.replay(|position, cells| Ok(file.push_point(position, cells)?)))?;
        output.finish(file)
    }
}
