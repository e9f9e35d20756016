//! The nearest of a million uniform points, against kiddo.

use abreast::index::PointIndex;
use abreast_benches::{Bench, Peer, Random, Side, one_thread};
use kiddo::batch::Executor;
use kiddo::{ImmutableKdTree, SquaredEuclidean};

use super::QUERIES;
use super::scene::mostly_agree;

pub fn run(bench: &mut Bench) {
    bench.job("cloud", |job| {
        let mut random = Random::new(5);
        let [cloud, points] =
            [1_000_000, QUERIES].map(|len| random.many(len, |random| random.vector().to_array()));
        let (index, tree) =
            (PointIndex::new(&cloud).unwrap(), ImmutableKdTree::<f32, 3>::new_from_slice(&cloud).unwrap());

        let mut ours = Side::new(vec![0.0; QUERIES], |out| {
            index.nearest(&points).distance_squared().on(one_thread()).write(out).unwrap();
        });
        let mut one_by_one = Side::new(vec![0.0; QUERIES], |out| {
            for (out, point) in out.iter_mut().zip(&points) {
                *out = tree.query(point).nearest_one::<SquaredEuclidean<f32>>().execute().distance;
            }
        });
        let mut batched = Side::new(vec![0.0; QUERIES], |out| {
            let found = tree
                .query_batch(&points)
                .with_executor(&Executor::serial())
                .nearest_one::<SquaredEuclidean<f32>>()
                .execute();
            out.iter_mut().enumerate().for_each(|(at, out)| *out = found[at].distance);
        });
        for kiddo in [&mut one_by_one, &mut batched] {
            job.race(Peer::new("kiddo").target(2.0), QUERIES, &mut ours, kiddo, |ours, kiddo| {
                mostly_agree(ours, kiddo.iter().copied(), 1e-9, 0.0)
            });
        }
    });
}
