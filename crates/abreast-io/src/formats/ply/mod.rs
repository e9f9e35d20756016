//! Stanford PLY, text and binary.
//!
//! Read directly, since `ply-rs-bw` rounds text to the declared type, and cannot hand on a value's own text.

mod header;
mod record;

use self::header::{Element, Encoding, Header};
use self::record::Record;
use crate::content::Content;
use crate::error::{Error, Result, shown};
use crate::options::Options;
use crate::points::{Points, Space};
use crate::source::{HEAD, Source};
use crate::stream::{BLOCK_BYTES, BLOCK_POINTS, Blocks, Stream};
use crate::surface::Surface;
use crate::text;

/// A PLY file, read a record at a time.
struct Ply<'a> {
    source: Source<'a>,
    header: Header,
    record: Record,
    /// Which of the elements is the vertices.
    vertices: usize,
    /// Which of a vertex's properties are x, y and perhaps z.
    axes: Vec<usize>,
    kept: Vec<usize>,
    skips: bool,
    /// The element being read, and how many of its records have been begun.
    element: usize,
    begun: usize,
}

pub(super) fn open<'a>(source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let mut ply = Ply::open(source, options.skips)?;
    let elements = &ply.header.elements;
    let filled = |name: &str| {
        elements
            .iter()
            .position(|element| options.wants_shapes() && element.name == name && element.count > 0)
    };
    if let Some(strips) = filled("tristrips") {
        return Err(
            Error::new("triangle strips are not read; export them as faces").at(elements[strips].line)
        );
    }
    let Some(shapes) = filled("face").or_else(|| filled("edge")) else {
        let names: Vec<_> = elements[ply.vertices].properties.iter().map(|property| &property.name).collect();
        ply.kept = options.kept_columns(&names)?;
        return Ok(Content::Cloud(Stream::new(ply.space(), ply)));
    };
    let (element, is_edges) = (&elements[shapes], filled("face").is_none());
    let properties = match element.find(&["vertex1", "v1", "source"], false)? {
        Some(start) if is_edges => vec![start, element.require(&["vertex2", "v2", "target"], false)?],
        _ => vec![element.require(&["vertex_indices", "vertex_index"], true)?],
    };
    ply.read_surface(shapes, &properties, is_edges).map(Content::from)
}

impl Blocks for Ply<'_> {
    /// Other elements are passed over, but to the end: only there does a wrong count show.
    fn next_block(&mut self) -> Result<Option<Points>> {
        let mut points = Points::new(self.space());
        while points.len() < BLOCK_POINTS && points.text().bytes() < BLOCK_BYTES && self.advance()? {
            if self.element == self.vertices && points.push_or_skip(self.position(), self.skips)? {
                self.kept.iter().for_each(|&property| points.push_text(&self.record.text(property)));
            }
        }
        Ok((points.rows() > 0).then_some(points))
    }
}

impl<'a> Ply<'a> {
    fn open(mut source: Source<'a>, skips: bool) -> Result<Self> {
        let mut lines = source.peek(HEAD)?.split(|&byte| byte == b'\n').map(text::words);
        let is_binary = lines.any(|mut words| {
            words.next() == Some(b"format")
                && words.next().is_some_and(|format| format.starts_with(b"binary"))
        });
        if !is_binary {
            source = source.into_text()?;
        }
        let header = Header::read(&mut source)?;
        if is_binary == (header.encoding == Encoding::Ascii) {
            return Err(Error::new(
                "a binary PLY needs an ASCII header with line feeds, and `format` at its top",
            ));
        }

        let vertices = header.elements.iter().position(|element| element.name == "vertex");
        let vertices =
            vertices.ok_or_else(|| Error::new("the header has no element `vertex`").at(source.line))?;
        let vertex = &header.elements[vertices];
        let mut axes = vec![vertex.require(&["x"], false)?, vertex.require(&["y"], false)?];
        axes.extend(vertex.find(&["z"], false)?);
        Ok(Self {
            source,
            record: Record::new(header.encoding),
            header,
            vertices,
            axes,
            kept: Vec::new(),
            skips,
            element: 0,
            begun: 0,
        })
    }

    fn space(&self) -> Space {
        if self.axes.len() == 3 { Space::Xyz } else { Space::Xy }
    }

    /// Reads the vertices, and the faces or edges of element `shapes`, whose corners are in `properties`.
    fn read_surface(mut self, shapes: usize, properties: &[usize], is_edges: bool) -> Result<Surface> {
        let count = self.header.elements[self.vertices].count;
        let in_range = |index: usize| match index < count {
            true => Ok(index),
            false => {
                Err(Error::new(format!("there is no vertex {index}: the file has {count}, counted from 0")))
            }
        };
        let (mut surface, mut corners, mut line) = (Surface::default(), Vec::new(), Vec::new());
        while self.advance()? {
            if self.element == self.vertices {
                surface.add_vertex(self.position(), self.skips)?;
            } else if self.element == shapes {
                corners.clear();
                for index in properties.iter().flat_map(|&property| self.record.indices(property)) {
                    corners.push(index.and_then(in_range).map_err(|e| self.locate(e))?);
                }
                if !is_edges {
                    surface.add_face(&corners).map_err(|e| self.locate(e))?;
                } else if corners.len() > 1 && line.len() > 1 && line.last() == corners.first() {
                    // Edges that follow on make one line.
                    line.extend(&corners[1..]);
                } else {
                    surface.add_line(std::mem::replace(&mut line, corners.clone()));
                }
            }
        }
        surface.add_line(line);
        Ok(surface)
    }

    /// Reads the next record, if there is one.
    fn advance(&mut self) -> Result<bool> {
        while let Some(Element { count, properties, .. }) = self.header.elements.get(self.element) {
            if self.begun < *count {
                self.begun += 1;
                self.record.read(&mut self.source, properties).map_err(|e| self.locate(e))?;
                return Ok(true);
            }
            (self.element, self.begun) = (self.element + 1, 0);
        }
        while let Some((number, line)) = self.source.next_line()? {
            if !line.is_empty() {
                let error = Error::new("the file holds more than its header declares");
                return Err(if self.header.encoding == Encoding::Ascii { error.at(number) } else { error });
            }
        }
        Ok(false)
    }

    fn position(&self) -> Result<[f64; 3]> {
        let mut position = [0.0; 3];
        for (value, &property) in position.iter_mut().zip(&self.axes) {
            *value = self.record.scalar(property).map_err(|e| self.locate(e))?;
        }
        Ok(position)
    }

    /// Says which record, and in a text file which line, `error` is about.
    fn locate(&self, error: Error) -> Error {
        let name = shown(&self.header.elements[self.element].name);
        let error = error.within(format_args!("{name} {}", self.begun - 1));
        if self.header.encoding == Encoding::Ascii { error.at(self.source.line) } else { error }
    }
}
