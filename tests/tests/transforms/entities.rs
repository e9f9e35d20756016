//! An entity system's columns, in each layout, and the outputs of skinning.

use abreast::Error;
use abreast::prelude::*;
use approx::assert_abs_diff_eq;

use crate::{many, transform, vector};

const STEP: f32 = 1.0 / 60.0;

#[test]
fn a_frame_gives_the_same_matrices_from_columns_and_from_slices() -> Result<(), Error> {
    let (bodies, velocities, spins) = (many(1, 21, transform), many(2, 21, vector), many(3, 21, vector));
    let step = |at: usize| query::integrate(bodies[at], velocities[at], spins[at], STEP).to_mat4();
    let expected: Vec<_> = (0..21).map(step).collect();

    let mut columns = Soa::from(&bodies[..]);
    batch::update(&mut columns, |body| batch::integrate(body, &velocities, &spins, STEP))?;
    assert_eq!(batch::transform_to_mat4(&columns).to_vec()?, expected);

    let mut structs = bodies.clone();
    batch::update(&mut structs, |body| batch::integrate(body, &velocities, &spins, STEP))?;
    assert_eq!(structs, columns.to_vec());

    let mut positions: Vec<glam::Vec3A> = bodies.iter().map(|body| body.position.into()).collect();
    let mut rotations: Vec<glam::Quat> = bodies.iter().map(|body| body.rotation.into()).collect();
    let mut world = vec![glam::Mat4::ZERO; 21];
    batch::update(&mut positions, |position| batch::integrate_position(position, &velocities, STEP))?;
    batch::update(&mut rotations, |rotation| batch::integrate_rotation(rotation, &spins, STEP))?;
    batch::trs_matrix(&positions, &rotations, batch::of(&bodies).scale()).write(&mut world)?;
    assert_eq!(world.into_iter().map(Mat4::from).collect::<Vec<_>>(), expected);
    assert_eq!(batch::transform(&positions, &rotations, batch::of(&bodies).scale()).to_vec()?, structs);
    Ok(())
}

#[test]
fn a_spinning_body_does_not_drift() {
    let spin = Vec3::new(1.0, -2.0, 0.5);
    let turned =
        (0..6000).fold(Quat::IDENTITY, |rotation, _| query::integrate_rotation(rotation, spin, STEP));
    assert_abs_diff_eq!(turned.length(), 1.0, epsilon = 2e-7);
    assert!(turned.angle_between(Quat::from_scaled_axis(spin * 100.0)) < 1e-4);
}

#[test]
fn a_joint_outside_the_palette_names_its_vertex() {
    let mut moved = [Mat4::ZERO; 2];
    let error =
        batch::skin_matrix(&[Mat4::IDENTITY; 3], &[[0u8; 4], [1, 2, 3, 0]], Vec4::X).write(&mut moved);
    assert!(matches!(error, Err(Error::IndexOutOfRange { position: 1, index: 3, len: 3, .. })));
    assert_eq!(moved, [Mat4::ZERO; 2]);
}

#[test]
fn only_the_gathered_vertices_are_skinned() {
    let palette = [Mat4::IDENTITY, Mat4::from_translation(Vec3::X)];
    let matrices = batch::skin_matrix(&palette, &[[0u8; 4], [1; 4]], &[Vec4::X, Vec4::W]);
    let picks = [1, 0, 1, 1, 0, 0, 0, 1, 1];
    assert_eq!(batch::gather(matrices, &picks).to_vec().unwrap(), picks.map(|at| palette[at as usize]));
}

#[test]
fn a_pair_of_outputs_must_have_one_length() {
    let (mut axes, mut angles) = ([Vec3::ZERO; 3], [7.0; 2]);
    let error = batch::quat_to_axis_angle(Quat::IDENTITY).write(&mut (&mut axes, &mut angles));
    assert!(matches!(error, Err(Error::LengthMismatch { expected: 3, found: 2, .. })));
    assert_eq!((axes, angles), ([Vec3::ZERO; 3], [7.0; 2]));
}
