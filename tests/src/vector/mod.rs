//! Queries on vectors.

mod algebra;
mod ops;
mod projection;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(algebra::queries());
    registry.queries.extend(projection::queries());
    registry.ops.extend(ops::ops());
}
