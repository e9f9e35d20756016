//! The summary for people.

use std::fmt;

use indicatif::HumanCount;

use super::tally::Distribution;
use crate::names::counted;

const BARS: usize = 8;
const LONGEST_BAR: u64 = 32;

/// It prints as whole lines.
#[derive(Default)]
pub struct Report {
    /// Those of the rows that were written, if any were.
    pub distances: Option<Distribution>,
    /// The greatest size of a distance of rank 0.
    pub(super) hausdorff: Option<f64>,
    pub(super) points: u64,
    pub(super) is_ranked: bool,
    pub(super) is_in_metres: bool,
    pub(super) beyond: Option<f64>,
    pub(super) within: Option<f64>,
}

impl Report {
    pub fn written(&self) -> u64 {
        self.distances.as_ref().map_or(0, |distances| distances.count)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.is_in_metres { " m" } else { "" };
        write!(f, "count    {}", counted(self.written(), if self.is_ranked { "row" } else { "point" }))?;
        for (word, limit) in [("beyond", self.beyond), ("within", self.within)] {
            limit.map_or(Ok(()), |limit| write!(f, " {word} {}{unit}", rounded(limit, 15)))?;
        }
        if self.is_ranked {
            write!(f, ", for {}", counted(self.points, "point"))?;
        } else if self.beyond.or(self.within).is_some() {
            write!(f, ", of {}", HumanCount(self.points))?;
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
