//! The nearest of a million uniform points, against kiddo.

use abreast::index::PointIndex;
use abreast_benches::{Bench, Job, Peer, Random, Side, one_thread, sized};
use kiddo::batch::Executor;
use kiddo::{ImmutableKdTree, SquaredEuclidean};

use super::QUERIES;
use super::scene::{along_a_curve, mostly_agree};

pub fn run(bench: &mut Bench) {
    bench.job("cloud", |job| race(job, sized(QUERIES), usize::MAX, 2.0));
    for (batch, target) in [(1, 0.8), (8, 1.0), (100, 1.2)] {
        bench.job(&format!("cloud_by_{batch}"), |job| race(job, sized(100_000), batch, target));
    }
}

/// Asks about `len` points, `batch` at a time.
fn race(job: &mut Job, len: usize, batch: usize, target: f64) {
    let mut random = Random::new(5);
    let [cloud, points] =
        [sized(1_000_000), len].map(|len| random.many(len, |random| random.vector().to_array()));
    let (index, tree) =
        (PointIndex::new(&cloud).unwrap(), ImmutableKdTree::<f32, 3>::new_from_slice(&cloud).unwrap());

    let mut ours = Side::new(vec![0.0; len], |out| {
        for (out, points) in out.chunks_mut(batch).zip(points.chunks(batch)) {
            index.nearest(points).distance_squared().on(one_thread()).write(out).unwrap();
        }
    });
    let each = |points: &[[f32; 3]], out: &mut [f32]| {
        for (out, point) in out.iter_mut().zip(points) {
            *out = tree.query(point).nearest_one::<SquaredEuclidean<f32>>().execute().distance;
        }
    };
    let mut one_by_one = Side::new(vec![0.0; len], |out| each(&points, out));
    let mut batched = Side::new(vec![0.0; len], |out| {
        for (out, points) in out.chunks_mut(batch).zip(points.chunks(batch)) {
            let found = tree
                .query_batch(points)
                .with_executor(&Executor::serial())
                .nearest_one::<SquaredEuclidean<f32>>()
                .execute();
            out.iter_mut().enumerate().for_each(|(at, out)| *out = found[at].distance);
        }
    });
    for kiddo in [&mut one_by_one, &mut batched] {
        job.race(Peer::new("kiddo").target(target), len, &mut ours, kiddo, |ours, kiddo| {
            mostly_agree(ours, kiddo.iter().copied(), 1e-9, 0.0)
        });
    }
    if batch >= len {
        let (order, sorted) = along_a_curve(&points);
        let mut kiddo = Side::new(vec![0.0; len], |out| each(&sorted, out));
        job.race(Peer::new("kiddo_sorted"), len, &mut ours, &mut kiddo, |ours, kiddo| {
            mostly_agree(kiddo, order.iter().map(|&at| ours[at]), 1e-9, 0.0)
        });
    }
}
