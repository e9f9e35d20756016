//! The summary for programs.

use serde_json::json;

use super::report::Report;

impl Report {
    /// One object and a line break. Where no row was written, the figures are null.
    pub fn to_json(&self) -> String {
        let distances = self.distances.as_ref();
        let summary = json!({
            "points": self.points,
            "count": self.written(),
            "unit": self.is_in_metres.then_some("m"),
            "beyond": self.beyond,
            "within": self.within,
            "min": distances.map(|all| all.min),
            "mean": distances.map(|all| all.mean),
            "rms": distances.map(|all| all.rms),
            "median": distances.map(|all| all.percentile(50)),
            "p95": distances.map(|all| all.percentile(95)),
            "max": distances.map(|all| all.max),
            "hausdorff": self.hausdorff,
            "exact_percentiles": distances.is_none_or(|all| all.is_exact),
        });
        format!("{summary:#}\n")
    }
}
