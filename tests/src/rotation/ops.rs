//! The ops of `cases/rotation.jsonl`.

use crate::cases::{Op, Outcome};
use crate::exact::Dd3;

pub(super) fn ops() -> Vec<Op> {
    vec![Op::new("slerp", |run| {
        let row = [run.rotation("q0"), run.rotation("q1"), run.numbers(&["t"])].concat();
        axes(&run.query_on("slerp", row).row(0)["value"])
    })]
}

/// The images of the three axes under a quaternion, which is taken to be of unit length.
fn axes(quaternion: &[f64]) -> Outcome {
    let (vector, w) = (Dd3::new(&quaternion[..3]), quaternion[3]);
    let axes = [("x_axis", [1.0, 0.0, 0.0]), ("y_axis", [0.0, 1.0, 0.0]), ("z_axis", [0.0, 0.0, 1.0])];
    axes.into_iter().fold(Outcome::default(), |outcome, (name, axis)| {
        let axis = Dd3::new(&axis);
        let image = axis + vector.cross(vector.cross(axis) + axis * w) * 2.0;
        outcome.with(name, &image.0.map(|x| x.to_f64()))
    })
}
