//! Embree, which needs the system's `libembree3`.

use std::array;

use abreast::prelude::*;
use abreast_benches::Side;
use embree3::{
    BufferUsage, BuildQuality, Device, Format, GeometryKind, Hit16, IntersectContext, PointQuery,
    PointQueryContext, Ray16, RayHit, RayHit16, Scene, ValidMaskN,
};
use parry3d::query::PointQuery as _;

use super::scene::Mesh;

fn scene(mesh: &Mesh) -> Scene<'static> {
    let device = Device::new().unwrap();
    let mut geometry = device.create_geometry(GeometryKind::TRIANGLE).unwrap();
    let vertices =
        geometry.set_new_buffer::<[f32; 3]>(BufferUsage::VERTEX, 0, Format::FLOAT3, 12, mesh.vertices.len());
    vertices.unwrap().copy_from_slice(&mesh.vertices);
    let triangles =
        geometry.set_new_buffer::<[u32; 3]>(BufferUsage::INDEX, 0, Format::UINT3, 12, mesh.triangles.len());
    triangles.unwrap().copy_from_slice(&mesh.triangles);
    let mut scene = device.create_scene().unwrap();
    scene.set_build_quality(BuildQuality::HIGH);
    scene.attach_geometry(&geometry.commit());
    scene.commit();
    scene
}

pub fn first_hits<'a>(mesh: &Mesh, rays: &'a [Ray3]) -> Side<'a, Vec<f32>> {
    let scene = scene(mesh);
    Side::new(vec![0.0; rays.len()], move |out| {
        let mut context = IntersectContext::incoherent();
        for (out, ray) in out.iter_mut().zip(rays) {
            let mut hit = RayHit::from(embree3::Ray::segment(
                ray.origin.into(),
                ray.direction.into(),
                0.0,
                f32::INFINITY,
            ));
            scene.intersect(&mut context, &mut hit);
            *out = hit.ray.tfar;
        }
    })
}

/// Casts the rays of a square picture sixteen at a time: along its rows, or in tiles of `tile_height` rows.
pub fn packets<'a>(mesh: &Mesh, rays: &'a [Ray3], tile_height: usize) -> Side<'a, Vec<f32>> {
    let (scene, side, tile_width) = (scene(mesh), rays.len().isqrt(), 16 / tile_height);
    let corners =
        (0..side).step_by(tile_height).flat_map(|y| (0..side).step_by(tile_width).map(move |x| (x, y)));
    let pixels = |(x, y): (usize, usize)| {
        array::from_fn(|lane| {
            (y + lane / tile_width).min(side - 1) * side + (x + lane % tile_width).min(side - 1)
        })
    };
    let pack = |pixels: [usize; 16]| {
        (
            pixels,
            Ray16::new(pixels.map(|at| rays[at].origin.into()), pixels.map(|at| rays[at].direction.into())),
        )
    };
    let packets: Vec<_> = corners.map(pixels).map(pack).collect();
    Side::new(vec![0.0; rays.len()], move |out| {
        let mut context = IntersectContext::coherent();
        for &(ref pixels, ray) in &packets {
            let mut hits = RayHit16 { ray, hit: Hit16::new() };
            scene.intersect16(&mut context, &mut hits, &ValidMaskN::all_active());
            pixels.iter().zip(hits.ray.tfar).for_each(|(&at, t)| out[at] = t);
        }
    })
}

/// Embree searches its tree and leaves the distance to a triangle to its caller: here, to parry.
pub fn distances<'a>(mesh: &Mesh, points: &'a [Vec3]) -> Side<'a, Vec<f32>> {
    let scene = scene(mesh);
    let corners = |corners: &[u32; 3]| corners.map(|corner| mesh.vertices[corner as usize].into());
    let triangles: Vec<_> =
        mesh.triangles.iter().map(corners).map(|[a, b, c]| parry3d::shape::Triangle::new(a, b, c)).collect();
    Side::new(vec![0.0; points.len()], move |out| {
        for (out, &Vec3 { x, y, z }) in out.iter_mut().zip(points) {
            let (mut query, point) =
                (PointQuery { x, y, z, time: 0.0, radius: f32::INFINITY }, [x, y, z].into());
            scene.point_query(&mut query, &mut PointQueryContext::default(), |query, _, triangle, _, _| {
                let distance =
                    triangles[triangle as usize].project_local_point(point, false).point.distance(point);
                let closer = distance < query.radius;
                query.radius = query.radius.min(distance);
                closer
            });
            *out = query.radius;
        }
    })
}
