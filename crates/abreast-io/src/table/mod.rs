//! CSV, TSV and XYZ: rows of text, streamed in blocks that are parsed in parallel.

mod cells;
mod layout;
mod lines;
mod names;
mod rows;

use std::ops::Range;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use self::layout::Layout;
pub(crate) use self::lines::read_lines;
use self::rows::{Piece, RowParser, unclosed_quote};
use crate::error::{Error, Result};
use crate::reader::BLOCK_BYTES;
use crate::source::{HEAD, LONGEST_LINE, Source, line_too_long};
use crate::text::{self, count_lines};
use crate::{Options, Points, Space};

/// The bytes of text in one thread's task.
const PIECE: usize = 1 << 16;

pub(crate) struct Table<'a> {
    source: Source<'a>,
    parser: RowParser,
    /// The number of the next line.
    line: u64,
}

impl<'a> Table<'a> {
    pub fn open(mut source: Source<'a>, options: &Options) -> Result<Self> {
        let is_binary = text::is_binary(source.peek(HEAD)?);
        let mut source = source.into_text()?;
        let head = source.peek(LONGEST_LINE)?;
        let whole_lines = memchr::memrchr(b'\n', head).map_or(0, |end| end + 1);
        let layout = Layout::detect(&head[..whole_lines], options).map_err(|error| {
            if is_binary {
                Error::new("the file is binary, not a table of text")
            } else if head.len() - whole_lines > LONGEST_LINE / 2 {
                line_too_long().at(1 + count_lines(head))
            } else {
                error
            }
        })?;
        let line = 1 + count_lines(&head[..layout.start]);
        source.consume(layout.start);
        let mut parser = RowParser::new(layout);
        parser.kept = options.kept_columns(&parser.layout.names)?;
        Ok(Self { source, parser, line })
    }

    pub fn space(&self) -> Space {
        self.parser.layout.space
    }

    /// The next points, or none at the end.
    pub fn next_block(&mut self) -> Result<Points> {
        let mut points = Points::new(self.space());
        while points.is_empty() && self.read_block(&mut points, None)? {}
        Ok(points)
    }

    /// Adds a block's rows to `points` and, if text is kept, their lines to `lines`. `false` at the end.
    fn read_block(&mut self, points: &mut Points, mut lines: Option<&mut Vec<u64>>) -> Result<bool> {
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
            let mut advance_to = |position: usize| {
                self.line += count_lines(&text[done..position]);
                done = position;
                self.line
            };
            if let Some(lines) = &mut lines {
                lines.extend(piece.starts.into_iter().map(&mut advance_to));
            }
            let line = advance_to(piece.end);
            if let Some(error) = piece.error {
                return Err(error.at(line));
            }
            points.append(&piece.points)?;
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
        Ok(done > 0)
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
