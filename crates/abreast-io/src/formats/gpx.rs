//! GPX tracks, routes and waypoints.
//!
//! Built on `quick-xml`, since the `gpx` crate reports no positions and refuses a whole file over a time
//! stamp or an element that does not bear on the geometry.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::content::Content;
use crate::drawing::{Drawing, Map};
use crate::error::{Error, Result, quoted, relayed};
use crate::number::{self, Mark};
use crate::options::{Options, ReadAs};
use crate::source::{HEAD, Source};
use crate::text;
use crate::warning::{Warning, WarningKind, counted};

/// The children of a feature that can be kept.
const FIELDS: [&str; 7] = ["name", "time", "ele", "desc", "cmt", "sym", "type"];

/// An open element.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Root,
    Track,
    /// With the index of its first point.
    Route(usize),
    /// Of a track, likewise.
    Segment(usize),
    Waypoint,
    RoutePoint,
    TrackPoint,
    /// Anything within a route point, where Garmin keeps the road to the next.
    Extension,
    /// One of [`FIELDS`].
    Field(usize),
    Other,
}

struct Gpx<'a> {
    options: &'a Options,
    drawing: Drawing,
    open: Vec<Element>,
    has_root: bool,
    kept: Vec<usize>,
    fields: [String; FIELDS.len()],
    /// How many of each have points.
    tracks: u64,
    routes: u64,
    /// The first point of the open feature.
    first: usize,
}

pub(super) fn open<'a>(source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let mut gpx = Gpx {
        options,
        drawing: Drawing::new(options.geographic_space(), options),
        open: Vec::new(),
        has_root: false,
        kept: options.kept_columns(&FIELDS)?,
        fields: Default::default(),
        tracks: 0,
        routes: 0,
        first: 0,
    };
    let text = read_text(source)?;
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
            Event::Eof if gpx.open.is_empty() => {
                return gpx.finish().map(|drawing| Map::whole(drawing).into());
            }
            Event::Eof => {
                return Err(
                    Error::new("the file ends before `</gpx>`; is it cut short?").at(line_at(position))
                );
            }
            _ => {}
        }
    }
}

/// The whole file, in the encoding that it declares. A byte-order mark overrules that.
fn read_text(mut source: Source<'_>) -> Result<String> {
    let declared = match Reader::from_reader(
        source.peek(HEAD)?.split_inclusive(|&byte| byte == b'>').next().unwrap_or_default(),
    ) {
        reader if Encoding::for_bom(reader.get_ref()).is_some() => None,
        mut reader => match reader.read_event() {
            Ok(Event::Decl(declaration)) => declaration
                .encoding()
                .and_then(Result::ok)
                .and_then(|label| Encoding::for_label(label.as_bytes())),
            _ => None,
        },
    };
    let bytes = source.into_text()?.take_rest()?;
    // Files that claim Latin-1 are often UTF-8, and the other way round.
    Ok(
        match declared
            .map(Encoding::output_encoding)
            .filter(|&encoding| encoding != UTF_8 && encoding != WINDOWS_1252)
        {
            Some(encoding) => encoding.decode_without_bom_handling(&bytes).0.into_owned(),
            None => text::into_string(bytes),
        },
    )
}

impl Gpx<'_> {
    fn start(&mut self, tag: &BytesStart<'_>) -> Result<()> {
        let name = tag.local_name().into_inner();
        let (read_as, next) = (self.options.read_as, self.drawing.len());
        let element = match (self.open.last().copied(), name) {
            (None, "gpx") => Element::Root,
            (None, _) => return Err(Error::new(format!("the root element is {}, not `gpx`", quoted(name)))),
            (Some(Element::Root), "trk" | "wpt") if read_as == Some(ReadAs::Routes) => Element::Other,
            (Some(Element::Root), "rte" | "wpt") if read_as == Some(ReadAs::Tracks) => Element::Other,
            (Some(Element::Root), "trk") => Element::Track,
            (Some(Element::Root), "rte") => Element::Route(next),
            (Some(Element::Root), "wpt") => Element::Waypoint,
            (Some(Element::Track), "trkseg") => Element::Segment(next),
            (Some(Element::Route(_)), "trkpt" | "rtept") => Element::RoutePoint,
            (Some(Element::Segment(_)), "trkpt" | "rtept") => Element::TrackPoint,
            (Some(Element::Extension), _) => Element::Extension,
            (Some(parent), "wpt" | "trkpt" | "rtept" | "trkseg") if parent != Element::Other => {
                return Err(Error::new(format!("{} is not inside the element it belongs in", quoted(name))));
            }
            (Some(parent), _) => match FIELDS.iter().position(|&field| field == name) {
                // Another namespace may use the same name, after the standard's.
                Some(field) if self.is_feature(parent) && self.fields[field].is_empty() => {
                    Element::Field(field)
                }
                None if parent == Element::RoutePoint => Element::Extension,
                _ => Element::Other,
            },
        };
        let is_on_road = element == Element::Extension && name == "rpt" && self.options.wants_shapes();
        if is_on_road || matches!(element, Element::Waypoint | Element::RoutePoint | Element::TrackPoint) {
            self.drawing
                .push(coordinate(tag, "lon").and_then(|lon| Ok([lon, coordinate(tag, "lat")?, 0.0])))?;
        }
        self.has_root = true;
        self.open.push(element);
        Ok(())
    }

    /// Where lines are wanted, each track and route is a feature. Otherwise each of their points is.
    fn is_feature(&self, element: Element) -> bool {
        match element {
            Element::Track | Element::Route(_) => self.options.wants_shapes(),
            Element::RoutePoint | Element::TrackPoint => !self.options.wants_shapes(),
            _ => element == Element::Waypoint,
        }
    }

    fn end(&mut self) {
        let Some(element) = self.open.pop() else { return };
        let next = self.drawing.len();
        if let Element::Route(first) | Element::Segment(first) = element {
            self.drawing.add_line(first..next);
        }
        if self.is_feature(element) {
            self.tracks += u64::from(element == Element::Track && next > self.first);
            self.routes += u64::from(matches!(element, Element::Route(_)) && next > self.first);
            self.kept.iter().for_each(|&field| self.drawing.attributes.push(self.fields[field].trim()));
            self.fields.iter_mut().for_each(String::clear);
            self.drawing.end_feature();
            self.first = next;
        }
    }

    fn finish(mut self) -> Result<Drawing> {
        if self.tracks > 0 && self.routes > 0 {
            let (tracks, routes) = (counted(self.tracks, "track"), counted(self.routes, "route"));
            let cause =
                format!("it has both {tracks} and {routes}, and all count, though a route may cut corners");
            self.drawing.about.warnings.push(Warning::new(WarningKind::TrackAndRoute, cause));
        }
        match self.options.read_as {
            Some(ReadAs::Tracks) if self.drawing.len() == 0 => Err(Error::new("the file has no track")),
            Some(ReadAs::Routes) if self.drawing.len() == 0 => Err(Error::new("the file has no route")),
            _ => Ok(self.drawing),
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
        if attribute.key.local_name().into_inner() == name && found.replace(attribute.value).is_some() {
            return Err(Error::new(format!("the point has `{name}` twice")));
        }
    }
    number::parse(found.unwrap_or_default().as_bytes(), Mark::Point).map_err(|e| e.within(name))
}

/// The parser gives the details in the source of its errors.
fn xml_error(error: &dyn std::error::Error) -> Error {
    error.source().map_or_else(|| Error::new(format!("invalid XML: {}", relayed(error))), xml_error)
}
