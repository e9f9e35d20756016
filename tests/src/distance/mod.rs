//! Distances and closest points.

mod ops;
mod point;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(point::queries());
    registry.ops.extend(ops::ops());
}
