//! Signs on open surfaces, against our own unsigned distance.

use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random, Side, Verdict, one_thread, sized};

use super::mesh::ours;
use super::scene::{Bunny, Mesh, mostly_agree};

const QUERIES: usize = 200_000;

pub fn run(bench: &mut Bench, bunny: &Bunny) {
    let terrain = || {
        Mesh::sheet(320_000, |x, y| {
            0.05 * (9.0 * x).sin() * (7.0 * y).cos() + 0.01 * (61.0 * x + 47.0 * y).sin()
        })
    };
    let scan = || {
        let faces_the_camera = |face: &Triangle3| (face.b - face.a).cross(face.c - face.a).z > 0.0;
        part_of(bunny, faces_the_camera)
    };
    let holes = || {
        let mut random = Random::new(12);
        part_of(bunny, |_| random.fraction() >= 0.01)
    };
    let scenes: [(&str, &dyn Fn() -> Mesh); 3] = [("terrain", &terrain), ("scan", &scan), ("holes", &holes)];
    for (name, mesh) in scenes {
        bench.job(&format!("signed_{name}"), |job| signed(job, &mesh()));
        bench.job(&format!("contains_{name}"), |job| contains(job, &mesh()));
    }
    bench.job("side_terrain", |job| {
        let mesh = &terrain();
        let points = &mesh.near(sized(QUERIES));
        let mut sides = Side::new(vec![0.0f32; points.len()], |out| {
            mesh.index.side_distance(points).on(one_thread()).write(out).unwrap();
        });
        let mut unsigned = ours(&mesh.index, points, one_thread());
        job.race(Peer::new("unsigned"), points.len(), &mut sides, &mut unsigned, |sides, unsigned| {
            mostly_agree(unsigned, sides.iter().map(|distance| distance.abs()), 0.0, 0.0)
        });
    });
}

fn part_of(mesh: &Mesh, mut keeps: impl FnMut(&Triangle3) -> bool) -> Mesh {
    let kept = mesh.index.elements().iter().filter(|face| keeps(face));
    let vertices: Vec<_> = kept.flat_map(|face| [face.a, face.b, face.c].map(Vec3::to_array)).collect();
    let triangles = (0..vertices.len() as u32).step_by(3).map(|a| [a, a + 1, a + 2]).collect();
    Mesh::new(vertices, triangles)
}

fn signed(job: &mut Job, mesh: &Mesh) {
    let points = &mesh.near(sized(QUERIES));
    let mut signed = Side::new(vec![0.0f32; points.len()], |out| {
        mesh.index.signed_distance(points).on(one_thread()).write(out).unwrap();
    });
    let mut unsigned = ours(&mesh.index, points, one_thread());
    job.race(
        Peer::new("unsigned").target(0.25),
        points.len(),
        &mut signed,
        &mut unsigned,
        |signed, unsigned| {
            mostly_agree(unsigned, signed.iter().map(|distance| distance.abs()), 0.0, 0.0)?;
            match_solid_angles(mesh, points, signed.iter().map(|&distance| distance <= 0.0))
        },
    );
}

fn contains(job: &mut Job, mesh: &Mesh) {
    let points = &mesh.near(sized(QUERIES));
    let mut inside =
        Side::new(Vec::new(), |out| *out = mesh.index.contains(points).on(one_thread()).to_vec().unwrap());
    let mut unsigned = ours(&mesh.index, points, one_thread());
    job.race(Peer::new("unsigned").target(0.25), points.len(), &mut inside, &mut unsigned, |inside, _| {
        match_solid_angles(mesh, points, inside.iter().copied())
    });
}

/// Checks the first hundred points against the sum over all faces.
fn match_solid_angles(mesh: &Mesh, points: &[Vec3], inside: impl Iterator<Item = bool>) -> Verdict {
    for (point, inside) in points.iter().zip(inside).take(100) {
        let half_angle = |face: &Triangle3| {
            let [a, b, c] = [face.a, face.b, face.c].map(|at| (at.cast::<f64>() - point.cast()).normalize());
            a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        let turns = mesh.index.elements().iter().map(half_angle).sum::<f64>().abs() / std::f64::consts::TAU;
        if (turns - 0.5).abs() > 1e-4 && inside != (turns > 0.5) {
            return Err(format!("the winding number at {point:?} is {turns}"));
        }
    }
    Ok(())
}
