//! The ops of `cases/ray.jsonl`.

use crate::cases::{Op, Outcome};

pub(super) fn ops() -> Vec<Op> {
    vec![Op::new("ray_plane", |run| {
        Outcome::of(&run.query("ray_plane", &["origin", "dir", "point", "normal"]), &[("t", "value")])
    })]
}
