//! Rotating vectors, and Euler angles.

use std::f32::consts::PI;

use abreast::prelude::*;
use abreast_benches::loops::{convert, each, packets, pairwise, unpack, vectors_x8};
use abreast_benches::{Job, Peer, Random, Side, agree, one_thread, with_each_glam_vector};
use glam::EulerRot::YXZ;
use ultraviolet::Rotor3x8;

use super::{LEN, ULTRAVIOLET, components, rotors};

pub fn rotate(job: &mut Job, glam: Peer) {
    let mut random = Random::new(1);
    let (rotations, vectors) = (random.many(LEN, Random::rotation), random.many(LEN, Random::vector));

    let (a, b, engine) = (Soa::from(&rotations[..]), Soa::from(&vectors[..]), one_thread());
    let mut ours = Side::new(Soa::zeroed(LEN), |out| batch::rotate(&a, &b).on(engine).write(out).unwrap());

    with_each_glam_vector!(V => {
        let mut theirs = pairwise(convert(&rotations, glam::Quat::from), convert(&vectors, V::from), |q, v| q * v);
        job.race(glam, LEN, &mut ours, &mut theirs, |a, b| agree(components(a), components(b.clone()), 1e-5));
    });

    let mut theirs = pairwise(packets(&rotations, rotors), packets(&vectors, vectors_x8), |q, v| q * v);
    job.race(ULTRAVIOLET, LEN, &mut ours, &mut theirs, |a, b| {
        agree(components(a), unpack(b, |v| [v.x, v.y, v.z]), 1e-5)
    });
}

fn angles() -> Vec<Euler> {
    Random::new(2).many(LEN, |random| Euler {
        pitch: random.number() * 1.5,
        yaw: random.number() * PI,
        roll: random.number() * PI,
    })
}

pub fn from_euler(job: &mut Job, glam: Peer) {
    let angles = angles();
    let (columns, engine) = (Soa::from(&angles[..]), one_thread());
    let mut ours =
        Side::new(Soa::zeroed(LEN), |out| batch::quat_from_euler(&columns).on(engine).write(out).unwrap());
    let numbers = |ours: &Soa<Quat>| ours.iter().flat_map(Quat::to_array).collect::<Vec<_>>();

    let mut theirs =
        each(angles.clone(), |Euler { pitch, yaw, roll }| glam::Quat::from_euler(YXZ, yaw, pitch, roll));
    job.race(glam, LEN, &mut ours, &mut theirs, |a, b| {
        agree(numbers(a), b.iter().flat_map(|q| q.to_array()), 1e-5)
    });

    // Its yaw turns the other way.
    let angles = packets(&angles, |angles| vectors_x8(angles.map(|e| Vec3::new(e.roll, e.pitch, -e.yaw))));
    let mut theirs = each(angles, |angles| Rotor3x8::from_euler_angles(angles.x, angles.y, angles.z));
    job.race(ULTRAVIOLET, LEN, &mut ours, &mut theirs, |a, b| {
        agree(numbers(a), unpack(b, |rotor| rotor.into_quaternion_array()), 1e-5)
    });
}

pub fn to_euler(job: &mut Job, glam: Peer) {
    let rotations = convert(&angles(), Quat::from_euler);
    let (columns, engine) = (Soa::from(&rotations[..]), one_thread());
    let mut ours =
        Side::new(Soa::zeroed(LEN), |out| batch::quat_to_euler(&columns).on(engine).write(out).unwrap());

    let mut theirs = each(convert(&rotations, glam::Quat::from), |q| <[f32; 3]>::from(q.to_euler(YXZ)));
    job.race(glam, LEN, &mut ours, &mut theirs, |a, b| {
        agree(a.iter().flat_map(|e| [e.yaw, e.pitch, e.roll]), b.concat(), 1e-4)
    });
}
