//! GeoJSON.
//!
//! Built on `serde_json`'s raw values: they are slices of the file, so each knows its line, which the
//! `geojson` crate's tree does not. They are also skipped without recursion, however deeply they nest.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::error::{Error, Result, quoted, relayed};
use crate::number::{self, Mark};
use crate::source::Source;
use crate::target::Drawing;
use crate::{Options, Points, text};

/// How deeply collections may nest.
const DEEPEST: usize = 32;

/// Each position gets its own copy of the kept properties, so a small file could fill any memory with them.
/// They may take this many bytes, or [`KEPT_PER_BYTE`] for each byte of the file if that is more.
const MOST_KEPT: usize = 256 << 20;
const KEPT_PER_BYTE: usize = 64;

/// Any GeoJSON object. Its members come in any order, so they wait unparsed until the type is known.
#[derive(Deserialize)]
struct Object<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    features: Option<&'a RawValue>,
    #[serde(borrow)]
    geometries: Option<&'a RawValue>,
    #[serde(borrow, default, deserialize_with = "null_too")]
    geometry: Option<&'a RawValue>,
    #[serde(borrow)]
    properties: Option<&'a RawValue>,
    #[serde(borrow)]
    coordinates: Option<&'a RawValue>,
}

/// Tells a member that is `null` from one that is missing.
fn null_too<'a, D: serde::Deserializer<'a>>(member: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(member).map(Some)
}

struct GeoJson<'a> {
    text: &'a str,
    drawing: Drawing,
    /// Each feature's points and properties, in order.
    features: Vec<(Range<usize>, &'a RawValue)>,
}

pub(crate) fn read(source: Source<'_>, options: &Options) -> Result<Drawing> {
    let text = &source.into_string()?;
    let drawing = Drawing::new(Points::new(options.geographic_space()));
    let mut file = GeoJson { text, drawing, features: Vec::new() };
    // Besides one object, people save an object on each line, or a bare array of features.
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|e| file.json_error(text, &e))?;
        if value.get().starts_with('[') { file.read_objects(value, 0)? } else { file.read_object(value, 0)? }
    }
    if !options.keep.is_empty() {
        file.keep_properties(options)?;
    }
    Ok(file.drawing)
}

impl<'a> GeoJson<'a> {
    fn read_objects(&mut self, array: &'a RawValue, depth: usize) -> Result<()> {
        self.items(array)?.into_iter().try_for_each(|item| self.read_object(item, depth + 1))
    }

    fn read_object(&mut self, value: &'a RawValue, depth: usize) -> Result<()> {
        let (text, start) = (self.text, self.drawing.points.len());
        let fail = |cause: String| Error::new(cause).at(line_of(value.get(), text));
        if depth > DEEPEST {
            return Err(fail(format!("collections nest more than {DEEPEST} deep")));
        }
        if !value.get().starts_with('{') {
            return Err(fail(format!("expected a GeoJSON object, but found {}", quoted(value.get()))));
        }
        let object: Object<'a> = self.parse(value)?;
        let required = |member: Option<&'a RawValue>, name: &str| {
            member.ok_or_else(|| fail(format!("the {} has no `{name}`", object.kind)))
        };
        let coordinates = || required(object.coordinates, "coordinates");
        match object.kind.to_ascii_lowercase().as_str() {
            "featurecollection" => self.read_objects(required(object.features, "features")?, depth),
            "geometrycollection" => self.read_objects(required(object.geometries, "geometries")?, depth),
            "feature" => {
                let geometry = required(object.geometry, "geometry")?;
                if geometry.get() != "null" {
                    self.read_object(geometry, depth + 1)?;
                }
                self.features.extend(object.properties.map(|all| (start..self.drawing.points.len(), all)));
                Ok(())
            }
            "point" if self.items(coordinates()?)?.is_empty() => Ok(()),
            "point" => self.read_position(coordinates()?),
            "multipoint" => self.read_positions(coordinates()?).map(drop),
            "linestring" => self.read_line(coordinates()?),
            "multilinestring" => self.items(coordinates()?)?.into_iter().try_for_each(|v| self.read_line(v)),
            "polygon" => self.read_polygon(coordinates()?),
            "multipolygon" => self.items(coordinates()?)?.into_iter().try_for_each(|v| self.read_polygon(v)),
            _ => Err(fail(format!("{} is not a GeoJSON type", quoted(&object.kind)))),
        }
    }

    fn read_polygon(&mut self, rings: &'a RawValue) -> Result<()> {
        let mut read: Vec<_> =
            self.items(rings)?.into_iter().map(|v| self.read_positions(v)).collect::<Result<_>>()?;
        let no_outline = read.first().is_some_and(Range::is_empty);
        read.retain(|ring| !ring.is_empty());
        if no_outline && !read.is_empty() {
            return Err(
                Error::new("the polygon has holes but no outer ring").at(line_of(rings.get(), self.text))
            );
        }
        self.drawing.add_polygon(read);
        Ok(())
    }

    fn read_line(&mut self, positions: &'a RawValue) -> Result<()> {
        self.read_positions(positions).map(|line| self.drawing.add_line(line))
    }

    fn read_positions(&mut self, positions: &'a RawValue) -> Result<Range<usize>> {
        let start = self.drawing.points.len();
        self.items(positions)?.into_iter().try_for_each(|position| self.read_position(position))?;
        Ok(start..self.drawing.points.len())
    }

    fn read_position(&mut self, position: &'a RawValue) -> Result<()> {
        let number = |value| number::parse(text_of(value).as_bytes(), Mark::Point);
        let pushed = match self.items(position)?[..] {
            [x, y, ..] => number(x).and_then(|x| self.drawing.points.push([x, number(y)?, 0.0])),
            _ => Err(Error::new(format!("the position {} needs two numbers", quoted(position.get())))),
        };
        pushed.map_err(|e| e.at(line_of(position.get(), self.text)))
    }

    /// Gives every point the chosen properties of its feature.
    fn keep_properties(&mut self, options: &Options) -> Result<()> {
        type Properties<'a> = BTreeMap<String, &'a RawValue>;
        let mut names = BTreeSet::new();
        for &(_, properties) in &self.features {
            names.extend(self.parse::<Properties<'a>>(properties)?.into_keys());
        }
        let names = Vec::from_iter(names);
        let kept = options.kept_columns(&names)?;

        let mut room = MOST_KEPT.max(self.text.len().saturating_mul(KEPT_PER_BYTE));
        let (none, mut done) = (vec![Cow::Borrowed(""); kept.len()], 0);
        let mut fill_to = |points: &mut Points, end: usize, cells: &[Cow<'_, str>]| {
            (done..end).flat_map(|_| cells).for_each(|cell| points.push_text(cell));
            done = done.max(end);
        };
        for &(ref points, raw) in &self.features {
            let properties = self.parse::<Properties<'a>>(raw)?;
            let cell = |&column: &usize| properties.get(&names[column]).map(|&value| text_of(value));
            let cells: Vec<_> = kept.iter().map(cell).map(Option::unwrap_or_default).collect();
            let size = cells.iter().map(|cell| cell.len()).sum::<usize>().saturating_mul(points.len());
            room = room.checked_sub(size).ok_or_else(|| {
                let cause = "the kept properties are too long to repeat for each position; keep shorter ones";
                Error::new(cause).at(line_of(raw.get(), self.text))
            })?;
            fill_to(&mut self.drawing.points, points.start, &none);
            fill_to(&mut self.drawing.points, points.end, &cells);
        }
        let count = self.drawing.points.len();
        fill_to(&mut self.drawing.points, count, &none);
        Ok(())
    }

    fn items(&self, array: &'a RawValue) -> Result<Vec<&'a RawValue>> {
        if array.get().starts_with('[') {
            return self.parse(array);
        }
        let cause = format!("expected an array, but found {}", quoted(array.get()));
        Err(Error::new(cause).at(line_of(array.get(), self.text)))
    }

    fn parse<T: Deserialize<'a>>(&self, value: &'a RawValue) -> Result<T> {
        serde_json::from_str(value.get()).map_err(|e| self.json_error(value.get(), &e))
    }

    /// Restates an error from parsing `part` with its line in the whole file.
    fn json_error(&self, part: &str, error: &serde_json::Error) -> Error {
        if error.is_eof() {
            let last = text::line_at(self.text, self.text.len());
            return Error::new("the file ends in the middle of the JSON; is it cut short?").at(last);
        }
        let message = error.to_string();
        let cause = relayed(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause));
        let cause = if error.is_syntax() {
            format!("invalid JSON at column {}: {cause}", error.column())
        } else {
            format!("invalid GeoJSON: {cause}")
        };
        Error::new(cause).at(line_of(part, self.text) + error.line().saturating_sub(1) as u64)
    }
}

/// The line on which `part`, a slice of `text`, starts.
fn line_of(part: &str, text: &str) -> u64 {
    text::line_at(text, part.as_ptr().addr() - text.as_ptr().addr())
}

/// A string's content, nothing for `null`, and any other value as it is written.
fn text_of(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        "null" => Cow::Borrowed(""),
        json if json.starts_with('"') => serde_json::from_str(json).map_or(Cow::Borrowed(json), Cow::Owned),
        json => Cow::Borrowed(json),
    }
}
