//! Wavefront OBJ.
//!
//! Read word by word, since `tobj` reports no line numbers and regroups vertices and faces by object.

use crate::error::{Error, Result, quoted};
use crate::mesh::Surface;
use crate::source::{LONGEST_LINE, Source, line_too_long};
use crate::{Points, Polylines, Target, number, text};

#[derive(Default)]
pub(crate) struct Obj {
    surface: Surface,
    lines: Vec<Vec<usize>>,
    /// The highest vertex used, and the line that uses it. Vertices may follow their faces.
    highest: Option<(usize, u64)>,
    corners: Vec<usize>,
}

pub(crate) fn read(source: Source<'_>) -> Result<Obj> {
    let mut source = source.into_text()?;
    let mut obj = Obj::default();
    let mut statement = Vec::new();
    while let Some((number, line)) = source.next_line()? {
        statement.extend(&line[..memchr::memchr(b'#', line).unwrap_or(line.len())]);
        if statement.len() > LONGEST_LINE {
            return Err(line_too_long().at(number));
        }
        if let Some(last @ b'\\') = statement.last_mut() {
            *last = b' ';
        } else {
            statement.make_ascii_lowercase();
            obj.read_statement(&statement, number).map_err(|e| e.at(number))?;
            statement.clear();
        }
    }
    if !statement.is_empty() {
        return Err(Error::new("the file ends in the middle of a continued line").at(source.line));
    }
    match (obj.highest, obj.surface.vertices.len()) {
        (Some((index, line)), count) if index >= count => {
            Err(Error::new(format!("there is no vertex {}: the file has {count}", index + 1)).at(line))
        }
        (_, 0) => Err(Error::new("the file has no vertices; is it OBJ?")),
        _ => Ok(obj),
    }
}

impl Obj {
    pub fn into_points(self) -> Points {
        self.surface.into_points()
    }

    pub fn into_target(self) -> Target {
        if self.surface.has_faces() || self.lines.is_empty() {
            return self.surface.into_target();
        }
        let (mut vertices, mut lines) = (Vec::new(), Vec::new());
        for line in &self.lines {
            lines.push(vertices.len()..vertices.len() + line.len());
            vertices.extend(line.iter().map(|&index| self.surface.vertices[index]));
        }
        Target::Polylines(Polylines { lines, ..Polylines::new(Points::from_3d(vertices)) })
    }

    fn read_statement(&mut self, statement: &[u8], line: u64) -> Result<()> {
        let mut words = text::words(statement);
        match words.next().unwrap_or_default() {
            b"v" => self.surface.vertices.push(number::parse_vertex(&mut words)?),
            b"f" => {
                self.read_corners(words, line)?;
                self.surface.add_face(&self.corners)?;
            }
            b"l" => {
                self.read_corners(words, line)?;
                self.lines.extend((!self.corners.is_empty()).then(|| self.corners.clone()));
            }
            b"curv" | b"curv2" | b"surf" => {
                return Err(Error::new(
                    "free-form curves and surfaces are not read; export them as polygons",
                ));
            }
            // Normals, materials, groups and vendors' additions do not bear on the shape.
            keyword if keyword.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'_') => {}
            other => return Err(Error::new(format!("{} is not an OBJ keyword", quoted(other)))),
        }
        Ok(())
    }

    fn read_corners<'a>(&mut self, words: impl Iterator<Item = &'a [u8]>, line: u64) -> Result<()> {
        self.corners.clear();
        for word in words {
            let vertex = word.split(|&byte| byte == b'/').next().and_then(|part| str::from_utf8(part).ok());
            let index = match vertex.and_then(|vertex| vertex.parse::<isize>().ok()) {
                Some(back @ ..0) => self.surface.vertices.len().checked_add_signed(back),
                from_one => from_one.and_then(|number| number.unsigned_abs().checked_sub(1)),
            };
            let index = index.ok_or_else(|| {
                Error::new(format!("{} names no vertex; they count from 1, or back from -1", quoted(word)))
            })?;
            if self.highest.is_none_or(|(highest, _)| index > highest) {
                self.highest = Some((index, line));
            }
            self.corners.push(index);
        }
        Ok(())
    }
}
