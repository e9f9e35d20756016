//! The results of distance queries.

use crate::math::{Float, Vector};

/// The point of a line, ray or segment that is closest to another point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Closest<V: Vector> {
    /// The distance between the two points.
    pub distance: V::Float,
    /// Its square. A batch of these takes no square root.
    pub distance_squared: V::Float,
    /// The closest point.
    pub point: V,
    /// Where that point lies: it is `shape.at(t)`.
    pub t: V::Float,
}

impl<V: Vector> Closest<V> {
    /// `gap` is the vector between the two points, computed from local coordinates.
    #[inline(always)]
    pub(super) fn new(gap: V, point: V, t: V::Float) -> Self {
        let distance_squared = gap.length_squared();
        Self { distance: distance_squared.sqrt(), distance_squared, point, t }
    }
}
