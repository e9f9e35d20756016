//! Parsing rows of a known layout.

use std::ops::Range;

use super::cells::{self, BLANKS, Cell, Unsplit, after_comment_sign, filled_width};
use super::layout::Layout;
use super::names;
use crate::Points;
use crate::error::{Error, Result, shown};
use crate::number::{self, Mark};
use crate::source::{LONGEST_LINE, line_too_long};

pub(super) struct RowParser {
    pub layout: Layout,
    pub kept: Vec<usize>,
    /// For each column, the axis that it holds.
    axis_of: Vec<Option<usize>>,
}

/// The result of parsing a stretch of text.
pub(super) struct Piece {
    pub points: Points,
    /// Where each row starts, if text is kept.
    pub starts: Vec<usize>,
    /// Where parsing stopped: at the first row past the stretch, at an unfinished one, or at the error.
    pub end: usize,
    pub error: Option<Error>,
}

impl RowParser {
    pub fn new(layout: Layout) -> Self {
        let axis_of =
            (0..layout.names.len()).map(|column| layout.axes.iter().position(|&c| c == column)).collect();
        Self { layout, kept: Vec::new(), axis_of }
    }

    /// Parses the rows of `text` that start within `stretch`.
    pub fn parse(&self, text: &[u8], stretch: Range<usize>) -> Piece {
        let points = Points::new(self.layout.space);
        let mut piece = Piece { points, starts: Vec::new(), end: stretch.start, error: None };
        let mut cells = Vec::new();
        let may_be_plain = self.kept.is_empty() && self.layout.mark == Mark::Point;
        while piece.end < stretch.end {
            let rest = &text[piece.end..text.len().min(piece.end + LONGEST_LINE)];
            let parsed = match may_be_plain.then(|| self.plain_row(rest)).flatten() {
                Some((point, length)) => piece.points.push(point).map(|()| Some(length)),
                None => self.any_row(rest, &mut cells, &mut piece),
            };
            match parsed {
                Ok(Some(length)) => piece.end += length,
                stop => {
                    piece.error = stop.err();
                    break;
                }
            }
        }
        piece
    }

    /// Where the last row of `text` starts, if it is a spreadsheet's row of totals.
    pub fn row_of_totals(&self, text: &[u8]) -> Option<usize> {
        let start = memchr::memrchr(b'\n', text.trim_ascii_end()).map_or(0, |end| end + 1);
        let mut cells = Vec::new();
        cells::split(&text[start..], self.layout.separator, &mut cells).ok()?;
        let label = names::words(&cells.first()?.text()).concat();
        matches!(&*label, "total" | "totals" | "grandtotal" | "sum").then_some(start)
    }

    /// The point and length of a row with nothing unusual about it.
    ///
    /// The number parser finds where a number ends by itself, so each byte is looked at once.
    #[inline]
    fn plain_row(&self, text: &[u8]) -> Option<([f64; 3], usize)> {
        let separator = self.layout.separator;
        let mut point = [0.0; 3];
        let mut rest = text;
        for (column, axis) in self.axis_of.iter().enumerate() {
            if column > 0 {
                rest = rest.strip_prefix(&[separator])?;
            }
            while let [b' ', after @ ..] = rest {
                rest = after;
            }
            let length = match (axis, rest.first()?) {
                (&Some(axis), _) => {
                    let (value, length) = fast_float2::parse_partial::<f64, _>(rest).ok()?;
                    point[axis] = value.is_finite().then_some(value)?;
                    length
                }
                (None, b'"' | b'#' | b'/' | b'\t' | b'\n') => return None,
                (None, _) if separator == BLANKS => memchr::memchr3(b' ', b'\t', b'\n', rest)?,
                (None, _) => memchr::memchr2(separator, b'\n', rest)?,
            };
            rest = &rest[length..];
        }
        let rest = rest.strip_prefix(b"\n")?;
        Some((point, text.len() - rest.len()))
    }

    /// Parses the row, comment or empty line that starts `text`. Returns its length, unless it is unfinished.
    fn any_row<'a>(
        &self,
        text: &'a [u8],
        cells: &mut Vec<Cell<'a>>,
        piece: &mut Piece,
    ) -> Result<Option<usize>> {
        if let Some(length) = self.comment(text, cells) {
            return Ok(Some(length));
        }
        let length = match cells::split(text, self.layout.separator, cells) {
            Ok(length) => length,
            Err(Unsplit::Unfinished) if text.len() < LONGEST_LINE => return Ok(None),
            Err(Unsplit::Unfinished) if !text.contains(&b'\n') => return Err(line_too_long()),
            Err(_) => return Err(unclosed_quote()),
        };
        if filled_width(cells) > 0 {
            piece.points.push(self.point(cells)?)?;
            if !self.kept.is_empty() {
                self.kept.iter().for_each(|&column| piece.points.push_text(&cells[column].text()));
                piece.starts.push(piece.end);
            }
        }
        Ok(Some(length))
    }

    /// The length of the comment that starts `text`. A whole row with a label such as `#12` is none.
    fn comment<'a>(&self, text: &'a [u8], cells: &mut Vec<Cell<'a>>) -> Option<usize> {
        let could_be_label = !after_comment_sign(text)?.starts_with(b" ") && self.axis_of[0].is_none();
        let is_row = could_be_label && {
            let is_whole =
                cells::split(text, self.layout.separator, cells).is_ok() && cells.len() >= self.axis_of.len();
            is_whole && self.layout.axes.iter().any(|&column| number::is_number(cells[column].bytes))
                // Were each line of a chain of quotes a comment, each would be followed to the chain's end.
                || cells.iter().filter(|cell| cell.bytes.contains(&b'\n')).count() > 2
        };
        memchr::memchr(b'\n', text).filter(|_| !is_row).map(|end| end + 1)
    }

    fn point(&self, cells: &[Cell<'_>]) -> Result<[f64; 3]> {
        let Layout { names, axes, mark, separator, .. } = &self.layout;
        let (found, expected) = (cells.len(), names.len());
        if found < expected || filled_width(cells) > expected {
            let hint =
                if found > expected && *separator == b',' { "; is there a comma within one?" } else { "" };
            return Err(Error::new(format!("expected {expected} cells, but the row has {found}{hint}")));
        }
        let mut point = [0.0; 3];
        for (value, &column) in point.iter_mut().zip(axes) {
            let parsed = number::parse(cells[column].bytes, *mark);
            *value = parsed.map_err(|e| e.within(format_args!("column {}", shown(&names[column]))))?;
        }
        Ok(point)
    }
}

pub(super) fn unclosed_quote() -> Error {
    Error::new("a quote is opened here and not closed at the end of its cell")
}
