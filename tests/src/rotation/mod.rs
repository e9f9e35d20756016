//! Rotations, matrices and transforms.

mod camera;
mod conversions;
mod draw;
mod exact;
mod forms;
mod inverse;
mod matrices;
mod ops;
mod poses;
mod quaternions;
mod slerp;

pub(crate) fn register(registry: &mut crate::Registry) {
    let topics = [
        slerp::queries,
        quaternions::queries,
        conversions::queries,
        matrices::queries,
        inverse::queries,
        camera::queries,
        poses::queries,
    ];
    registry.queries.extend(topics.iter().flat_map(|queries| queries()));
    registry.ops.extend(ops::ops());
}
