//! Shapes against a triangle.

mod distance;
mod overlap;
mod touch;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.queries.extend(distance::queries());
    registry.queries.extend(touch::queries());
    registry.queries.push(overlap::query());
}
