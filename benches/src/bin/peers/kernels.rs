//! Four queries, pair by pair, against a glam loop, ultraviolet's packets of eight, and a plain loop over columns.

use std::cell::RefCell;

use abreast::prelude::*;
use abreast_benches::loops::{convert, packets, pairwise, rotors_x8, unpack, vector, vectors_x8};
use abreast_benches::{Bench, Job, Peer, Random, Side, agree, native, one_thread, with_each_glam_vector};
use ultraviolet::{Rotor3x8, Slerp, f32x8};
use wide::CmpGe;

/// A job of so many elements, against glam and ultraviolet.
type Race = fn(&mut Job, usize, Peer, Peer);

pub fn run(bench: &mut Bench) {
    let (glam, ultraviolet) = (Peer::new("glam"), Peer::new("ultraviolet"));
    let jobs: [(&str, Race, f64, f64); 4] = [
        ("point_segment", point_segment, 3.5, 1.5),
        ("ray_plane", ray_plane, 3.0, 1.0),
        ("reflect", reflect, 5.0, 1.8),
        ("slerp", slerp, 7.0, 2.0),
    ];
    for (name, race, over_glam, over_ultraviolet) in jobs {
        bench.job(name, |job| race(job, 2000, glam.target(over_glam), ultraviolet.target(over_ultraviolet)));
    }
    for (name, race, ..) in jobs {
        bench.job(&format!("{name}_512"), |job| race(job, 512, glam, ultraviolet));
    }
    for (name, race, ..) in jobs {
        bench.job(&format!("{name}_32"), |job| race(job, 32, glam.target(1.0), ultraviolet.target(1.0)));
    }
}

/// Races a plain loop over `N` columns. Both write to the same memory, whose place can decide a fifth of the time.
fn against_native<const N: usize>(
    job: &mut Job,
    len: usize,
    tolerance: f64,
    ours: impl Fn(Engine, [&mut [f32]; N]),
    theirs: impl Fn([&mut [f32]; N]),
) {
    let (out, engine) = (RefCell::new([(); N].map(|()| Soa::<f32>::zeroed(len))), one_thread());
    let ours = || ours(engine, out.borrow_mut().each_mut().map(|list| list.column_mut(0)));
    let theirs = || theirs(out.borrow_mut().each_mut().map(|list| list.column_mut(0)));
    let results = |side: &dyn Fn()| -> Vec<f32> {
        out.borrow_mut().iter_mut().for_each(|list| list.column_mut(0).fill(f32::NAN));
        side();
        out.borrow().iter().flatten().collect()
    };
    // In a shorter batch, the fixed cost of a call shows.
    let peer = if len >= 512 { Peer::new("native_loop").target(0.9) } else { Peer::new("native_loop") };
    job.race(peer, len, &mut Side::returning(ours), &mut Side::returning(theirs), |_, _| {
        agree(results(&ours), results(&theirs), tolerance)
    });
}

fn point_segment(job: &mut Job, len: usize, glam: Peer, ultraviolet: Peer) {
    let mut random = Random::new(1);
    let (points, segments) = (random.many(len, Random::vector), random.many(len, Random::segment));

    let (a, b, engine) = (Soa::from(&points[..]), Soa::from(&segments[..]), one_thread());
    let query = |engine, [out]: [&mut [f32]; 1]| {
        batch::point_segment(&a, &b).distance().on(engine).write(out).unwrap();
    };
    against_native(job, len, 1e-5, query, |[out]| native::point_segment(&a, &b, out));
    let mut ours = Side::new(vec![0.0; len], |out| query(engine, [out]));

    with_each_glam_vector!(V => {
        let segments = convert(&segments, |segment| [segment.start, segment.end].map(vector::<V>));
        let mut theirs = pairwise(convert(&points, vector::<V>), segments, |point, [start, end]| {
            let (offset, direction) = (point - start, end - start);
            let t = offset.dot(direction) / direction.length_squared();
            // Unlike `clamp`, this turns the NaN of a collapsed segment into 0.
            let t = if t > 0.0 { t } else { 0.0 };
            (offset - direction * if t < 1.0 { t } else { 1.0 }).length()
        });
        job.race(glam, len, &mut ours, &mut theirs, |a, b| agree(a.clone(), b.clone(), 1e-5));
    });

    let segments = packets(&segments, |s| [s.map(|s| s.start), s.map(|s| s.end)].map(vectors_x8));
    let mut theirs = pairwise(packets(&points, vectors_x8), segments, |point, [start, end]| {
        let (offset, direction) = (point - start, end - start);
        let t = (offset.dot(direction) / direction.mag_sq()).fast_max(f32x8::ZERO).fast_min(f32x8::ONE);
        (offset - direction * t).mag()
    });
    job.race(ultraviolet, len, &mut ours, &mut theirs, |a, b| agree(a.clone(), unpack(b, |&d| [d]), 1e-5));
}

fn ray_plane(job: &mut Job, len: usize, glam: Peer, ultraviolet: Peer) {
    let mut random = Random::new(2);
    let (rays, planes) = (random.many(len, Random::ray), random.many(len, Random::plane));

    let (a, b, engine) = (Soa::from(&rays[..]), Soa::from(&planes[..]), one_thread());
    let query = |engine, [out]: [&mut [f32]; 1]| batch::ray_plane(&a, &b).on(engine).write(out).unwrap();
    against_native(job, len, 1e-3, query, |[out]| native::ray_plane(&a, &b, out));
    let mut ours = Side::new(vec![0.0; len], |out| query(engine, [out]));

    with_each_glam_vector!(V => {
        let rays = convert(&rays, |ray| [ray.origin, ray.direction].map(vector::<V>));
        let planes = convert(&planes, |plane| [plane.point, plane.normal].map(vector::<V>));
        let mut theirs = pairwise(rays, planes, |[origin, direction], [point, normal]| {
            let t = (point - origin).dot(normal) / direction.dot(normal);
            if t >= 0.0 { t } else { f32::INFINITY }
        });
        job.race(glam, len, &mut ours, &mut theirs, |a, b| agree(a.clone(), b.clone(), 1e-3));
    });

    let rays = packets(&rays, |r| [r.map(|r| r.origin), r.map(|r| r.direction)].map(vectors_x8));
    let planes = packets(&planes, |p| [p.map(|p| p.point), p.map(|p| p.normal)].map(vectors_x8));
    let mut theirs = pairwise(rays, planes, |[origin, direction], [point, normal]| {
        let t = (point - origin).dot(normal) / direction.dot(normal);
        t.cmp_ge(f32x8::ZERO).blend(t, f32x8::splat(f32::INFINITY))
    });
    job.race(ultraviolet, len, &mut ours, &mut theirs, |a, b| agree(a.clone(), unpack(b, |&t| [t]), 1e-3));
}

/// The peers' own `reflect` needs a unit normal. Their `_projected` variants use our formula instead,
/// which takes no square root.
fn reflect(job: &mut Job, len: usize, glam: Peer, ultraviolet: Peer) {
    let mut random = Random::new(3);
    let (vectors, normals) = (random.many(len, Random::vector), random.many(len, Random::vector));

    let (a, b, engine) = (Soa::from(&vectors[..]), Soa::from(&normals[..]), one_thread());
    let query = |engine, out: [&mut [f32]; 3]| {
        batch::reflect(&a, &b).on(engine).write(&mut ColumnsMut::new(out).unwrap()).unwrap();
    };
    against_native(job, len, 1e-5, query, |out| native::reflect(&a, &b, out));
    let mut ours = Side::new(Soa::zeroed(len), |out| batch::reflect(&a, &b).on(engine).write(out).unwrap());
    let numbers = |ours: &Soa<Vec3>| ours.iter().flat_map(Vec3::to_array).collect::<Vec<_>>();

    with_each_glam_vector!(V => {
        let (a, b) = (convert(&vectors, vector::<V>), convert(&normals, vector::<V>));
        let normalized = pairwise(a.clone(), b.clone(), |vector, normal| vector.reflect(normal.normalize()));
        let projected =
            pairwise(a, b, |vector, normal| vector - normal * (2.0 * vector.dot(normal) / normal.length_squared()));
        for (peer, mut theirs) in [(glam, normalized), (Peer::new("glam_projected"), projected)] {
            job.race(peer, len, &mut ours, &mut theirs, |a, b| {
                agree(numbers(a), b.iter().flat_map(|v| v.to_array()), 1e-5)
            });
        }
    });

    let (a, b) = (packets(&vectors, vectors_x8), packets(&normals, vectors_x8));
    let normalized = pairwise(a.clone(), b.clone(), |vector, normal| vector.reflected(normal.normalized()));
    let projected =
        pairwise(a, b, |vector, normal| vector - normal * (2.0 * vector.dot(normal) / normal.mag_sq()));
    for (peer, mut theirs) in [(ultraviolet, normalized), (Peer::new("ultraviolet_projected"), projected)] {
        job.race(peer, len, &mut ours, &mut theirs, |a, b| {
            agree(numbers(a), unpack(b, |v| [v.x, v.y, v.z]), 1e-5)
        });
    }
}

fn slerp(job: &mut Job, len: usize, glam: Peer, ultraviolet: Peer) {
    let mut random = Random::new(4);
    let (from, to) = (random.many(len, Random::rotation), random.many(len, Random::rotation));
    let weights = random.many(len, Random::fraction);
    let targets: Vec<_> = to.iter().copied().zip(weights.iter().copied()).collect();

    let (a, b, engine) = (Soa::from(&from[..]), Soa::from(&to[..]), one_thread());
    let mut ours =
        Side::new(Soa::zeroed(len), |out| batch::slerp(&a, &b, &weights).on(engine).write(out).unwrap());
    let numbers = |ours: &Soa<Quat>| ours.iter().flat_map(Quat::to_array).collect::<Vec<_>>();

    let quat = |q: Quat| glam::Quat::from_array(q.to_array());
    let mut theirs =
        pairwise(convert(&from, quat), convert(&targets, |(to, t)| (quat(to), t)), |from, (to, t)| {
            from.slerp(to, t)
        });
    job.race(glam, len, &mut ours, &mut theirs, |a, b| {
        agree(numbers(a), b.iter().flat_map(|q| q.to_array()), 1e-4)
    });

    let targets = packets(&targets, |p| (rotors_x8(p.map(|(to, _)| to)), f32x8::from(p.map(|(_, t)| t))));
    let mut theirs = pairwise(packets(&from, rotors_x8), targets, |from: Rotor3x8, (to, t)| {
        // Its wide slerp leaves the choice of the shorter arc to the caller.
        from.slerp(to * f32x8::ONE.flip_signs(from.dot(to)), t)
    });
    job.race(ultraviolet, len, &mut ours, &mut theirs, |a, b| {
        agree(numbers(a), unpack(b, |r| [r.bv.xy, r.bv.xz, r.bv.yz, r.s]), 1e-4)
    });
}
