//! Contacts and distances of convex shapes.

mod ops;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.ops.extend(ops::ops());
}
