//! What the tests of abreast know about each query: how to draw its input, what the answer must be,
//! and how to run its hard cases. `docs/adding-a-query.md` shows how to add to it.
//!
//! The checks that use this registry are the test binaries `queries` and `cases`.

#![cfg(feature = "harness")]

pub mod cases;
pub mod exact;
pub mod harness;
pub mod index;
pub mod trig;

mod angle;
mod broad;
mod contact;
mod distance;
mod ray;
mod rotation;
mod sweep;
mod triangle;
mod vector;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cases::Op;
use harness::Query;

/// Each topic adds its queries and its ops.
const TOPICS: &[fn(&mut Registry)] = &[
    vector::register,
    distance::register,
    ray::register,
    triangle::register,
    angle::register,
    rotation::register,
    index::register,
    broad::register,
    contact::register,
    sweep::register,
];

/// Everything that the topics have registered.
#[derive(Debug, Default)]
pub struct Registry {
    /// The queries that exist both in `query` and in `batch`.
    pub queries: Vec<Query>,
    /// The operations that hard cases can name.
    pub ops: Vec<Op>,
}

impl Registry {
    /// The one registry.
    pub fn get() -> &'static Self {
        static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
            let mut registry = Registry::default();
            TOPICS.iter().for_each(|register| register(&mut registry));
            registry
        });
        &REGISTRY
    }

    /// The query of this name. Panics if there is none.
    pub fn query(&self, name: &str) -> &Query {
        let found = self.queries.iter().find(|query| query.name() == name);
        found.unwrap_or_else(|| panic!("no query named `{name}` is registered"))
    }
}

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A real file or its answers, such as `data/spot.obj`, in the folder that `ABREAST_DATA` names.
///
/// That folder counts from the root of the repository, and is `../shared` by default. Panics if the
/// file is missing, so a test that calls this is `#[ignore]`d.
pub fn real_data(file: &str) -> PathBuf {
    let folder = std::env::var_os("ABREAST_DATA").unwrap_or_else(|| "../shared".into());
    let path = repository("").join(folder).join(file);
    assert!(
        path.exists(),
        "{} is missing: set ABREAST_DATA to the folder of data/ and answers/",
        path.display()
    );
    path
}
