//! The ops of `cases/vector.jsonl`.

use crate::cases::{Op, Outcome};

pub(super) fn ops() -> Vec<Op> {
    vec![Op::new("reflect", |run| Outcome::of(&run.query("reflect", &["v", "normal"]), &[("out", "value")]))]
}
