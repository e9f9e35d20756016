//! The broad phase.

mod ops;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.ops.extend(ops::ops());
}
