//! Indexes: the ops of their hard cases, and the scenes that the test binary `index` searches.

mod ops;
pub mod scenes;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.ops.extend(ops::ops());
}
