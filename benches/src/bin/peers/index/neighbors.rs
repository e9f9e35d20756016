//! Several neighbors for each point of a cloud, against kiddo.

use std::cell::LazyCell;
use std::num::NonZero;

use abreast::index::{Neighbors, PointIndex};
use abreast_benches::{Bench, Job, Peer, Random, Side, data_file, one_thread, sized};
use abreast_io::{Options, Points};
use kiddo::batch::Executor;
use kiddo::{ImmutableKdTree, SquaredEuclidean};

use super::scene::{along_a_curve, mostly_agree};

type KdTree = ImmutableKdTree<f32, 3>;

pub fn run(bench: &mut Bench) {
    let scan = LazyCell::new(lidar);
    for (k, target) in [(8, 2.5), (16, 3.0), (50, 2.5)] {
        bench.job(&format!("lidar_k{k}"), |job| k_nearest(job, &scan, k, target));
    }
    bench.job("boids", boids);
}

/// A scan in the order of its file, counted from its first point so that `f32` holds it.
fn lidar() -> Vec<[f32; 3]> {
    let Some(path) = data_file("data/lone-star.copc.laz") else {
        let on_hills = |[x, y, z]: [f32; 3]| [x, y, 0.1 * (9.0 * x).sin() * (7.0 * y).cos() + 0.001 * z];
        return Random::new(8).many(sized(500_000), |random| on_hills(random.vector().to_array()));
    };
    let points = Points::open(path, &Options::new()).unwrap();
    let points = &points.as_3d().unwrap()[..sized(points.len())];
    points.iter().map(|point| [0, 1, 2].map(|axis| (point[axis] - points[0][axis]) as f32)).collect()
}

fn k_nearest(job: &mut Job, cloud: &[[f32; 3]], k: usize, target: f64) {
    let (index, tree) = (PointIndex::new(cloud).unwrap(), KdTree::new_from_slice(cloud).unwrap());
    let count = NonZero::new(k).unwrap();
    let mut ours = Side::new(Neighbors::new(), |out| index.k_nearest(cloud, k, out, one_thread()).unwrap());
    let each = |points: &[[f32; 3]], out: &mut Vec<_>| {
        out.clear();
        for point in points {
            let found = tree.query(point).nearest_n::<SquaredEuclidean<f32>>(count).execute();
            out.extend(found.iter().map(|near| (near.item, near.distance)));
        }
    };
    let mut one_by_one = Side::new(Vec::new(), |out| each(cloud, out));
    let mut batched = Side::new(Vec::new(), |out| {
        let serial = Executor::serial();
        let found = tree
            .query_batch(cloud)
            .with_executor(&serial)
            .nearest_n::<SquaredEuclidean<f32>>(count)
            .execute();
        out.clear();
        (0..cloud.len()).for_each(|at| out.extend(found[at].iter().map(|near| (near.item, near.distance))));
    });
    for kiddo in [&mut one_by_one, &mut batched] {
        job.race(Peer::new("kiddo").target(target), cloud.len(), &mut ours, kiddo, |ours, kiddo| {
            let distances: Vec<_> = ours.items().iter().map(|near| near.distance).collect();
            mostly_agree(&distances, kiddo.iter().map(|(_, square)| square.sqrt()), 1e-5, 0.0)
        });
    }
    let (order, sorted) = along_a_curve(cloud);
    let mut kiddo = Side::new(Vec::new(), |out| each(&sorted, out));
    job.race(Peer::new("kiddo_sorted"), cloud.len(), &mut ours, &mut kiddo, |ours, kiddo| {
        let distances: Vec<_> =
            order.iter().flat_map(|&at| ours.get(at).unwrap()).map(|near| near.distance).collect();
        mostly_agree(&distances, kiddo.iter().map(|(_, square)| square.sqrt()), 1e-5, 0.0)
    });
}

/// One frame of a flock, in which a bird sees about 20 others. kiddo's lists are not sorted, and ours are.
fn boids(job: &mut Job) {
    let flock = Random::new(9).many(sized(50_000), |random| random.vector().to_array());
    let radius = (40.0 / flock.len() as f32).cbrt();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut ours = Side::new(Neighbors::new(), |out| {
        let index = pool.install(|| PointIndex::new(&flock).unwrap());
        index.within_radius(&flock, radius, out, one_thread()).unwrap();
    });
    let mut kiddo = Side::new((Vec::new(), Vec::new()), |(counts, items)| {
        let tree = pool.install(|| KdTree::new_from_slice(&flock).unwrap());
        counts.clear();
        items.clear();
        for bird in &flock {
            let (before, near) =
                (items.len(), tree.query(bird).within::<SquaredEuclidean<f32>>(radius * radius));
            near.unsorted().visit(|near| items.push((near.item, near.distance)));
            counts.push(items.len() - before);
        }
    });
    // The two round differently on the rim.
    job.race(Peer::new("kiddo").target(3.0), flock.len(), &mut ours, &mut kiddo, |ours, (counts, _)| {
        let ours: Vec<_> = ours.iter().map(|list| list.len() as f32).collect();
        mostly_agree(&ours, counts.iter().map(|&count| count as f32), 0.0, 1e-3)
    });
}
