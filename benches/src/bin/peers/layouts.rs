//! What each kind of input and output costs, against a glam loop over its own layout.

use abreast::prelude::*;
use abreast_benches::loops::{convert, pairwise, vector};
use abreast_benches::{Bench, Job, Peer, Random, Side, agree, one_thread, with_each_glam_vector};

const LEN: usize = 2000;
const GLAM: Peer = Peer::new("glam");

/// The fastest way to reflect at a normal of any length. glam's own `reflect` would need a square root first.
macro_rules! mirrored {
    ($vector:expr, $normal:expr) => {{
        let (vector, normal) = ($vector, $normal);
        vector - normal * (2.0 * vector.dot(normal) / normal.length_squared())
    }};
}

pub fn run(bench: &mut Bench) {
    let (mut random, engine) = (Random::new(1), one_thread());
    let (vectors, normals) = (random.many(LEN, Random::vector), random.many(LEN, Random::vector));
    let indices = random.many(LEN, |random| random.index(LEN));

    bench.job("reflect_arrays", |job| {
        let (a, b) = (convert(&vectors, Vec3::to_array), convert(&normals, Vec3::to_array));
        let mut ours =
            Side::new(vec![[0.0; 3]; LEN], |out| batch::reflect(&a, &b).on(engine).write(out).unwrap());
        reflect(job, &vectors, &normals, &mut ours);
    });
    bench.job("reflect_fields", |job| {
        let balls: Vec<_> = vectors.iter().zip(&normals).map(|(&v, &n)| (v, n, 0u64)).collect();
        let mut ours = Side::new(vec![[0.0; 3]; LEN], |out| {
            let (a, b) = (batch::field(&balls, |ball| ball.0), batch::field(&balls, |ball| ball.1));
            batch::reflect(a, b).on(engine).write(out).unwrap();
        });
        reflect(job, &vectors, &normals, &mut ours);
    });
    bench.job("reflect_in_place", |job| {
        let b = Soa::from(&normals[..]);
        with_each_glam_vector!(V => {
            let mut ours = Side::new(Soa::from(&vectors[..]), |out| {
                batch::update(out, |a| batch::reflect(a, &b).on(engine)).unwrap();
            });
            let b = convert(&normals, vector::<V>);
            let mut theirs = Side::new(convert(&vectors, vector::<V>), |out| {
                out.iter_mut().zip(&b).for_each(|(a, b)| *a = mirrored!(*a, *b));
            });
            job.race(GLAM, LEN, &mut ours, &mut theirs, |a, b| {
                agree(a.iter().flat_map(Vec3::to_array), b.iter().flat_map(|v| v.to_array()), 1e-5)
            });
        });
    });
    bench.job("reflect_gather_columns", |job| {
        let (a, b) = (Soa::from(&vectors[..]), Soa::from(&normals[..]));
        reflect_gathered(job, &vectors, &normals, &indices, |out| {
            batch::reflect(&a, batch::gather(&b, &indices)).on(engine).write(out).unwrap();
        });
    });
    bench.job("reflect_gather_arrays", |job| {
        let (a, b) = (Soa::from(&vectors[..]), convert(&normals, Vec3::to_array));
        reflect_gathered(job, &vectors, &normals, &indices, |out| {
            batch::reflect(&a, batch::gather(&b, &indices)).on(engine).write(out).unwrap();
        });
    });
    bench.job("slerp_structs", |job| {
        let (from, to) = (random.many(LEN, Random::rotation), random.many(LEN, Random::rotation));
        let mut ours = Side::new(vec![Quat::IDENTITY; LEN], |out| {
            batch::slerp(&from, &to, 0.3).on(engine).write(out).unwrap();
        });
        let quat = |q: Quat| glam::Quat::from_array(q.to_array());
        let mut theirs = pairwise(convert(&from, quat), convert(&to, quat), |from, to| from.slerp(to, 0.3));
        job.race(GLAM, LEN, &mut ours, &mut theirs, |a, b| {
            agree(a.iter().flat_map(|q| q.to_array()), b.iter().flat_map(|q| q.to_array()), 1e-4)
        });
    });
    bench.job("reflect_arrays_f64", |job| {
        let [a, b] = [&vectors, &normals].map(|list| convert(list, |v| v.to_array().map(f64::from)));
        let mut ours =
            Side::new(vec![[0.0; 3]; LEN], |out| batch::reflect(&a, &b).on(engine).write(out).unwrap());
        let [a, b] = [&a, &b].map(|list| convert(list, glam::DVec3::from));
        let mut theirs = pairwise(a, b, |vector, normal| mirrored!(vector, normal));
        job.race(GLAM, LEN, &mut ours, &mut theirs, |a, b| {
            agree(a.concat(), b.iter().flat_map(|v| v.to_array()), 1e-12)
        });
    });
}

fn reflect(job: &mut Job, vectors: &[Vec3], normals: &[Vec3], ours: &mut Side<'_, Vec<[f32; 3]>>) {
    with_each_glam_vector!(V => {
        let (a, b) = (convert(vectors, vector::<V>), convert(normals, vector::<V>));
        let mut theirs = pairwise(a, b, |vector, normal| mirrored!(vector, normal));
        job.race(GLAM, LEN, ours, &mut theirs, |a, b| agree(a.concat(), b.iter().flat_map(|v| v.to_array()), 1e-5));
    });
}

fn reflect_gathered(
    job: &mut Job,
    vectors: &[Vec3],
    normals: &[Vec3],
    indices: &[u32],
    ours: impl Fn(&mut Soa<Vec3>),
) {
    let mut ours = Side::new(Soa::zeroed(LEN), ours);
    with_each_glam_vector!(V => {
        let normals = convert(normals, vector::<V>);
        let mut theirs = pairwise(convert(vectors, vector::<V>), indices.to_vec(), |vector, index| {
            mirrored!(vector, normals[index as usize])
        });
        job.race(GLAM, LEN, &mut ours, &mut theirs, |a, b| {
            agree(a.iter().flat_map(Vec3::to_array), b.iter().flat_map(|v| v.to_array()), 1e-5)
        });
    });
}
