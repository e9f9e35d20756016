//! Long batches: against the speed of memory, fused against two passes, and on two threads.

use abreast::prelude::*;
use abreast::soa::Record;
use abreast_benches::{Bench, Job, Peer, Random, Side, Verdict, one_thread, sized};

/// Far more than the caches hold, in whole cache lines.
fn long() -> usize {
    sized(4_000_000)
}

/// How many elements the plain loop moves at a time: a cache line of each column.
const LINE: usize = 16;

pub fn run(bench: &mut Bench) {
    let (engine, len) = (one_thread(), long());
    bench.job("point_segment_4m", |job| {
        let (points, segments) = (columns(1, len, Random::vector), columns(2, len, Random::segment));
        let singly = points.iter().zip(&segments).map(|(a, b)| query::point_segment(a, b).distance).collect();
        against_memory::<9, 1, _>(job, &[all(&points, 3), all(&segments, 6)].concat(), &singly, |out| {
            batch::point_segment(&points, &segments).distance().on(engine).write(out).unwrap();
        });
    });
    bench.job("ray_plane_4m", |job| {
        let (rays, planes) = (columns(1, len, Random::ray), columns(2, len, Random::plane));
        let singly = rays.iter().zip(&planes).map(|(ray, plane)| query::ray_plane(ray, plane)).collect();
        against_memory::<12, 1, _>(job, &[all(&rays, 6), all(&planes, 6)].concat(), &singly, |out| {
            batch::ray_plane(&rays, &planes).on(engine).write(out).unwrap();
        });
    });
    bench.job("reflect_4m", |job| {
        let (vectors, normals) = (columns(1, len, Random::vector), columns(2, len, Random::vector));
        let singly =
            vectors.iter().zip(&normals).map(|(vector, normal)| query::reflect(vector, normal)).collect();
        against_memory::<6, 3, _>(job, &[all(&vectors, 3), all(&normals, 3)].concat(), &singly, |out| {
            batch::reflect(&vectors, &normals).on(engine).write(out).unwrap();
        });
    });
    bench.job("slerp_4m", |job| {
        let (from, to) = (columns(1, len, Random::rotation), columns(2, len, Random::rotation));
        let t = columns(3, len, Random::fraction);
        let singly = from.iter().zip(&to).zip(&t).map(|((from, to), t)| query::slerp(from, to, t)).collect();
        against_memory::<9, 4, _>(job, &[all(&from, 4), all(&to, 4), all(&t, 1)].concat(), &singly, |out| {
            batch::slerp(&from, &to, &t).on(engine).write(out).unwrap();
        });
    });
    bench.job("chain_4m", chain);
    bench.job("slerp_two_threads_4m", |job| two_threads(job, len));
    bench.job("slerp_two_threads_400k", |job| two_threads(job, len / 10));
    threshold(bench);
}

fn columns<R: Record<Plain = R>>(seed: u64, len: usize, one: fn(&mut Random) -> R) -> Soa<R> {
    Random::new(seed).columns(len, one)
}

fn all<R: Record>(list: &Soa<R>, width: usize) -> Vec<&[R::Scalar]> {
    (0..width).map(|field| list.column(field)).collect()
}

fn same<S: PartialEq>(ours: &S, theirs: &S) -> Verdict {
    if ours == theirs { Ok(()) } else { Err("the results differ".into()) }
}

/// Races `query` against a loop that reads the same `IN` columns and writes their sum to `OUT` more. The two compute
/// different things, so each is checked on its own: `singly` has the results of the query for one element.
fn against_memory<const IN: usize, const OUT: usize, R: Record<Scalar = f32>>(
    job: &mut Job,
    inputs: &[&[f32]],
    singly: &Soa<R>,
    query: impl Fn(&mut Soa<R>),
) {
    let (len, count) = (singly.len(), singly.len() / LINE);
    let mut ours = Side::new(Soa::zeroed(len), query);
    // Each output starts at another line of its page, so that they do not evict each other.
    let outputs: [_; OUT] = std::array::from_fn(|at| vec![[0.0; LINE]; count + 5 * at]);
    let mut theirs = Side::new(outputs, |outputs| {
        let lines: [&[[f32; LINE]]; IN] = std::array::from_fn(|at| &inputs[at].as_chunks().0[..count]);
        let mut outputs = outputs.each_mut().map(|column| {
            let skipped = column.len() - count;
            &mut column[skipped..][..count]
        });
        for at in 0..count {
            let mut sums = [0.0; LINE];
            for column in lines {
                sums.iter_mut().zip(&column[at]).for_each(|(sum, number)| *sum += number);
            }
            outputs.iter_mut().for_each(|column| column[at] = sums);
        }
    });
    job.race(Peer::new("memory").target(0.85), len, &mut ours, &mut theirs, |ours, outputs| {
        same(&all(ours, OUT), &all(singly, OUT))?;
        let sums: Vec<f32> = (0..len).map(|at| inputs.iter().map(|column| column[at]).sum()).collect();
        outputs.iter().try_for_each(|column| same(&column[column.len() - count..].as_flattened(), &&sums[..]))
    });
}

fn chain(job: &mut Job) {
    let (points, engine) = (columns(1, long(), Random::vector), one_thread());
    let (normal, wall) = (Random::new(2).vector(), Random::new(3).segment());
    let mut fused = Side::new(Soa::zeroed(long()), |out| {
        batch::point_segment(batch::reflect(&points, normal), wall).distance().on(engine).write(out).unwrap();
    });
    let mut between = Soa::zeroed(long());
    let mut apart = Side::new(Soa::zeroed(long()), |out| {
        batch::reflect(&points, normal).on(engine).write(&mut between).unwrap();
        batch::point_segment(&between, wall).distance().on(engine).write(out).unwrap();
    });
    job.race(Peer::new("two_passes").target(1.3), long(), &mut fused, &mut apart, same);
}

fn two_threads(job: &mut Job, len: usize) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let (from, to) = (columns(1, len, Random::rotation), Random::new(2).rotation());
    let slerp = |engine, out: &mut Soa<Quat>| batch::slerp(&from, to, 0.3).on(engine).write(out).unwrap();
    let mut threaded = Side::new(Soa::zeroed(len), |out| pool.install(|| slerp(Engine::new(), out)));
    let mut alone = Side::new(Soa::zeroed(len), |out| slerp(one_thread(), out));
    job.race(Peer::new("one_thread").target(1.7), len, &mut threaded, &mut alone, same);
}

/// Cheap and costly queries, at lengths on both sides of where each starts to use threads.
fn threshold(bench: &mut Bench) {
    for thousands in [160, 400, 1000] {
        let len = sized(1000 * thousands);
        bench.job(&format!("threads_nearest_{thousands}k"), |job| {
            let points = columns(1, len, Random::vector);
            after_a_pause(job, len, None, |engine, out| {
                *out = jobs::nearest_point(Vec3::Y, &points, engine).unwrap();
            });
        });
        bench.job(&format!("threads_reflect_{thousands}k"), |job| {
            let vectors = columns(1, len, Random::vector);
            after_a_pause(job, len, Soa::zeroed(len), |engine, out| {
                batch::reflect(&vectors, Vec3::Y).on(engine).write(out).unwrap();
            });
        });
        bench.job(&format!("threads_slerp_{thousands}k"), |job| {
            let (from, to) = (columns(1, len, Random::rotation), Random::new(2).rotation());
            after_a_pause(job, len, Soa::zeroed(len), |engine, out| {
                batch::slerp(&from, to, 0.3).on(engine).write(out).unwrap();
            });
        });
    }
}

/// Lets the pool fall asleep before each call, as it does between the frames of a game.
fn after_a_pause<S: Clone + PartialEq>(job: &mut Job, len: usize, state: S, query: impl Fn(Engine, &mut S)) {
    let pause = |_: &mut S| std::thread::sleep(std::time::Duration::from_millis(1));
    let mut threaded = Side::new(state.clone(), |out| query(Engine::new(), out)).reset(pause);
    let mut alone = Side::new(state, |out| query(one_thread(), out)).reset(pause);
    job.keep_median();
    job.race(Peer::new("one_thread"), len, &mut threaded, &mut alone, same);
}
