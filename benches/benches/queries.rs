//! Each query on each backend, for a short batch, one that fits the cache and one that does not.
//!
//! Benchmarks are named `query/backend/size`. The backend `best` is in every build, so that builds
//! with other features can be compared.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use abreast::Error;
use abreast::prelude::*;
use abreast::soa::Record;
use abreast_benches::{Random, one_thread};
use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};

const SIZES: [usize; 3] = [32, 2000, 4_000_000];

fn main() {
    let criterion = &mut Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .sample_size(10)
        .nresamples(10_000)
        .configure_from_args();

    suite(criterion, "point_segment", Random::vector, Random::segment, |a, b, engine, out| {
        batch::point_segment(a, b).distance().on(engine).write(out)
    });
    suite(criterion, "ray_plane", Random::ray, Random::plane, |a, b, engine, out| {
        batch::ray_plane(a, b).on(engine).write(out)
    });
    suite(criterion, "reflect", Random::vector, Random::vector, |a, b, engine, out| {
        batch::reflect(a, b).on(engine).write(out)
    });
    suite(criterion, "slerp", Random::rotation, Random::rotation, |a, b, engine, out| {
        batch::slerp(a, b, 0.3).on(engine).write(out)
    });
    suite(criterion, "angle", Random::vector, Random::vector, |a, b, engine, out| {
        batch::angle(a, b).radians().on(engine).write(out)
    });
    suite(criterion, "segment_segment", Random::segment, Random::segment, |a, b, engine, out| {
        batch::segment_segment(a, b).distance().on(engine).write(out)
    });
    suite(criterion, "point_triangle", Random::vector, Random::triangle, |a, b, engine, out| {
        batch::point_triangle(a, b).distance().on(engine).write(out)
    });
    suite(criterion, "ray_triangle", Random::ray, Random::triangle, |a, b, engine, out| {
        batch::ray_triangle(a, b).t().on(engine).write(out)
    });
    suite(criterion, "ray_aabb", Random::ray, Random::aabb, |a, b, engine, out| {
        batch::ray_aabb(a, b).t().on(engine).write(out)
    });
    criterion.final_summary();
}

/// Times a query of two columns on one thread.
fn suite<A: Record<Plain = A>, B: Record<Plain = B>, R: Record>(
    criterion: &mut Criterion,
    name: &str,
    first: fn(&mut Random) -> A,
    second: fn(&mut Random) -> B,
    query: impl Fn(&Soa<A>, &Soa<B>, Engine, &mut Soa<R>) -> Result<(), Error>,
) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    let backends = Backend::available().map(|backend| (backend.name(), backend));
    for len in SIZES {
        let inputs =
            LazyCell::new(|| (Random::new(1).columns(len, first), Random::new(2).columns(len, second)));
        let mut out = Soa::zeroed(len);
        group.throughput(Throughput::Elements(len as u64));
        for (name, backend) in backends.clone().chain([("best", Backend::best())]) {
            let engine = one_thread().with_backend(backend).expect("an available backend");
            group.bench_function(BenchmarkId::new(name, len), |bencher| {
                let (a, b) = &*inputs;
                bencher.iter(|| query(black_box(a), black_box(b), engine, black_box(&mut out)).unwrap());
            });
        }
    }
    group.finish();
}
