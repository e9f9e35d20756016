//! Indexes and routes, against brute force.
//!
//! Each index kind compiles its searches for every backend, and each sink again for each type of
//! input. So these tests keep to a few kinds, to slices, and to `to_vec`.

mod building;
mod clearance;
mod limits;
mod nearest;
mod orientation;
mod polygons;
mod rays;
mod real_data;
mod route;
mod same_bits;
mod shapes;
mod signs;

use abreast::index::{MeshIndex, SegmentIndex};
use abreast::prelude::*;
use abreast_tests::index::scenes::{Model, vector, vectors};

/// One thread of each backend.
fn engines() -> impl Iterator<Item = Engine> {
    Backend::available().map(|backend| Engine::new().single_threaded().with_backend(backend).unwrap())
}

/// An amount of work that is quick in this build.
const fn sized(debug: usize, release: usize) -> usize {
    if cfg!(debug_assertions) { debug } else { release }
}

fn mesh<T: Scalar>(model: &Model) -> MeshIndex<T> {
    MeshIndex::new(&vectors::<Vector3<T>>(&model.vertices)[..], &model.triangles).unwrap()
}

/// One edge of each triangle.
fn edges<V: PlainVector>(model: &Model) -> Vec<Segment<V>> {
    model.corners().map(|[a, b, _]| Segment::new(vector(a), vector(b))).collect()
}

fn wires<V: PlainVector>(model: &Model) -> SegmentIndex<V> {
    SegmentIndex::new(&edges::<V>(model)[..]).unwrap()
}
