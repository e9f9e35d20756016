//! Distances to a mesh, against parry.

use abreast::index::MeshIndex;
use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Side, agree, one_thread, sized};
use parry3d::math::Vector as ParryVector;
use parry3d::query::PointQuery;
use parry3d::shape::TriMesh;

use super::QUERIES;
use super::scene::{Bunny, Mesh, mostly_agree, sorted};

pub fn run(bench: &mut Bench, bunny: &Bunny) {
    bench.job("mesh_near", |job| race(job, bunny, &bunny.near(sized(QUERIES)), 6.0, Some(10.0)));
    bench.job("mesh_far", |job| race(job, bunny, &bunny.anywhere(sized(QUERIES)), 10.0, None));
    bench.job("mesh_near_10k", |job| race(job, bunny, &bunny.near(sized(10_000)), 4.0, None));

    bench.job("mesh_by_1", |job| {
        let (points, parry) = (bunny.near(sized(20_000)), parry_mesh(bunny));
        let mut ours = Side::new(vec![0.0; points.len()], |out| {
            for (out, point) in out.chunks_mut(1).zip(points.chunks(1)) {
                bunny.index.nearest(point).distance().on(one_thread()).write(out).unwrap();
            }
        });
        let mut theirs = Side::new(vec![0.0; points.len()], |out| {
            out.iter_mut().zip(&points).for_each(|(out, &point)| *out = parry_distance(&parry, point));
        });
        job.race(Peer::new("parry").target(1.0), points.len(), &mut ours, &mut theirs, |ours, theirs| {
            mostly_agree(ours, theirs.iter().copied(), 1e-5 * bunny.diagonal(), 0.0)
        });
    });

    bench.job("mesh_build", |job| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let mut ours =
            Side::returning(|| pool.install(|| MeshIndex::new(&bunny.vertices, &bunny.triangles).unwrap()));
        let mut parry = Side::returning(|| pool.install(|| parry_mesh(bunny)));
        job.race(
            Peer::new("parry").target(1.0),
            bunny.triangles.len(),
            &mut ours,
            &mut parry,
            |ours, parry| {
                let (ours, parry, points) =
                    (ours.as_ref().unwrap(), parry.as_ref().unwrap(), bunny.anywhere(100));
                agree(
                    ours.nearest(&points).distance().to_vec().unwrap(),
                    points.iter().map(|&point| parry_distance(parry, point)),
                    1e-6,
                )
            },
        );
    });

    bench.job("mesh_signed", |job| {
        let points = bunny.near(sized(QUERIES));
        let mut signed = Side::new(vec![0.0f32; sized(QUERIES)], |out| {
            bunny.index.signed_distance(&points).on(one_thread()).write(out).unwrap();
        });
        let mut unsigned = ours(&bunny.index, &points, one_thread());
        job.race(
            Peer::new("unsigned").target(0.34),
            sized(QUERIES),
            &mut signed,
            &mut unsigned,
            |signed, unsigned| {
                agree(signed.iter().map(|distance| distance.abs()), unsigned.iter().copied(), 0.0)
            },
        );
    });
}

pub fn ours<'a>(index: &'a MeshIndex, points: &'a [Vec3], engine: Engine) -> Side<'a, Vec<f32>> {
    Side::new(vec![0.0; points.len()], move |out| {
        index.nearest(points).distance().on(engine).write(out).unwrap();
    })
}

fn race(job: &mut Job, mesh: &Mesh, points: &[Vec3], target: f64, sorted_target: Option<f64>) {
    let (parry, tolerance) = (parry_mesh(mesh), 1e-5 * mesh.diagonal());
    let mut ours = ours(&mesh.index, points, one_thread());
    let in_order = (0..points.len()).collect();
    for (peer, order) in [
        (Peer::new("parry").target(target), in_order),
        (
            sorted_target.into_iter().fold(Peer::new("parry_sorted"), Peer::target),
            sorted(points, mesh.bounds),
        ),
    ] {
        let given: Vec<_> = order.iter().map(|&at| points[at]).collect();
        let mut theirs = Side::new(vec![0.0; points.len()], |out| {
            out.iter_mut().zip(&given).for_each(|(out, &point)| *out = parry_distance(&parry, point));
        });
        job.race(peer, points.len(), &mut ours, &mut theirs, |ours, theirs| {
            mostly_agree(
                &order.iter().map(|&at| ours[at]).collect::<Vec<_>>(),
                theirs.iter().copied(),
                tolerance,
                0.0,
            )
        });
    }
    #[cfg(feature = "embree")]
    job.race(
        Peer::new("embree"),
        points.len(),
        &mut ours,
        &mut super::embree::distances(mesh, points),
        |ours, theirs| mostly_agree(ours, theirs.iter().copied(), tolerance, 0.0),
    );
}

pub fn parry_mesh(mesh: &Mesh) -> TriMesh {
    TriMesh::new(mesh.vertices.iter().map(|&vertex| vertex.into()).collect(), mesh.triangles.clone()).unwrap()
}

pub fn parry_distance(mesh: &TriMesh, point: Vec3) -> f32 {
    let point = ParryVector::from(point.to_array());
    mesh.project_local_point(point, false).point.distance(point)
}
