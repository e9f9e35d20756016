//! Cones of view.

use core::f64::consts::PI;

use abreast_lanes::Real;

use crate::math::{Float, Vec3, Vector};

/// What an eye can see: the points within an angle of a direction, and within a range.
///
/// ```
/// use abreast::prelude::*;
///
/// let view = Cone::new(Vec2::ZERO, Vec2::X, 90f32.to_radians()).with_range(10.0);
/// assert!(query::in_cone(Vec2::new(3.0, 3.0), view));
/// assert!(!query::in_cone(Vec2::new(11.0, 0.0), view));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone<V: Vector = Vec3> {
    /// Where the eye is.
    pub apex: V,
    /// Where it looks. It may have any length.
    pub direction: V,
    /// How far it sees.
    pub range: V::Float,
    /// The sine and cosine of half the angle.
    pub(crate) sin: V::Float,
    pub(crate) cos: V::Float,
}

aliases!(Cone: Cone2 = Vec2, Cone3 = Vec3, DCone2 = DVec2, DCone3 = DVec3);

impl<V: Vector> Cone<V> {
    /// A cone of endless range. `full_angle` is in radians from edge to edge, and is clamped to [0, 2 pi].
    #[cfg_attr(optimized, inline(always))]
    pub fn new(apex: V, direction: V, full_angle: V::Float) -> Self {
        // A hair wider, so that a point right on the edge of a round angle such as 90 degrees is inside.
        let half = V::Float::constant(0.5) + V::Float::splat(Real::EPSILON);
        let (sin, cos) = (full_angle * half).clamp(Float::zero(), Float::constant(PI)).sin_cos();
        let sin = Float::select(
            cos.equals(-V::Float::one()) & sin.less(Float::splat(Real::EPSILON)),
            Float::zero(),
            sin,
        );
        Self { apex, direction, range: Float::infinity(), sin, cos }
    }

    /// This cone, cut off at a distance from its apex.
    #[cfg_attr(optimized, inline(always))]
    #[must_use]
    pub fn with_range(self, range: V::Float) -> Self {
        Self { range, ..self }
    }
}
