//! `Avx512` against our own `Avx2`, at lengths that leave each kind of last packet.

use abreast::Error;
use abreast::prelude::*;
use abreast_benches::{Bench, Peer, Random, Side, one_thread};

/// What sixteen lanes must gain on Zen 4, which splits each operation in two. Zen 5 should give 1.6.
const GAIN: f64 = 1.15;

pub fn run(bench: &mut Bench) {
    let [Ok(wide), Ok(narrow)] = [Backend::Avx512, Backend::Avx2].map(|it| one_thread().with_backend(it))
    else {
        return println!("SKIPPED: this CPU has no AVX-512");
    };
    let jobs = &mut Jobs { bench, engines: [wide, narrow] };
    jobs.add("point_segment", 0.97, Random::vector, Random::segment, |a, b, engine, out| {
        batch::point_segment(a, b).distance().on(engine).write(out)
    });
    jobs.add("slerp", GAIN, Random::rotation, Random::rotation, |a, b, engine, out| {
        batch::slerp(a, b, 0.3).on(engine).write(out)
    });
    jobs.add("angle", GAIN, Random::vector, Random::vector, |a, b, engine, out| {
        batch::angle(a, b).radians().on(engine).write(out)
    });
    jobs.add("segment_segment", GAIN, Random::segment, Random::segment, |a, b, engine, out| {
        batch::segment_segment(a, b).distance().on(engine).write(out)
    });
    jobs.add("point_triangle", GAIN, Random::vector, Random::triangle, |a, b, engine, out| {
        batch::point_triangle(a, b).distance().on(engine).write(out)
    });
    jobs.add("ray_triangle", GAIN, Random::ray, Random::triangle, |a, b, engine, out| {
        batch::ray_triangle(a, b).t().on(engine).write(out)
    });
    let euler =
        |random: &mut Random| Euler { pitch: random.number(), yaw: random.number(), roll: random.number() };
    jobs.add("from_euler", GAIN, euler, Random::number, |a, _, engine, out| {
        batch::quat_from_euler(a).on(engine).write(out)
    });
}

struct Jobs<'a> {
    bench: &'a mut Bench,
    engines: [Engine; 2],
}

impl Jobs<'_> {
    fn add<A: Record<Plain = A>, B: Record<Plain = B>, R: Record<Plain = R> + PartialEq>(
        &mut self,
        name: &str,
        gain: f64,
        first: fn(&mut Random) -> A,
        second: fn(&mut Random) -> B,
        query: impl Copy + Fn(&Soa<A>, &Soa<B>, Engine, &mut Soa<R>) -> Result<(), Error>,
    ) {
        for (suffix, len, target) in
            [("", 2000, gain), ("_17", 17, 0.97), ("_32", 32, 0.97), ("_129", 129, 0.97)]
        {
            self.bench.job(&format!("{name}{suffix}"), |job| {
                let (a, b) = (&Random::new(1).columns(len, first), &Random::new(2).columns(len, second));
                let [mut wide, mut narrow] = self
                    .engines
                    .map(|engine| Side::new(Soa::zeroed(len), move |out| query(a, b, engine, out).unwrap()));
                job.race(Peer::new("avx2").target(target), len, &mut wide, &mut narrow, |a, b| {
                    if a.iter().eq(b.iter()) { Ok(()) } else { Err("the bits differ".into()) }
                });
            });
        }
    }
}
