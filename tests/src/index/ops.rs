//! The ops of `cases/index.jsonl`.

use abreast::index::{MeshIndex, Neighbors, PointIndex};
use abreast::prelude::*;

use super::scenes::vector;
use crate::cases::{Op, Outcome, Run};
use crate::harness::Mode;

pub(super) fn ops() -> Vec<Op> {
    vec![
        Op::new("nearest", |run| run.precision.pick::<fn(&Run) -> _>(nearest::<f32>, nearest::<f64>)(run)),
        Op::new("ray_mesh", |run| run.precision.pick::<fn(&Run) -> _>(ray_mesh::<f32>, ray_mesh::<f64>)(run)),
    ]
}

fn vectors<T: Scalar>(run: &Run, name: &str) -> Vec<Vector3<T>> {
    run.numbers(&[name]).as_chunks().0.iter().map(|&row| vector(DVec3::from(row))).collect()
}

fn nearest<T: Scalar>(run: &Run) -> Outcome {
    let cloud = PointIndex::new(&vectors::<T>(run, "points")[..]).expect("the points are finite");
    let (copies, engine) = match run.mode {
        Mode::Single => (1, Engine::new()),
        Mode::Batched(engine) => (Run::COPIES, engine),
    };
    let (queries, k) = (vectors::<T>(run, "query").repeat(copies), run.numbers(&["k"])[0] as usize);
    let mut neighbors = Neighbors::new();
    cloud.k_nearest(&queries[..], k, &mut neighbors, engine).expect("a slice has no error");

    let first = neighbors.get(0).expect("there is a query");
    assert!(neighbors.iter().all(|list| list == first), "lanes differ: {neighbors:?}");
    let distances: Vec<_> = first.iter().map(|near| near.distance.to_f64()).collect();
    Outcome::default().with("dists", &distances)
}

fn ray_mesh<T: Scalar>(run: &Run) -> Outcome {
    let vertices = vectors::<T>(run, "tris");
    let corners: Vec<_> = (0..vertices.len() as u32).collect();
    let mesh = MeshIndex::new(&vertices[..], corners.as_chunks().0).expect("the mesh is valid");
    let ray = Ray::new(vectors::<T>(run, "origin")[0], vectors(run, "dir")[0]);
    let t = match run.mode {
        Mode::Single => mesh.first_hit_one(ray, T::infinity()).map_or(T::infinity(), |hit| hit.t),
        Mode::Batched(engine) => {
            let rays = [ray; Run::COPIES];
            let hits = mesh.first_hit(&rays[..]).on(engine).to_vec().expect("a slice has no error");
            assert!(hits.iter().all(|hit| *hit == hits[0]), "lanes differ: {hits:?}");
            hits[0].t
        }
    };
    Outcome::default().with("t", &[t.to_f64()])
}
