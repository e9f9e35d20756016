//! GeoJSON.
//!
//! Built on `serde_json`'s raw values: they are slices of the file, so each knows its line, which the
//! `geojson` crate's tree does not. They are also skipped without recursion, however deeply they nest.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::content::Content;
use crate::crs::Crs;
use crate::drawing::{Drawing, Map, Records};
use crate::error::{Error, Result, quoted, relayed};
use crate::number::{self, Mark};
use crate::options::{Options, find_column};
use crate::source::Source;
use crate::stream::BLOCK_BYTES;
use crate::text;

/// How deeply collections may nest.
const DEEPEST: usize = 32;

/// What starts each item of a GeoJSON text sequence.
const RECORD_SEPARATOR: u8 = 0x1e;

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
    #[serde(borrow, default, deserialize_with = "null_too")]
    coordinates: Option<&'a RawValue>,
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    crs: Option<&'a RawValue>,
}

/// Tells a member that is `null` from one that is missing.
fn null_too<'a, D: serde::Deserializer<'a>>(member: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(member).map(Some)
}

/// A file, which is read in pieces if it has an object on each line.
struct File<'a> {
    source: Source<'a>,
    options: Options,
    /// How many lines the pieces so far have.
    lines: u64,
    /// Which of the properties to keep have been met.
    met: BTreeSet<String>,
}

/// A piece of a file.
struct GeoJson<'a> {
    text: &'a str,
    drawing: &'a mut Drawing,
    /// Each feature's properties and id, in order.
    features: Vec<[Option<&'a RawValue>; 2]>,
    is_in_feature: bool,
}

/// Whether `text` starts as an object with members, or as an array of objects.
pub(super) fn begins(text: &[u8]) -> bool {
    let start: Vec<_> =
        text::words(text).flatten().copied().filter(|&byte| byte != RECORD_SEPARATOR).take(2).collect();
    matches!(&start[..], b"{\"" | b"[{")
}

pub(super) fn open<'a>(source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let file = File { source: source.into_text()?, options: options.clone(), lines: 0, met: BTreeSet::new() };
    Ok(Map::new(Drawing::map(true, options), file).into())
}

impl Records for File<'_> {
    fn read_more(&mut self, drawing: &mut Drawing) -> Result<bool> {
        let ahead = self.source.peek(BLOCK_BYTES)?;
        let lines = &ahead
            [..memchr::memrchr(b'\n', ahead).filter(|_| ahead.len() == BLOCK_BYTES).map_or(0, |end| end + 1)];
        let (length, piece) = (lines.len(), as_json(lines.to_vec()));
        let has_more = length > 0 && values(&piece).all(|value| value.is_ok());
        self.source.consume(if has_more { length } else { 0 });
        let text = &if has_more { piece } else { as_json(self.source.take_rest()?) };

        let mut piece = GeoJson { text, drawing, features: Vec::new(), is_in_feature: false };
        let names = piece.read(&self.options).map_err(|e| e.below(self.lines))?;
        self.lines += text::count_lines(text.as_bytes());
        if has_more {
            let kept =
                self.options.keep.iter().filter_map(|wanted| find_column(wanted.trim(), &names).ok()?);
            self.met.extend(kept.map(|column| names[column].clone()));
        } else {
            self.met.extend(names);
            self.options.kept_columns(&Vec::from_iter(&self.met))?;
        }
        Ok(has_more)
    }
}

fn values(text: &str) -> impl Iterator<Item = serde_json::Result<&RawValue>> {
    serde_json::Deserializer::from_str(text).into_iter()
}

/// Takes out the separators of a sequence, and makes `null` of Python's `NaN` and `Infinity`.
fn as_json(bytes: Vec<u8>) -> String {
    const STRANGERS: [(&str, &str); 4] =
        [("\x1e", " "), ("NaN", "null"), ("-Infinity", "null"), ("Infinity", "null")];
    let text = text::into_string(bytes);
    if !STRANGERS.iter().any(|(word, _)| text.contains(word)) {
        return text;
    }
    let (mut json, mut rest, mut is_in_string) = (String::with_capacity(text.len()), &*text, false);
    while let Some(first) = rest.chars().next() {
        let stranger = STRANGERS.iter().find(|(word, _)| !is_in_string && rest.starts_with(word));
        let length = if rest.starts_with("\\\"") || rest.starts_with("\\\\") { 2 } else { first.len_utf8() };
        let (from, to) = stranger.copied().unwrap_or((&rest[..length], &rest[..length]));
        is_in_string ^= first == '"';
        json.push_str(to);
        rest = &rest[from.len()..];
    }
    json
}

impl<'a> GeoJson<'a> {
    /// Adds the features to the drawing. If any property is kept, returns the names of all.
    fn read(&mut self, options: &Options) -> Result<Vec<String>> {
        // Besides one object, people save an object on each line, or a bare array of features.
        for value in values(self.text) {
            let value = value.map_err(|e| self.json_error(self.text, &e))?;
            if value.get().starts_with('[') {
                self.read_objects(value, 0)?;
            } else {
                self.read_object(value, 0)?;
            }
        }
        if options.keep.is_empty() { Ok(Vec::new()) } else { self.keep_properties(options) }
    }

    fn read_objects(&mut self, array: &'a RawValue, depth: usize) -> Result<()> {
        self.items(array)?.into_iter().try_for_each(|item| self.read_object(item, depth + 1))
    }

    fn read_object(&mut self, value: &'a RawValue, depth: usize) -> Result<()> {
        let text = self.text;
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
        if let Some(crs) = object.crs.and_then(|crs| Crs::from_json(&serde_json::from_str(crs.get()).ok()?)) {
            self.drawing.declare(crs).map_err(|e| e.at(line_of(value.get(), text)))?;
        }
        let kind = object.kind.to_ascii_lowercase();
        // A geometry that is in no feature is one by itself.
        let is_feature = !self.is_in_feature && kind != "featurecollection";
        self.is_in_feature |= is_feature;
        match kind.as_str() {
            "featurecollection" => self.read_objects(required(object.features, "features")?, depth),
            "geometrycollection" => self.read_objects(required(object.geometries, "geometries")?, depth),
            "feature" => match required(object.geometry, "geometry")? {
                geometry if matches!(geometry.get(), "null" | "{}") => Ok(()),
                geometry => self.read_object(geometry, depth + 1),
            },
            _ if object.coordinates.is_some_and(|all| all.get() == "null") => self
                .drawing
                .push(Err(Error::missing("the coordinates are missing")))
                .map_err(|e| e.at(line_of(value.get(), text))),
            "point" if self.items(coordinates()?)?.is_empty() => Ok(()),
            "point" => self.read_position(coordinates()?),
            "multipoint" => self.read_positions(coordinates()?).map(drop),
            "linestring" => self.read_line(coordinates()?),
            "multilinestring" => self.items(coordinates()?)?.into_iter().try_for_each(|v| self.read_line(v)),
            "polygon" => self.read_polygon(coordinates()?),
            "multipolygon" => self.items(coordinates()?)?.into_iter().try_for_each(|v| self.read_polygon(v)),
            _ => Err(fail(format!("{} is not a GeoJSON type", quoted(&object.kind)))),
        }?;
        if is_feature {
            self.is_in_feature = false;
            self.features.push([object.properties, object.id]);
            self.drawing.end_feature();
        }
        Ok(())
    }

    fn read_polygon(&mut self, rings: &'a RawValue) -> Result<()> {
        let read =
            self.items(rings)?.into_iter().map(|ring| self.read_positions(ring)).collect::<Result<_>>()?;
        self.drawing.add_polygon(read).map_err(|e| e.at(line_of(rings.get(), self.text)))
    }

    fn read_line(&mut self, positions: &'a RawValue) -> Result<()> {
        self.read_positions(positions).map(|line| self.drawing.add_line(line))
    }

    fn read_positions(&mut self, positions: &'a RawValue) -> Result<Range<usize>> {
        let start = self.drawing.len();
        self.items(positions)?.into_iter().try_for_each(|position| self.read_position(position))?;
        Ok(start..self.drawing.len())
    }

    fn read_position(&mut self, position: &'a RawValue) -> Result<()> {
        let number = |value| number::parse(text_of(value).as_bytes(), Mark::Point);
        let pushed = match self.items(position)?[..] {
            [x, y, ..] => self.drawing.push(number(x).and_then(|x| Ok([x, number(y)?, 0.0]))),
            _ => Err(Error::new(format!("the position {} needs two numbers", quoted(position.get())))),
        };
        pushed.map_err(|e| e.at(line_of(position.get(), self.text)))
    }

    /// Gives every feature its kept values, and returns the names of all properties. A feature's own `id`
    /// serves unless there is a property of just that name.
    fn keep_properties(&mut self, options: &Options) -> Result<Vec<String>> {
        let parse = |piece: &Self, properties: Option<&'a RawValue>| {
            // PHP writes an empty object as an empty array.
            let properties = properties.filter(|all| all.get() != "[]");
            properties.map_or(Ok(BTreeMap::<String, &'a RawValue>::new()), |all| piece.parse(all))
        };
        let mut names = BTreeSet::new();
        for &[properties, _] in &self.features {
            names.extend(parse(self, properties)?.into_keys());
        }
        let has_ids = self.features.iter().any(|[_, id]| id.is_some()) && names.insert("id".to_owned());
        let names = Vec::from_iter(names);
        let kept: Vec<_> =
            options.keep.iter().map(|wanted| find_column(wanted.trim(), &names)).collect::<Result<_>>()?;
        for &[properties, id] in &self.features {
            let properties = parse(self, properties)?;
            for name in kept.iter().map(|column| column.map(|column| &names[column])) {
                let value =
                    name.and_then(
                        |name| if has_ids && name == "id" { id } else { properties.get(name).copied() },
                    );
                self.drawing.attributes.push(&value.map(text_of).unwrap_or_default());
            }
        }
        Ok(names)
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
