//! A crowd walks in circles, and a camera glides after one walker. Each frame moves, animates, culls
//! and skins; once a second, the camera's view is drawn as text.

use std::f32::consts::TAU;

use abreast::Error;
use abreast::jobs::Hierarchy;
use abreast::prelude::*;

const WALKERS: usize = 500;
const STEP: f32 = 1.0 / 60.0;
const SCREEN: (usize, usize) = (96, 24);

/// A joint's parent, its place in that parent, the bone that it carries, and how far it swings.
type Joint = (Option<u32>, [f32; 3], [f32; 3], f32);

const JOINTS: [Joint; 8] = [
    (None, [0.0; 3], [0.0; 3], 0.0), // the ground below the walker
    (Some(0), [0.0, 1.0, 0.0], [0.0, 0.8, 0.0], 0.05), // back
    (Some(1), [-0.25, 0.5, 0.0], [-0.1, -0.6, 0.0], -0.7), // arms
    (Some(1), [0.25, 0.5, 0.0], [0.1, -0.6, 0.0], 0.7),
    (Some(1), [-0.12, 0.0, 0.0], [0.0, -0.5, 0.0], 0.5), // left leg
    (Some(4), [0.0, -0.5, 0.0], [0.0, -0.5, 0.0], 0.3),
    (Some(1), [0.12, 0.0, 0.0], [0.0, -0.5, 0.0], -0.5), // right leg
    (Some(6), [0.0, -0.5, 0.0], [0.0, -0.5, 0.0], -0.3),
];

/// A joint at one end of the stride, from -1 to 1. At 0 it is at rest.
fn key(joint: usize, stride: f32) -> Transform {
    let (_, place, _, swing) = JOINTS[joint];
    Transform::new(place.into(), Quat::from_rotation_x(swing * stride), Vec3::ONE)
}

/// Points along the bones at rest. Near its joint, each also follows the parent.
#[derive(Default)]
struct Mesh {
    points: Soa<Vec3>,
    joints: Vec<[u32; 4]>,
    weights: Vec<Vec4>,
}

impl Mesh {
    fn new(rest: &[Mat4]) -> Self {
        let mut mesh = Self::default();
        for (joint, &(parent, _, bone, _)) in JOINTS.iter().enumerate() {
            let Some(parent) = parent else { continue };
            for along in (0..=8).map(|step| step as f32 / 8.0) {
                let own = (0.5 + 2.0 * along).min(1.0);
                mesh.points.push(rest[joint].transform_point3(Vec3::from(bone) * along));
                mesh.joints.push([joint as u32, parent, 0, 0]);
                mesh.weights.push(Vec4::new(own, 1.0 - own, 0.0, 0.0));
            }
        }
        mesh
    }
}

/// Closes the same share of the gap to its goal in each second, at any frame rate.
fn follow(camera: Transform, walker: Transform) -> Transform {
    let position = walker.position + walker.rotation * Vec3::new(2.0, 1.8, 2.5);
    let rotation = Quat::look_at(walker.position + Vec3::Y - camera.position, Vec3::Y);
    query::blend(camera, Transform::new(position, rotation, Vec3::ONE), 1.0 - (-5.0 * STEP).exp())
}

fn draw(points: &[Vec3]) {
    let mut screen = [[' '; SCREEN.0]; SCREEN.1];
    for point in
        points.iter().filter(|point| Aabb::new(Vec3::new(-1.0, -1.0, 0.0), Vec3::ONE).contains(**point))
    {
        let (column, row) =
            ((1.0 + point.x) / 2.0 * (SCREEN.0 - 1) as f32, (1.0 - point.y) / 2.0 * (SCREEN.1 - 1) as f32);
        let cell = &mut screen[row.round() as usize][column.round() as usize];
        *cell = if point.z < 0.92 || *cell == '#' { '#' } else { '.' };
    }
    screen.iter().for_each(|row| println!("{}", String::from_iter(row).trim_end()));
}

fn main() -> Result<(), Error> {
    let (skeleton, engine) = (Hierarchy::new(&JOINTS.map(|joint| joint.0))?, Engine::new());
    let mut rest = [Mat4::IDENTITY; JOINTS.len()];
    skeleton.propagate(&JOINTS.map(|joint| Mat4::from_translation(joint.1.into())), &mut rest, engine)?;
    let (mesh, inverse_binds) = (Mesh::new(&rest), batch::mat4_inverse(&rest).to_vec()?);

    let place = |index: usize| {
        let heading = Quat::from_rotation_y(index as f32 * 2.4);
        Transform::new(heading * Vec3::X * 3.0 * (index as f32).sqrt(), heading, Vec3::ONE)
    };
    let mut walkers: Soa<Transform> = (0..WALKERS).map(place).collect();
    let turning: Soa<Vec3> = (0..WALKERS).map(|index| Vec3::Y * (0.4 - 0.1 * (index % 9) as f32)).collect();
    let (mut camera, lens) = (place(1), Mat4::perspective(0.9, 2.0, 0.5, 25.0));

    let (mut velocities, mut strides) = (Soa::zeroed(WALKERS), vec![0.0; WALKERS]);
    let (mut world, mut palette) = (vec![Mat4::IDENTITY; WALKERS * JOINTS.len()], rest);
    let (mut bounds, mut visible, mut on_screen) = (Vec::new(), Vec::new(), Vec::new());
    // The root is where its walker is. Every other joint is somewhere between the ends of its stride.
    let mut poses = vec![Soa::<Transform>::zeroed(WALKERS); JOINTS.len()];
    for frame in 1..=180 {
        batch::rotate(batch::of(&walkers).rotation(), Vec3::Z * -1.4).write(&mut velocities)?;
        batch::update(&mut walkers, |walker| batch::integrate(walker, &velocities, &turning, STEP))?;

        for (index, stride) in strides.iter_mut().enumerate() {
            *stride = 0.5 + 0.5 * Float::sin(TAU * frame as f32 * STEP + index as f32 + 1.0);
        }
        batch::of(&walkers).write(&mut poses[0])?;
        for (joint, pose) in poses.iter_mut().enumerate().skip(1) {
            batch::blend(key(joint, -1.0), key(joint, 1.0), &strides).write(pose)?;
        }
        skeleton.propagate_instances(|joint| batch::transform_to_mat4(&poses[joint]), &mut world, engine)?;

        camera = follow(camera, walkers.get(0).expect("a first walker"));
        let view_projection = lens * camera.to_mat4().inverse();
        bounds.clear();
        bounds.extend(walkers.iter().map(|walker| Sphere::new(walker.position + Vec3::Y, 1.1)));
        visible.clear();
        batch::sphere_in_frustum(&bounds, Frustum::from_mat4(view_projection))
            .append_indices(&mut visible)?;

        on_screen.resize(visible.len() * mesh.points.len(), Vec3::ZERO);
        for (&walker, points) in visible.iter().zip(on_screen.chunks_mut(mesh.points.len())) {
            batch::mat4_mul(&world[walker as usize * JOINTS.len()..][..JOINTS.len()], &inverse_binds)
                .write(&mut palette)?;
            let skinned = batch::mat4_transform_point3(
                batch::skin_matrix(&palette, &mesh.joints, &mesh.weights),
                &mesh.points,
            );
            batch::mat4_project_point3(view_projection, skinned).write(points)?;
        }
        if frame % 60 == 0 {
            println!("after {} s, {} of {WALKERS} walkers are in view", frame / 60, visible.len());
            draw(&on_screen);
        }
    }
    Ok(())
}
