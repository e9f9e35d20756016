//! The ops of `cases/ray.jsonl`.

use crate::cases::{Op, Outcome};

const SPAN: [(&str, &str); 2] = [("t", "t"), ("t_exit", "t_exit")];

pub(super) fn ops() -> Vec<Op> {
    vec![
        Op::new("ray_plane", |run| {
            Outcome::of(&run.query("ray_plane", &["origin", "dir", "point", "normal"]), &[("t", "value")])
        }),
        Op::new("ray_sphere", |run| {
            Outcome::of(&run.query("ray_sphere", &["origin", "dir", "center", "radius"]), &SPAN)
        }),
        Op::new("ray_aabb", |run| {
            Outcome::of(&run.query("ray_aabb", &["origin", "dir", "min", "max"]), &SPAN)
        }),
        Op::new("ray_triangle", |run| {
            Outcome::of(&run.query("ray_triangle", &["origin", "dir", "a", "b", "c"]), &[("t", "t")])
        }),
    ]
}
