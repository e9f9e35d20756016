//! Working out a table's separator, header and decimal mark from its first lines.

use super::cells::{BLANKS, Separator, filled_width, lone_count};
use super::head::Head;
use super::headerless;
use crate::angle::is_angle;
use crate::columns::{self, Columns};
use crate::error::{Error, Result};
use crate::names::{self, Axes};
use crate::number::{self, Mark, is_number};
use crate::options::{Options, Role, find_column};

/// How to read a table's rows. Each must have a cell for every column.
pub(super) struct Layout {
    pub separator: Separator,
    pub mark: Mark,
    pub columns: Columns,
    /// Where the rows start in the text.
    pub start: usize,
}

/// A line that names coordinates.
struct Header {
    separator: Separator,
    names: Vec<String>,
    axes: Axes,
    start: usize,
    end: usize,
}

impl Layout {
    /// Reads the layout from `text`, the whole lines at the top of a table. A scan has no point numbers.
    pub fn detect(text: &[u8], options: &Options, is_scan: bool) -> Result<Self> {
        let head = Head::new(text, if options.gives(&[Role::Lon, Role::Lat]) { is_angle } else { is_number });
        let found = match find_header(&head, options) {
            Some(header) => below_header(&head, header, options),
            None => headerless::detect(&head, options, is_scan),
        };
        let layout =
            found.map(|(separator, columns, start)| Self { separator, mark: Mark::Point, columns, start });
        let layout = layout.map(|layout| Self { mark: decimal_mark(&head, &layout), ..layout });
        if head.is_spent() {
            return Err(Error::new("the header is lost among long rows; remove titles and unclosed quotes"));
        }
        layout
    }
}

/// A title may mention x and y too, so the header is the first such line that fits the row below it.
/// If none fits, it is the last, and reading the rows will tell what is wrong with them.
fn find_header(head: &Head<'_>, options: &Options) -> Option<Header> {
    let (mut unfit, mut last_resort) = (None, None);
    for &start in &head.lines {
        let is_comment = head.after_comment_sign(start).is_some();
        let mut first_here = None;
        for header in
            head.separators.iter().filter_map(|&separator| header_at(head, start, separator, options))
        {
            // A header in a comment is free text, and need not share the rows' separator.
            let others = head.separators.iter().copied().filter(|_| is_comment);
            if let Some(separator) =
                [header.separator].into_iter().chain(others).find(|&s| fits(head, &header, s))
            {
                return Some(Header { separator, ..header });
            }
            first_here.get_or_insert(header);
        }
        if !is_comment {
            match first_here {
                Some(header) if header.axes.is_exact => unfit = Some(header),
                // Words such as north and east make a header of free text only if it fits.
                header => last_resort = header.filter(|header| header.separator != BLANKS).or(last_resort),
            }
            // Rows have begun, and a header further down must not hide them.
            if head.separator_of_numbers(start).is_some_and(|(others, _)| others == 0) {
                break;
            }
        }
    }
    unfit.or(last_resort)
}

fn fits(head: &Head<'_>, header: &Header, separator: Separator) -> bool {
    let mut rows = head.rows(header.end, separator).enumerate();
    rows.find(|(at, (_, cells))| *at > 0 || lone_count(cells).is_none()).is_some_and(|(_, (_, cells))| {
        let values = || header.axes.columns().map(|column| cells[column].bytes);
        (filled_width(&cells)..=cells.len()).contains(&header.names.len())
            && (values().any(is_angle) || values().all(number::is_missing))
    })
}

fn header_at(head: &Head<'_>, start: usize, separator: Separator, options: &Options) -> Option<Header> {
    // NumPy and CloudCompare write the header as a comment.
    let (cells, end) = head.split(head.after_comment_sign(start).unwrap_or(start), separator)?;
    let mut names: Vec<_> =
        cells[..filled_width(&cells)].iter().map(|c| c.text().trim().to_owned()).collect();
    if separator == BLANKS {
        names.retain(|name| !name.starts_with(['(', '[']));
    }
    // A column that is given by its number says nothing of where the header is.
    let mut named = options.clone();
    named.columns.retain(|(_, name)| {
        !is_number(name.as_bytes()) && find_column(name.trim(), &names).is_ok_and(|found| found.is_some())
    });
    let axes = columns::candidates(&names, &named).ok().filter(Axes::is_complete)?;
    Some(Header { separator, axes, names, start, end })
}

fn below_header(head: &Head<'_>, header: Header, options: &Options) -> Result<(Separator, Columns, usize)> {
    let Header { separator, names, end: mut start, .. } = header;
    let columns = Columns::choose(names, options).map_err(|e| e.at(head.line_number(header.start)))?;
    if let Some((row, cells)) = head.rows(start, separator).next()
        && columns
            .axes
            .iter()
            .all(|&column| cells.get(column).is_some_and(|cell| names::is_unit(&cell.text())))
    {
        start = head.split(row, separator).map_or(start, |(_, end)| end);
    }
    Ok((separator, columns, start))
}

/// A comma, if some coordinate can be read no other way; or if semicolons separate the cells, which
/// spreadsheets do where the comma is taken, and any points could set off thousands among whole numbers.
fn decimal_mark(head: &Head<'_>, layout: &Layout) -> Mark {
    let rows: Vec<_> = head.rows(layout.start, layout.separator).map(|(_, cells)| cells).collect();
    let column = |&axis: &usize| rows.iter().filter_map(move |cells| Some(cells.get(axis)?.bytes));
    let coordinates = || layout.columns.axes.iter().flat_map(column);
    let proven = |mark| coordinates().any(|bytes| number::proves(bytes, mark));
    let has_point = |bytes: &[u8]| bytes.contains(&b'.');
    let is_mixed = |axis| column(axis).any(has_point) && !column(axis).all(has_point);
    let implied = layout.separator == b';'
        && (!coordinates().any(has_point)
            || !proven(Mark::Point) && layout.columns.axes.iter().any(is_mixed));
    if implied || proven(Mark::Comma) && !proven(Mark::Point) { Mark::Comma } else { Mark::Point }
}
