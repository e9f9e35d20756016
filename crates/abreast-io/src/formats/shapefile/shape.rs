//! One record of a `.shp` file.

use std::io::Cursor;

use shapefile::record::traits::HasXY;
use shapefile::{PointZ, PolygonRing, ReadableShape, Shape};

use super::rings;
use crate::drawing::Drawing;
use crate::error::{Error, Result};
use crate::scalar::little_endian;

/// The positions of each part. With no height, z is NaN.
type Parts = Vec<Vec<[f64; 3]>>;

pub(super) fn draw(record: &[u8], drawing: &mut Drawing) -> Result<()> {
    let broken = || Error::new("its type or its counts are broken");
    check_counts(record).ok_or_else(broken)?;
    match Shape::read_from(&mut Cursor::new(record), record.len() as i32).map_err(|_| broken())? {
        Shape::NullShape => Ok(()),
        Shape::Point(point) => points(&[point], flat, drawing),
        Shape::PointM(point) => points(&[point], flat, drawing),
        Shape::PointZ(point) => points(&[point], high, drawing),
        Shape::Multipoint(all) => points(all.points(), flat, drawing),
        Shape::MultipointM(all) => points(all.points(), flat, drawing),
        Shape::MultipointZ(all) => points(all.points(), high, drawing),
        Shape::Polyline(all) => lines(all.parts(), flat, drawing),
        Shape::PolylineM(all) => lines(all.parts(), flat, drawing),
        Shape::PolylineZ(all) => lines(all.parts(), high, drawing),
        Shape::Polygon(all) => polygons(positions(all.rings(), flat), drawing),
        Shape::PolygonM(all) => polygons(positions(all.rings(), flat), drawing),
        Shape::PolygonZ(all) => polygons(positions(all.rings(), high), drawing),
        Shape::Multipatch(_) => Err(Error::new("a MultiPatch is not read; export it as OBJ, PLY or STL")),
    }
}

/// The parser reserves memory by a record's counts, so they must first be known to fit it.
fn check_counts(record: &[u8]) -> Option<()> {
    // After the type and a bounding box.
    const COUNTS: usize = 36;
    let number = |at: usize| record.get(at..at + 4).map(little_endian);
    let fits = |parts: u64, points: u64| 4 * parts + 16 * points <= record.len() as u64;
    match number(0)? {
        0 | 1 | 11 | 21 => true,
        8 | 18 | 28 => fits(0, number(COUNTS)?),
        _ => {
            let (parts, points) = (number(COUNTS)?, number(COUNTS + 4)?);
            let start = |part: usize| number(COUNTS + 8 + 4 * part).unwrap_or(u64::MAX);
            fits(parts, points)
                && if parts == 0 { points == 0 } else { start(0) == 0 }
                && (0..parts as usize).all(|part| start(part) <= points)
        }
    }
    .then_some(())
}

fn flat(point: &impl HasXY) -> [f64; 3] {
    [point.x(), point.y(), f64::NAN]
}

fn high(point: &PointZ) -> [f64; 3] {
    [point.x, point.y, point.z]
}

fn points<P>(points: &[P], position: fn(&P) -> [f64; 3], drawing: &mut Drawing) -> Result<()> {
    points.iter().try_for_each(|point| push(position(point), drawing))
}

/// The format has no NaN. ArcGIS writes an empty point as the lowest number there is.
fn push(position: [f64; 3], drawing: &mut Drawing) -> Result<()> {
    drawing.push_raw(position.map(|value| if value < -1e38 { f64::NAN } else { value }))
}

fn lines<P>(parts: &[Vec<P>], position: fn(&P) -> [f64; 3], drawing: &mut Drawing) -> Result<()> {
    parts.iter().try_for_each(|part| {
        let start = drawing.len();
        points(part, position, drawing).map(|()| drawing.add_line(start..drawing.len()))
    })
}

fn positions<P>(rings: &[PolygonRing<P>], position: fn(&P) -> [f64; 3]) -> Parts {
    rings.iter().map(|ring| ring.points().iter().map(position).collect()).collect()
}

fn polygons(rings: Parts, drawing: &mut Drawing) -> Result<()> {
    let mut drawn = Vec::new();
    for ring in &rings {
        let start = drawing.len();
        ring.iter().try_for_each(|&position| push(position, drawing))?;
        drawn.push(start..drawing.len());
    }
    let ranges = |polygon: &Vec<usize>| polygon.iter().map(|&ring| drawn[ring].clone()).collect();
    rings::polygons(&rings)?.iter().try_for_each(|polygon| drawing.add_polygon(ranges(polygon)))
}
