//! Rotations and transforms, against glam's fastest types and ultraviolet's packets of eight.

mod animation;
mod culling;
mod matrices;
mod rotations;

use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random};

/// Few enough elements for the second-level cache.
const LEN: usize = 2000;

const GLAM: Peer = Peer::new("glam");
const ULTRAVIOLET: Peer = Peer::new("ultraviolet");

/// A job against glam, and against ultraviolet if it has the job.
type Race = fn(&mut Job, Peer);

pub fn run(bench: &mut Bench) {
    let jobs: [(&str, Race, Peer); 12] = [
        ("rotate", rotations::rotate, GLAM.target(3.0)),
        ("from_euler", rotations::from_euler, GLAM.target(6.0)),
        ("to_euler", rotations::to_euler, GLAM.target(6.0)),
        ("trs_matrix", matrices::trs_matrix, GLAM.target(2.0)),
        ("transform_points", matrices::transform_points, GLAM.target(2.5)),
        ("skeletons", animation::skeletons, GLAM.target(3.0)),
        ("frustum_cull", culling::spheres, GLAM.target(4.0)),
        ("frustum_cull_boxes", culling::boxes, GLAM),
        ("skinning", animation::skinning, GLAM),
        ("mat4_mul", matrices::products_in_columns, GLAM),
        ("mat4_mul_slices", matrices::products_in_slices, GLAM),
        ("mat4_inverse", matrices::inverses, GLAM),
    ];
    for (name, race, glam) in jobs {
        bench.job(name, |job| race(job, glam));
    }
}

fn transform(random: &mut Random) -> Transform {
    Transform::new(random.vector(), random.rotation(), Vec3::ONE + random.vector() * 0.2)
}

/// A transform as glam's constructors take it.
fn parts(transform: Transform) -> (glam::Vec3, glam::Quat, glam::Vec3) {
    (transform.scale.into(), transform.rotation.into(), transform.position.into())
}

fn entries<M: Into<glam::Mat4>>(matrices: impl IntoIterator<Item = M>) -> Vec<f32> {
    matrices.into_iter().flat_map(|matrix| matrix.into().to_cols_array()).collect()
}

fn components<V: Into<Vec3>>(vectors: impl IntoIterator<Item = V>) -> Vec<f32> {
    vectors.into_iter().flat_map(|vector| vector.into().to_array()).collect()
}

/// Eight quaternions as ultraviolet's rotors for the same rotations.
fn rotors(rotations: [Quat; 8]) -> ultraviolet::Rotor3x8 {
    ultraviolet::Rotor3x8::from_quaternion_array(
        [0, 1, 2, 3].map(|at| rotations.map(|q| q.to_array()[at]).into()),
    )
}
