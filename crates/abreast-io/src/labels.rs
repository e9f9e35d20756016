//! The columns of a table that may tell which line a row is in, and where in it.

use std::collections::HashMap;

use crate::columns::Columns;
use crate::error::Result;
use crate::names::{self, is_in};
use crate::options::{Options, Role};

/// What a column's name suggests. Its values have the last word, unless the caller has named it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    GivenLine,
    GivenOrder,
    /// Such as `line` or `track_id`.
    Line,
    /// Such as `POLY_ID` or `track_fid`. It counts if most of its values last for several rows.
    Shape,
    /// Such as `part` or `track_seg_id`: a line within a feature.
    Part,
    /// `id`, which may as well number the vertices.
    Id,
    /// Such as `river_id`. It counts only if nothing else tells lines apart.
    OtherId,
    /// Such as `shape_pt_sequence`: the rows are sorted by it, unless it starts again.
    Order,
    /// Such as `point`: it matters only if it counts by one and starts again.
    Counter,
}

const LINES: &str = "line polyline path track route shape";
const SHAPES: &str = "poly polygon feature trip group contour stroke string curve trajectory traj linestring fid origfid \
    flightline surveyline transect trk";
const PARTS: &str =
    "part ring segment seg piece trackseg tracksegment trkseg vertexpart vertexpartring sub l1 l2 l3";
const ORDERS: &str = "vertex vertexpart tracksegpoint routepoint";
const COUNTERS: &str = "point pt node index idx i n no nr num number step";
const NUMBERS: [&str; 10] = ["fid", "id", "number", "num", "no", "nr", "index", "idx", "ind", "name"];

/// The columns that may matter, in order.
pub(crate) fn find(table: &Columns, options: &Options) -> Result<Vec<(usize, Kind)>> {
    let mut found = Vec::new();
    for (role, kind) in [(Role::Line, Kind::GivenLine), (Role::Order, Kind::GivenOrder)] {
        found.extend(options.given_columns(role, &table.names)?.into_iter().map(|column| (column, kind)));
    }
    let given = found.clone();
    // R's `sf` numbers rings, parts and features as `L1` to `L3`. The highest is the feature.
    let top_level = table.names.iter().filter(|name| is_in(name, "L1 L2 L3")).max();
    for (column, name) in table.names.iter().enumerate() {
        let is_taken = table.axes.contains(&column) || given.iter().any(|given| given.0 == column);
        let kind = if Some(name) == top_level { Some(Kind::Shape) } else { kind_of(name) };
        let is_overruled = kind == Some(Kind::Order) && options.gives(&[Role::Order]);
        found.extend(kind.filter(|_| !is_taken && !is_overruled).map(|kind| (column, kind)));
    }
    Ok(found)
}

fn kind_of(name: &str) -> Option<Kind> {
    let (key, words) = (names::key(name), names::words(name));
    let bare = key.strip_suffix("id").unwrap_or(&key);
    let numbers =
        |list| NUMBERS.iter().any(|end| key.strip_suffix(end).is_some_and(|base| is_in(base, list)));
    let is = |list| is_in(&key, list) || numbers(list);
    let is_sequence = ["sequence", "seq"].iter().any(|end| key.ends_with(end))
        || numbers("sequence seq")
        || words.last().is_some_and(|word| word == "order")
        || is_in(&key, "pointorder vertexorder sortorder ord pointindex ptindex");
    Some(match &*key {
        "id" => Kind::Id,
        _ if is_in(bare, LINES) => Kind::Line,
        _ if is_sequence || key == "vertex" || numbers(ORDERS) => Kind::Order,
        _ if is(PARTS) => Kind::Part,
        _ if is(SHAPES) || numbers(LINES) => Kind::Shape,
        _ if is(COUNTERS) => Kind::Counter,
        _ if words.iter().any(|word| is_in(word, "id fid gid oid uid"))
            || name.ends_with("ID")
            || name.ends_with("Id")
            || is_in(&key, "objectid wayid roadid linkid") =>
        {
            Kind::OtherId
        }
        _ => return None,
    })
}

/// For each of a column's cells, the first row that has its label. An empty cell repeats the one above.
pub(crate) fn groups<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<usize> {
    let (mut first_rows, mut groups, mut above) = (HashMap::new(), Vec::new(), "");
    for (row, cell) in cells.enumerate() {
        let first = match groups.last() {
            Some(&first) if cell == above || visible(cell).next().is_none() => first,
            _ => *first_rows.entry(visible(cell).collect::<Vec<_>>()).or_insert(row),
        };
        groups.push(first);
        above = cell;
    }
    groups
}

/// What can be seen of a label: the kind and number of its blanks make no difference.
fn visible(label: &str) -> impl Iterator<Item = &str> {
    label.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
}
