//! The layout of a table whose header, if it has one, names no coordinates.

use std::collections::BTreeMap;

use super::cells::{BLANKS, Cell, Separator, after_comment_sign, filled_width, lone_count};
use super::head::{Head, Row};
use crate::columns::{Columns, NAME_THEM};
use crate::error::{Error, Result, listed};
use crate::number::{self, Mark, is_number};
use crate::options::{Options, Role};
use crate::warning::{Warning, WarningKind};

/// The first two or three columns of numbers are x, y and z, unless the caller says otherwise. The lines vote,
/// so that neither a title nor a broken row sets the layout. Returns where the rows start, too.
pub(super) fn detect(
    head: &Head<'_>,
    options: &Options,
    is_scan: bool,
) -> Result<(Separator, Columns, usize)> {
    let no_coordinates = || match head.lines.first() {
        Some(&start) => {
            Error::of_columns(format!("{NAME_THEM}, or rows of numbers")).at(head.line_number(start))
        }
        None => Error::new("the file is empty"),
    };
    let uncommented = head.lines.iter().filter(|&&start| after_comment_sign(&head.text[start..]).is_none());
    let votes = uncommented.filter_map(|&start| Some(head.separator_of_numbers(start)?.1));
    let separator = most_common(votes).ok_or_else(no_coordinates)?;
    let rows: Vec<_> = head.rows(0, separator).collect();
    let mut typical: Vec<_> =
        rows.iter().map(|(_, cells)| &cells[..]).filter(|cells| head.count_values(cells) >= 2).collect();
    let width = most_common(typical.iter().map(|cells| filled_width(cells))).ok_or_else(no_coordinates)?;
    typical.retain(|cells| filled_width(cells) == width);
    let mut numbers: Vec<_> =
        (0..width).filter(|&i| typical.iter().any(|cells| (head.is_value)(cells[i].bytes))).collect();

    let (header, first) = skip_titles(head, &rows, separator, width, &numbers).ok_or_else(no_coordinates)?;
    let mut names: Vec<_> = (1..=width).map(|column| format!("column{column}")).collect();
    let (mut line, mut warning) = (head.line_number(first), None);
    if let Some((start, cells)) = header {
        (names, line) = (
            cells[..width].iter().map(|cell| cell.text().trim().to_owned()).collect(),
            head.line_number(*start),
        );
        if options.columns.is_empty() {
            let cause =
                format!("{NAME_THEM}, but found {}; if this is a title, start it with #", listed(&names));
            return Err(Error::of_columns(cause).at(line));
        }
    } else if !options.gives_position() {
        for role in [Role::Z, Role::Line, Role::Order] {
            let given = options.given_columns(role, &names)?;
            numbers.retain(|column| !given.contains(column));
        }
        if !is_scan {
            warning = check_first_column(&typical, &numbers).map_err(|e| e.at(line))?;
        }
        let axes = &["x", "y", "z"][..if options.gives(&[Role::Z]) { 2 } else { 3 }];
        numbers.iter().zip(axes).for_each(|(&column, &name)| names[column] = name.to_owned());
    }
    let mut columns = Columns::choose(names, options).map_err(|e| e.at(line))?;
    columns.warnings.extend(warning);

    // What looks like a comment just above the first row may be a row too.
    let above = head.lines.iter().rev().skip_while(|&&start| start >= first);
    let comments = above.take_while(|&&start| after_comment_sign(&head.text[start..]).is_some());
    Ok((separator, columns, comments.last().map_or(first, |&start| start)))
}

/// The last title that has `width` cells, and where the first line starts that is, or may be meant as, a row.
fn skip_titles<'r, 'a>(
    head: &Head<'_>,
    rows: &'r [Row<'a>],
    separator: Separator,
    width: usize,
    numbers: &[usize],
) -> Option<(Option<&'r Row<'a>>, usize)> {
    let mut header = None;
    for row @ (start, cells) in rows {
        let has_number = |column: &usize| cells.get(*column).is_some_and(|cell| (head.is_value)(cell.bytes));
        // Scanners put the number of points on a line of its own.
        let is_count = separator == BLANKS && lone_count(cells).is_some();
        let has_no_position = cells.len() == width
            && numbers.iter().take(2).all(|&column| number::is_missing(cells[column].bytes));
        let is_row = cells.len() == width && numbers.iter().any(has_number)
            || has_no_position && filled_width(cells) == width;
        if has_number(&numbers[0]) && !is_count || is_row {
            return Some((header, *start));
        }
        header = Some(row).filter(|_| filled_width(cells) == width).or(header);
    }
    None
}

/// Refuses a first column that is likely to number the points, and warns of one that may.
fn check_first_column(rows: &[&[Cell<'_>]], numbers: &[usize]) -> Result<Option<Warning>> {
    let &[first, second, third, ..] = numbers else { return Ok(None) };
    let labelled = rows.iter().filter(|cells| is_number(cells[first].bytes));
    let Some(ids) = labelled.map(|cells| cells[first].text().parse::<u64>().ok()).collect::<Option<Vec<_>>>()
    else {
        return Ok(None);
    };
    let column = |column: usize| {
        rows.iter().filter_map(move |cells| {
            number::parse(cells[column].bytes, Mark::Point)
                .or_else(|_| number::parse(cells[column].bytes, Mark::Comma))
                .ok()
        })
    };
    let has_decimals =
        |at: usize| rows.iter().any(|cells| cells[at].bytes.iter().any(|byte| b".,".contains(byte)));
    let highest = ids.iter().max().map_or(0.0, |&id| id as f64);
    let is_far_off = |at| column(at).all(|value| value.abs() >= 1000f64.max(4.0 * highest));

    let counts_up = ids.len() > 2 && ids.windows(2).all(|id| id[0].checked_add(1) == Some(id[1]));
    let mut sorted = ids.clone();
    sorted.sort_unstable();
    let is_beside_decimals = ids.len() > 2 && has_decimals(second) && has_decimals(third);
    let is_distinct = is_beside_decimals && sorted.is_sorted_by(|a, b| a < b);
    let rises = is_distinct && ids == sorted;
    let cause = "the first column could be x or a row number";
    let is_before_three = numbers.get(3).is_some_and(|&fourth| is_distinct && has_decimals(fourth));
    if numbers.len() > 3 && (counts_up || rises)
        || is_before_three
        || is_far_off(second)
            && is_far_off(third)
            && (has_decimals(second) || sorted.is_sorted_by(|a, b| a < b) && sorted[0] > 0)
    {
        return Err(Error::of_columns(format!("{cause}; add a header that names x, y and z")));
    }
    let is_short = matches!(ids[..], [a, b] if a < b) && has_decimals(second) && has_decimals(third);
    let is_doubtful = rises || (is_distinct || is_short) && numbers.len() > 3;
    Ok(is_doubtful.then(|| Warning::new(WarningKind::PointNumbers, format!("{cause}, and is taken as x"))))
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
