//! Queries on vectors.

mod algebra;
mod ops;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(algebra::queries());
    registry.ops.extend(ops::ops());
}
