//! Wavefront OBJ.
//!
//! Read word by word, since `tobj` reports no line numbers and regroups vertices and faces by object.

use crate::content::Content;
use crate::error::{Error, Result, quoted};
use crate::options::Options;
use crate::source::{LONGEST_LINE, Source, line_too_long};
use crate::surface::Surface;
use crate::{number, text};

#[derive(Default)]
struct Obj {
    surface: Surface,
    skips: bool,
    /// The highest vertex used, and the line that uses it. Vertices may follow their faces.
    highest: Option<(usize, u64)>,
    corners: Vec<usize>,
}

/// Whether the first statement of `text` that bears on the shape is a vertex.
pub(super) fn begins(text: &[u8]) -> bool {
    text::keywords(text)
        .find(|word| !matches!(*word, b"mtllib" | b"usemtl" | b"o" | b"g" | b"s"))
        .is_some_and(|word| matches!(word, b"v" | b"vn" | b"vt"))
}

pub(super) fn open<'a>(source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let mut source = source.into_text()?;
    let mut obj = Obj { skips: options.skips, ..Obj::default() };
    let mut statement = Vec::new();
    while let Some((number, line)) = source.next_line()? {
        statement.extend(&line[..memchr::memchr(b'#', line).unwrap_or(line.len())]);
        if statement.len() > LONGEST_LINE {
            return Err(line_too_long().at(number));
        }
        if let Some(last @ b'\\') = statement.last_mut() {
            *last = b' ';
        } else {
            let blanks = statement.len() - statement.trim_ascii_start().len();
            obj.read_statement(&mut statement[blanks..], number).map_err(|e| e.at(number))?;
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
        _ => Ok(obj.surface.into()),
    }
}

impl Obj {
    fn read_statement(&mut self, statement: &mut [u8], line: u64) -> Result<()> {
        let length = statement.iter().position(u8::is_ascii_whitespace).unwrap_or(statement.len());
        let (keyword, rest) = statement.split_at_mut(length);
        keyword.make_ascii_lowercase();
        let mut words = text::words(rest);
        match &*keyword {
            b"v" => self.surface.add_vertex(number::parse_vertex(&mut words), self.skips)?,
            b"o" => self.surface.begin_object(&text::decode(rest)),
            b"g" => self.surface.enter_group(&text::decode(rest)),
            b"f" => {
                self.read_corners(words, line)?;
                self.surface.add_face(&self.corners)?;
            }
            b"l" => {
                self.read_corners(words, line)?;
                self.surface.add_line(self.corners.clone());
            }
            b"curv" | b"curv2" | b"surf" => {
                return Err(Error::new(
                    "free-form curves and surfaces are not read; export them as polygons",
                ));
            }
            // Normals, materials and vendors' additions do not bear on the shape.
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
