//! Rays and other intersections.

mod casts;
mod ops;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(casts::queries());
    registry.ops.extend(ops::ops());
}
