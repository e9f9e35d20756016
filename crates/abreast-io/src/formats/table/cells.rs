//! Splitting a row into cells.
//!
//! Built on `memchr`, since `csv` cannot split at runs of blanks, misses a quote that follows a space, and
//! lets an unclosed quote swallow the rows after it without a word.

use std::borrow::Cow;

use memchr::{memchr, memchr2};

use crate::{number, text};

/// What stands between cells. A space stands for any run of spaces and tabs.
pub(super) type Separator = u8;

pub(super) const BLANKS: Separator = b' ';

/// In the order in which they are tried.
pub(super) const SEPARATORS: [Separator; 5] = [b'\t', b';', b',', b'|', BLANKS];

/// A cell without the blanks or quotes around it.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub bytes: &'a [u8],
    quoted: bool,
}

impl<'a> Cell<'a> {
    pub fn text(&self) -> Cow<'a, str> {
        let text = text::decode(self.bytes);
        if self.quoted && text.contains('"') { Cow::Owned(text.replace("\"\"", "\"")) } else { text }
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.trim_ascii().is_empty()
    }
}

/// Why a row could not be split.
pub(super) enum Unsplit {
    /// The text ends within the row.
    Unfinished,
    /// A quoted cell runs over several lines, and does not end at its closing quote, which lies here.
    StrayQuote(usize),
}

/// Replaces `cells` with those of the row that starts `text`, and returns its length with its line feed.
pub(super) fn split<'a>(
    text: &'a [u8],
    separator: Separator,
    cells: &mut Vec<Cell<'a>>,
) -> Result<usize, Unsplit> {
    split_around(text, separator, cells, |_| 0)
}

/// Like [`split`]. For a cell with no quotes that starts at some place, `unbroken` says how many bytes it has
/// at least, whatever they are.
#[inline]
pub(super) fn split_around<'a>(
    text: &'a [u8],
    separator: Separator,
    cells: &mut Vec<Cell<'a>>,
    mut unbroken: impl FnMut(usize) -> usize,
) -> Result<usize, Unsplit> {
    let is_separator = |byte: u8| byte == separator || separator == BLANKS && byte == b'\t';
    let skip_blanks = |from: usize| {
        from + text[from..]
            .iter()
            .take_while(|&&byte| byte == b' ' || byte == b'\t' && separator != b'\t')
            .count()
    };
    cells.clear();
    let mut start = 0;
    loop {
        start = skip_blanks(start);
        let rest = &text[start..];
        if separator == BLANKS && (rest.starts_with(b"\n") || !cells.is_empty() && rest.starts_with(b"# ")) {
            return Ok(start + memchr(b'\n', rest).ok_or(Unsplit::Unfinished)? + 1);
        }

        let mut found = None;
        if let [b'"', inside @ ..] = rest {
            let bytes = &inside[..closing_quote(inside).ok_or(Unsplit::Unfinished)?];
            let after = start + bytes.len() + 2;
            let end = if separator == BLANKS { after } else { skip_blanks(after) };
            let next = *text.get(end).ok_or(Unsplit::Unfinished)?;
            if next == b'\n' || is_separator(next) {
                found = Some((Cell { bytes, quoted: true }, end));
            } else if bytes.contains(&b'\n') {
                return Err(Unsplit::StrayQuote(after));
            }
            // Otherwise the quotes are part of the text, as in `"Old" mill`.
        }
        let (cell, end) = match found {
            Some(found) => found,
            None => {
                let least = unbroken(start);
                let more = match separator {
                    BLANKS => memchr::memchr3(b' ', b'\t', b'\n', &rest[least..]),
                    _ => memchr2(separator, b'\n', &rest[least..]),
                };
                let length = least + more.ok_or(Unsplit::Unfinished)?;
                (Cell { bytes: rest[..length].trim_ascii_end(), quoted: false }, start + length)
            }
        };
        cells.push(cell);
        if text[end] == b'\n' {
            return Ok(end + 1);
        }
        start = end + 1;
    }
}

/// The number of cells, without empty ones at the end.
pub(super) fn filled_width(cells: &[Cell<'_>]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

/// The whole number that is all that a row holds, as where a scanner counts its points.
pub(super) fn lone_count(cells: &[Cell<'_>]) -> Option<u64> {
    let [cell] = cells else { return None };
    cell.text().parse().ok().filter(|_| cell.bytes.iter().all(u8::is_ascii_digit))
}

/// What follows the `#`, `//` or `>` that starts `text`, if one does. A spreadsheet's `#N/A` is a value.
pub(super) fn after_comment_sign(text: &[u8]) -> Option<&[u8]> {
    let text = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
    let rest = text.strip_prefix(b"#").filter(|_| number::after_spreadsheet_error(text).is_none());
    rest.or_else(|| text.strip_prefix(b"//")).or_else(|| text.strip_prefix(b">"))
}

/// The first quote that is not one of a doubled pair.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + memchr(b'"', &text[from..])?;
        if text.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
