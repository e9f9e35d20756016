//! The first lines of a table, split in whichever way is being tried.

use super::cells::{self, Cell, SEPARATORS, Separator, Unsplit, after_comment_sign, filled_width};
use crate::source::LONGEST_LINE;
use crate::text;

/// How many lines, not counting empty ones, are searched for the header and sampled below it.
const SAMPLE: usize = 200;

/// How many bytes may be split in all. A sound table takes about twenty passes over its first lines, but
/// quotes can make the row that starts at each line run on through all the others.
const MOST_SPLIT: usize = 48 * LONGEST_LINE;

/// The whole lines at the top of a table.
pub(super) struct Head<'a> {
    pub text: &'a [u8],
    /// Where the first lines that are not blank start.
    pub lines: Vec<usize>,
    pub separators: Vec<Separator>,
    /// Whether a cell could be a coordinate.
    pub is_value: fn(&[u8]) -> bool,
    /// How many bytes have been split so far.
    spent: std::cell::Cell<usize>,
}

/// Where a row starts, and its cells.
pub(super) type Row<'a> = (usize, Vec<Cell<'a>>);

impl<'a> Head<'a> {
    pub fn new(text: &'a [u8], is_value: fn(&[u8]) -> bool) -> Self {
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
        Self { text, lines, separators, is_value, spent: 0.into() }
    }

    pub fn is_spent(&self) -> bool {
        self.spent.get() > MOST_SPLIT
    }

    pub fn line_number(&self, start: usize) -> u64 {
        1 + text::count_lines(&self.text[..start])
    }

    /// Where the text of the comment at `start` begins. In `#,x,y` the sign names a column instead.
    pub fn after_comment_sign(&self, start: usize) -> Option<usize> {
        let rest = after_comment_sign(&self.text[start..])?;
        let is_name = rest.first().is_some_and(|next| b",;|".contains(next));
        (!is_name).then_some(self.text.len() - rest.len())
    }

    /// The cells of the row at `start`, and where it ends.
    pub fn split(&self, start: usize, separator: Separator) -> Option<(Vec<Cell<'a>>, usize)> {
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
    pub fn rows(&self, mut from: usize, separator: Separator) -> impl Iterator<Item = Row<'a>> {
        self.lines.iter().filter_map(move |&start| {
            if start < from || after_comment_sign(&self.text[start..]).is_some() {
                return None;
            }
            let cells;
            (cells, from) = self.split(start, separator)?;
            (filled_width(&cells) > 0).then_some((start, cells))
        })
    }

    /// The separator that splits the line at `start` into two numbers or more and the fewest other cells,
    /// after the count of those.
    pub fn separator_of_numbers(&self, start: usize) -> Option<(usize, Separator)> {
        let candidates = self.separators.iter().filter_map(|&separator| {
            let (cells, _) = self.split(start, separator)?;
            let numbers = self.count_values(&cells);
            (numbers >= 2)
                .then(|| (cells.iter().filter(|cell| !cell.is_empty()).count() - numbers, separator))
        });
        candidates.min_by_key(|&(others, _)| others)
    }

    pub fn count_values(&self, cells: &[Cell<'_>]) -> usize {
        cells.iter().filter(|cell| (self.is_value)(cell.bytes)).count()
    }
}
