//! GPX tracks, routes and waypoints.
//!
//! Built on `quick-xml`, since the `gpx` crate reports no positions and refuses a whole file over a time
//! stamp or an element that does not bear on the geometry.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result, quoted, relayed};
use crate::number::{self, Mark};
use crate::source::Source;
use crate::target::Drawing;
use crate::{Options, Points, text};

/// The children of a point that can be kept.
const FIELDS: [&str; 7] = ["name", "time", "ele", "desc", "cmt", "sym", "type"];

/// An open element.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Root,
    Track,
    /// A route or a track segment, with the index of its first point.
    Line(usize),
    Point,
    /// One of [`FIELDS`].
    Field(usize),
    Other,
}

struct Gpx {
    drawing: Drawing,
    open: Vec<Element>,
    has_root: bool,
    kept: Vec<usize>,
    fields: [String; FIELDS.len()],
}

pub(crate) fn read(source: Source<'_>, options: &Options) -> Result<Drawing> {
    let mut gpx = Gpx {
        drawing: Drawing::new(Points::new(options.geographic_space())),
        open: Vec::new(),
        has_root: false,
        kept: options.kept_columns(&FIELDS)?,
        fields: Default::default(),
    };
    let text = source.into_string()?;
    let line_at = |position: u64| text::line_at(&text, position as usize);
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    // A bare `&` in a place name is no reason to refuse a track.
    reader.config_mut().allow_dangling_amp = true;
    loop {
        let position = reader.buffer_position();
        match reader.read_event().map_err(|e| xml_error(&e).at(line_at(reader.error_position())))? {
            Event::Start(tag) => gpx.start(&tag).map_err(|e| e.at(line_at(position)))?,
            Event::End(_) => gpx.end(),
            Event::Text(content) => gpx.add_text(&content),
            Event::CData(content) => gpx.add_text(&content),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                gpx.add_text(unescape(&reference).as_deref().unwrap_or(&reference));
            }
            Event::Eof if !gpx.has_root => return Err(Error::new("there is no `gpx` element; is it GPX?")),
            Event::Eof if gpx.open.is_empty() => return Ok(gpx.drawing),
            Event::Eof => {
                return Err(
                    Error::new("the file ends before `</gpx>`; is it cut short?").at(line_at(position))
                );
            }
            _ => {}
        }
    }
}

impl Gpx {
    fn start(&mut self, tag: &BytesStart<'_>) -> Result<()> {
        let name = tag.local_name().into_inner();
        let element = match (self.open.last(), name) {
            (None, "gpx") => Element::Root,
            (None, _) => return Err(Error::new(format!("the root element is {}, not `gpx`", quoted(name)))),
            (Some(Element::Root), "trk") => Element::Track,
            (Some(Element::Root), "rte") | (Some(Element::Track), "trkseg") => {
                Element::Line(self.drawing.points.len())
            }
            (Some(Element::Root), "wpt") | (Some(Element::Line(_)), "trkpt" | "rtept") => {
                self.drawing.points.push([coordinate(tag, "lon")?, coordinate(tag, "lat")?, 0.0])?;
                Element::Point
            }
            (Some(parent), "wpt" | "trkpt" | "rtept" | "trkseg") if *parent != Element::Other => {
                return Err(Error::new(format!("{} is not inside the element it belongs in", quoted(name))));
            }
            (Some(Element::Point), _) => {
                FIELDS.iter().position(|&field| field == name).map_or(Element::Other, Element::Field)
            }
            _ => Element::Other,
        };
        self.has_root = true;
        self.open.push(element);
        Ok(())
    }

    fn end(&mut self) {
        match self.open.pop() {
            Some(Element::Line(first)) => self.drawing.add_line(first..self.drawing.points.len()),
            Some(Element::Point) => {
                self.kept.iter().for_each(|&field| self.drawing.points.push_text(self.fields[field].trim()));
                self.fields.iter_mut().for_each(String::clear);
            }
            _ => {}
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(&Element::Field(field)) = self.open.last() {
            self.fields[field].push_str(text);
        }
    }
}

fn coordinate(tag: &BytesStart<'_>, name: &str) -> Result<f64> {
    let mut found = None;
    // The parser's own check for repeated attributes compares every pair of them.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|e| xml_error(&e))?;
        if attribute.key.into_inner() == name && found.replace(attribute.value).is_some() {
            return Err(Error::new(format!("the point has `{name}` twice")));
        }
    }
    number::parse(found.unwrap_or_default().as_bytes(), Mark::Point).map_err(|e| e.within(name))
}

/// The parser gives the details in the source of its errors.
fn xml_error(error: &dyn std::error::Error) -> Error {
    error.source().map_or_else(|| Error::new(format!("invalid XML: {}", relayed(error))), xml_error)
}
