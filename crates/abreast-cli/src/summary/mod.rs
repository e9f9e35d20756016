//! The figures that end a run.

mod tally;

use std::fmt;

use abreast_io::Space;
use indicatif::HumanCount;

use self::tally::{Distribution, Tally};
use crate::search::Hit;

const BARS: usize = 8;
const LONGEST_BAR: u64 = 32;

/// A count with its noun: `1 line`, `1,429 lines`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// Gathers distances, in memory that does not grow with their number.
pub struct Summary {
    tally: Tally,
    points: u64,
    unit: &'static str,
    within: Option<f64>,
}

impl Summary {
    pub fn new(space: Space, within: Option<f64>) -> Self {
        Self {
            tally: Tally::default(),
            points: 0,
            unit: if space.is_geographic() { " m" } else { "" },
            within,
        }
    }

    pub fn add(&mut self, hits: &[Hit]) {
        self.points += hits.len() as u64;
        hits.iter().filter(|hit| hit.is_found()).for_each(|hit| self.tally.add(hit.distance));
    }

    pub fn points(&self) -> u64 {
        self.points
    }

    pub fn finish(self) -> Report {
        let Self { tally, points, unit, within } = self;
        Report { distances: tally.finish(), points, unit, within }
    }
}

/// It prints as whole lines.
pub struct Report {
    /// Those of the points that were written, if any were.
    pub distances: Option<Distribution>,
    points: u64,
    unit: &'static str,
    within: Option<f64>,
}

impl Report {
    pub fn written(&self) -> u64 {
        self.distances.as_ref().map_or(0, |distances| distances.count)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = self.unit;
        write!(f, "count    {}", counted(self.written(), "point"))?;
        if let Some(within) = self.within {
            write!(f, " within {}{unit}, of {}", rounded(within, 15), HumanCount(self.points))?;
        }
        writeln!(f)?;
        let Some(distances) = &self.distances else { return Ok(()) };

        let about = if distances.is_exact { "" } else { " (estimated)" };
        writeln!(f, "minimum  {}{unit}", rounded(distances.min, 6))?;
        writeln!(f, "mean     {}{unit}", rounded(distances.mean, 6))?;
        writeln!(f, "95th     {}{unit}{about}", rounded(distances.percentile(95), 6))?;
        writeln!(f, "maximum  {}{unit}", rounded(distances.max, 6))?;
        if distances.min < distances.max { write_histogram(f, distances) } else { Ok(()) }
    }
}

fn write_histogram(f: &mut fmt::Formatter<'_>, distances: &Distribution) -> fmt::Result {
    let Distribution { min, max, .. } = *distances;
    let step = (max - min) / BARS as f64;
    // Enough digits to tell neighbouring edges apart.
    let digits = ((min.abs().max(max.abs()) / step).log10().min(14.0) as usize) + 3;
    let edges: Vec<_> = (0..=BARS).map(|bar| rounded(min + step * bar as f64, digits)).collect();
    let width = edges.iter().map(String::len).max().unwrap_or(0);
    let counts = distances.histogram::<BARS>();
    let most = counts.into_iter().fold(1, u64::max);
    for (edges, count) in edges.windows(2).zip(counts) {
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(most) as usize);
        let (from, to, room) = (&edges[0], &edges[1], LONGEST_BAR as usize);
        writeln!(f, "  {from:>width$} to {to:>width$}  {bar:room$}  {}", HumanCount(count))?;
    }
    Ok(())
}

/// `value` to so many significant digits, but with every digit before the point.
fn rounded(value: f64, digits: usize) -> String {
    let decimals = digits - 1;
    let scientific = format!("{value:.decimals$e}");
    match scientific.parse::<f64>() {
        _ if value != 0.0 && !(1e-5..1e15).contains(&value.abs()) => scientific,
        Ok(short) if short.abs() < 10f64.powi(digits as i32) => short.to_string(),
        _ => format!("{value:.0}"),
    }
}
