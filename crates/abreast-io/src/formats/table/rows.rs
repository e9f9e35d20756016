//! Parsing rows of a known layout.

use std::ops::Range;

use super::cells::{self, BLANKS, Cell, Unsplit, after_comment_sign, filled_width, lone_count};
use super::layout::Layout;
use crate::error::{Error, Result};
use crate::join::Rows;
use crate::number::{self, Mark};
use crate::points::Points;
use crate::source::{LONGEST_LINE, line_too_long};
use crate::{angle, names};

pub(super) struct RowParser {
    pub layout: Layout,
    pub kept: Vec<usize>,
    pub skips: bool,
    /// Whether the rows are to be joined into lines.
    pub joins: bool,
    /// Whether any row may be a count of the rows that follow.
    pub has_counts: bool,
    /// For each column, the axis that it holds.
    axis_of: Vec<Option<usize>>,
}

/// The result of parsing a stretch of text.
pub(super) struct Piece {
    /// Their file lines are not known yet.
    pub rows: Rows,
    /// Where each row starts, if the rows are to be joined by their text.
    pub starts: Vec<usize>,
    /// Where each comment starts that would do as a row.
    pub commented: Vec<usize>,
    /// The sum of the counts among the rows.
    pub claimed: Option<u64>,
    /// Where parsing stopped: at the first row past the stretch, at an unfinished one, or at the error.
    pub end: usize,
    pub error: Option<Error>,
}

impl RowParser {
    pub fn new(layout: Layout) -> Self {
        let axes = &layout.columns.axes;
        let axis_of =
            (0..layout.columns.names.len()).map(|column| axes.iter().position(|&c| c == column)).collect();
        Self { layout, kept: Vec::new(), skips: false, joins: false, has_counts: false, axis_of }
    }

    /// Parses the rows of `text` that start within `stretch`.
    pub fn parse(&self, text: &[u8], stretch: Range<usize>) -> Piece {
        let rows = Rows::new(Points::new(self.layout.columns.space));
        let mut piece = Piece {
            rows,
            starts: Vec::new(),
            commented: Vec::new(),
            claimed: None,
            end: stretch.start,
            error: None,
        };
        let mut cells = Vec::new();
        let may_be_plain =
            self.kept.is_empty() && self.layout.mark == Mark::Point && self.layout.columns.is_plain();
        while piece.end < stretch.end {
            let rest = &text[piece.end..text.len().min(piece.end + LONGEST_LINE)];
            let parsed = match may_be_plain.then(|| self.plain_row(rest)).flatten() {
                Some((point, length)) => piece.rows.points.push(point).map(|()| Some(length)),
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
        let label = names::key(&cells.first()?.text());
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
                (None, b'"' | b'#' | b'/' | b'>' | b'\t' | b'\n') => return None,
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
        if let Some(length) = self.comment(text, cells, piece) {
            return Ok(Some(length));
        }
        let length = match cells::split(text, self.layout.separator, cells) {
            Ok(length) => length,
            Err(Unsplit::Unfinished) if text.len() < LONGEST_LINE => return Ok(None),
            Err(Unsplit::Unfinished) if !text.contains(&b'\n') => return Err(line_too_long()),
            Err(_) => return Err(unclosed_quote()),
        };
        // Where there are only coordinates, a row with no position cannot look other than empty.
        let is_all_position =
            self.skips && !self.joins && cells.len() == self.axis_of.len() && !self.axis_of.contains(&None);
        if let Some(count) = lone_count(cells).filter(|_| self.has_counts) {
            piece.claimed = Some(count.saturating_add(piece.claimed.unwrap_or(0)));
        } else if filled_width(cells) > 0 || is_all_position {
            self.add_row(cells, piece)?;
        }
        Ok(Some(length))
    }

    fn add_row(&self, cells: &[Cell<'_>], piece: &mut Piece) -> Result<()> {
        let Piece { rows, starts, end, .. } = piece;
        if !rows.points.push_or_skip(self.point(cells), self.skips)? {
            // Plotting programs end a line with a row of NaN. Any other gap is a fix that was lost.
            let is_blank = cells.iter().all(|cell| number::is_missing(cell.bytes));
            if self.joins && (is_blank || number::is_nan(cells[self.layout.columns.axes[0]].bytes)) {
                rows.breaks.push(rows.points.len());
                rows.separators += u64::from(is_blank);
            }
        } else if !self.kept.is_empty() {
            self.kept.iter().for_each(|&column| rows.points.push_text(&cells[column].text()));
            starts.extend(self.joins.then_some(*end));
        }
        Ok(())
    }

    /// The length of the comment that starts `text`. A whole row with a label such as `#12` is none.
    fn comment<'a>(&self, text: &'a [u8], cells: &mut Vec<Cell<'a>>, piece: &mut Piece) -> Option<usize> {
        let (rest, length) = (after_comment_sign(text)?, memchr::memchr(b'\n', text)? + 1);
        let (Layout { separator, columns, .. }, width) = (&self.layout, self.axis_of.len());
        let is_mark = text.trim_ascii_start().starts_with(b">");
        if self.axis_of[0].is_none() {
            let could_be_label = !rest.starts_with(b" ") || is_mark && *separator != BLANKS;
            // A comment's words are cells too where blanks separate them, so the last ones are looked at.
            let from = if could_be_label { text } else { &text[text.len() - rest.len()..length] };
            let extra =
                cells::split(from, *separator, cells).ok().and_then(|_| cells.len().checked_sub(width));
            let has_value = |column: usize| angle::is_angle(cells[column].bytes);
            if could_be_label {
                // Were each line of a chain of quotes a comment, each would be followed to the chain's end.
                let is_chain = cells.iter().filter(|cell| cell.bytes.contains(&b'\n')).count() > 2;
                if is_chain || extra.is_some() && columns.axes.iter().any(|&column| has_value(column)) {
                    return None;
                }
            } else if let Some(extra) =
                extra.filter(|_| !is_mark).map(|extra| if *separator == BLANKS { extra } else { 0 })
                && columns.axes.iter().all(|&column| has_value(column + extra))
            {
                piece.commented.push(piece.end);
            }
        }
        if is_mark && self.joins {
            piece.rows.breaks.push(piece.rows.points.len());
            piece.rows.is_marked = true;
        }
        Some(length)
    }

    fn point(&self, cells: &[Cell<'_>]) -> Result<[f64; 3]> {
        let Layout { columns, mark, separator, .. } = &self.layout;
        let (found, expected) = (cells.len(), columns.names.len());
        if found < expected || filled_width(cells) > expected {
            let hint =
                if found > expected && *separator == b',' { "; is there a comma within one?" } else { "" };
            let cause = format!("expected {expected} cells, but the row has {found}{hint}");
            let is_blank = cells.iter().all(|cell| cell.is_empty() || number::is_nan(cell.bytes));
            return Err(if is_blank { Error::missing(cause) } else { Error::new(cause) });
        }
        columns.position(|column| cells[column].bytes, *mark)
    }
}

pub(super) fn unclosed_quote() -> Error {
    Error::new("a quote is opened here and not closed at the end of its cell")
}
