//! Skeletons and skins.

use abreast::jobs::Hierarchy;
use abreast::prelude::*;
use abreast_benches::loops::{convert, each};
use abreast_benches::{Job, Peer, Random, Side, agree, one_thread};
use glam::{Affine3A, Mat3A, Vec3A};

use super::{LEN, components, entries, transform};

const INSTANCES: usize = 1000;
const JOINTS: usize = 24;

/// A scale, a rotation and a translation, in glam's fastest types.
type Parts = (Vec3A, glam::Quat, Vec3A);

/// Each instance blends two poses of its own. Times are for one joint.
pub fn skeletons(job: &mut Job, glam: Peer) {
    let mut random = Random::new(8);
    // A spine of four joints, each with a limb of five.
    let parent = |joint: u32| joint.checked_sub(if joint.is_multiple_of(6) { 6 } else { 1 });
    let parents: Vec<_> = (0..JOINTS as u32).map(parent).collect();
    let [from, to] = [(); 2].map(|()| random.many(INSTANCES * JOINTS, transform));
    let weights = random.many(INSTANCES, Random::fraction);

    let by_joint = |poses: &[Transform]| -> Vec<Soa<Transform>> {
        (0..JOINTS).map(|joint| poses[joint..].iter().step_by(JOINTS).copied().collect()).collect()
    };
    let (a, b, skeleton, engine) =
        (by_joint(&from), by_joint(&to), Hierarchy::new(&parents).unwrap(), one_thread());
    let mut ours = Side::new(vec![Mat4::ZERO; from.len()], |world| {
        let pose = |joint: usize| batch::transform_to_mat4(batch::blend(&a[joint], &b[joint], &weights));
        skeleton.propagate_instances(pose, world, engine).unwrap();
    });

    let aligned =
        |t: Transform| (Vec3A::from(t.scale), glam::Quat::from(t.rotation), Vec3A::from(t.position));
    let (from, to) = (convert(&from, aligned), convert(&to, aligned));
    let blend = |(a, b): (&Parts, &Parts), t| (a.0.lerp(b.0, t), a.1.slerp(b.1, t), a.2.lerp(b.2, t));
    macro_rules! race {
        ($matrix:ty) => {
            let compose =
                |(s, r, t): Parts| <$matrix>::from_scale_rotation_translation(s.into(), r, t.into());
            let instances = || from.chunks_exact(JOINTS).zip(to.chunks_exact(JOINTS)).zip(&weights);
            let in_one_pass = Side::new(vec![<$matrix>::IDENTITY; from.len()], |world| {
                for (world, ((from, to), &t)) in world.chunks_exact_mut(JOINTS).zip(instances()) {
                    for (joint, (ends, parent)) in from.iter().zip(to).zip(&parents).enumerate() {
                        let local = compose(blend(ends, t));
                        world[joint] = parent.map_or(local, |parent| world[parent as usize] * local);
                    }
                }
            });
            let in_stages = Side::new(vec![<$matrix>::IDENTITY; from.len()], |world| {
                let mut pose = [Parts::default(); JOINTS];
                for (world, ((from, to), &t)) in world.chunks_exact_mut(JOINTS).zip(instances()) {
                    pose.iter_mut()
                        .zip(from.iter().zip(to))
                        .for_each(|(parts, ends)| *parts = blend(ends, t));
                    world.iter_mut().zip(&pose).for_each(|(matrix, &parts)| *matrix = compose(parts));
                    for (joint, parent) in parents.iter().enumerate() {
                        if let Some(parent) = parent {
                            world[joint] = world[*parent as usize] * world[joint];
                        }
                    }
                }
            });
            for mut theirs in [in_one_pass, in_stages] {
                job.race(glam, from.len(), &mut ours, &mut theirs, |a, b| {
                    agree(entries(a.clone()), entries(b.clone()), 1e-3)
                });
            }
        };
    }
    race!(Affine3A);
    race!(glam::Mat4);
}

/// Positions and normals, with four weights each. Both sides allow for uneven scale.
pub fn skinning(job: &mut Job, glam: Peer) {
    let mut random = Random::new(9);
    let bend = |random: &mut Random| Transform {
        rotation: Quat::from_scaled_axis(random.vector() * 0.5),
        ..transform(random)
    };
    let palette = random.many(JOINTS, |random| bend(random).to_mat4());
    let joints = random.many(LEN, |random| [(); 4].map(|()| random.index(JOINTS) as u16));
    let weights = random.many(LEN, |random| {
        let weights = Vec4::from([(); 4].map(|()| random.fraction()));
        weights / weights.element_sum()
    });
    let [positions, normals] = [(); 2].map(|()| random.many(LEN, Random::vector));

    let (p, n, engine) = (Soa::from(&positions[..]), Soa::from(&normals[..]), one_thread());
    let mut ours = Side::new(Soa::zeroed(LEN), |out| {
        batch::skin(&palette, &joints, &weights, &p, &n).on(engine).write(out).unwrap();
    });

    let palette = convert(&palette, glam::Mat4::from);
    let vertex = |at: usize| {
        (joints[at], weights[at].to_array(), Vec3A::from(positions[at]), Vec3A::from(normals[at]))
    };
    let mut theirs = each((0..LEN).map(vertex).collect(), |(joints, weights, position, normal)| {
        let part = |at: usize| palette[usize::from(joints[at])] * weights[at];
        let matrix = part(0) + part(1) + part(2) + part(3);
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = Mat3A::from_mat4(matrix);
        let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
        [matrix.transform_point3a(position), (cofactors * normal).normalize()]
    });
    job.race(glam, LEN, &mut ours, &mut theirs, |a, b| {
        agree(components(a.iter().flat_map(<[Vec3; 2]>::from)), components(b.concat()), 1e-4)
    });
}
