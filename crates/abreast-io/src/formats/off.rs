//! Geomview's Object File Format.

use crate::content::Content;
use crate::error::{Error, Result, quoted};
use crate::options::Options;
use crate::source::Source;
use crate::surface::Surface;
use crate::warning::counted;
use crate::{number, text};

#[derive(Default)]
struct Off {
    surface: Surface,
    skips: bool,
    has_begun: bool,
    /// How many vertices, faces and edges the header claims.
    claimed: Option<[usize; 3]>,
    faces: usize,
}

/// Whether `text` starts with the format's keyword, and goes on with a count.
pub(super) fn begins(text: &[u8]) -> bool {
    let mut words = text.split(|&byte| byte == b'\n').flat_map(|line| text::words(without_comment(line)));
    let Some((_, glued)) = words.next().and_then(split_keyword) else { return false };
    whole(glued).is_ok() || words.next().is_some_and(|word| word == b"binary" || whole(word).is_ok())
}

pub(super) fn open<'a>(source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let (mut source, mut off) = (source.into_text()?, Off { skips: options.skips, ..Off::default() });
    while let Some((number, line)) = source.next_line()? {
        off.read_line(without_comment(line)).map_err(|e| e.at(number))?;
    }
    let [vertices, faces, _] = off.claimed.ok_or_else(|| Error::new("the file has no counts; is it OFF?"))?;
    if (off.surface.vertices.len(), off.faces) != (vertices, faces) {
        let faces = counted(faces as u64, "face");
        let cause = format!("the file ends before the {vertices} vertices and {faces} that it claims");
        return Err(Error::new(cause).at(source.line));
    }
    Ok(off.surface.into())
}

impl Off {
    /// Normals and colours follow what bears on the shape, and are passed over.
    fn read_line(&mut self, line: &[u8]) -> Result<()> {
        let mut words = text::words(line);
        match self.claimed {
            _ if line.is_empty() => Ok(()),
            None => self.read_header(line),
            Some([vertices, ..]) if self.surface.vertices.len() < vertices => {
                self.surface.add_vertex(number::parse_vertex(&mut words), self.skips)
            }
            Some([_, faces, _]) if self.faces < faces => self.read_face(words),
            Some([.., edges]) if edges > 0 && words.count() == 2 => Ok(()),
            Some(_) => Err(Error::new("the file holds more than its header declares")),
        }
    }

    fn read_header(&mut self, mut line: &[u8]) -> Result<()> {
        // ModelNet's files have the counts right after the keyword, which the format lets one leave out too.
        if let Some((prefix, rest)) = split_keyword(line).filter(|_| !self.has_begun) {
            if prefix.contains(&b'4') || rest.trim_ascii().to_ascii_lowercase().starts_with(b"binary") {
                return Err(Error::new("only OFF that is text, in three dimensions, is read"));
            }
            (line, self.has_begun) = (rest, true);
        }
        self.claimed = match text::words(line).map(whole).collect::<Result<Vec<_>>>().as_deref() {
            Ok([]) => None,
            Ok(&[vertices, faces]) => Some([vertices, faces, 0]),
            Ok(&[vertices, faces, edges]) => Some([vertices, faces, edges]),
            _ => {
                let expected = "expected the counts of vertices, faces and edges";
                return Err(Error::new(format!("{expected}, but found {}", quoted(line))));
            }
        };
        Ok(())
    }

    fn read_face<'a>(&mut self, mut words: impl Iterator<Item = &'a [u8]>) -> Result<()> {
        let size = whole(words.next().unwrap_or_default())?;
        let mut corners = words.take(size).map(whole).collect::<Result<Vec<_>>>()?;
        let count = self.surface.vertices.len();
        if corners.len() < size {
            return Err(Error::new(format!("the face claims {size} corners, but has {}", corners.len())));
        } else if let Some(index) = corners.iter().find(|&&index| index >= count) {
            return Err(Error::new(format!(
                "there is no vertex {index}: the file has {count}, counted from 0"
            )));
        } else if size == 1 {
            corners.push(corners[0]);
        }
        self.faces += 1;
        self.surface.add_face(&corners)
    }
}

/// What comes before and after `OFF`. The letters before it say what else a vertex has.
fn split_keyword(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let (prefix, rest) = line.split_at(line.iter().take_while(|byte| b"STCN4stcn".contains(byte)).count());
    let (keyword, rest) = rest.split_at_checked(3)?;
    keyword.eq_ignore_ascii_case(b"off").then_some((prefix, rest))
}

fn without_comment(line: &[u8]) -> &[u8] {
    line[..memchr::memchr(b'#', line).unwrap_or(line.len())].trim_ascii()
}

fn whole(word: &[u8]) -> Result<usize> {
    text::decode(word).parse().map_err(|_| Error::new(format!("{} is no count or index", quoted(word))))
}
