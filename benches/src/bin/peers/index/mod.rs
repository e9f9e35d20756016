//! Indexes. Queries come in random order, and our time includes sorting them.

mod cliffs;
mod cloud;
mod coast;
#[cfg(feature = "embree")]
mod embree;
mod growth;
mod mesh;
mod neighbors;
mod open;
mod rays;
mod scene;
mod shapes;
mod town;

use std::sync::LazyLock;

use abreast_benches::Bench;

/// How many queries a job has, unless its name says otherwise.
const QUERIES: usize = 1_000_000;

pub fn run(bench: &mut Bench) {
    let bunny = LazyLock::new(scene::Mesh::bunny as fn() -> _);
    mesh::run(bench, &bunny);
    coast::run(bench);
    cloud::run(bench);
    neighbors::run(bench);
    rays::run(bench, &bunny);
    town::run(bench);
    cliffs::run(bench);
    open::run(bench, &bunny);
    shapes::run(bench, &bunny);
    growth::run(bench, &bunny);
}
