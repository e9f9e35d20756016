//! Two mesh queries, on abreast.

mod scene;

use abreast::prelude::*;

fn main() {
    scene::run(|scene| {
        let mesh = MeshIndex::new(&scene.vertices, &scene.triangles).expect("a mesh");
        let gaps = mesh.nearest(&scene.points).distance().to_vec().expect("distances");
        let rays = batch::ray(&scene.points, Vec3::new(0.0, -1.0, 0.0));
        let drops = mesh.first_hit(rays).t().to_vec().expect("hits");
        [gaps.iter().sum(), drops.iter().sum()]
    });
}
