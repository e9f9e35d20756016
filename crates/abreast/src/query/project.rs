//! The parts of a vector along and across another.

use crate::math::Vector;
use crate::math::numeric::ratio;
use crate::math::vector::Rescaled;

/// The part of `vector` that lies along `onto`, or zero if `onto` is zero.
///
/// Each component is within 8 u of the vector's largest.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::project(Vec3::new(3.0, 4.0, 0.0), Vec3::X), Vec3::new(3.0, 0.0, 0.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn project<V: Vector>(vector: V, onto: V) -> V {
    let onto = Rescaled::new(onto);
    onto.vector * onto.coefficient(vector)
}

/// The part of `vector` that is perpendicular to `from`, or all of it if `from` is zero.
///
/// Each component is within 8 u of the vector's largest.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::reject(Vec3::new(3.0, 4.0, 0.0), Vec3::X), Vec3::new(0.0, 4.0, 0.0));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn reject<V: Vector>(vector: V, from: V) -> V {
    Rescaled::new(from).reject(vector)
}

/// The signed length of the part of `vector` that lies along `onto`, or 0 if `onto` is zero.
///
/// It is within 8 u of the vector's largest component.
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(query::scalar_projection(Vec2::new(3.0, 4.0), Vec2::new(0.0, -2.0)), -4.0);
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn scalar_projection<V: Vector>(vector: V, onto: V) -> V::Float {
    let onto = Rescaled::new(onto);
    ratio(vector.dot(onto.vector), onto.length())
}
