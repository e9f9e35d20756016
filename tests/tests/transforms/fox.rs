//! The Khronos glTF sample "Fox" (model by PixelMannen, CC0; rig and animation by @tomkranis, conversion
//! by @AsoboStudio and @scurest, CC-BY 4.0), animated by abreast in `f32` and by glam in `f64`.

use abreast::jobs::Hierarchy;
use abreast::prelude::*;
use gltf::animation::util::ReadOutputs;

use crate::engines;

/// Each is a fox of its own, at another moment and another blend of two clips.
const INSTANCES: usize = 19;

/// The translation, rotation and scale of a node, as the file has them.
type Parts = ([f32; 3], [f32; 4], [f32; 3]);

struct Clip {
    times: Vec<f32>,
    /// For each node, its parts at each time.
    keys: Vec<Vec<Parts>>,
}

struct Fox {
    parents: Vec<Option<u32>>,
    clips: Vec<Clip>,
    joint_nodes: Vec<u32>,
    inverse_binds: Vec<[[f32; 4]; 4]>,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    joints: Vec<[u16; 4]>,
    weights: Vec<[f32; 4]>,
}

impl Clip {
    fn read(file: &gltf::Gltf, animation: &gltf::Animation) -> Self {
        let readers = || animation.channels().map(|channel| (channel.target().node().index(), channel));
        let times: Vec<f32> =
            readers().next().unwrap().1.reader(|_| file.blob.as_deref()).read_inputs().unwrap().collect();
        let mut keys: Vec<_> =
            file.nodes().map(|node| vec![node.transform().decomposed(); times.len()]).collect();
        for (node, channel) in readers() {
            let (reader, keys) = (channel.reader(|_| file.blob.as_deref()), keys[node].iter_mut());
            assert!(
                reader.read_inputs().unwrap().eq(times.iter().copied()),
                "the channels share their times"
            );
            match reader.read_outputs().unwrap() {
                ReadOutputs::Translations(values) => keys.zip(values).for_each(|(key, value)| key.0 = value),
                ReadOutputs::Rotations(values) => {
                    keys.zip(values.into_f32()).for_each(|(key, value)| key.1 = value);
                }
                _ => panic!("the fox only moves and turns"),
            }
        }
        Self { times, keys }
    }

    /// The key before an instance's moment, and how far that is toward the next.
    fn moment(&self, instance: usize) -> (usize, f32) {
        let time = self.times[self.times.len() - 1] * instance as f32 / INSTANCES as f32;
        let key = self.times.partition_point(|&start| start <= time) - 1;
        (key, (time - self.times[key]) / (self.times[key + 1] - self.times[key]))
    }

    /// For each node, its transform in each instance.
    fn sample(&self, engine: Engine) -> Vec<Soa<Transform>> {
        let (before, shares): (Vec<_>, Vec<_>) =
            (0..INSTANCES).map(|at| self.moment(at)).map(|(key, share)| (key as u32, share)).unzip();
        let sample = |keys: &Vec<Parts>| {
            let keys: Vec<_> = keys
                .iter()
                .map(|&(t, r, s)| Transform::new(t.into(), Quat::from(r).normalize(), s.into()))
                .collect();
            let (from, to) = (batch::gather(&keys[..], &before), batch::gather(&keys[1..], &before));
            batch::blend(from, to, &shares).on(engine).to_soa().unwrap()
        };
        self.keys.iter().map(sample).collect()
    }
}

impl Fox {
    fn read() -> Self {
        let file = gltf::Gltf::open(abreast_tests::real_data("data/Fox.glb")).unwrap();
        let mut parents = vec![None; file.nodes().len()];
        for node in file.nodes() {
            node.children().for_each(|child| parents[child.index()] = Some(node.index() as u32));
        }
        let (skin, primitive) =
            (file.skins().next().unwrap(), file.meshes().next().unwrap().primitives().next().unwrap());
        let mesh = primitive.reader(|_| file.blob.as_deref());
        let positions: Vec<_> = mesh.read_positions().unwrap().collect();
        // The mesh has no normals, so each corner takes its triangle's.
        let triangles = positions.as_chunks().0.iter().map(|corners: &[_; 3]| corners.map(glam::Vec3::from));
        Self {
            parents,
            clips: file.animations().map(|animation| Clip::read(&file, &animation)).collect(),
            joint_nodes: skin.joints().map(|node| node.index() as u32).collect(),
            inverse_binds: skin
                .reader(|_| file.blob.as_deref())
                .read_inverse_bind_matrices()
                .unwrap()
                .collect(),
            normals: triangles.flat_map(|[a, b, c]| [(b - a).cross(c - a).to_array(); 3]).collect(),
            positions,
            joints: mesh.read_joints(0).unwrap().into_u16().collect(),
            weights: mesh.read_weights(0).unwrap().into_f32().collect(),
        }
    }

    /// The position and the normal of each vertex of each instance.
    fn animate(&self, clips: [&Clip; 2], mix: &[f32], engine: Engine) -> Vec<(Vec3, Vec3)> {
        let ([from, to], skeleton) =
            (clips.map(|clip| clip.sample(engine)), Hierarchy::new(&self.parents).unwrap());
        let mut world = vec![Mat4::ZERO; INSTANCES * skeleton.len()];
        let pose = |node: usize| batch::transform_to_mat4(batch::blend(&from[node], &to[node], mix));
        skeleton.propagate_instances(pose, &mut world, engine).unwrap();
        let skin = |world: &[Mat4]| {
            let palette = batch::mat4_mul(batch::gather(world, &self.joint_nodes), &self.inverse_binds)
                .on(engine)
                .to_vec()
                .unwrap();
            batch::skin(&palette, &self.joints, &self.weights, &self.positions, &self.normals)
                .on(engine)
                .to_vec()
                .unwrap()
        };
        world.chunks(skeleton.len()).flat_map(skin).collect()
    }
}

/// The same animation, a node and a vertex at a time, with nothing of abreast.
mod reference {
    use glam::{DMat4, DQuat, DVec3};

    use super::{Clip, Fox, Parts};

    type Pose = (DVec3, DQuat, DVec3);

    fn wide(vector: [f32; 3]) -> DVec3 {
        vector.map(f64::from).into()
    }

    fn mix(a: Pose, b: Pose, t: f32) -> Pose {
        (a.0.lerp(b.0, t.into()), a.1.slerp(b.1, t.into()), a.2.lerp(b.2, t.into()))
    }

    fn sample(clip: &Clip, node: usize, instance: usize) -> Pose {
        let pose = |(t, r, s): Parts| (wide(t), DQuat::from_array(r.map(f64::from)).normalize(), wide(s));
        let (key, share) = clip.moment(instance);
        mix(pose(clip.keys[node][key]), pose(clip.keys[node][key + 1]), share)
    }

    fn world(fox: &Fox, node: u32, local: &impl Fn(usize) -> Pose) -> DMat4 {
        let (translation, rotation, scale) = local(node as usize);
        let above = fox.parents[node as usize].map_or(DMat4::IDENTITY, |parent| world(fox, parent, local));
        above * DMat4::from_scale_rotation_translation(scale, rotation, translation)
    }

    pub fn animate(fox: &Fox, [from, to]: [&Clip; 2], instance: usize, t: f32) -> Vec<(DVec3, DVec3)> {
        let local = |node| mix(sample(from, node, instance), sample(to, node, instance), t);
        let joint =
            |(&node, bind)| world(fox, node, &local) * glam::Mat4::from_cols_array_2d(bind).as_dmat4();
        let palette: Vec<_> = fox.joint_nodes.iter().zip(&fox.inverse_binds).map(joint).collect();
        let vertex = |at: usize| {
            let parts = fox.joints[at].into_iter().zip(fox.weights[at]);
            let matrix: DMat4 =
                parts.map(|(joint, weight)| palette[usize::from(joint)] * f64::from(weight)).sum();
            let normal = glam::DMat3::from_mat4(matrix).inverse().transpose() * wide(fox.normals[at]);
            (matrix.transform_point3(wide(fox.positions[at])), normal.normalize())
        };
        (0..fox.positions.len()).map(vertex).collect()
    }
}

#[test]
#[ignore = "reads data/Fox.glb"]
fn three_clips_sampled_blended_propagated_and_skinned_match_glam_in_f64() {
    let fox = Fox::read();
    assert_eq!((fox.clips.len(), fox.joint_nodes.len(), fox.positions.len()), (3, 24, 1728));
    let mix: Vec<_> = (0..INSTANCES).map(|instance| (instance % 5) as f32 / 4.0).collect();
    let (mut position_error, mut normal_error) = (0.0f64, 0.0f64);
    for first in 0..3 {
        let clips = [&fox.clips[first], &fox.clips[(first + 1) % 3]];
        let ours = fox.animate(clips, &mix, Engine::new());
        assert!(engines().all(|engine| fox.animate(clips, &mix, engine) == ours));
        assert!(
            ours[..1728].iter().zip(&ours[1728..]).any(|(a, b)| a.0.distance(b.0) > 1.0),
            "the fox moves"
        );

        let theirs: Vec<_> =
            (0..INSTANCES).flat_map(|at| reference::animate(&fox, clips, at, mix[at])).collect();
        assert_eq!(ours.len(), theirs.len());
        for (ours, theirs) in ours.iter().zip(theirs) {
            let errors = [
                ours.0.cast().distance(DVec3::from(theirs.0)),
                ours.1.cast().distance(DVec3::from(theirs.1)),
            ];
            // The fox is 155 long.
            assert!(errors[0] < 2e-4 && errors[1] < 5e-6, "{ours:?} is not {theirs:?}");
            (position_error, normal_error) = (position_error.max(errors[0]), normal_error.max(errors[1]));
        }
    }
    println!("the worst position is off by {position_error:.1e}, and the worst normal by {normal_error:.1e}");
}
