//! Reflection in a surface.

use crate::math::Vector;
use crate::math::numeric::Rescaled;

/// Mirrors `vector` in the surface that has this `normal`, as a ball bounces.
///
/// The normal may have any length and face either way. A zero normal leaves the vector as it is.
/// Each component is within 16 u of the vector's largest.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::reflect(Vec3::new(1.0, 1.0, 0.0), Vec3::Y), Vec3::new(1.0, -1.0, 0.0));
/// ```
#[inline(always)]
pub fn reflect<V: Vector>(vector: V, normal: V) -> V {
    let normal = Rescaled::new(normal);
    let along = normal.coefficient(vector);
    vector - normal.vector * (along + along)
}
