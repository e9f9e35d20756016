//! The ops of `cases/distance.jsonl`.

use crate::cases::{Op, Outcome};

const CLOSEST: [(&str, &str); 3] = [("dist", "distance"), ("closest", "point"), ("t", "t")];
const PAIR: [(&str, &str); 3] = [("dist", "distance"), ("s", "s"), ("t", "t")];

pub(super) fn ops() -> Vec<Op> {
    vec![
        Op::new("point_line", |run| Outcome::of(&run.query("point_line", &["p", "point", "dir"]), &CLOSEST)),
        Op::new("point_segment", |run| Outcome::of(&run.query("point_segment", &["p", "a", "b"]), &CLOSEST)),
        Op::new("point_plane", |run| {
            Outcome::of(
                &run.query("point_plane", &["p", "point", "normal"]),
                &[("signed_dist", "signed_distance")],
            )
        }),
        Op::new("point_triangle", |run| {
            Outcome::of(&run.query("point_triangle", &["p", "a", "b", "c"]), &CLOSEST[..2])
        }),
        Op::new("line_line", |run| {
            Outcome::of(&run.query("line_line", &["point_a", "dir_a", "point_b", "dir_b"]), &PAIR)
        }),
        Op::new("segment_segment", |run| {
            Outcome::of(&run.query("segment_segment", &["a0", "a1", "b0", "b1"]), &PAIR)
        }),
    ]
}
