//! CSV, TSV, XYZ and PTS: rows of text, streamed in blocks that are parsed in parallel.

mod cells;
mod geometry;
mod head;
mod headerless;
mod layout;
mod rows;

use std::ops::Range;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use self::layout::Layout;
use self::rows::{Piece, RowParser, unclosed_quote};
use crate::content::Content;
use crate::dataset::About;
use crate::error::{Error, Result};
use crate::join::{Joiner, Rows};
use crate::options::Options;
use crate::points::Points;
use crate::source::{HEAD, LONGEST_LINE, Source, line_too_long};
use crate::stream::{BLOCK_BYTES, Blocks, Stream};
use crate::text::{self, count_lines};
use crate::warning::{Warning, WarningKind, counted};

/// The bytes of text in one thread's task.
const PIECE: usize = 1 << 16;

struct Table<'a> {
    source: Source<'a>,
    parser: RowParser,
    /// The number of the next line.
    line: u64,
    /// How many rows the file's counts claim, and how many have been read.
    claimed: Option<u64>,
    read: u64,
    /// The line of the count below the header, which is taken for one only if it is right.
    count_line: Option<u64>,
    /// The line of the first comment that would do as a row, and how many there are.
    commented: Option<(u64, u64)>,
    has_ended: bool,
}

pub(super) fn open<'a>(source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let (mut source, is_binary) = as_text(source)?;
    if let Some(layout) = geometry::Layout::detect(source.peek(LONGEST_LINE)?, options) {
        return layout.open(source, options);
    }
    let mut table = Table::open(source, is_binary, options, false)?;
    if !options.wants_shapes() {
        return table.into_cloud(options);
    }
    let columns = &table.parser.layout.columns;
    let (joiner, mut warnings) = (Joiner::new(columns, options)?, columns.warnings.clone());
    let mut rows = Rows::new(Points::new(columns.space));
    (table.parser.kept, table.parser.joins) = (joiner.columns.clone(), true);
    while table.read_block(&mut rows)? {}
    warnings.extend(table.warnings());
    joiner.join(&rows, About { warnings, ..About::default() }).map(Content::from)
}

/// A scan is a cloud, and may have a count before each run of rows.
pub(super) fn open_pts<'a>(source: Source<'a>, options: &Options) -> Result<Content<'a>> {
    let (source, is_binary) = as_text(source)?;
    Table::open(source, is_binary, options, true)?.into_cloud(options)
}

/// Also returns whether the file looks binary.
fn as_text(mut source: Source<'_>) -> Result<(Source<'_>, bool)> {
    let is_binary = text::is_binary(source.peek(HEAD)?);
    Ok((source.into_text()?, is_binary))
}

impl Blocks for Table<'_> {
    fn next_block(&mut self) -> Result<Option<Points>> {
        let mut rows = Rows::new(Points::new(self.parser.layout.columns.space));
        Ok(self.read_block(&mut rows)?.then_some(rows.points))
    }

    fn warnings(&self) -> Vec<Warning> {
        let commented = self.commented.map(|(line, count)| {
            let lines = counted(count, "line");
            let cause = format!("skipping as comments {lines} that would do as rows, from line {line}; to read one, put its first cell in quotes");
            Warning::new(WarningKind::CommentedRow, cause)
        });
        commented
            .into_iter()
            .chain(self.miscount().map(|cause| Warning::new(WarningKind::Repaired, cause)))
            .collect()
    }
}

impl<'a> Table<'a> {
    fn open(mut source: Source<'a>, is_binary: bool, options: &Options, is_scan: bool) -> Result<Self> {
        let head = source.peek(LONGEST_LINE)?;
        let whole_lines = memchr::memrchr(b'\n', head).map_or(0, |end| end + 1);
        let layout = Layout::detect(&head[..whole_lines], options, is_scan).map_err(|error| {
            if is_binary {
                Error::new("the file is binary, not a table of text")
            } else if head.len() - whole_lines > LONGEST_LINE / 2 {
                line_too_long().at(1 + count_lines(head))
            } else {
                error
            }
        })?;
        let lines = |text| <[u8]>::split_inclusive(text, |&byte| byte == b'\n');
        let count = |line: &[u8]| text::decode(line).trim().parse::<u64>().ok();
        let first = lines(&head[layout.start..whole_lines]).next().unwrap_or_default();
        let below = count(first).filter(|_| !is_scan);
        let above = lines(&head[..layout.start]).filter(|_| is_scan).find_map(count);
        let start = layout.start + below.map_or(0, |_| first.len());
        let line = 1 + count_lines(&head[..start]);
        source.consume(start);
        let mut parser = RowParser::new(layout);
        (parser.skips, parser.has_counts) = (options.skips, is_scan);
        let (claimed, count_line) = (below.or(above), below.map(|_| line - 1));
        Ok(Self { source, parser, line, claimed, read: 0, count_line, commented: None, has_ended: false })
    }

    fn into_cloud(mut self, options: &Options) -> Result<Content<'a>> {
        let columns = &self.parser.layout.columns;
        let (space, about) =
            (columns.space, About { warnings: columns.warnings.clone(), ..About::default() });
        self.parser.kept = options.kept_columns(&columns.names)?;
        Ok(Content::Cloud(Stream { about, ..Stream::new(space, self) }))
    }

    /// What is wrong with the file's counts, once it has ended.
    fn miscount(&self) -> Option<String> {
        let claimed = self.claimed.filter(|&claimed| self.has_ended && claimed != self.read)?;
        Some(format!("the file claims {}, but holds {}", counted(claimed, "point"), self.read))
    }

    /// Adds a block's rows to `rows`. `false` at the end.
    fn read_block(&mut self, rows: &mut Rows) -> Result<bool> {
        let text = self.source.peek(BLOCK_BYTES)?;
        let is_last = text.len() < BLOCK_BYTES;
        let totals = is_last.then(|| self.parser.row_of_totals(text)).flatten();
        let stretches = stretches(&text[..totals.unwrap_or(text.len())]);
        let parse = |stretch: &Range<usize>| self.parser.parse(text, stretch.clone());
        #[cfg(feature = "parallel")]
        let pieces: Vec<Piece> = stretches.par_iter().map(parse).collect();
        #[cfg(not(feature = "parallel"))]
        let pieces: Vec<Piece> = stretches.iter().map(parse).collect();

        let mut done = 0;
        for (stretch, mut piece) in stretches.into_iter().zip(pieces) {
            // Each piece was parsed as if a row starts with it, which a line feed within quotes makes false.
            if stretch.start != done {
                piece = parse(&(done..stretch.end));
            }
            if let Some(&first) = piece.commented.first() {
                let line = self.line + count_lines(&text[done..first]);
                self.commented.get_or_insert((line, 0)).1 += piece.commented.len() as u64;
            }
            let mut advance_to = |position: usize| {
                self.line += count_lines(&text[done..position]);
                done = position;
                self.line
            };
            rows.file_lines.extend(piece.starts.into_iter().map(&mut advance_to));
            let line = advance_to(piece.end);
            if let Some(error) = piece.error {
                return Err(error.at(line));
            }
            self.claimed = [self.claimed, piece.claimed].into_iter().flatten().reduce(u64::saturating_add);
            self.read += piece.rows.points.rows();
            rows.append(&piece.rows)?;
            if done < stretch.end {
                break;
            }
        }
        // An unfinished row waits for the next block, if there is one.
        if is_last && done < text.len() {
            let error = match totals {
                Some(start) if start == done => {
                    Error::new("this looks like a row of totals; remove or rename it")
                }
                _ => unclosed_quote(),
            };
            return Err(error.at(self.line));
        }
        self.source.consume(done);
        self.has_ended = done == 0;
        match self.count_line.zip(self.miscount()) {
            Some((line, cause)) => {
                Err(Error::new(format!("this row has one cell; if it is a count, {cause}")).at(line))
            }
            None => Ok(!self.has_ended),
        }
    }
}

/// Cuts `text` at line feeds into stretches of about [`PIECE`] bytes.
fn stretches(text: &[u8]) -> Vec<Range<usize>> {
    let mut stretches = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let cut = text.len().min(start + PIECE);
        let end = memchr::memchr(b'\n', &text[cut..]).map_or(text.len(), |feed| cut + feed + 1);
        stretches.push(start..end);
        start = end;
    }
    stretches
}
