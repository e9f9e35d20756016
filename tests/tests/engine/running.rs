//! Where batches run, and what they use there.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::thread;

use abreast::prelude::*;

use crate::{engines, records};

/// Notes the name of each thread that runs it, and the widths of the lanes.
#[derive(Default)]
struct Witness<const COST: usize>(Mutex<BTreeSet<(String, usize)>>);

impl<const COST: usize> batch::Kernel<f32> for &Witness<COST> {
    type Output = f32;
    const COST: usize = COST;

    fn apply<F: Float>(&self, lanes: F) -> F {
        self.0.lock().unwrap().insert((thread::current().name().unwrap_or_default().into(), F::LANES));
        lanes
    }
}

fn witness<const COST: usize>(engine: Engine) -> BTreeSet<(String, usize)> {
    let witness = Witness::<COST>::default();
    batch::map(&witness, &[0.0; 2_000]).on(engine).to_vec().unwrap();
    witness.0.into_inner().unwrap()
}

const HEAVY: usize = 1 << 24;

#[test]
fn a_batch_runs_on_the_backend_and_thread_that_were_asked_for() {
    let here = thread::current().name().unwrap_or_default().to_owned();
    for backend in Backend::available() {
        let lanes = match backend {
            Backend::Scalar => 1,
            Backend::Wide128 => 4,
            Backend::Wide256 | Backend::Avx2 => 8,
            _ => 16,
        };
        let (engine, expected) =
            (Engine::new().with_backend(backend).unwrap(), [(here.clone(), lanes)].into());
        assert_eq!(witness::<HEAVY>(engine.single_threaded()), expected);
        assert_eq!(witness::<20>(engine), expected, "little work does not repay waking the pool");
    }
}

#[test]
#[cfg(feature = "parallel")]
fn threads_come_from_the_callers_pool() {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .thread_name(|at| format!("ours {at}"))
        .build()
        .unwrap();
    assert_eq!(pool.install(|| Engine::new().threads()), 2);
    let mut seen = BTreeSet::new();
    // On a busy machine, one thread may finish a batch before the other wakes.
    for _ in 0..10_000 {
        seen.extend(pool.install(|| witness::<HEAVY>(Engine::new())).into_iter().map(|(name, _)| name));
        if seen.len() > 1 {
            break;
        }
    }
    assert_eq!(Vec::from_iter(seen), ["ours 0", "ours 1"]);
}

#[test]
fn write_update_and_searches_allocate_nothing_on_one_thread() {
    let (points, indices) = (records::<f32, 2, Vec2>(100), [7; 100]);
    let (mut list, mut distances) = (Soa::from(&points[..]), vec![0.0; 100]);
    let wall = Segment2::new(Vec2::ZERO, Vec2::X);
    for engine in engines().map(Engine::single_threaded) {
        let used = allocation_counter::measure(|| {
            let gathered = batch::gather(&points, &indices);
            batch::point_segment(gathered, wall)
                .distance()
                .map(crate::Costly)
                .on(engine)
                .write(&mut distances)
                .unwrap();
            batch::update(&mut list, |point| batch::reflect(point, Vec2::Y).on(engine)).unwrap();
            assert!(batch::of(&distances).on(engine).argmin().unwrap().is_some());
        });
        assert_eq!(used.count_total, 0, "{engine:?}");
    }
    assert!(allocation_counter::measure(|| drop(batch::of(&points).to_vec())).count_total > 0);
}

/// Unoptimised code keeps every inlined temporary on the stack.
#[test]
fn a_chain_of_ten_fits_the_default_stack() {
    fn thrice(input: impl batch::Batch<Item = Vec3>) -> impl batch::Batch<Item = Vec3> {
        batch::reflect(batch::reflect(batch::reflect(input, Vec3::X), Vec3::Y), Vec3::Z)
    }

    let run = || {
        let (points, wall) = (records::<f32, 3, Vec3>(20), Segment3::new(Vec3::ZERO, Vec3::X));
        let expected: Vec<_> =
            points.iter().map(|&point| query::point_segment(-point, wall).distance).collect();
        for engine in engines() {
            let chain = batch::point_segment(thrice(thrice(thrice(&points))), wall);
            assert_eq!(chain.distance().on(engine).to_vec().unwrap(), expected);
        }
    };
    thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}
