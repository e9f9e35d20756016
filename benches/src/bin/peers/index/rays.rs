//! First hits on a mesh, against obvhs and Embree.

use std::time::Duration;

use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random, Side, Verdict, one_thread, sized};
use obvhs::BvhBuildParams;
use obvhs::ray::RayHit;
use obvhs::rt_triangle::RtTriangle;

use super::QUERIES;
use super::scene::{Bunny, Mesh, mostly_agree};

/// The peers are not watertight, so they lose or gain a few rays at edges.
const STRAYS: f64 = 1e-4;

pub fn run(bench: &mut Bench, bunny: &Bunny) {
    bench.job("rays_camera", |job| {
        let mut rays = camera(bunny);
        fastrand::Rng::with_seed(6).shuffle(&mut rays);
        race(job, bunny, &rays, Peer::new("embree"));
    });
    bench.job("rays_camera_ordered", |job| {
        let rays = camera(bunny);
        race(job, bunny, &rays, Peer::new("embree"));
        #[cfg(feature = "embree")]
        for tile_height in [1, 4] {
            let (peer, mut theirs) =
                (Peer::new("embree_packets"), super::embree::packets(bunny, &rays, tile_height));
            job.race(peer.target(0.8), rays.len(), &mut ours(bunny, &rays), &mut theirs, same_hits(bunny));
        }
    });
    bench.job("rays_incoherent", |job| race(job, bunny, &incoherent(bunny), Peer::new("embree").target(1.0)));
}

/// A ray through each pixel of a square picture that the mesh fills, row by row.
fn camera(mesh: &Mesh) -> Vec<Ray3> {
    let (side, size) = (sized(QUERIES).isqrt(), mesh.bounds.size());
    let eye = mesh.bounds.center() + Vec3::Z * mesh.diagonal();
    let across = |pixel: usize| ((pixel as f32 + 0.5) / side as f32 - 0.5) * size.x.max(size.y);
    let toward = |at| Vec3::new(across(at % side), across(at / side), -mesh.diagonal());
    (0..side * side).map(|at| Ray3::new(eye, toward(at).normalize())).collect()
}

/// From anywhere in 1.2 times the box, toward anywhere in the box.
fn incoherent(mesh: &Mesh) -> Vec<Ray3> {
    let mut random = Random::new(7);
    let aimed = |origin| {
        Ray3::new(
            origin,
            (mesh.bounds.center() + random.vector() * mesh.bounds.size() * 0.5 - origin).normalize(),
        )
    };
    mesh.anywhere(sized(QUERIES)).into_iter().map(aimed).collect()
}

pub fn ours<'a>(mesh: &'a Mesh, rays: &'a [Ray3]) -> Side<'a, Vec<f32>> {
    Side::new(vec![0.0; rays.len()], move |out| {
        mesh.index.first_hit(rays).t().on(one_thread()).write(out).unwrap();
    })
}

fn same_hits(mesh: &Mesh) -> impl Fn(&Vec<f32>, &Vec<f32>) -> Verdict + Copy {
    |ours, peer| mostly_agree(ours, peer.iter().copied(), 1e-4 * mesh.diagonal(), STRAYS)
}

fn race(
    job: &mut Job,
    mesh: &Mesh,
    rays: &[Ray3],
    #[cfg_attr(not(feature = "embree"), expect(unused))] embree: Peer,
) {
    let (mut ours, check) = (ours(mesh, rays), same_hits(mesh));

    let corners = |corners: &[u32; 3]| corners.map(|corner| mesh.vertices[corner as usize].into());
    let triangles: Vec<_> = mesh
        .triangles
        .iter()
        .map(corners)
        .map(|[v0, v1, v2]| obvhs::triangle::Triangle { v0, v1, v2 })
        .collect();
    let in_order = |order: &[u32]| -> Vec<_> {
        order.iter().map(|&at| triangles[at as usize]).map(|t| RtTriangle::new(t.v0, t.v1, t.v2)).collect()
    };
    let wide = obvhs::cwbvh::builder::build_cwbvh_from_tris(
        &triangles,
        BvhBuildParams::slow_build(),
        &mut Duration::default(),
    );
    let binary = obvhs::bvh2::builder::build_bvh2_from_tris(
        &triangles,
        BvhBuildParams::slow_build(),
        &mut Duration::default(),
    );
    let (wide_triangles, binary_triangles) =
        (in_order(&wide.primitive_indices), in_order(&binary.primitive_indices));

    let peer = Peer::new("obvhs").target(1.5);
    let mut theirs =
        obvhs_side(rays, |ray, hit| wide.ray_traverse(ray, hit, |ray, at| wide_triangles[at].intersect(ray)));
    job.race(peer, rays.len(), &mut ours, &mut theirs, check);
    let mut theirs = obvhs_side(rays, |ray, hit| {
        binary.ray_traverse(ray, hit, |ray, at| binary_triangles[at].intersect(ray))
    });
    job.race(peer, rays.len(), &mut ours, &mut theirs, check);
    #[cfg(feature = "embree")]
    job.race(embree, rays.len(), &mut ours, &mut super::embree::first_hits(mesh, rays), check);
}

fn obvhs_side<'a>(
    rays: &[Ray3],
    cast: impl Fn(obvhs::ray::Ray, &mut RayHit) -> bool + 'a,
) -> Side<'a, Vec<f32>> {
    let rays: Vec<_> = rays
        .iter()
        .map(|ray| obvhs::ray::Ray::new_inf(ray.origin.to_array().into(), ray.direction.to_array().into()))
        .collect();
    Side::new(vec![0.0; rays.len()], move |out| {
        for (out, &ray) in out.iter_mut().zip(&rays) {
            let mut hit = RayHit::none();
            *out = if cast(ray, &mut hit) { hit.t } else { f32::INFINITY };
        }
    })
}
