//! A table as polylines: a vertex in each row, and columns that tell the lines apart and order them.

use std::collections::HashMap;
use std::hash::Hash;

use crate::cells::Cells;
use crate::columns::Columns;
use crate::dataset::{About, Dataset};
use crate::error::{Error, Result, listed};
use crate::features::Features;
use crate::labels::{self, Kind};
use crate::number::{self, Mark};
use crate::options::{Options, ReadAs};
use crate::points::Points;
use crate::polylines::Polylines;
use crate::target::Target;
use crate::warning::{Warning, WarningKind, counted};

/// All the rows of a table, with the cells of [`Joiner::columns`].
pub(crate) struct Rows {
    pub points: Points,
    /// The points before which a row of NaN or a `>` ends a line.
    pub breaks: Vec<usize>,
    /// Whether the file marks its lines with `>`.
    pub is_marked: bool,
    /// How many of the skipped rows are there only to end a line.
    pub separators: u64,
    /// The line of each point, in a file of text.
    pub file_lines: Vec<u64>,
}

impl Rows {
    pub fn new(points: Points) -> Self {
        Self { points, breaks: Vec::new(), is_marked: false, separators: 0, file_lines: Vec::new() }
    }

    /// Adds more rows, but for their file lines.
    pub fn append(&mut self, more: &Self) -> Result<()> {
        self.breaks.extend(more.breaks.iter().map(|row| self.points.len() + row));
        self.is_marked |= more.is_marked;
        self.separators += more.separators;
        self.points.append(&more.points)
    }
}

pub(crate) struct Joiner {
    /// The attributes to keep, then the columns that may tell of lines.
    pub columns: Vec<usize>,
    /// What each of the latter may be.
    kinds: Vec<Kind>,
    is_asked: bool,
}

/// For each row, the first row that is like it in some way.
type Groups = Vec<usize>;

/// A column that tells lines apart.
struct Label {
    /// Its place among the [`Joiner::kinds`].
    at: usize,
    groups: Groups,
}

impl Joiner {
    pub fn new(table: &Columns, options: &Options) -> Result<Self> {
        let mut columns = options.kept_columns(&table.names)?;
        let (more, kinds): (Vec<_>, _) = labels::find(table, options)?.into_iter().unzip();
        columns.extend(more);
        Ok(Self { columns, kinds, is_asked: options.read_as == Some(ReadAs::Lines) })
    }

    /// Whether the caller or the header says plainly that the rows make lines.
    #[cfg(feature = "parquet")]
    pub fn expects_lines(&self) -> bool {
        self.is_asked
            || self
                .kinds
                .iter()
                .any(|kind| matches!(kind, Kind::GivenLine | Kind::GivenOrder | Kind::Line | Kind::Shape))
    }

    pub fn join(&self, rows: &Rows, mut about: About) -> Result<Dataset> {
        let (points, len) = (&rows.points, rows.points.len());
        if len == 0 {
            return Ok(Dataset::cloud(points.clone(), about));
        }
        let (of_features, of_parts) = self.labels(rows)?;
        let all = || of_features.iter().chain(&of_parts);
        let groups = combined(all(), len);
        let mut starts: Vec<_> = (0..len).map(|row| row == 0 || groups[row] != groups[row - 1]).collect();
        rows.breaks.iter().filter(|&&row| row < len).for_each(|&row| starts[row] = true);

        let restarts = self
            .numbers(rows)
            .find_map(|(kind, values)| restarts(&values, &starts, points, kind == Kind::Counter));
        let order = self.order(rows, &groups)?.filter(|_| restarts.is_none() && rows.breaks.is_empty());
        let is_told = self.is_asked
            || rows.is_marked
            || order.is_some()
            || restarts.is_some()
            || all().next().is_some();
        let mut lines = Vec::new();
        if let Some(order) = &order {
            lines.extend(order.chunk_by(|&a, &b| groups[a] == groups[b]).map(<[_]>::to_vec));
        } else {
            let resumes = |&row: &usize| row > 0 && groups[row] != groups[row - 1] && groups[row] != row;
            if let Some(row) = (0..len).find(resumes).filter(|_| !self.kinds.contains(&Kind::GivenLine)) {
                let names: Vec<_> = all().map(|label| self.cell(rows, label.groups[row], label.at)).collect();
                let cause = format!("line {} resumes after another; keep its rows together", listed(&names));
                return Err(located(Error::of_columns(cause), rows, row));
            }
            let (starts, mut latest) = (restarts.unwrap_or(starts), HashMap::new());
            for row in 0..len {
                // Where the caller names the column, a line may resume.
                let is_new =
                    starts[row] && (row == 0 || groups[row] == row || groups[row] == groups[row - 1]);
                if is_new {
                    latest.insert(groups[row], lines.len());
                    lines.push(Vec::new());
                }
                lines[latest[&groups[row]]].push(row);
            }
        }

        if !is_told && len > 1 {
            let (rows, lines) = (counted(len as u64, "row"), counted(lines.len() as u64, "line"));
            let cause =
                format!("joining its {rows} into {lines}, in file order, as no column tells lines apart");
            about.warnings.push(Warning::new(WarningKind::JoinedRows, cause));
        }
        about.warnings.extend(Warning::no_position(points.skipped() - rows.separators));
        let mut polylines = Polylines::new(Points::new(points.space()));
        lines.iter().for_each(|line| polylines.add_line(points, line.iter().copied()));
        Ok(Dataset::new(Target::Polylines(polylines), self.features(rows, &lines, &of_features), about))
    }

    fn attributes(&self) -> usize {
        self.columns.len() - self.kinds.len()
    }

    fn cell<'a>(&self, rows: &'a Rows, row: usize, at: usize) -> &'a str {
        rows.points.text().get(row * self.columns.len() + self.attributes() + at)
    }

    /// The columns that tell features apart, and those that tell their parts apart.
    fn labels(&self, rows: &Rows) -> Result<(Vec<Label>, Vec<Label>)> {
        let len = rows.points.len();
        let of_kind = |kind: Kind| -> Vec<Label> {
            let label =
                |at| Label { at, groups: labels::groups((0..len).map(|row| self.cell(rows, row, at))) };
            (0..self.kinds.len()).filter(|&at| self.kinds[at] == kind).map(label).collect()
        };
        let mut given = of_kind(Kind::GivenLine);
        if !given.is_empty() {
            let parts = given.split_off(1);
            return Ok((given, parts));
        }
        // A column that differs on every row numbers the vertices.
        let repeats = |label: &Label| (0..len).any(|row| label.groups[row] != row);
        let varies = |label: &Label| label.groups.iter().any(|&first| first > 0);
        let is_ordered = self.kinds.iter().any(|kind| matches!(kind, Kind::Order | Kind::GivenOrder));
        let is_lines = |label: &Label| 2 * lone_rows(&label.groups, is_ordered) <= len;
        let keep = |labels: Vec<Label>, test: &dyn Fn(&Label) -> bool| {
            Vec::from_iter(labels.into_iter().filter(test))
        };

        let mut features = keep(of_kind(Kind::Line), &repeats);
        let parts = keep(of_kind(Kind::Part), &repeats);
        if !self.kinds.contains(&Kind::Line) {
            for id in keep(of_kind(Kind::Id), &repeats) {
                let repeat = (1..len).find(|&row| id.groups[row] == id.groups[row - 1]);
                let counts = || {
                    self.numbers_in(rows, id.at).is_some_and(|values| {
                        restarts(&values, &vec![false; len], &rows.points, true).is_some()
                    })
                };
                match repeat {
                    _ if is_lines(&id) && !counts() => features.push(id),
                    _ if !parts.is_empty() || counts() || self.kinds.contains(&Kind::Shape) => {}
                    Some(row) => {
                        let cause = "this `id` repeats but most do not; name the column `line` if it tells lines apart, or `vertex`";
                        return Err(located(Error::of_columns(cause), rows, row));
                    }
                    None => features.push(id),
                }
            }
        }
        features.extend(keep(of_kind(Kind::Shape), &is_lines));
        if !features.iter().any(varies) && !self.kinds.contains(&Kind::Line) {
            let stays_together = |label: &Label| is_ordered || label.groups.is_sorted();
            features.extend(
                of_kind(Kind::OtherId)
                    .into_iter()
                    .find(|id| varies(id) && is_lines(id) && stays_together(id)),
            );
        }
        Ok((features, parts))
    }

    fn numbers_in(&self, rows: &Rows, at: usize) -> Option<Vec<f64>> {
        (0..rows.points.len())
            .map(|row| number::parse(self.cell(rows, row, at).as_bytes(), Mark::Point).ok())
            .collect()
    }

    /// The values of each column that may count the vertices.
    fn numbers(&self, rows: &Rows) -> impl Iterator<Item = (Kind, Vec<f64>)> {
        self.kinds.iter().enumerate().filter_map(move |(at, &kind)| match kind {
            Kind::Order | Kind::GivenOrder => Some((kind, self.numbers_in(rows, at)?)),
            Kind::Counter | Kind::Id if !self.kinds.contains(&Kind::GivenOrder) => {
                Some((Kind::Counter, self.numbers_in(rows, at)?))
            }
            _ => None,
        })
    }

    /// The rows by line and then by a sequence column, if there is one that has no value twice in a line.
    fn order(&self, rows: &Rows, groups: &[usize]) -> Result<Option<Vec<usize>>> {
        let sorted = |compare: &dyn Fn(usize, usize) -> std::cmp::Ordering| {
            let mut order = Vec::from_iter(0..groups.len());
            order.sort_by(|&a, &b| groups[a].cmp(&groups[b]).then_with(|| compare(a, b)));
            order
        };
        for (kind, values) in self.numbers(rows).filter(|(kind, _)| *kind != Kind::Counter) {
            let order = sorted(&|a, b| values[a].total_cmp(&values[b]));
            let is_twice =
                |pair: &[usize]| groups[pair[0]] == groups[pair[1]] && values[pair[0]] == values[pair[1]];
            if kind == Kind::GivenOrder || !order.windows(2).any(is_twice) {
                return Ok(Some(order));
            }
        }
        let Some(at) = self.kinds.iter().position(|&kind| kind == Kind::GivenOrder) else { return Ok(None) };
        // Times sort as text, if they start with the year.
        let cell = |row| self.cell(rows, row, at);
        let is_time = |text: &str| {
            matches!(text.as_bytes(), [b'1' | b'2', _, _, _, b'-' | b'/' | b':', ..] | [_, _, b':', ..])
        };
        match (0..groups.len()).find(|&row| !is_time(cell(row))) {
            None => Ok(Some(sorted(&|a, b| cell(a).cmp(cell(b))))),
            Some(other) => {
                let row = (0..groups.len())
                    .find(|&row| !is_time(cell(row)) && !number::is_number(cell(row).as_bytes()));
                Err(located(
                    Error::of_columns("the order must be all numbers, or all times that start with the year"),
                    rows,
                    row.unwrap_or(other),
                ))
            }
        }
    }

    /// With no labels, each line is a feature. Its attributes are those of its first row in the file.
    fn features(&self, rows: &Rows, lines: &[Vec<usize>], labels: &[Label]) -> Features {
        let groups = combined(labels.iter(), rows.points.len());
        let (mut numbers, mut attributes) = (HashMap::new(), Cells::default());
        let owners = lines.iter().map(|line| {
            let first =
                if labels.is_empty() { line.iter().copied().min().unwrap_or(0) } else { groups[line[0]] };
            let next = numbers.len() as u32;
            *numbers.entry(first).or_insert_with(|| {
                rows.points.kept(first).take(self.attributes()).for_each(|cell| attributes.push(cell));
                next
            })
        });
        let owners = owners.collect();
        Features::new(numbers.len(), owners, attributes)
    }
}

fn located(error: Error, rows: &Rows, row: usize) -> Error {
    match rows.file_lines.get(row) {
        Some(&line) => error.at(line),
        None => error.within(format_args!("row {}", rows.points.row(row))),
    }
}

/// The rows that agree in all of `labels`.
fn combined<'a>(labels: impl Iterator<Item = &'a Label>, len: usize) -> Groups {
    labels.fold(vec![0; len], |groups, label| first_rows(groups.into_iter().zip(&label.groups)))
}

fn first_rows<T: Hash + Eq>(values: impl Iterator<Item = T>) -> Groups {
    let mut first_rows = HashMap::new();
    values.enumerate().map(|(row, value)| *first_rows.entry(value).or_insert(row)).collect()
}

/// How many rows have no neighbour in their group or, if the rows are to be sorted, no other row at all.
fn lone_rows(groups: &[usize], is_sorted_later: bool) -> usize {
    let mut groups = groups.to_vec();
    if is_sorted_later {
        groups.sort_unstable();
    }
    groups.chunk_by(|a, b| a == b).filter(|run| run.len() == 1).count()
}

/// `starts` with a further line wherever a counter starts again. `None` unless it does so somewhere, and
/// rises everywhere else.
fn restarts(values: &[f64], starts: &[bool], points: &Points, by_one: bool) -> Option<Vec<bool>> {
    let (mut starts, mut first, mut has_restarted) = (starts.to_vec(), 0, false);
    let rises = |row: usize| {
        if by_one { values[row] == values[row - 1] + 1.0 } else { values[row] > values[row - 1] }
    };
    for row in 1..values.len() {
        if !starts[row] && !rises(row) {
            if row - first < 2 || values[row] != values[first] {
                return None;
            }
            has_restarted = true;
            // A ring may end with its first vertex, number and all.
            let goes_on = row + 1 < values.len() && !starts[row + 1] && rises(row + 1);
            starts[row] = goes_on || points.point(row) != points.point(first);
        }
        if starts[row] {
            first = row;
        }
    }
    has_restarted.then_some(starts)
}
