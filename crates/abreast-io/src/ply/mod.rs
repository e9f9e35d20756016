//! Stanford PLY, text and binary.
//!
//! Read directly, since `ply-rs-bw` rounds text to the declared type, and cannot hand on a value's own text.

mod header;
mod record;

use self::header::{Element, Encoding, Header};
use self::record::Record;
use crate::error::{Error, Result, shown};
use crate::mesh::Surface;
use crate::reader::{BLOCK_BYTES, BLOCK_POINTS};
use crate::source::{HEAD, Source};
use crate::{Options, Points, Space, Target, text};

/// A PLY file, read a record at a time.
pub(crate) struct Ply<'a> {
    source: Source<'a>,
    header: Header,
    record: Record,
    /// Which of the elements is the vertices.
    vertices: usize,
    /// Which of a vertex's properties are x, y and perhaps z.
    axes: Vec<usize>,
    kept: Vec<usize>,
    /// The element being read, and how many of its records have been begun.
    element: usize,
    begun: usize,
}

pub(crate) fn read_target(source: Source<'_>) -> Result<Target> {
    let mut ply = Ply::open(source, &Options::new())?;
    let elements = &ply.header.elements;
    let filled = |name: &str| elements.iter().position(|element| element.name == name && element.count > 0);
    if let Some(strips) = filled("tristrips") {
        return Err(
            Error::new("triangle strips are not read; export them as faces").at(elements[strips].line)
        );
    }
    let Some(faces) = filled("face") else {
        return ply.read_points(usize::MAX).map(Target::Cloud);
    };
    let list = elements[faces].require(&["vertex_indices", "vertex_index"], true)?;
    let count = elements[ply.vertices].count;
    let in_range = |index: usize| match index < count {
        true => Ok(index),
        false => Err(Error::new(format!("there is no vertex {index}: the file has {count}, counted from 0"))),
    };

    let (mut surface, mut corners) = (Surface::default(), Vec::new());
    while ply.advance()? {
        if ply.element == ply.vertices {
            surface.vertices.push(ply.position()?);
        } else if ply.element == faces {
            corners.clear();
            let read =
                ply.record.indices(list).try_for_each(|index| in_range(index?).map(|i| corners.push(i)));
            read.and_then(|()| surface.add_face(&corners)).map_err(|e| ply.locate(e))?;
        }
    }
    Ok(surface.into_target())
}

impl<'a> Ply<'a> {
    pub fn open(mut source: Source<'a>, options: &Options) -> Result<Self> {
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
        let names: Vec<_> = vertex.properties.iter().map(|property| &property.name).collect();
        let kept = options.kept_columns(&names)?;
        Ok(Self {
            source,
            record: Record::new(header.encoding),
            header,
            vertices,
            axes,
            kept,
            element: 0,
            begun: 0,
        })
    }

    pub fn space(&self) -> Space {
        if self.axes.len() == 3 { Space::Xyz } else { Space::Xy }
    }

    /// The next vertices, or none at the end.
    pub fn next_block(&mut self) -> Result<Points> {
        self.read_points(BLOCK_POINTS)
    }

    /// Other elements are passed over, but to the end: only there does a wrong count show.
    fn read_points(&mut self, most: usize) -> Result<Points> {
        let mut points = Points::new(self.space());
        while points.len() < most && points.text_len() < BLOCK_BYTES && self.advance()? {
            if self.element == self.vertices {
                points.push(self.position()?)?;
                self.kept.iter().for_each(|&property| points.push_text(&self.record.text(property)));
            }
        }
        Ok(points)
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
