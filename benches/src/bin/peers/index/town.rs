//! Rays among boxes of very different sizes on a few huge triangles, against parry.

use abreast::prelude::*;
use abreast_benches::{Bench, Peer, Random, Side, sized};
use parry3d::query::{Ray as ParryRay, RayCast};

use super::mesh::parry_mesh;
use super::rays::ours;
use super::scene::{Mesh, mostly_agree};

/// From the middle of the town to its edge.
const RADIUS: f32 = 500.0;

pub fn run(bench: &mut Bench) {
    bench.job("rays_town", |job| {
        let (town, mut random) = (town(), Random::new(13));
        // From the streets and the roofs, in any direction.
        let rays = random.many(sized(200_000), |random| {
            let origin =
                Vec3::new(RADIUS * random.number(), 1.0 + 20.0 * random.fraction(), RADIUS * random.number());
            Ray3::new(origin, random.vector().normalize())
        });
        let parry = parry_mesh(&town);
        let mut theirs = Side::new(vec![0.0; rays.len()], |out| {
            for (out, ray) in out.iter_mut().zip(&rays) {
                let ray = ParryRay::new(ray.origin.to_array().into(), ray.direction.to_array().into());
                *out = parry.cast_local_ray(&ray, f32::MAX, false).unwrap_or(f32::INFINITY);
            }
        });
        job.race(
            Peer::new("parry").target(3.0),
            rays.len(),
            &mut ours(&town, &rays),
            &mut theirs,
            |ours, theirs| mostly_agree(ours, theirs.iter().copied(), 1e-5 * town.diagonal(), 1e-4),
        );
    });
}

/// 10,000 boxes, from a few towers 60 wide down to many crates of 0.3, on a ground of two triangles.
fn town() -> Mesh {
    let far = 4.0 * RADIUS;
    let mut vertices = vec![[-far, 0.0, -far], [-far, 0.0, far], [far, 0.0, far], [far, 0.0, -far]];
    let (mut triangles, mut random) = (vec![[0, 1, 2], [0, 2, 3]], Random::new(12));
    for _ in 0..sized(10_000) {
        let width = 0.3 * 200f32.powf(random.fraction().powi(3));
        let size = (Vec3::ONE + random.vector() * 0.5) * width;
        let (least, first) =
            (Vec3::new(random.number(), 0.0, random.number()) * RADIUS, vertices.len() as u32);
        let corner = |bits: usize| least + size * Vec3::from_fn(|axis| (bits >> axis & 1) as f32);
        vertices.extend((0..8).map(|bits| corner(bits).to_array()));
        for [a, b, c, d] in
            [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
        {
            triangles.extend([[a, b, c], [a, c, d]].map(|corners| corners.map(|corner| first + corner)));
        }
    }
    Mesh::new(vertices, triangles)
}
