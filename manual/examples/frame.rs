//! One frame of a game whose state is in glam's types. It needs abreast's feature `glam`.

use abreast::prelude::*;
// Imported by name, these take precedence over the prelude's.
use glam::{Mat4, Quat, Vec3};

const STEP: f32 = 1.0 / 64.0;

struct Motion<'a> {
    velocities: &'a [Vec3],
    spins: &'a [Vec3],
}

/// Moves everything, fills the matrices to upload, and lists what the camera sees.
fn frame(
    positions: &mut [Vec3],
    rotations: &mut [Quat],
    motion: Motion<'_>,
    radii: &[f32],
    camera: Mat4,
    matrices: &mut [Mat4],
) -> Result<Vec<u32>, abreast::Error> {
    batch::update(positions, |now| batch::integrate_position(now, motion.velocities, STEP))?;
    batch::update(rotations, |now| batch::integrate_rotation(now, motion.spins, STEP))?;
    batch::trs_matrix(&positions, &rotations, Vec3::ONE).write(matrices)?;
    batch::sphere_in_frustum(batch::sphere(&positions, radii), Frustum::from_mat4(camera.into())).indices()
}

fn main() -> Result<(), abreast::Error> {
    let mut positions: Vec<_> = (-50..50).map(|x| Vec3::new(x as f32, 0.0, -11.0)).collect();
    let (mut rotations, mut matrices) = ([Quat::IDENTITY; 100], [Mat4::ZERO; 100]);
    let motion = Motion { velocities: &[Vec3::Z * 64.0; 100], spins: &[Vec3::Y * 32.0; 100] };
    let camera = abreast::math::Mat4::perspective(90f32.to_radians(), 1.0, 0.1, 100.0).into();

    let seen = frame(&mut positions, &mut rotations, motion, &[0.5; 100], camera, &mut matrices)?;
    println!("{} of {} are in view", seen.len(), positions.len());

    // Ten away, a right angle spans x from -10 to 10.
    assert_eq!(seen, Vec::from_iter(40..=60));
    let expected = Mat4::from_rotation_translation(Quat::from_rotation_y(0.5), Vec3::Z * -10.0);
    assert!(matrices[50].abs_diff_eq(expected, 1e-6));
    Ok(())
}
