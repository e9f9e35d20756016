//! The figures that end a run.

mod json;
mod report;
mod tally;

pub use self::report::Report;
use self::tally::Tally;
use crate::layout::Layout;
use crate::row::Row;

/// Gathers distances, in memory that does not grow with their number.
pub struct Summary {
    tally: Tally,
    report: Report,
}

impl Summary {
    pub fn new(layout: &Layout, beyond: Option<f64>, within: Option<f64>) -> Self {
        let (is_ranked, is_in_metres) = (layout.is_ranked, layout.space.is_geographic());
        Self {
            tally: Tally::default(),
            report: Report { is_ranked, is_in_metres, beyond, within, ..Report::default() },
        }
    }

    /// Adds the rows that so many points have given.
    pub fn add(&mut self, points: usize, rows: &[Row]) {
        self.report.points += points as u64;
        rows.iter().for_each(|row| self.tally.add(row.distance));
        let sizes = rows.iter().filter(|row| row.rank == 0).map(|row| row.distance.abs());
        self.report.hausdorff = sizes.chain(self.report.hausdorff).reduce(f64::max);
    }

    pub fn points(&self) -> u64 {
        self.report.points
    }

    pub fn finish(self) -> Report {
        Report { distances: self.tally.finish(), ..self.report }
    }
}
