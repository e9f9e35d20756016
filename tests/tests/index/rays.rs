//! Rays and moving balls hit what brute force hits.

use std::fmt::Debug;

use abreast::index::kinds::Hittable;
use abreast::index::{Index, MeshIndex};
use abreast::prelude::*;
use abreast_tests::index::scenes::{Model, awkward, bundles, jitter, lattice, probes, vector};
use fastrand::Rng;

use crate::{engines, mesh, sized, wires};

/// Rays at vertices, at the middles of edges, along axes, and in tight bundles from one origin.
fn aimed<V: PlainVector>(model: &Model, rng: &mut Rng) -> Vec<Ray<V>> {
    let corners: Vec<_> = model.corners().collect();
    let mut rays = Vec::new();
    for origin in probes(&model.vertices, sized(12, 120), rng) {
        let [a, b, c] = corners[rng.usize(..corners.len())];
        let axis = [DVec3::X, -DVec3::Y, DVec3::Z][rng.usize(..3)] * origin.distance(a);
        rays.extend([(origin, a), (origin, (a + b) * 0.5), (origin, (a + b + c) / 3.0), (a - axis, a)]);
        if rng.u8(..6) == 0 {
            rays.extend((0..16).map(|_| (origin, a + jitter(rng) * (0.1 * a.distance(b)))));
        }
    }
    rays.into_iter().map(|(from, to)| Ray::new(vector(from), vector::<V>(to) - vector(from))).collect()
}

/// The element with the least `t` up to `max_t`, and the lowest of equals.
fn first<T: Scalar>(ts: &[T], max_t: T) -> Option<(u32, T)> {
    let hits = (0..).zip(ts.iter().copied()).filter(|hit| hit.1 <= max_t && hit.1 < T::infinity());
    hits.reduce(|best, hit| if hit.1 < best.1 { hit } else { best })
}

fn check<K: Hittable<Hit: Debug + PartialEq>>(
    name: &str,
    index: &Index<K>,
    rays: &[Ray<K::Point>],
    cast: impl Fn(Ray<K::Point>, K::Shape) -> K::Hit,
    t: impl Fn(K::Hit) -> K::Scalar,
) {
    let ts: Vec<Vec<_>> =
        rays.iter().map(|&ray| index.elements().iter().map(|&shape| t(cast(ray, shape))).collect()).collect();
    for max_t in [K::Scalar::infinity(), K::Scalar::ONE] {
        let whole = |ray, (element, _): (u32, _)| (element, cast(ray, index.elements()[element as usize]));
        let expected: Vec<_> =
            rays.iter().zip(&ts).map(|(&ray, ts)| first(ts, max_t).map(|hit| whole(ray, hit))).collect();
        for (&ray, &expected) in rays.iter().zip(&expected) {
            let hit = index.first_hit_one(ray, max_t).map(|hit| (hit.element, hit.result));
            assert_eq!(hit, expected, "{name}: {ray:?} up to {max_t}");
        }
        for engine in engines() {
            let hits = index.first_hit_within(rays, max_t).on(engine).to_vec().unwrap();
            let any = index.any_hit(rays, max_t).on(engine).to_vec().unwrap();
            for (at, &expected) in expected.iter().enumerate() {
                let got = (hits[at].is_some().then_some((hits[at].element, hits[at].result)), any[at]);
                assert_eq!(
                    got,
                    (expected, expected.is_some()),
                    "{name}: {:?} up to {max_t}, {engine:?}",
                    rays[at]
                );
            }
        }
    }
}

fn each_awkward(check: impl Fn(&str, &Model, &mut Rng)) {
    for seed in 0..sized(1, 2) {
        let rng = &mut Rng::with_seed(seed as u64);
        awkward(rng).iter().for_each(|(name, model)| check(name, model, rng));
    }
}

/// [`each_awkward`], and bundles of long edges.
fn each_with_wires(check: impl Fn(&str, &Model, &mut Rng)) {
    let rng = &mut Rng::with_seed(14);
    bundles(rng).iter().for_each(|(name, model)| check(name, model, rng));
    each_awkward(check);
}

#[test]
fn rays_of_a_camera_match_brute_force_in_the_order_of_their_pixels() {
    let (blob, width) = (mesh::<f32>(&Model::blob(4)), sized(100, 1000));
    let pixel =
        |at: usize| Vec3::new((at % width) as f32 / width as f32 - 0.5, (at / width) as f32 * 0.1, -1.0);
    for turn in [Quat::IDENTITY, Quat::from_scaled_axis(Vec3::new(0.3, -2.0, 0.7))] {
        let rays: Vec<_> =
            (0..3 * width).map(|at| Ray::new(turn * Vec3::Z * 2.0, turn * pixel(at))).collect();
        check("camera", &blob, &rays, query::ray_triangle, |hit| hit.t);
    }
}

#[test]
fn rays_on_meshes_match_brute_force_in_f32() {
    each_awkward(|name, model, rng| {
        check(name, &mesh::<f32>(model), &aimed(model, rng), query::ray_triangle, |hit| hit.t);
    });
}

#[test]
fn rays_on_meshes_match_brute_force_in_f64() {
    each_awkward(|name, model, rng| {
        check(name, &mesh::<f64>(model), &aimed(model, rng), query::ray_triangle, |hit| hit.t);
    });
}

#[test]
fn rays_on_segments_match_brute_force() {
    each_with_wires(|name, model, rng| {
        check(name, &wires::<Vec2>(model), &aimed(model, rng), query::ray_segment, |hit| hit.t);
    });
}

#[test]
fn rays_along_faces_and_bad_rays_match_brute_force() {
    let directions = [Vec3::X, -Vec3::Y, Vec3::ONE, Vec3::ZERO, Vec3::X * f32::NAN, Vec3::Z * 1e-9];
    let from = |origin: DVec3| directions.map(|direction| Ray::new(vector(origin), direction));
    let rays: Vec<_> = lattice(1).into_iter().chain([DVec3::splat(f64::INFINITY)]).flat_map(from).collect();
    check("cube", &mesh::<f32>(&Model::cube(2)), &rays, query::ray_triangle, |hit| hit.t);
}

/// How many rays from `inside` at the vertices and the middles of the edges hit nothing.
pub fn escapes<T: Scalar>(index: &MeshIndex<T>, inside: Vector3<T>) -> usize {
    let half = T::constant(0.5);
    let targets = index
        .elements()
        .iter()
        .flat_map(|&Triangle { a, b, c }| [a, b, c, (a + b) * half, (b + c) * half, (c + a) * half]);
    let rays: Vec<_> = targets.map(|target| Ray::new(inside, target - inside)).collect();
    let hits = index.first_hit(&rays[..]).to_vec().unwrap();
    let any = index.any_hit(&rays[..], T::infinity()).to_vec().unwrap();
    hits.iter().zip(any).filter(|&(hit, any)| !(hit.is_some() && any)).count()
}

#[test]
fn no_ray_escapes_a_closed_mesh() {
    let blob = Model::blob(sized(4, 40) as u32);
    assert_eq!(escapes(&mesh(&blob), Vec3::new(0.1, -0.2, 0.05)), 0);
    assert_eq!(escapes(&mesh(&blob), DVec3::ZERO), 0);
    assert_eq!(escapes(&mesh(&Model::cube(4)), Vec3::ZERO), 0);
}

#[test]
fn moving_balls_match_brute_force() {
    each_with_wires(|name, model, rng| {
        let (walls, paths) = (wires::<Vec2>(model), aimed::<Vec2>(model, rng));
        let size = model.vertices[0].distance(model.vertices[model.vertices.len() - 1]) as f32;
        let radius = |at: usize| size * [0.0, 1e-3, 0.05][at % 3];
        let balls: Vec<_> =
            (0..).zip(&paths).map(|(at, path)| Sphere::new(path.origin, radius(at))).collect();
        let motions: Vec<_> =
            paths.iter().map(|path| path.direction * [0.0, 0.7, 1.0, 3.0][rng.usize(..4)]).collect();

        let mut expected = Vec::new();
        for (&ball, &motion) in balls.iter().zip(&motions) {
            let t =
                |&wall| query::ray_capsule(Ray::new(ball.center, motion), Capsule::new(wall, ball.radius)).t;
            let touch = first(&walls.elements().iter().map(t).collect::<Vec<_>>(), 1.0);
            let found = walls.first_touch_one(ball, motion).map(|found| (found.element, found.t));
            assert_eq!(found, touch, "{name}: {ball:?} by {motion:?}");
            expected.push(touch.unwrap_or((u32::MAX, f32::INFINITY)));
        }
        for engine in engines() {
            let found = walls.first_touch(&balls[..], &motions[..]).on(engine).to_vec().unwrap();
            let found: Vec<_> = found.iter().map(|found| (found.element, found.t)).collect();
            assert_eq!(found, expected, "{name}: {engine:?}");
        }
    });
}
