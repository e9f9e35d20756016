//! The ops of `cases/vector.jsonl`.

use crate::cases::{Op, Outcome};

pub(super) fn ops() -> Vec<Op> {
    vec![
        Op::new("normalize", |run| {
            let units = run.query("normalize", &["v"]);
            let unit = units.row(0).numbers;
            Outcome::of(&run.query("length", &["v"]), &[("length", "value")]).with_fall_back(
                "unit",
                unit,
                unit == [0.0; 3],
            )
        }),
        Op::new("project", |run| {
            let parts = run.query("project", &["v", "onto"]);
            let part = parts.row(0).numbers;
            Outcome::default().with_fall_back("out", part, part == [0.0; 3])
        }),
        Op::new("reflect", |run| Outcome::of(&run.query("reflect", &["v", "normal"]), &[("out", "value")])),
    ]
}
