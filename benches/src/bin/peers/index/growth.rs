//! How the cost grows with threads, triangles and queries. The peer is our own smaller run.

use abreast::index::MeshIndex;
use abreast::prelude::*;
use abreast_benches::{Bench, Peer, Side, agree, is_smoke, one_thread, sized};

use super::QUERIES;
use super::mesh::ours;
use super::scene::{Bunny, Mesh};

pub fn run(bench: &mut Bench, bunny: &Bunny) {
    bench.job("mesh_near_threads", |job| {
        let (pool, points) =
            (rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap(), bunny.near(sized(QUERIES)));
        let (index, mut one) = (&bunny.index, ours(&bunny.index, &points, one_thread()));
        let mut two = Side::new(vec![0.0; sized(QUERIES)], |out| {
            pool.install(|| index.nearest(&points).distance().write(out).unwrap());
        });
        job.race(Peer::new("one_thread").target(1.8), sized(QUERIES), &mut two, &mut one, |two, one| {
            agree(two.iter().copied(), one.iter().copied(), 0.0)
        });
    });

    // Ten batches of a million, against one of ten million.
    bench.job("growth_queries", |job| {
        let points = bunny.near(10 * sized(QUERIES));
        let mut tenths = Side::new(vec![0.0; points.len()], |out| {
            for (points, out) in points.chunks(sized(QUERIES)).zip(out.chunks_mut(sized(QUERIES))) {
                bunny.index.nearest(points).distance().on(one_thread()).write(out).unwrap();
            }
        });
        let peer = Peer::new("tenths").target(n_log_n(QUERIES));
        job.race(
            peer,
            points.len(),
            &mut ours(&bunny.index, &points, one_thread()),
            &mut tenths,
            |all, tenths| agree(all.iter().copied(), tenths.iter().copied(), 0.0),
        );
    });

    let meshes = std::cell::LazyCell::new(|| [7_000_000, 700_000].map(sized).map(Mesh::knobbly));
    // One build of the large mesh, against ten of the small one.
    bench.job("growth_build", |job| {
        let (pool, [large, small]) =
            (rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap(), &*meshes);
        let bytes_a_triangle = |mesh: &Mesh| {
            pool.install(|| {
                MeshIndex::new(&mesh.vertices, &mesh.triangles).unwrap().memory() / mesh.triangles.len()
            })
        };
        let mut once = Side::returning(|| bytes_a_triangle(large));
        let mut tenths = Side::returning(|| (0..10).map(|_| bytes_a_triangle(small)).max().unwrap());
        job.race(
            Peer::new("tenths").target(n_log_n(700_000)),
            large.triangles.len(),
            &mut once,
            &mut tenths,
            |large, small| {
                eprintln!("bytes a triangle: {} at 7 million, {} at 700,000", large.unwrap(), small.unwrap());
                // How full the nodes are depends on the splits.
                agree(large.map(|bytes| bytes as f64), small.map(|bytes| bytes as f64), 0.05)
            },
        );
    });
    // The same queries on both meshes, which are the same surface.
    bench.job("growth_triangles", |job| {
        let [large, small] = &*meshes;
        let points: Vec<Vec3> = small.near(sized(QUERIES));
        let [mut large, mut small] = [large, small].map(|mesh| ours(&mesh.index, &points, one_thread()));
        job.race(
            Peer::new("tenth").target((10.0 * n_log_n(700_000)).ceil() / 100.0),
            sized(QUERIES),
            &mut large,
            &mut small,
            |large, small| {
                agree(large.iter().copied(), small.iter().copied(), if is_smoke() { 0.1 } else { 1e-3 })
            },
        );
    });
}

/// The speed for each element of ten times `n`, if time grows as n log n.
fn n_log_n(n: usize) -> f64 {
    (100.0 * (n as f64).ln() / (10.0 * n as f64).ln()).ceil() / 100.0
}
