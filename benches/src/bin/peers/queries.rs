//! Angles, distances and rays, pair by pair, and the approximate forms against the exact ones.

use abreast::prelude::*;
use abreast_benches::loops::{convert, packets, pairwise, unpack, vector, vectors_x8};
use abreast_benches::{Bench, Job, Peer, Random, Side, agree, one_thread, with_each_glam_vector};
use parry3d::query::details::closest_points_segment_segment_with_locations_nD;
use parry3d::query::{PointQuery, RayCast};

const LEN: usize = 2000;
const PARRY: Peer = Peer::new("parry");

/// An approximate form is worth having only at this gain.
const EXACT: Peer = Peer::new("exact").target(1.3);

pub fn run(bench: &mut Bench) {
    bench.job("angle", angle);
    bench.job("segment_segment", segment_segment);
    bench.job("point_triangle", point_triangle);
    bench.job("ray_triangle", |job| ray_triangle(job, PARRY.target(3.0), 0.3));
    bench.job("ray_aabb", |job| ray_aabb(job, PARRY.target(3.0), 0.6));
    // parry leaves early on a miss, and we do the same work for every ray.
    bench.job("ray_triangle_misses", |job| ray_triangle(job, PARRY, 100.0));
    bench.job("ray_aabb_misses", |job| ray_aabb(job, PARRY, 100.0));
    bench.job("nearest_point", nearest_point);
    bench.job("fast_angle", fast_angle);
    bench.job("fast_normalize", fast_normalize);
}

fn angle(job: &mut Job) {
    let mut random = Random::new(1);
    let (first, second) = (random.many(LEN, Random::vector), random.many(LEN, Random::vector));

    let (a, b, engine) = (Soa::from(&first[..]), Soa::from(&second[..]), one_thread());
    let mut ours =
        Side::new(vec![0.0; LEN], |out| batch::angle(&a, &b).radians().on(engine).write(out).unwrap());

    with_each_glam_vector!(V => {
        let mut theirs = pairwise(convert(&first, vector::<V>), convert(&second, vector::<V>), V::angle_between);
        job.race(Peer::new("glam").target(2.5), LEN, &mut ours, &mut theirs, |a, b| {
            agree(a.clone(), b.clone(), 1e-3)
        });
    });

    let mut theirs = pairwise(packets(&first, vectors_x8), packets(&second, vectors_x8), |a, b| {
        let (cos, one) = (a.dot(b) / (a.mag_sq() * b.mag_sq()).sqrt(), ultraviolet::f32x8::ONE);
        cos.fast_max(-one).fast_min(one).acos()
    });
    job.race(Peer::new("ultraviolet").target(1.5), LEN, &mut ours, &mut theirs, |a, b| {
        agree(a.clone(), unpack(b, |&angle| [angle]), 1e-3)
    });
}

fn segment_segment(job: &mut Job) {
    let mut random = Random::new(2);
    let (first, second) = (random.many(LEN, Random::segment), random.many(LEN, Random::segment));

    let (a, b, engine) = (Soa::from(&first[..]), Soa::from(&second[..]), one_thread());
    let mut ours = Side::new(vec![0.0; LEN], |out| {
        batch::segment_segment(&a, &b).distance().on(engine).write(out).unwrap();
    });

    let segment =
        |segment: Segment3| parry3d::shape::Segment::new(vector(segment.start), vector(segment.end));
    // This form takes no pose, and so is faster than parry's `distance`.
    let mut theirs = pairwise(convert(&first, segment), convert(&second, segment), |a, b| {
        let (on_a, on_b) = closest_points_segment_segment_with_locations_nD((&a.a, &a.b), (&b.a, &b.b));
        a.point_at(&on_a).distance(b.point_at(&on_b))
    });
    job.race(PARRY.target(4.0), LEN, &mut ours, &mut theirs, |a, b| agree(a.clone(), b.clone(), 1e-4));
}

fn parry_triangle(Triangle { a, b, c }: Triangle3) -> parry3d::shape::Triangle {
    parry3d::shape::Triangle::new(vector(a), vector(b), vector(c))
}

fn point_triangle(job: &mut Job) {
    let mut random = Random::new(3);
    let (points, triangles) = (random.many(LEN, Random::vector), random.many(LEN, Random::triangle));

    let (a, b, engine) = (Soa::from(&points[..]), Soa::from(&triangles[..]), one_thread());
    let mut ours = Side::new(vec![0.0; LEN], |out| {
        batch::point_triangle(&a, &b).distance().on(engine).write(out).unwrap();
    });

    let mut theirs =
        pairwise(convert(&points, vector), convert(&triangles, parry_triangle), |point, triangle| {
            triangle.distance_to_local_point(point, true)
        });
    job.race(PARRY.target(4.0), LEN, &mut ours, &mut theirs, |a, b| agree(a.clone(), b.clone(), 1e-4));
}

/// A ray at each target, from up to three units away, that strays by up to `spread` along each axis.
/// The spreads of the main jobs make a little under half of the rays hit.
fn rays_at(targets: Vec<Vec3>, spread: f32) -> Vec<Ray3> {
    let mut random = Random::new(4);
    let aim = |target: Vec3| {
        let back = random.vector() * 3.0;
        Ray3::new(target + back, random.vector() * spread - back)
    };
    targets.into_iter().map(aim).collect()
}

/// Races our times of impact against parry's for the same rays and shapes.
fn cast(
    job: &mut Job,
    peer: Peer,
    rays: &[Ray3],
    shapes: Vec<impl RayCast + Copy>,
    ours: impl Fn(&mut Vec<f32>),
) {
    let rays = convert(rays, |ray| parry3d::query::Ray::new(vector(ray.origin), vector(ray.direction)));
    let mut theirs = pairwise(rays, shapes, |ray, shape| {
        shape.cast_local_ray(&ray, f32::MAX, true).unwrap_or(f32::INFINITY)
    });
    job.race(peer, LEN, &mut Side::new(vec![0.0; LEN], ours), &mut theirs, |a, b| {
        agree(a.clone(), b.clone(), 1e-3)
    });
}

fn ray_triangle(job: &mut Job, peer: Peer, spread: f32) {
    let triangles = Random::new(5).many(LEN, Random::triangle);
    let rays = rays_at(convert(&triangles, |Triangle { a, b, c }| (a + b + c) / 3.0), spread);
    let (a, b, engine) = (Soa::from(&rays[..]), Soa::from(&triangles[..]), one_thread());
    cast(job, peer, &rays, convert(&triangles, parry_triangle), |out| {
        batch::ray_triangle(&a, &b).t().on(engine).write(out).unwrap();
    });
}

fn ray_aabb(job: &mut Job, peer: Peer, spread: f32) {
    let boxes = Random::new(6).many(LEN, Random::aabb);
    let rays = rays_at(convert(&boxes, |aabb| aabb.min.lerp(aabb.max, 0.5)), spread);
    let (a, b, engine) = (Soa::from(&rays[..]), Soa::from(&boxes[..]), one_thread());
    let boxes =
        convert(&boxes, |aabb| parry3d::bounding_volume::Aabb::new(vector(aabb.min), vector(aabb.max)));
    cast(job, peer, &rays, boxes, |out| batch::ray_aabb(&a, &b).t().on(engine).write(out).unwrap());
}

fn nearest_point(job: &mut Job) {
    let mut random = Random::new(7);
    let (point, candidates) = (random.vector(), random.many(LEN, Random::vector));

    let (columns, engine) = (Soa::from(&candidates[..]), one_thread());
    let mut ours = Side::returning(|| jobs::nearest_point(point, &columns, engine).unwrap().unwrap());

    with_each_glam_vector!(V => {
        let (point, candidates) = (vector::<V>(point), convert(&candidates, vector::<V>));
        let mut theirs = Side::returning(|| {
            let mut nearest = (0, f32::INFINITY);
            for (index, candidate) in candidates.iter().enumerate() {
                let distance_squared = candidate.distance_squared(point);
                if distance_squared < nearest.1 {
                    nearest = (index, distance_squared);
                }
            }
            nearest
        });
        job.race(Peer::new("glam").target(4.0), LEN, &mut ours, &mut theirs, |a, b| {
            let numbers = |(index, distance): (usize, f32)| [index as f32, distance];
            agree(numbers(a.unwrap()), numbers(b.unwrap()), 1e-6)
        });
    });
}

fn fast_angle(job: &mut Job) {
    let (mut random, engine) = (Random::new(8), one_thread());
    let (a, b) = (random.columns(LEN, Random::vector), random.columns(LEN, Random::vector));
    let mut fast = Side::new(vec![0.0; LEN], |out| batch::fast_angle(&a, &b).on(engine).write(out).unwrap());
    let mut exact =
        Side::new(vec![0.0; LEN], |out| batch::angle(&a, &b).radians().on(engine).write(out).unwrap());
    job.race(EXACT, LEN, &mut fast, &mut exact, |a, b| agree(a.clone(), b.clone(), 1e-3));
}

fn fast_normalize(job: &mut Job) {
    let (vectors, engine) = (Random::new(9).columns(LEN, Random::vector), one_thread());
    let mut fast =
        Side::new(Soa::zeroed(LEN), |out| batch::fast_normalize(&vectors).on(engine).write(out).unwrap());
    let mut exact =
        Side::new(Soa::zeroed(LEN), |out| batch::normalize(&vectors).on(engine).write(out).unwrap());
    job.race(EXACT, LEN, &mut fast, &mut exact, |a, b| {
        agree(a.iter().flat_map(Vec3::to_array), b.iter().flat_map(Vec3::to_array), 2e-3)
    });
}
