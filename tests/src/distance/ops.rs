//! The ops of `cases/distance.jsonl`.

use crate::cases::{Op, Outcome};

pub(super) fn ops() -> Vec<Op> {
    vec![Op::new("point_segment", |run| {
        let answers = run.query("point_segment", &["p", "a", "b"]);
        Outcome::of(&answers, &[("dist", "distance"), ("closest", "point"), ("t", "t")])
    })]
}
