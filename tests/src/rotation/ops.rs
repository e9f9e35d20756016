//! The ops of `cases/rotation.jsonl`.

use super::exact::{self, Dd4, four};
use crate::cases::{Op, Outcome, Run};
use crate::exact::{Dd, Dd3};

const IDENTITY: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

pub(super) fn ops() -> Vec<Op> {
    vec![
        Op::new("slerp", |run| interpolate(run, "slerp")),
        Op::new("nlerp", |run| interpolate(run, "nlerp")),
        Op::new("quat_angle", |run| {
            let angle = value(run, "quat_angle_between", [run.rotation("q0"), run.rotation("q1")].concat());
            Outcome::default().with("angle", &angle)
        }),
        Op::new("from_to", |run| {
            let rotation = four(&value(run, "quat_from_rotation_arc", run.numbers(&["a", "b"])));
            let image = exact::rotate(rotation, Dd3::new(&run.numbers(&["a"])).unit());
            let angle = exact::angle_between(four(&IDENTITY), rotation).to_f64();
            let is_identity = rotation == four(&IDENTITY);
            axes(rotation, is_identity)
                .with_fall_back("a_image", &image.0.map(Dd::to_f64), is_identity)
                .with_fall_back("angle", &[angle], is_identity)
        }),
        Op::new("look_at", |run| {
            let rotation = value(run, "quat_look_at", run.numbers(&["forward", "up"]));
            axes(four(&rotation), rotation == IDENTITY)
        }),
        Op::new("from_euler", |run| {
            axes(four(&value(run, "quat_from_euler", run.numbers(&["pitch", "yaw", "roll"]))), false)
        }),
        Op::new("to_euler", |run| {
            let angles = value(run, "quat_to_euler", run.rotation("q"));
            let rebuilt = axes(exact::from_euler(Dd3::new(&angles).0), false);
            rebuilt.with("pitch", &angles[..1]).with("yaw", &angles[1..2]).with("roll", &angles[2..])
        }),
        Op::new("from_matrix", |run| {
            let rows = run.numbers(&["m"]);
            let padded: Vec<_> =
                rows.chunks(3).flat_map(|row| [row[0], row[1], row[2], 0.0]).chain(IDENTITY).collect();
            let rotation = value(run, "quat_from_mat4", transpose(&padded));
            axes(
                four(&rotation),
                rotation == IDENTITY && value(run, "mat4_is_right_handed", transpose(&padded)) == [0.0],
            )
        })
        .with_f32_tolerance(),
        Op::new("mat4_inverse", |run| {
            let inverse = value(run, "mat4_inverse", transpose(&run.numbers(&["m"])));
            Outcome::default().with_fall_back("inv", &transpose(&inverse), inverse == [0.0; 16])
        }),
        Op::new("perspective", |run| {
            let far = run.input["far"].as_f64().unwrap_or(f64::INFINITY);
            let row = [run.numbers(&["fov_y", "aspect", "near"]), vec![far]].concat();
            Outcome::default().with("m", &transpose(&value(run, "mat4_perspective", row)))
        }),
    ]
}

fn value(run: &Run, query: &str, row: Vec<f64>) -> Vec<f64> {
    run.query_on(query, row).row(0).numbers.to_vec()
}

fn interpolate(run: &Run, query: &str) -> Outcome {
    axes(
        four(&value(run, query, [run.rotation("q0"), run.rotation("q1"), run.numbers(&["t"])].concat())),
        false,
    )
}

/// Cases list a matrix by rows, and abreast by columns.
fn transpose(entries: &[f64]) -> Vec<f64> {
    (0..16).map(|at| entries[at % 4 * 4 + at / 4]).collect()
}

/// The images of the three axes under a quaternion, which is taken to be of unit length.
fn axes(quaternion: Dd4, is_fall_back: bool) -> Outcome {
    let axes = ["x_axis", "y_axis", "z_axis"].into_iter().zip(exact::axes_as_is(quaternion));
    axes.fold(Outcome::default(), |outcome, (name, axis)| {
        outcome.with_fall_back(name, &axis.0.map(Dd::to_f64), is_fall_back)
    })
}
