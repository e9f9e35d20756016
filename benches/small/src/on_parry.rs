//! Two mesh queries, on parry.

mod scene;

use parry3d::math::Vector;
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::TriMesh;

fn main() {
    scene::run(|scene| {
        let vertices = scene.vertices.iter().map(|&vertex| Vector::from(vertex)).collect();
        let mesh = TriMesh::new(vertices, scene.triangles.clone()).expect("a mesh");
        let points = scene.points.iter().map(|&point| Vector::from(point));
        let gaps = points.clone().map(|point| mesh.distance_to_local_point(point, false));
        let rays = points.map(|point| Ray::new(point, Vector::NEG_Y));
        let drops = rays.map(|ray| mesh.cast_local_ray(&ray, f32::MAX, false).expect("a hit"));
        [gaps.sum(), drops.sum()]
    });
}
