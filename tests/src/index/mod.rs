//! Indexes: the ops of their hard cases, and the scenes that the test binary `index` searches.

mod bits;
mod ops;
pub mod scenes;

pub use bits::result_bits;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.ops.extend(ops::ops());
}
