//! Parsing a geometry into a drawing.

use std::ops::Range;

use geo_traits::{
    CoordTrait, Dimensions, GeometryCollectionTrait, GeometryTrait, GeometryType, LineStringTrait,
    MultiLineStringTrait, MultiPointTrait, MultiPolygonTrait, PointTrait, PolygonTrait,
};

use super::scan::{self, KINDS};
use crate::crs::Crs;
use crate::drawing::Drawing;
use crate::error::{Error, Result, quoted, relayed};
use crate::scalar::{big_endian, little_endian};
use crate::{number, text};

/// How deeply brackets may nest. The parser recurses.
const DEEPEST: i32 = 32;

const ONLY_STRAIGHT: &str = "curves and surfaces are not read; convert them to lines or polygons";

/// Adds WKT, or WKB in hexadecimal. A missing value adds nothing.
pub(crate) fn text(cell: &[u8], drawing: &mut Drawing) -> Result<()> {
    let cell = cell.trim_ascii();
    let invalid = |cause: &str| Error::new(format!("{} is not valid WKT: {cause}", quoted(cell)));
    if number::is_missing(cell) {
        return Ok(());
    } else if scan::length(cell) != Some(cell.len()) {
        return Err(invalid("expected one geometry, such as `POINT (1 2)`"));
    } else if let Some(digits) = scan::hexadecimal(cell) {
        return binary(&scan::bytes_of(digits), drawing);
    }
    let (srid, rest) = scan::split_srid(cell);
    declare(srid, drawing)?;
    let mut depth = 0;
    for at in memchr::memchr2_iter(b'(', b')', rest) {
        depth += if rest[at] == b'(' { 1 } else { -1 };
        if depth > DEEPEST {
            return Err(invalid(&format!("its brackets nest more than {DEEPEST} deep")));
        }
    }
    if depth != 0 {
        return Err(invalid("a bracket is never closed; is it cut short?"));
    }
    let standard = standard(&text::decode(rest));
    match standard.parse::<wkt::Wkt<f64>>() {
        Ok(parsed) => geometry(&parsed, drawing),
        Err(_) => Err(
            match KINDS[8..].iter().find(|kind| standard.split([' ', '(', ',']).any(|word| word == **kind)) {
                Some(kind) => Error::new(ONLY_STRAIGHT).within(kind),
                None => {
                    invalid("each position needs the same two to four numbers, and each part its brackets")
                }
            },
        ),
    }
}

/// Adds WKB.
pub(crate) fn binary(bytes: &[u8], drawing: &mut Drawing) -> Result<()> {
    match scan::binary_kind(bytes) {
        None => return Err(Error::new("the geometry is not WKB")),
        Some(8..) => return Err(Error::new(ONLY_STRAIGHT)),
        Some(_) => {}
    }
    let bits = if bytes[0] == 0 { big_endian } else { little_endian };
    let has_srid = bits(&bytes[1..5]) & 0x2000_0000 != 0;
    declare(bytes.get(5..9).filter(|_| has_srid).map(|srid| bits(srid) as u32), drawing)?;
    let parsed =
        wkb::reader::read_wkb(bytes).map_err(|e| Error::new(format!("invalid WKB: {}", relayed(e))))?;
    geometry(&parsed, drawing)
}

/// Zero and negative codes stand for an unknown system.
fn declare(srid: Option<u32>, drawing: &mut Drawing) -> Result<()> {
    srid.filter(|&code| code as i32 > 0).map_or(Ok(()), |code| drawing.declare(Crs::from_epsg(code)))
}

/// Spells as the parser needs: NaN with a sign, and with the `Z` that PostGIS and older GDAL leave out.
fn standard(wkt: &str) -> String {
    let wkt = wkt.to_ascii_uppercase().replace("-NAN", "NAN").replace("NAN", "+NAN");
    let first = wkt.find(|c: char| c.is_ascii_digit() || "+-.".contains(c)).unwrap_or(0);
    let is_tagged = wkt.contains('Z') || wkt[..first].split('(').any(|name| name.trim_end().ends_with('M'));
    let tag = match wkt[first..].split([',', ')']).next().unwrap_or_default().split_whitespace().count() {
        3 if !is_tagged => "Z",
        4 if !is_tagged => "ZM",
        _ => return wkt,
    };
    let endings = ["POINT", "STRING", "POLYGON", "COLLECTION"];
    endings.iter().fold(wkt, |wkt, ending| wkt.replace(ending, &format!("{ending} {tag} ")))
}

fn geometry(shape: &impl GeometryTrait<T = f64>, drawing: &mut Drawing) -> Result<()> {
    match shape.as_type() {
        GeometryType::Point(one) => point(one, drawing),
        GeometryType::LineString(one) => line(one, drawing),
        GeometryType::Polygon(one) => polygon(one, drawing),
        GeometryType::MultiPoint(all) => all.points().try_for_each(|one| point(&one, drawing)),
        GeometryType::MultiLineString(all) => all.line_strings().try_for_each(|one| line(&one, drawing)),
        GeometryType::MultiPolygon(all) => all.polygons().try_for_each(|one| polygon(&one, drawing)),
        GeometryType::GeometryCollection(all) => all.geometries().try_for_each(|one| geometry(&one, drawing)),
        GeometryType::Rect(_) | GeometryType::Triangle(_) | GeometryType::Line(_) => {
            Err(Error::new(ONLY_STRAIGHT))
        }
    }
}

fn point(point: &impl PointTrait<T = f64>, drawing: &mut Drawing) -> Result<()> {
    point.coord().map_or(Ok(()), |coord| position(&coord, drawing))
}

fn line(line: &impl LineStringTrait<T = f64>, drawing: &mut Drawing) -> Result<()> {
    positions(line, drawing).map(|line| drawing.add_line(line))
}

fn polygon(polygon: &impl PolygonTrait<T = f64>, drawing: &mut Drawing) -> Result<()> {
    let rings = polygon.exterior().into_iter().chain(polygon.interiors());
    let rings = rings.map(|ring| positions(&ring, drawing)).collect::<Result<_>>()?;
    drawing.add_polygon(rings)
}

fn positions(line: &impl LineStringTrait<T = f64>, drawing: &mut Drawing) -> Result<Range<usize>> {
    let start = drawing.len();
    line.coords().try_for_each(|coord| position(&coord, drawing)).map(|()| start..drawing.len())
}

fn position(coord: &impl CoordTrait<T = f64>, drawing: &mut Drawing) -> Result<()> {
    let has_z = matches!(coord.dim(), Dimensions::Xyz | Dimensions::Xyzm);
    drawing.push_raw([coord.x(), coord.y(), coord.nth(2).filter(|_| has_z).unwrap_or(f64::NAN)])
}
