//! WKT alone: one geometry after another, each on any number of lines.

use crate::content::Content;
use crate::drawing::{Drawing, Map, Records};
use crate::error::Result;
use crate::options::Options;
use crate::source::Source;
use crate::text::count_lines;
use crate::well_known::{draw, scan};

struct File<'a> {
    source: Source<'a>,
    /// The number of the next line.
    line: u64,
}

/// Whether `text` starts with a geometry that has no cells of a table beside it.
pub(super) fn begins(mut text: &[u8]) -> bool {
    while let length @ 1.. = filler(text) {
        text = &text[length..];
    }
    scan::length(text).is_some_and(|length| {
        let rest = &text[length..];
        let (gap, next) = rest.split_at(rest.iter().take_while(|&&byte| is_punctuation(byte)).count());
        next.is_empty() || gap.contains(&b'\n') || scan::length(next).is_some()
    })
}

pub(super) fn open<'a>(source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    options.kept_columns(&[""; 0])?;
    Ok(Map::new(Drawing::map(false, options), File { source: source.into_text()?, line: 1 }).into())
}

impl Records for File<'_> {
    fn read_more(&mut self, drawing: &mut Drawing) -> Result<bool> {
        let item = self.source.take_item(scan::LONGEST, |text| {
            let line = memchr::memchr(b'\n', text);
            let length = match filler(text) {
                0 => scan::length(text).or(line),
                length => return Ok(Some(length).filter(|&length| length < text.len())),
            };
            Ok(length.filter(|&length| length < text.len()))
        });
        let item = item.map_err(|e| e.at(self.line))?;
        if filler(item) < item.len() {
            draw::text(item, drawing).map_err(|e| e.at(self.line))?;
            drawing.end_feature();
        }
        self.line += count_lines(item);
        Ok(!item.is_empty())
    }
}

/// The length of the comment, or of the blanks and punctuation, that start `text`.
fn filler(text: &[u8]) -> usize {
    match text {
        [b'#', ..] | [b'-', b'-', ..] | [b'/', b'/', ..] => {
            memchr::memchr(b'\n', text).map_or(text.len(), |end| end + 1)
        }
        _ => text.iter().take_while(|&&byte| is_punctuation(byte)).count(),
    }
}

fn is_punctuation(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b",;\"'".contains(&byte)
}
