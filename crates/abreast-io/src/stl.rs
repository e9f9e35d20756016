//! STL, text and binary.
//!
//! Read directly, since `stl_io` rounds text to `f32` and reports no line numbers.

use std::fmt::Display;

use crate::error::{Error, Result, quoted};
use crate::mesh::Surface;
use crate::source::{HEAD, Source};
use crate::{number, text};

/// Eighty bytes of free text, and the number of triangles.
const HEADER: usize = 84;
/// A normal, three vertices, and two spare bytes.
const TRIANGLE: usize = 50;

pub(crate) fn read(mut source: Source<'_>) -> Result<Surface> {
    let size = source.progress.total;
    let head = source.peek(HEAD)?;
    // Binary files too may begin with "solid", so that word tells nothing.
    if text::is_binary(head) || size.is_some() && claimed_size(head) == size {
        read_binary(source)
    } else {
        read_text(source.into_text()?)
    }
}

/// The size of a binary file that starts with `head`.
pub(crate) fn claimed_size(head: &[u8]) -> Option<u64> {
    claimed_triangles(head).map(|count| HEADER as u64 + TRIANGLE as u64 * u64::from(count))
}

fn claimed_triangles(head: &[u8]) -> Option<u32> {
    head.get(..HEADER)?.last_chunk().copied().map(u32::from_le_bytes)
}

fn read_binary(mut source: Source<'_>) -> Result<Surface> {
    let count = source.take(HEADER)?.and_then(claimed_triangles);
    let count = count.ok_or_else(|| Error::new("the file ends within the header of a binary STL"))?;
    let mismatch = |held: &dyn Display| {
        Error::new(format!("as binary STL, the header claims {count} triangles, but the file holds {held}"))
    };
    if let Some(held) = source.progress.total.map(|size| size.saturating_sub(HEADER as u64) / TRIANGLE as u64)
        && held != u64::from(count)
    {
        return Err(mismatch(&held));
    }

    let mut surface = Surface::default();
    for index in 0..count {
        let record = source.take(TRIANGLE)?.ok_or_else(|| mismatch(&index))?;
        let mut vertices = [[0.0; 3]; 3];
        for (value, &bytes) in vertices.as_flattened_mut().iter_mut().zip(record[12..].as_chunks().0) {
            let coordinate = number::finite(f32::from_le_bytes(bytes).into());
            *value = coordinate.map_err(|e| e.within(format_args!("triangle {index}")))?;
        }
        let first = surface.vertices.len();
        surface.vertices.extend(vertices);
        surface.add_face(&[first, first + 1, first + 2])?;
    }
    if source.take(TRIANGLE)?.is_some() { Err(mismatch(&"more")) } else { Ok(surface) }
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
        match open {
            Open::Nothing if is("solid") => Ok(Open::Solid),
            Open::Solid if is("facet") => Ok(Open::Facet),
            Open::Solid if is("endsolid") || is("end") => Ok(Open::Nothing),
            Open::Solid if is("color") => Ok(open),
            Open::Facet if is("outer") || is("endloop") => Ok(open),
            Open::Facet if is("vertex") => {
                corners.push(surface.vertices.len());
                surface.vertices.push(number::parse_vertex(&mut words)?);
                words.next().map_or(Ok(open), |_| Err(Error::new("a vertex has more than three coordinates")))
            }
            Open::Facet if is("endfacet") => {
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
