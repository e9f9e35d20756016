//! Rotations.

mod ops;
mod slerp;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(slerp::queries());
    registry.ops.extend(ops::ops());
}
