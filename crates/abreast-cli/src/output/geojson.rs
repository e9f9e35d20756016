//! GeoJSON: a feature at each point, with the columns as its properties.

use serde_json::{Value, json};

use super::printed::Printer;
use crate::layout::{Cell, Column, Layout};
use crate::row::{PointChunk, Row};

/// What holds the features together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    Collection,
    /// Line breaks alone.
    Lines,
    /// A record separator before each line, as in RFC 8142.
    Sequence,
}

pub struct GeoJson {
    framing: Framing,
    layout: Layout,
    /// Each with its key, and the punctuation around that.
    columns: Vec<(String, Column)>,
}

impl GeoJson {
    pub fn new(layout: Layout, framing: Framing) -> Self {
        let columns = layout.all().into_iter().enumerate();
        let columns = columns.map(|(at, (name, column))| {
            (format!("{}{}:", if at == 0 { "" } else { "," }, json!(name)), column)
        });
        Self { framing, columns: columns.collect(), layout }
    }

    /// The member `crs` of GeoJSON's first edition, for plain coordinates. Null says that the system is unknown.
    fn crs(&self) -> Option<Value> {
        let name = self.layout.crs.as_ref().and_then(|crs| {
            crs.epsg().map(|code| format!("urn:ogc:def:crs:EPSG::{code}")).or(crs.wkt().map(str::to_owned))
        });
        let member = name.map_or(Value::Null, |name| json!({"type": "name", "properties": {"name": name}}));
        (!self.layout.space.is_geographic()).then_some(member)
    }
}

impl Printer for GeoJson {
    fn head(&self) -> Vec<u8> {
        if self.framing != Framing::Collection {
            return Vec::new();
        }
        let crs = self.crs().map(|crs| format!(r#""crs":{crs},"#)).unwrap_or_default();
        format!(r#"{{"type":"FeatureCollection",{crs}"features":["#).into_bytes()
    }

    fn print(&self, chunk: &PointChunk, rows: &[Row], is_first: bool) -> Vec<u8> {
        let (before, after) = match self.framing {
            Framing::Collection => (",\n", ""),
            Framing::Lines => ("", "\n"),
            Framing::Sequence => ("\x1e", "\n"),
        };
        let mut text = Vec::new();
        for row in rows {
            text.extend(before.as_bytes());
            text.extend(br#"{"type":"Feature","geometry":{"type":"Point","coordinates":"#);
            push(&mut text, chunk.position(row));
            text.extend(br#"},"properties":{"#);
            for (key, column) in &self.columns {
                text.extend(key.as_bytes());
                match self.layout.cell(*column, chunk, row) {
                    Cell::Whole(number) => push(&mut text, &number),
                    Cell::Real(number) => push(&mut text, &number),
                    Cell::Text(cell) => push(&mut text, cell),
                }
            }
            text.extend(b"}}");
            text.extend(after.as_bytes());
        }
        if is_first && text.starts_with(b",") {
            text.remove(0);
        }
        text
    }

    fn tail(&self) -> Vec<u8> {
        if self.framing == Framing::Collection { b"\n]}\n".to_vec() } else { Vec::new() }
    }
}

fn push(text: &mut Vec<u8>, value: &(impl serde::Serialize + ?Sized)) {
    serde_json::to_writer(text, value).expect("numbers and text always go into memory");
}
