//! The ops of `cases/angle.jsonl`.

use crate::cases::{Op, Outcome};
use crate::harness::Answers;

pub(super) fn ops() -> Vec<Op> {
    vec![
        Op::new("angle", |run| radians(&run.query("angle", &["a", "b"]))),
        Op::new("signed_angle_2d", |run| radians(&run.query("signed_angle", &["a", "b"]))),
        Op::new("signed_angle_axis", |run| radians(&run.query("signed_angle_about", &["a", "b", "axis"]))),
    ]
}

fn radians(answers: &Answers) -> Outcome {
    let radians = &answers.row(0)["radians"];
    Outcome::default().with_fall_back("angle", radians, radians == [0.0])
}
