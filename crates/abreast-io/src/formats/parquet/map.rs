//! A file whose rows are features.

use std::mem::take;
use std::ops::Range;

use super::file::{Batches, File};
use super::geometry::{Geometry, Nesting};
use crate::content::Content;
use crate::drawing::{Drawing, Map, Records};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::well_known::draw;

struct Features {
    /// Of the geometry's columns, and then of those to keep.
    batches: Batches,
    /// How many the former are.
    width: usize,
    nesting: Option<Nesting>,
}

pub(super) fn open<'a>(file: &File, geometry: Geometry, options: &Options) -> Result<Content<'a>> {
    let Geometry { leaves, nesting, crs, is_in_default, has_straight_edges } = geometry;
    let mut drawing = Drawing::map(is_in_default, options);
    drawing.about.has_straight_edges = has_straight_edges;
    crs.map_or(Ok(()), |crs| drawing.declare(crs))?;
    let kept = options.kept_columns(&file.names)?.into_iter().map(|column| file.flat[column]);
    let batches = file.batches(leaves.iter().copied().chain(kept));
    Ok(Map::new(drawing, Features { batches, width: leaves.len(), nesting }).into())
}

impl Records for Features {
    fn read_more(&mut self, drawing: &mut Drawing) -> Result<bool> {
        let rows = self.batches.advance()?;
        let (geometry, kept) = self.batches.columns.split_at(self.width);
        if geometry.iter().any(|axis| axis.repetitions != geometry[0].repetitions) {
            return Err(Error::new("the geometry's coordinates differ in number"));
        }
        let mut end = 0;
        for row in 0..rows {
            let drawn = match (self.nesting, geometry[0].bytes(row)) {
                (Some(nesting), _) => {
                    let start = end;
                    end += 1 + geometry[0]
                        .repetitions
                        .iter()
                        .skip(start + 1)
                        .take_while(|&&level| level > 0)
                        .count();
                    self.draw_lists(start..end.min(geometry[0].len()), nesting, drawing)
                }
                (None, Some(bytes @ [0 | 1, ..])) => draw::binary(bytes, drawing),
                (None, text) => draw::text(text.unwrap_or_default(), drawing),
            };
            drawn.map_err(|e| self.batches.locate(e, row))?;
            kept.iter().for_each(|column| drawing.attributes.push(&column.text(row)));
            drawing.end_feature();
        }
        Ok(rows > 0)
    }
}

impl Features {
    /// Draws the `entries` of one row. The innermost lists are lines or rings, and the next polygons.
    fn draw_lists(&self, entries: Range<usize>, nesting: Nesting, drawing: &mut Drawing) -> Result<()> {
        let axes = &self.batches.columns[..self.width];
        let (depth, mut start, mut rings) = (axes[0].schema.max_rep_level(), drawing.len(), Vec::new());
        for entry in entries {
            let position =
                [0, 1, 2].map(|axis| axes.get(axis).and_then(|axis| axis.number(entry)).unwrap_or(f64::NAN));
            // An empty list has one entry, with no values.
            if !position.iter().all(|value| value.is_nan()) {
                drawing.push_raw(position)?;
            }
            let ended_lists =
                depth - axes[0].repetitions.get(entry + 1).copied().unwrap_or(0).clamp(0, depth);
            if ended_lists > 0 {
                let line = std::mem::replace(&mut start, drawing.len())..drawing.len();
                match nesting {
                    Nesting::Points => {}
                    Nesting::Lines => drawing.add_line(line),
                    Nesting::Polygons => rings.push(line),
                }
            }
            if ended_lists > 1 {
                drawing.add_polygon(take(&mut rings))?;
            }
        }
        drawing.add_polygon(rings)
    }
}
