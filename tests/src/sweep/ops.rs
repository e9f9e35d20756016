//! The ops of `cases/sweep.jsonl`.

use crate::cases::{Op, Outcome};

pub(super) fn ops() -> Vec<Op> {
    vec![
        Op::new("sweep_sphere", |run| {
            let inputs = ["center_a", "radius_a", "vel_a", "center_b", "radius_b", "vel_b"];
            Outcome::of(&run.query("sphere_to_sphere", &inputs), &[("t", "t")])
        }),
        Op::new("sweep_circle_segment", |run| {
            let row = [run.numbers(&["center", "radius", "vel", "a", "b"]), vec![0.0; 2]].concat();
            Outcome::of(&run.query_on("sphere_to_segment", row), &[("t", "t")])
        }),
    ]
}
