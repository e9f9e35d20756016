//! A table as polylines: a vertex in each row, and columns that tell the lines apart.

use std::collections::{HashMap, HashSet};

use super::{Table, names};
use crate::error::{Error, Result, listed};
use crate::source::Source;
use crate::target::Drawing;
use crate::{Options, Points};

/// A column with one of these names, alone or followed by `id`, says which line a row is in. So does `id`.
const LINE_NAMES: [&str; 8] = ["line", "polyline", "part", "ring", "path", "track", "route", "shape"];

pub(crate) fn read_lines(source: Source<'_>, options: &Options) -> Result<Drawing> {
    let mut table = Table::open(source, options)?;
    let names: Vec<_> = table.parser.layout.names.iter().map(|name| names::words(name).concat()).collect();
    let named =
        |is_wanted: fn(&str) -> bool| (0..names.len()).filter(|&i| is_wanted(&names[i])).collect::<Vec<_>>();
    let mut columns = named(|name| LINE_NAMES.contains(&name.strip_suffix("id").unwrap_or(name)));
    // `id` may as well number the vertices, so it yields to any plainer name.
    let by_id = columns.is_empty();
    if by_id {
        columns = named(|name| name == "id");
    }
    table.parser.kept = columns;

    let (mut rows, mut file_lines) = (Points::new(table.space()), Vec::new());
    while table.read_block(&mut rows, Some(&mut file_lines))? {}
    let width = table.parser.kept.len();
    let cell = |row: usize, column: usize| rows.cell(row * width + column);
    let (columns, labels): (Vec<_>, Vec<_>) = (0..width)
        .filter_map(|column| Some((column, labels((0..rows.len()).map(|row| cell(row, column)))?)))
        .unzip();
    let label = |row: usize| labels.iter().map(|column| column[row]).collect::<Vec<_>>();
    let changes = |&row: &usize| row == 0 || labels.iter().any(|column| column[row] != column[row - 1]);
    let mut bounds: Vec<_> = (0..rows.len()).filter(changes).collect();

    let mut seen = HashSet::new();
    if let Some(&row) = bounds.iter().find(|&&row| !seen.insert(label(row))) {
        let names: Vec<_> =
            label(row).into_iter().zip(columns).map(|(row, column)| cell(row, column)).collect();
        let cause = format!("line {} resumes after another; keep its rows together", listed(&names));
        return Err(Error::new(cause).at(file_lines[row]));
    }
    bounds.push(rows.len());
    let lone_rows = bounds.windows(2).filter(|line| line[1] - line[0] == 1).count();
    if let Some(line) = bounds.windows(2).find(|line| line[1] - line[0] > 1)
        && by_id
        && 2 * lone_rows > rows.len()
    {
        let cause =
            "this `id` repeats but most do not; name the column `line` if it tells lines apart, or `vertex`";
        return Err(Error::new(cause).at(file_lines[line[0] + 1]));
    }

    let mut drawing = Drawing::new(rows.without_text());
    bounds.windows(2).for_each(|line| drawing.add_line(line[0]..line[1]));
    Ok(drawing)
}

/// What can be seen of a label: the kind and number of its blanks make no difference.
fn words(label: &str) -> impl Iterator<Item = &str> {
    label.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
}

/// For each of a column's cells, the first row that has its label. An empty cell repeats the one above.
/// `None` if no two are the same: such a column numbers the rows.
fn labels<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Vec<usize>> {
    let (mut first_rows, mut labels, mut above) = (HashMap::new(), Vec::new(), "");
    for (row, cell) in cells.enumerate() {
        let label = match labels.last() {
            Some(&label) if cell == above || words(cell).next().is_none() => label,
            _ => *first_rows.entry(words(cell).collect::<Vec<_>>()).or_insert(row),
        };
        labels.push(label);
        above = cell;
    }
    (first_rows.len() < labels.len()).then_some(labels)
}
