//! Every query and every op of the hard cases, in one list.

use std::sync::LazyLock;

use crate::cases::Op;
use crate::harness::Query;
use crate::{angle, broad, contact, distance, index, ray, rotation, sweep, vector};

/// Each topic adds its queries and its ops.
const TOPICS: &[fn(&mut Registry)] = &[
    vector::register,
    distance::register,
    ray::register,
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
