//! A table with a column of WKT, or of WKB in hexadecimal. Each row is a feature.

use super::cells::{self, Cell, Separator, Unsplit, after_comment_sign, filled_width};
use super::head::Head;
use super::rows::unclosed_quote;
use crate::columns;
use crate::content::Content;
use crate::drawing::{Drawing, Map, Records};
use crate::error::{Error, Result, shown};
use crate::names::{self, Axes};
use crate::number::{self, is_number};
use crate::options::{Options, Role};
use crate::source::Source;
use crate::text::count_lines;
use crate::well_known::{draw, scan};

pub(super) struct Layout {
    separator: Separator,
    names: Vec<String>,
    /// The columns that hold a geometry in the first row that has any.
    candidates: Vec<usize>,
    has_header: bool,
    has_only_points: bool,
    /// Where the rows start in the text.
    start: usize,
}

/// Where a row starts and ends, and its cells.
type Row<'a> = (usize, usize, Vec<Cell<'a>>);

struct Table<'a> {
    source: Source<'a>,
    layout: Layout,
    column: usize,
    kept: Vec<usize>,
    /// The number of the next line.
    line: u64,
}

impl Layout {
    /// The layout of a table that starts with `text`, if a geometry is what places its rows. Columns of
    /// coordinates come first, but where lines and polygons are wanted and there.
    pub fn detect(text: &[u8], options: &Options) -> Option<Self> {
        if options.gives_position() {
            return None;
        }
        // One geometry can be longer than all that is looked at, so its row is given an end.
        let text = [text, if text.ends_with(b"\n") { b"" } else { b"\"\n" }].concat();
        let head = Head::new(&text, is_number);
        let layouts = head.separators.iter().rev().filter_map(|&separator| Self::with(&head, separator));
        let layout = layouts.max_by_key(|layout| {
            (layout.separator != cells::BLANKS, layout.has_header, layout.names.len())
        })?;
        let is_wanted = options.gives(&[Role::Geometry]) || options.wants_shapes() && !layout.has_only_points;
        (is_wanted || !Axes::find(&layout.names).is_complete()).then_some(layout)
    }

    fn with(head: &Head<'_>, separator: Separator) -> Option<Self> {
        let (mut above, mut end) = (Vec::new(), 0);
        for &start in &head.lines {
            if start < end {
                continue;
            }
            let (from, mut cells) = (head.after_comment_sign(start).unwrap_or(start), Vec::new());
            end = from + split(&head.text[from..], separator, &mut cells).ok()?;
            let candidates: Vec<_> =
                (0..cells.len()).filter(|&i| scan::is_geometry(cells[i].bytes)).collect();
            let Some(&column) = candidates.first().filter(|_| !head.text[start..].starts_with(b"# ")) else {
                above.push((start, end, cells));
                continue;
            };
            let has_only_points = candidates.iter().all(|&i| scan::is_point(cells[i].bytes));
            let header = find_header(head, &above, &cells, column);
            let (names, start) = match header {
                Some(at) => {
                    let (_, end, names) = &above[at];
                    let units = above.get(at + 1).filter(|row| is_units(&row.2));
                    (
                        names.iter().map(|name| name.text().trim().to_owned()).collect(),
                        units.map_or(*end, |row| row.1),
                    )
                }
                None => {
                    let is_row = |row: &&Row<'_>| {
                        row.2.len() == cells.len() || row.2.get(column).is_some_and(is_misspelt)
                    };
                    let names = (1..=cells.len()).map(|column| format!("column{column}"));
                    (names.collect(), above.iter().find(is_row).map_or(start, |row| row.0))
                }
            };
            let has_header = header.is_some();
            return Some(Self { separator, names, candidates, has_header, has_only_points, start });
        }
        None
    }

    /// `source` is at the start of the text that the layout was detected in.
    pub fn open<'a>(self, mut source: Source<'a>, options: &Options) -> Result<Content<'a>> {
        let column = columns::geometry(&self.names, &self.candidates, options)?;
        let kept = options.kept_columns(&self.names)?;
        let line = 1 + source.take(self.start)?.map_or(0, count_lines);
        Ok(Map::new(Drawing::map(false, options), Table { source, layout: self, column, kept, line }).into())
    }
}

impl Records for Table<'_> {
    fn read_more(&mut self, drawing: &mut Drawing) -> Result<bool> {
        self.read_row(drawing).map_err(|e| e.at(self.line))
    }
}

impl Table<'_> {
    fn read_row(&mut self, drawing: &mut Drawing) -> Result<bool> {
        let (Layout { separator, names, .. }, mut cells) = (&self.layout, Vec::new());
        let row =
            self.source.take_item(scan::LONGEST, |text| match split(text, *separator, &mut Vec::new()) {
                Ok(length) => Ok(Some(length)),
                Err(Unsplit::Unfinished) => Ok(None),
                Err(Unsplit::StrayQuote(_)) => Err(unclosed_quote()),
            })?;
        if row.is_empty() {
            return Ok(false);
        }
        split(row, *separator, &mut cells).map_err(|_| unclosed_quote())?;
        let has_geometry = cells.get(self.column).is_some_and(|cell| scan::is_geometry(cell.bytes));
        let is_empty = filled_width(&cells) == 0 && (names.len() > 1 || row.trim_ascii().is_empty());
        if has_geometry || !is_empty && after_comment_sign(row).is_none() {
            let named = names.iter().rposition(|name| !name.is_empty()).unwrap_or(0).max(self.column) + 1;
            if cells.len() < named || filled_width(&cells) > names.len() {
                return Err(Error::new(format!("expected {named} cells, but the row has {}", cells.len())));
            }
            draw::text(cells[self.column].bytes, drawing)
                .map_err(|e| e.within(format_args!("column {}", shown(&names[self.column]))))?;
            for &column in &self.kept {
                drawing.attributes.push(&cells.get(column).map(Cell::text).unwrap_or_default());
            }
            drawing.end_feature();
        }
        self.line += count_lines(row);
        Ok(true)
    }
}

/// Which of the rows `above` the first with a geometry names its `cells`: the first of the fullest. Titles may
/// come before it, and rows with no geometry in `column` after it.
fn find_header(head: &Head<'_>, above: &[Row<'_>], cells: &[Cell<'_>], column: usize) -> Option<usize> {
    let could_be = |&at: &usize| {
        let names = &above[at].2;
        names.len() >= filled_width(cells)
            && !number::is_missing(names[column].bytes)
            && !is_misspelt(&names[column])
    };
    (0..above.len()).rev().filter(could_be).max_by_key(|&at| {
        let (start, _, names) = &above[at];
        (head.after_comment_sign(*start).is_none(), names.len() == cells.len(), filled_width(names))
    })
}

/// Whether a cell that is no geometry was meant as one.
fn is_misspelt(cell: &Cell<'_>) -> bool {
    cell.bytes.windows(2).any(|pair| matches!(pair, [b'(', b'-' | b'0'..=b'9']))
}

fn is_units(cells: &[Cell<'_>]) -> bool {
    let is_bracketed = |cell: &Cell<'_>| matches!(cell.bytes, [b'(', .., b')'] | [b'[', .., b']']);
    filled_width(cells) > 0
        && cells.iter().all(|cell| cell.is_empty() || is_bracketed(cell) || names::is_unit(&cell.text()))
}

/// A geometry is one cell even with no quotes around its commas and blanks.
fn split<'a>(text: &'a [u8], separator: Separator, cells: &mut Vec<Cell<'a>>) -> Result<usize, Unsplit> {
    let mut line_end = 0;
    cells::split_around(text, separator, cells, |start| {
        if line_end <= start {
            line_end = memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |length| start + length);
        }
        scan::length(&text[start..line_end]).unwrap_or(0)
    })
}
