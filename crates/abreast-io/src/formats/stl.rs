//! STL, text and binary.
//!
//! Read directly, since `stl_io` rounds text to `f32` and reports no line numbers.

use crate::content::Content;
use crate::error::{Error, Result, quoted};
use crate::options::Options;
use crate::source::{HEAD, Source};
use crate::surface::Surface;
use crate::warning::{Warning, WarningKind};
use crate::{number, text};

/// Eighty bytes of free text, and the number of triangles.
const HEADER: usize = 84;
/// A normal, three vertices, and two spare bytes.
const TRIANGLE: usize = 50;

pub(super) fn open<'a>(mut source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let size = source.size;
    let head = source.peek(HEAD)?;
    // Binary files too may begin with "solid", so that word tells nothing.
    let is_binary = text::is_binary(head) || size.is_some_and(|size| has_size(head, size));
    if is_binary { read_binary(source, options) } else { read_text(source.into_text()?) }.map(Content::from)
}

/// Whether a binary file that starts with `head` claims to have `size` bytes.
pub(super) fn has_size(head: &[u8], size: u64) -> bool {
    claimed_triangles(head).is_some_and(|count| HEADER as u64 + TRIANGLE as u64 * u64::from(count) == size)
}

fn claimed_triangles(head: &[u8]) -> Option<u32> {
    head.get(..HEADER)?.last_chunk().copied().map(u32::from_le_bytes)
}

fn read_binary(mut source: Source<'_>, options: &Options) -> Result<Surface> {
    let count = source.take(HEADER)?.and_then(claimed_triangles);
    let count = count.ok_or_else(|| Error::new("the file ends within the header of a binary STL"))?;
    // The size settles a wrong count if it is that of a whole number of triangles.
    let check = |body: u64| {
        let held = body / TRIANGLE as u64;
        let cause = format!("as binary STL, the header claims {count} triangles, but the file holds {held}");
        match held == u64::from(count) {
            true => Ok(None),
            false if options.skips && held > 0 && body.is_multiple_of(TRIANGLE as u64) => {
                Ok(Some(Warning::new(WarningKind::Repaired, cause)))
            }
            false => Err(Error::new(cause)),
        }
    };
    source.size.map(|size| check(size.saturating_sub(HEADER as u64))).transpose()?;

    let mut surface = Surface::default();
    while let Some(record) = source.take(TRIANGLE)? {
        let index = surface.vertices.len() / 3;
        let mut vertices = [[0.0; 3]; 3];
        for (value, &bytes) in vertices.as_flattened_mut().iter_mut().zip(record[12..].as_chunks().0) {
            let coordinate = number::finite(f32::from_le_bytes(bytes).into());
            *value = coordinate.map_err(|e| e.within(format_args!("triangle {index}")))?;
        }
        let first = surface.vertices.len();
        surface.vertices.extend(vertices);
        surface.add_face(&[first, first + 1, first + 2])?;
    }
    let body = surface.vertices.len() as u64 / 3 * TRIANGLE as u64 + source.peek(TRIANGLE)?.len() as u64;
    surface.about.warnings.extend(check(body)?);
    Ok(surface)
}

/// What the text read so far has opened and not closed.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Nothing,
    Solid,
    Facet,
}

fn read_text(mut source: Source<'_>) -> Result<Surface> {
    let mut surface = Surface::default();
    let mut corners = Vec::new();
    let mut open = Open::Nothing;
    let mut read_line = |line: &[u8], open: Open| {
        let mut words = text::words(line);
        let Some(keyword) = words.next() else { return Ok(open) };
        let is = |expected: &str| keyword.eq_ignore_ascii_case(expected.as_bytes());
        // Some programs write `end loop`.
        let ends = |what: &str| {
            keyword.split_at_checked(3).is_some_and(|(end, rest)| {
                let rest = if rest.is_empty() { text::words(line).nth(1).unwrap_or_default() } else { rest };
                end.eq_ignore_ascii_case(b"end") && rest.eq_ignore_ascii_case(what.as_bytes())
            })
        };
        match open {
            Open::Nothing if is("solid") => {
                surface.begin_object(&text::decode(&line[keyword.len()..]));
                Ok(Open::Solid)
            }
            Open::Solid if is("facet") => Ok(Open::Facet),
            Open::Solid if is("endsolid") || is("end") => Ok(Open::Nothing),
            Open::Solid if is("color") => Ok(open),
            Open::Facet if is("outer") || is("outerloop") || ends("loop") => Ok(open),
            Open::Facet if is("vertex") => {
                corners.push(surface.vertices.len());
                surface.vertices.push(number::parse_vertex(&mut words)?);
                words.next().map_or(Ok(open), |_| Err(Error::new("a vertex has more than three coordinates")))
            }
            Open::Facet if ends("facet") && corners.len() < 3 => {
                Err(Error::new(format!("a facet needs 3 vertices, and this has {}", corners.len())))
            }
            Open::Facet if ends("facet") => {
                surface.add_face(&corners)?;
                corners.clear();
                Ok(Open::Solid)
            }
            _ => {
                let expected = match open {
                    Open::Nothing => "`solid`",
                    Open::Solid => "`facet` or `endsolid`",
                    Open::Facet => "`vertex` or `endfacet`",
                };
                Err(Error::new(format!("expected {expected}, but found {}", quoted(keyword))))
            }
        }
    };
    while let Some((number, line)) = source.next_line()? {
        open = read_line(line, open).map_err(|e| e.at(number))?;
    }
    if open != Open::Nothing {
        return Err(Error::new("the file ends before `endsolid`; is it cut short?").at(source.line));
    }
    Ok(surface)
}
