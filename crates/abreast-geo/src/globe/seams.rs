//! The cuts that polygons are given to suit a flat map, which are no boundary on the Earth.
//!
//! A ring's edge is a cut where it runs along a pole; where another ring's edge lies on the same meridian under
//! its other name, as 180 is to -180; or where a ring goes to a pole and comes back the same way.

use std::collections::HashMap;

use abreast::prelude::*;

use super::edges::{Edge, Edges, SAME, is_pole};
use crate::feature::Role;
use crate::outline::Outline;

/// One side of a meridian, whose longitude is in units of [`SAME`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Named { lon: i64 },
    Slit { lon: i64, ring: usize, is_northward: bool },
}

impl Side {
    fn opposite(self) -> Self {
        const TURN: i64 = 360_000_000;
        match self {
            Self::Named { lon } => Self::Named { lon: if lon > 0 { lon - TURN } else { lon + TURN } },
            Self::Slit { lon, ring, is_northward } => Self::Slit { lon, ring, is_northward: !is_northward },
        }
    }
}

/// For each element that is partly or wholly a cut, the stretches that are not.
pub fn uncut(outline: &Outline, edges: Edges) -> HashMap<u32, Vec<Edge>> {
    let (mut left, mut meridians) = (HashMap::new(), Vec::new());
    // The ranges of latitude that have an edge on each side.
    let mut covered: HashMap<Side, Vec<[f64; 2]>> = HashMap::new();
    for (ring, part) in outline.parts.iter().enumerate().filter(|(_, part)| part.role != Role::Line) {
        let vertices = outline.vertices(part);
        let reaches_pole = vertices.iter().any(|&vertex| is_pole(vertex));
        for (edge, element) in edges.through(vertices).zip(part.first_element..) {
            let Edge { start, end, eastward } = edge;
            let lon = match (is_pole(start), is_pole(end)) {
                (true, true) if start.y * end.y > 0.0 => {
                    left.insert(element, Vec::new());
                    continue;
                }
                (true, false) if edges == Edges::Geodesic => end.x,
                (false, true) if edges == Edges::Geodesic => start.x,
                _ if eastward.abs() <= SAME && !edge.is_shortened() => start.x,
                _ => continue,
            };
            let key = (lon / SAME).round() as i64;
            let slit = reaches_pole.then_some(Side::Slit { lon: key, ring, is_northward: start.y < end.y });
            let sides = [Some(Side::Named { lon: key }), slit];
            for side in sides.into_iter().flatten() {
                covered.entry(side).or_default().push([start.y.min(end.y), start.y.max(end.y)]);
            }
            meridians.push((element, lon, [start.y, end.y], sides));
        }
    }
    covered.values_mut().for_each(merge);

    for (element, lon, [from, to], sides) in meridians {
        let whole = [from.min(to), from.max(to)];
        let opposite = sides.into_iter().flatten().filter_map(|side| covered.get(&side.opposite()));
        let mut cuts = Vec::from_iter(opposite.flat_map(|ranges| overlapping(ranges, whole)).copied());
        if !cuts.is_empty() {
            merge(&mut cuts);
            let stretches = gaps(&cuts, whole).map(|[low, high]| {
                let (from, to) = if from < to { (low, high) } else { (high, low) };
                Edge { start: DVec2::new(lon, from), end: DVec2::new(lon, to), eastward: 0.0 }
            });
            left.insert(element, stretches.collect());
        }
    }
    left
}

/// Sorts ranges, and joins those that meet.
fn merge(ranges: &mut Vec<[f64; 2]>) {
    ranges.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    ranges.dedup_by(|next, last| {
        let meets = next[0] <= last[1];
        last[1] = if meets { last[1].max(next[1]) } else { last[1] };
        meets
    });
}

fn overlapping(merged: &[[f64; 2]], [low, high]: [f64; 2]) -> &[[f64; 2]] {
    &merged[merged.partition_point(|range| range[1] < low)..merged.partition_point(|range| range[0] <= high)]
}

/// What merged ranges leave of one that they overlap.
fn gaps(merged: &[[f64; 2]], [low, high]: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
    let starts = [low].into_iter().chain(merged.iter().map(|range| range[1]));
    let ends = merged.iter().map(|range| range[0]).chain([high]);
    starts.zip(ends).map(<[f64; 2]>::from).filter(|[start, end]| end - start > SAME)
}
