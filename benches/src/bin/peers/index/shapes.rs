//! Balls, capsules and another mesh against a mesh, against parry.

use std::sync::LazyLock;

use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random, Side, one_thread, sized};
use parry3d::math::{Pose, Rotation, Vector as ParryVector};
use parry3d::partitioning::BvhNode;
use parry3d::query::details::distance_support_map_support_map;
use parry3d::query::{self as parry, PointQuery, ShapeCastOptions};
use parry3d::shape::{self, Shape, TriMesh};

use super::mesh::parry_mesh;
use super::scene::{Bunny, Mesh, mostly_agree};

const SHAPES: usize = 10_000;
const POSES: usize = 100;

pub fn run(bench: &mut Bench, bunny: &Bunny) {
    // parry's tolerances are absolute. In metres, the bunny is so small that half of its casts stop in the wrong place.
    let in_centimetres = |vertex: &[f32; 3]| vertex.map(|coordinate| coordinate * 100.0);
    let bunny = &LazyLock::new(|| {
        Mesh::new(bunny.vertices.iter().map(in_centimetres).collect(), bunny.triangles.clone())
    });

    bench.job("mesh_sphere_cast", |job| {
        let (capsules, motions) = casts(bunny);
        let balls: Vec<_> = capsules.iter().map(|it| Sphere::new(it.segment.start, it.radius)).collect();
        let ours = Side::new(vec![0.0; sized(SHAPES)], |out| {
            bunny.index.first_touch(&balls, &motions).t().on(one_thread()).write(out).unwrap();
        });
        let placed =
            |ball: &Sphere| (Pose::from_translation(vector(ball.center)), shape::Ball::new(ball.radius));
        race_casts(job, bunny, ours, &balls.iter().map(placed).collect::<Vec<_>>(), &motions, 3.0);
    });

    bench.job("mesh_capsule_cast", |job| {
        let (capsules, motions) = casts(bunny);
        let ours = Side::new(vec![0.0; sized(SHAPES)], |out| {
            bunny.index.first_touch(&capsules, &motions).t().on(one_thread()).write(out).unwrap();
        });
        let theirs: Vec<_> = capsules.iter().map(|&it| (Pose::IDENTITY, parry_capsule(it))).collect();
        race_casts(job, bunny, ours, &theirs, &motions, 2.0);
    });

    bench.job("mesh_capsule_distance", |job| {
        let capsules = capsules(bunny, &bunny.anywhere(sized(SHAPES)));
        let (mesh, others) =
            (parry_mesh(bunny), capsules.iter().copied().map(parry_capsule).collect::<Vec<_>>());
        let mut ours = Side::new(vec![0.0; sized(SHAPES)], |out| {
            bunny.index.nearest_to(&capsules).distance().on(one_thread()).write(out).unwrap();
        });
        let mut theirs = Side::new(vec![0.0; sized(SHAPES)], |out| {
            for (out, capsule) in out.iter_mut().zip(&others) {
                *out = parry::distance(&Pose::IDENTITY, &mesh, &Pose::IDENTITY, capsule).unwrap().distance;
            }
        });
        job.race(Peer::new("parry").target(3.0), sized(SHAPES), &mut ours, &mut theirs, |ours, theirs| {
            mostly_agree(ours, theirs.iter().copied(), 1e-3 * bunny.diagonal(), 0.001)
        });
    });

    bench.job("mesh_clearance", |job| {
        let (mesh, poses) = (parry_mesh(bunny), poses(bunny));
        let mut ours = Side::new(vec![0.0; poses.len()], |out| {
            bunny.index.clearance(&bunny.index, &poses).distance().on(one_thread()).write(out).unwrap();
        });
        let mut theirs = Side::new(vec![0.0; poses.len()], |out| {
            for (out, pose) in out.iter_mut().zip(&poses) {
                let pose =
                    Pose::from_parts(vector(pose.position), Rotation::from_array(pose.rotation.to_array()));
                *out = parry_clearance(&mesh, &pose);
            }
        });
        job.race(Peer::new("parry").target(3.0), poses.len(), &mut ours, &mut theirs, |ours, theirs| {
            mostly_agree(ours, theirs.iter().copied(), 1e-4 * bunny.diagonal(), 0.0)
        });
    });
}

/// A capsule at each point, turned any way, with a radius of 1% of the diagonal and an axis of 4%.
fn capsules(mesh: &Mesh, starts: &[Vec3]) -> Vec<Capsule3> {
    let (mut random, radius) = (Random::new(3), 0.01 * mesh.diagonal());
    let mut axis = |start| Segment::new(start, start + random.vector().normalize() * (4.0 * radius));
    starts.iter().map(|&start| Capsule::new(axis(start), radius)).collect()
}

/// Capsules anywhere around the mesh, which each move to another such place.
fn casts(mesh: &Mesh) -> (Vec<Capsule3>, Vec<Vec3>) {
    let places = mesh.anywhere(2 * sized(SHAPES));
    let (starts, ends) = places.split_at(sized(SHAPES));
    (capsules(mesh, starts), starts.iter().zip(ends).map(|(&start, &end)| end - start).collect())
}

/// The mesh turned any way and brought in from any side, to gaps from its diagonal down to a thousandth of it.
fn poses(mesh: &Mesh) -> Vec<Transform> {
    let mut random = Random::new(4);
    let pose = |step: usize| {
        let gap = mesh.diagonal() * 0.001f32.powf(step as f32 / (POSES - 1) as f32);
        let (rotation, side, center) = (random.rotation(), random.vector().normalize(), mesh.bounds.center());
        let position = center - rotation * center + side * (2.0 * mesh.diagonal());
        let mut pose = Transform::new(position, rotation, Vec3::ONE);
        for _ in 0..8 {
            let now = mesh.index.clearance_one(&mesh.index, pose, f32::INFINITY).unwrap().distance;
            pose.position -= side * (now - gap);
        }
        pose
    };
    (0..POSES).rev().take(sized(POSES)).map(pose).collect()
}

/// parry's `distance` of two meshes starts a new search with no limit for most triangles of the first, and takes
/// seconds. This is the same search on its public tree, with a tighter bound for nodes and a limit that is handed down.
fn parry_clearance(mesh: &TriMesh, pose: &Pose) -> f32 {
    let into_second = pose.inverse();
    let node_bound = |node: &BvhNode, _| {
        let center = into_second * node.center();
        mesh.distance_to_local_point(center, false) - node.aabb().half_extents().length()
    };
    let from_triangle = |own: u32, limit: f32| {
        let own = mesh.triangle(own).transformed(&into_second);
        let bounds = own.local_aabb();
        let gap = |node: &BvhNode, _| {
            (node.mins() - bounds.maxs).max(bounds.mins - node.maxs()).max(ParryVector::ZERO).length()
        };
        let distance =
            |other, _| Some(distance_support_map_support_map(&Pose::IDENTITY, &own, &mesh.triangle(other)));
        mesh.bvh().find_best(limit, gap, distance).map(|(_, distance)| distance)
    };
    mesh.bvh().find_best(f32::MAX, node_bound, from_triangle).unwrap().1
}

fn race_casts(
    job: &mut Job,
    mesh: &Mesh,
    mut ours: Side<'_, Vec<f32>>,
    shapes: &[(Pose, impl Shape)],
    motions: &[Vec3],
    target: f64,
) {
    let mesh = parry_mesh(mesh);
    // Like our side, which is asked for `t` alone.
    let options = ShapeCastOptions {
        compute_impact_geometry_on_penetration: false,
        ..ShapeCastOptions::with_max_time_of_impact(1.0)
    };
    let mut theirs = Side::new(vec![0.0; sized(SHAPES)], |out| {
        for ((out, (pose, shape)), &motion) in out.iter_mut().zip(shapes).zip(motions) {
            let hit = parry::cast_shapes(
                &Pose::IDENTITY,
                ParryVector::ZERO,
                &mesh,
                pose,
                vector(motion),
                shape,
                options,
            );
            *out = hit.unwrap().map_or(f32::INFINITY, |hit| hit.time_of_impact);
        }
    });
    // parry iterates to a tolerance, so it can differ on a shape that only grazes.
    job.race(Peer::new("parry").target(target), sized(SHAPES), &mut ours, &mut theirs, |ours, theirs| {
        mostly_agree(ours, theirs.iter().copied(), 2e-3, 0.005)
    });
}

fn vector(vector: Vec3) -> ParryVector {
    vector.to_array().into()
}

fn parry_capsule(Capsule { segment, radius }: Capsule3) -> shape::Capsule {
    shape::Capsule::new(vector(segment.start), vector(segment.end), radius)
}
