//! Sweeps and distance fields.

mod ops;
mod spheres;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(spheres::queries());
    registry.ops.extend(ops::ops());
}
