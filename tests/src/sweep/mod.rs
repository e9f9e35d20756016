//! Sweeps and distance fields.

mod bits;
mod ops;
mod spheres;

pub use bits::field_and_particle_bits;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(spheres::queries());
    registry.ops.extend(ops::ops());
}
