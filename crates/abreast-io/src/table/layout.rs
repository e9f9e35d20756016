//! Working out a table's separator, header and decimal mark from its first lines.

use std::collections::BTreeMap;

use super::cells::{self, BLANKS, Cell, SEPARATORS, Separator, Unsplit, after_comment_sign, filled_width};
use super::names::{self, Axes};
use crate::error::{Error, Result, listed};
use crate::number::{self, Mark, is_number};
use crate::source::LONGEST_LINE;
use crate::{Options, Space, text};

/// How many lines, not counting empty ones, are searched for the header and sampled below it.
const SAMPLE: usize = 200;

/// How many bytes may be split in all. A sound table takes about twenty passes over its first lines, but
/// quotes can make the row that starts at each line run on through all the others.
const MOST_SPLIT: usize = 48 * LONGEST_LINE;

/// How to read a table's rows.
pub(super) struct Layout {
    pub separator: Separator,
    pub mark: Mark,
    pub space: Space,
    /// The name of every column. A row must have a cell for each.
    pub names: Vec<String>,
    /// The column of each axis.
    pub axes: Vec<usize>,
    /// Where the rows start in the text.
    pub start: usize,
}

/// The whole lines at the top of a table.
struct Head<'a> {
    text: &'a [u8],
    /// Where the first lines that are not blank start.
    lines: Vec<usize>,
    separators: Vec<Separator>,
    /// How many bytes have been split so far.
    spent: std::cell::Cell<usize>,
}

/// A line that names coordinates.
struct Header {
    separator: Separator,
    names: Vec<String>,
    axes: Axes,
    start: usize,
    end: usize,
}

type Row<'a> = (usize, Vec<Cell<'a>>);

impl Layout {
    /// Reads the layout from `text`, the whole lines at the top of a table.
    pub fn detect(text: &[u8], options: &Options) -> Result<Self> {
        let head = Head::new(text);
        let layout = match head.find_header() {
            Some(header) => head.below_header(header, options),
            None => head.without_header(),
        };
        let layout = layout.map(|layout| Self { mark: head.decimal_mark(&layout), ..layout });
        if head.is_spent() {
            return Err(Error::new("the header is lost among long rows; remove titles and unclosed quotes"));
        }
        layout
    }
}

impl<'a> Head<'a> {
    fn new(text: &'a [u8]) -> Self {
        let starts = [0].into_iter().chain(memchr::memchr_iter(b'\n', text).map(|end| end + 1));
        let mut lines = Vec::new();
        let mut separators = SEPARATORS.to_vec();
        for (start, line) in starts.zip(text.split(|&byte| byte == b'\n')) {
            // Spreadsheets write `sep=;` at the top to name the separator.
            let unquoted = line.strip_prefix(b"\"").unwrap_or(line);
            match unquoted.split_at_checked(4) {
                Some((key, &[separator, ..])) if lines.is_empty() && key.eq_ignore_ascii_case(b"sep=") => {
                    separators = vec![separator];
                }
                _ if line.trim_ascii().is_empty() => {}
                _ if lines.len() == SAMPLE => break,
                _ => lines.push(start),
            }
        }
        Self { text, lines, separators, spent: 0.into() }
    }

    fn is_spent(&self) -> bool {
        self.spent.get() > MOST_SPLIT
    }

    fn line_number(&self, start: usize) -> u64 {
        1 + text::count_lines(&self.text[..start])
    }

    /// Where the text of the comment at `start` begins. In `#,x,y` the sign names a column instead.
    fn after_comment_sign(&self, start: usize) -> Option<usize> {
        let rest = after_comment_sign(&self.text[start..])?;
        let is_name = rest.first().is_some_and(|next| b",;|".contains(next));
        (!is_name).then_some(self.text.len() - rest.len())
    }

    /// The cells of the row at `start`, and where it ends.
    fn split(&self, start: usize, separator: Separator) -> Option<(Vec<Cell<'a>>, usize)> {
        if self.is_spent() {
            return None;
        }
        let mut cells = Vec::new();
        let split = cells::split(&self.text[start..], separator, &mut cells);
        let length = match split {
            Ok(length) | Err(Unsplit::StrayQuote(length)) => length,
            Err(Unsplit::Unfinished) => self.text.len() - start,
        };
        self.spent.set(self.spent.get() + length);
        split.is_ok().then_some((cells, start + length))
    }

    /// The sampled rows from `from` on, without comments and empty rows.
    fn rows(&self, mut from: usize, separator: Separator) -> impl Iterator<Item = Row<'a>> {
        self.lines.iter().filter_map(move |&start| {
            if start < from || after_comment_sign(&self.text[start..]).is_some() {
                return None;
            }
            let cells;
            (cells, from) = self.split(start, separator)?;
            (filled_width(&cells) > 0).then_some((start, cells))
        })
    }

    /// A title may mention x and y too, so the header is the first such line that fits the row below it.
    /// If none fits, it is the last, and reading the rows will tell what is wrong with them.
    fn find_header(&self) -> Option<Header> {
        let mut unfit = None;
        for &start in &self.lines {
            let is_comment = self.after_comment_sign(start).is_some();
            let mut first_here = None;
            for header in self.separators.iter().filter_map(|&separator| self.header_at(start, separator)) {
                // A header in a comment is free text, and need not share the rows' separator.
                let others = self.separators.iter().copied().filter(|_| is_comment);
                if let Some(separator) =
                    [header.separator].into_iter().chain(others).find(|&s| self.fits(&header, s))
                {
                    return Some(Header { separator, ..header });
                }
                first_here.get_or_insert(header);
            }
            if !is_comment {
                unfit = first_here.or(unfit);
                // Rows have begun, and a header further down must not hide them.
                if self.separator_of_numbers(start).is_some_and(|(others, _)| others == 0) {
                    break;
                }
            }
        }
        unfit
    }

    fn fits(&self, header: &Header, separator: Separator) -> bool {
        self.rows(header.end, separator).next().is_some_and(|(_, cells)| {
            (filled_width(&cells)..=cells.len()).contains(&header.names.len())
                && header.axes.columns().any(|column| is_number(cells[column].bytes))
        })
    }

    fn header_at(&self, start: usize, separator: Separator) -> Option<Header> {
        // NumPy and CloudCompare write the header as a comment.
        let (cells, end) = self.split(self.after_comment_sign(start).unwrap_or(start), separator)?;
        let mut names: Vec<_> =
            cells[..filled_width(&cells)].iter().map(|c| c.text().trim().to_owned()).collect();
        if separator == BLANKS {
            names.retain(|name| !name.starts_with(['(', '[']));
        }
        Some(Header { separator, axes: Axes::find(&names)?, names, start, end })
    }

    fn below_header(&self, header: Header, options: &Options) -> Result<Layout> {
        let Header { separator, names, end: mut start, .. } = header;
        let (space, axes) =
            header.axes.choose(&names, options).map_err(|e| e.at(self.line_number(header.start)))?;
        if let Some((row, cells)) = self.rows(start, separator).next()
            && axes.iter().all(|&column| cells.get(column).is_some_and(|cell| names::is_unit(&cell.text())))
        {
            start = self.split(row, separator).map_or(start, |(_, end)| end);
        }
        Ok(Layout { separator, mark: Mark::Point, space, names, axes, start })
    }

    /// The separator that splits the line at `start` into two numbers or more and the fewest other cells,
    /// after the count of those.
    fn separator_of_numbers(&self, start: usize) -> Option<(usize, Separator)> {
        let candidates = self.separators.iter().filter_map(|&separator| {
            let (cells, _) = self.split(start, separator)?;
            let numbers = count_numbers(&cells);
            (numbers >= 2)
                .then(|| (cells.iter().filter(|cell| !cell.is_empty()).count() - numbers, separator))
        });
        candidates.min_by_key(|&(others, _)| others)
    }

    /// The first two or three columns of numbers are x, y and z. The lines vote, so that neither a title
    /// nor a broken row sets the layout.
    fn without_header(&self) -> Result<Layout> {
        let uncommented =
            self.lines.iter().filter(|&&start| after_comment_sign(&self.text[start..]).is_none());
        let votes = uncommented.filter_map(|&start| Some(self.separator_of_numbers(start)?.1));
        let separator = most_common(votes).ok_or_else(|| self.no_coordinates())?;
        let rows: Vec<_> = self.rows(0, separator).collect();
        let mut typical: Vec<_> =
            rows.iter().map(|(_, cells)| cells).filter(|cells| count_numbers(cells) >= 2).collect();
        let widths = typical.iter().map(|cells| filled_width(cells));
        let width = most_common(widths).ok_or_else(|| self.no_coordinates())?;
        typical.retain(|cells| filled_width(cells) == width);
        let mut axes: Vec<_> =
            (0..width).filter(|&i| typical.iter().any(|cells| is_number(cells[i].bytes))).collect();

        let start = self.skip_titles(&rows, separator, width, &axes)?;
        let first_column: Option<Vec<i128>> =
            typical.iter().map(|cells| cells[axes[0]].text().parse().ok()).collect();
        let counts_up =
            |ids: Vec<i128>| ids.len() > 2 && ids.windows(2).all(|id| id[0].checked_add(1) == Some(id[1]));
        if axes.len() > 3 && first_column.is_some_and(counts_up) {
            let cause = "the first column could be x or a row number; add a header that names x, y and z";
            return Err(Error::new(cause).at(self.line_number(start)));
        }

        axes.truncate(3);
        let mut names: Vec<_> = (1..=width).map(|column| format!("column{column}")).collect();
        axes.iter().zip(["x", "y", "z"]).for_each(|(&column, name)| names[column] = name.to_owned());
        let space = if axes.len() == 3 { Space::Xyz } else { Space::Xy };
        Ok(Layout { separator, mark: Mark::Point, space, names, axes, start })
    }

    /// Where the first line starts that is, or may be meant as, a row of `width` cells.
    fn skip_titles(
        &self,
        rows: &[Row<'_>],
        separator: Separator,
        width: usize,
        axes: &[usize],
    ) -> Result<usize> {
        for (start, cells) in rows {
            let has_number = |column: &usize| cells.get(*column).is_some_and(|cell| is_number(cell.bytes));
            // Scanners put the number of points on a line of its own.
            let is_count =
                separator == BLANKS && cells.len() == 1 && cells[0].bytes.iter().all(u8::is_ascii_digit);
            if has_number(&axes[0]) && !is_count || cells.len() == width && axes.iter().any(has_number) {
                return Ok(*start);
            }
            if filled_width(cells) == width {
                let names: Vec<_> = cells[..width].iter().map(Cell::text).collect();
                let cause =
                    format!("{NAME_THEM}, but found {}; if this is a title, start it with #", listed(&names));
                return Err(Error::new(cause).at(self.line_number(*start)));
            }
        }
        Err(self.no_coordinates())
    }

    fn no_coordinates(&self) -> Error {
        match self.lines.first() {
            Some(&start) => {
                Error::new(format!("{NAME_THEM}, or rows of numbers")).at(self.line_number(start))
            }
            None => Error::new("the file is empty"),
        }
    }

    /// A comma, if some coordinate can be read no other way; or if semicolons separate the cells, which
    /// spreadsheets do where the comma is taken, and any points could set off thousands among whole numbers.
    fn decimal_mark(&self, layout: &Layout) -> Mark {
        let rows: Vec<_> = self.rows(layout.start, layout.separator).map(|(_, cells)| cells).collect();
        let column = |&axis: &usize| rows.iter().filter_map(move |cells| Some(cells.get(axis)?.bytes));
        let coordinates = || layout.axes.iter().flat_map(column);
        let proven = |mark| coordinates().any(|bytes| number::proves(bytes, mark));
        let has_point = |bytes: &[u8]| bytes.contains(&b'.');
        let is_mixed = |axis| column(axis).any(has_point) && !column(axis).all(has_point);
        let implied = layout.separator == b';'
            && (!coordinates().any(has_point) || !proven(Mark::Point) && layout.axes.iter().any(is_mixed));
        if implied || proven(Mark::Comma) && !proven(Mark::Point) { Mark::Comma } else { Mark::Point }
    }
}

const NAME_THEM: &str = "expected a header with columns x and y (and z), or lon and lat";

fn count_numbers(cells: &[Cell<'_>]) -> usize {
    cells.iter().filter(|cell| is_number(cell.bytes)).count()
}

/// On a tie, the one seen last.
fn most_common<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut tally = BTreeMap::new();
    for (position, item) in items.enumerate() {
        let (count, last) = tally.entry(item).or_insert((0, 0));
        (*count, *last) = (*count + 1, position);
    }
    tally.into_iter().max_by_key(|&(_, score)| score).map(|(item, _)| item)
}
