//! A fixed set of results, to compare among engines and CPUs.

use abreast::index::{MeshIndex, Neighbors, PointIndex, PolygonIndex};
use abreast::prelude::*;
use fastrand::Rng;

use super::scenes::{self, Model, vector, vectors};

/// The bits of seeded nearest, signed, ray and k-nearest queries on a mesh, a polygon and a cloud.
///
/// The input comes from arithmetic alone, so it is the same on every platform.
pub fn result_bits<T: Scalar>(engine: Engine) -> Vec<u64> {
    let rng = &mut Rng::with_seed(1);
    let mut model = Model::blob(4);
    model.triangles.truncate(180);
    let probes = scenes::probes(&model.vertices, 100, rng);
    let (vertices, points) = (vectors::<Vector3<T>>(&model.vertices), vectors::<Vector3<T>>(&probes));
    let mut numbers = Vec::<T>::new();
    let mut elements = Vec::new();

    let mesh = MeshIndex::new(&vertices[..], &model.triangles).unwrap();
    for found in mesh.nearest(&points[..]).on(engine).to_vec().unwrap() {
        elements.push(found.element);
        numbers.push(found.distance);
        numbers.extend(found.point.to_array().into_iter().chain(found.barycentric.to_array()));
    }
    numbers.extend(mesh.signed_distance(&points[..]).on(engine).to_vec().unwrap());
    let rays: Vec<_> = points
        .iter()
        .map(|&point| Ray::new(point, vector::<Vector3<T>>(scenes::jitter(rng)) - point))
        .collect();
    for hit in mesh.first_hit(&rays[..]).on(engine).to_vec().unwrap() {
        elements.push(hit.element);
        numbers.extend([hit.t].into_iter().chain(hit.barycentric.to_array()));
    }

    let polygon = PolygonIndex::new([vectors::<Vector2<T>>(&model.vertices)]).unwrap();
    numbers.extend(polygon.signed_distance(&vectors::<Vector2<T>>(&probes)[..]).on(engine).to_vec().unwrap());

    let mut neighbors = Neighbors::new();
    PointIndex::new(&vertices[..]).unwrap().k_nearest(&points[..], 5, &mut neighbors, engine).unwrap();
    elements.extend(neighbors.items().iter().map(|near| near.element));
    numbers.extend(neighbors.items().iter().map(|near| near.distance));

    numbers
        .iter()
        .map(|number| number.to_f64().to_bits())
        .chain(elements.into_iter().map(u64::from))
        .collect()
}
