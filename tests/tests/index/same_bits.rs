//! No result depends on the backend, the threads or the rest of the batch.

use abreast::prelude::*;
use abreast_tests::index::scenes::{Model, probes, vectors};
use fastrand::Rng;

use crate::{engines, mesh, sized};

/// The whole batch is dense and is searched in packets. Its short parts are sparse, and are not.
#[test]
fn threads_order_and_density_change_no_bit() {
    let rng = &mut Rng::with_seed(1);
    let mut model = Model::blob(sized(4, 30) as u32);
    model.triangles.drain(..5);
    let mut points = vectors::<Vec3>(&probes(&model.vertices, sized(2500, 70_000), rng));

    let run = |index: &MeshIndex, points: &[Vec3], engine: Engine| {
        let rays: Vec<_> =
            points.iter().map(|&point| Ray::new(Vec3::Z * 3.0, point - Vec3::Z * 3.0)).collect();
        let nearest = index.nearest(points).on(engine).to_vec().unwrap();
        let signed = index.signed_distance(points).on(engine).to_vec().unwrap();
        let hits = index.first_hit(&rays[..]).on(engine).to_vec().unwrap();
        let bits = |at: usize| {
            let numbers = [nearest[at].point.x, nearest[at].barycentric.y, signed[at], hits[at].t];
            (nearest[at].element, hits[at].element, numbers.map(f32::to_bits))
        };
        (0..points.len()).map(bits).collect::<Vec<_>>()
    };
    let index = mesh(&model);
    let mut expected = run(&index, &points, Engine::new().single_threaded());

    for threads in [2, 5] {
        Rng::with_seed(threads as u64).shuffle(&mut points);
        Rng::with_seed(threads as u64).shuffle(&mut expected);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| run(&mesh(&model), &points, Engine::new())) == expected, "{threads} threads");
    }
    for engine in engines() {
        for part in (1..=17).map(|len| len * 20..len * 21) {
            assert_eq!(run(&index, &points[part.clone()], engine), expected[part], "{engine:?}");
        }
    }
}

/// A batch is rearranged in chunks of 32,768 queries.
#[test]
fn answers_keep_their_order_across_chunks() {
    let posts: Vec<_> = (0..7).map(|at| Vec3::X * at as f32).collect();
    let (cloud, post_of) = (PointIndex::new(&posts[..]).unwrap(), |at: usize| at * at % 1009 % 7);
    let height = |at: usize| if at % 1000 == 999 { f32::NAN } else { at as f32 / 65536.0 };
    let points: Vec<_> = (0..70_000).map(|at| posts[post_of(at)] + Vec3::Y * height(at)).collect();

    let found = cloud.nearest(&points[..]).to_vec().unwrap();
    let mut neighbors = abreast::index::Neighbors::default();
    cloud.k_nearest(&points[..], 1, &mut neighbors, Engine::new()).unwrap();
    for (at, (found, list)) in found.iter().zip(neighbors.iter()).enumerate() {
        let expected = (!height(at).is_nan()).then_some((post_of(at) as u32, height(at)));
        assert_eq!(found.is_some().then_some((found.element, found.distance)), expected, "{at}");
        assert_eq!(list.first().map(|first| (first.element, first.distance)), expected, "{at}");
    }
    assert_eq!((found.len(), neighbors.len()), (points.len(), points.len()));
}
