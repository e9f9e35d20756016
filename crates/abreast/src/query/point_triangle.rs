//! Closest point on a triangle.

use abreast_lanes::Real;

use super::point_segment::gap_to_segment;
use super::{Closest, ClosestOnTriangle};
use crate::math::cross::{from_3d, to_3d};
use crate::math::numeric::ratio;
use crate::math::{Float, Vector, Vector3};
use crate::shape::{Segment, Triangle};

/// Finds the point of the filled `triangle` closest to `point`.
///
/// A triangle of no area acts as its longest side. The distance is within 8 u L, for slivers too.
/// The point is ill-determined far from a sliver: its error grows by the distance over the altitude.
///
/// ```
/// use abreast::prelude::*;
///
/// let triangle = Triangle::new(Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0);
/// let closest = query::point_triangle(Vec3::new(1.0, 2.0, 3.0), triangle);
/// assert_eq!((closest.distance, closest.point), (3.0, Vec3::new(1.0, 2.0, 0.0)));
/// assert_eq!(closest.barycentric, Vec3::new(0.25, 0.25, 0.5));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn point_triangle<V: Vector>(point: V, triangle: Triangle<V>) -> ClosestOnTriangle<V> {
    let (frame, turn) = Frame::new(Triangle::new(to_3d(triangle.a), to_3d(triangle.b), to_3d(triangle.c)));
    let closest = frame.closest_after::<true>(to_3d(point));
    let Vector3 { x, y, z } = closest.barycentric;
    ClosestOnTriangle {
        distance: closest.distance,
        distance_squared: closest.distance_squared,
        point: from_3d(closest.point),
        barycentric: turn.pick(Vector3::new(x, y, z), Vector3::new(z, x, y), Vector3::new(y, z, x)),
    }
}

/// Which side of a triangle is the longest, if it is not `ab`.
#[derive(Clone, Copy)]
pub(crate) struct Turn<F: Float> {
    bc: F::Mask,
    ca: F::Mask,
}

impl<F: Float> Turn<F> {
    #[cfg_attr(optimized, inline(always))]
    fn pick(self, for_ab: Vector3<F>, for_bc: Vector3<F>, for_ca: Vector3<F>) -> Vector3<F> {
        Vector3::select(self.ca, for_ca, Vector3::select(self.bc, for_bc, for_ab))
    }
}

/// A triangle standing on its longest side, `ab`. An index keeps these, to share the work among queries.
///
/// The apex then lies over the base, so one coordinate along the base and one up from it tell which
/// part is closest. Comparing the distances to the sides instead would find the point only to the
/// square root of the precision.
#[derive(Clone, Copy, Debug)]
pub struct Frame<F> {
    pub(crate) corners: Triangle<Vector3<F>>,
    /// Of unit length, or zero for a triangle of no area.
    pub(crate) normal: Vector3<F>,
    /// The dot product with this is 0 on the base and 1 at the apex.
    pub(crate) up: Vector3<F>,
    /// One over the squared length of the base.
    pub(crate) per_base: F,
    /// How far along the base the apex is, from 0 to 1.
    pub(crate) apex: F,
}

impl<F: Float> Frame<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(Triangle { a, b, c }: Triangle<Vector3<F>>) -> (Self, Turn<F>) {
        let (ab, bc, ca) = (a.distance_squared(b), b.distance_squared(c), c.distance_squared(a));
        let turn = Turn { bc: bc.greater(ab), ca: ca.greater(bc.max(ab)) };
        let corners = Triangle::new(turn.pick(a, b, c), turn.pick(b, c, a), turn.pick(c, a, b));

        let (base, side) = (corners.b - corners.a, corners.c - corners.a);
        let per_base = ratio(F::one(), ca.max(bc.max(ab)));
        let apex = (side.dot(base) * per_base).clamp(F::zero(), F::one());
        // The cross product of a sliver's sides cancels, and that of its base and altitude does not.
        let altitude = side - base * apex;
        let normal = base.cross(altitude) * per_base;
        let flatness = normal.length_squared();
        let normal = normal / F::select(flatness.less(F::constant(1e-36)), F::infinity(), flatness.sqrt());
        let up = normal.cross(base);
        let height = up.dot(altitude);
        let up = up * F::select(height.less(F::splat(Real::MIN_POSITIVE)), F::zero(), F::one() / height);
        (Self { corners, normal, up, per_base, apex }, turn)
    }

    /// The weights are those of this frame's corners.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn closest(self, point: Vector3<F>) -> ClosestOnTriangle<Vector3<F>> {
        self.closest_after::<false>(point)
    }

    /// While the CPU waits for a frame that `IS_NEW`, it has time to measure both sides that may be closest.
    #[cfg_attr(optimized, inline(always))]
    fn closest_after<const IS_NEW: bool>(self, point: Vector3<F>) -> ClosestOnTriangle<Vector3<F>> {
        let (zero, one) = (F::zero(), F::one());
        let Triangle { a, b, c } = self.corners;
        let offset = point - a;
        let (along, rise) = (offset.dot(b - a) * self.per_base, offset.dot(self.up));
        let (weight_a, weight_b) = ((one - along) - rise * (one - self.apex), along - rise * self.apex);

        let above_base = !rise.less_eq(zero);
        let past_apex = along.greater(self.apex);
        // The normal is NaN if any corner is, and a side has only two of them. A weight is NaN also where
        // the point is so far away that it overflows, and the height alone would then pass for the distance.
        let over_face =
            above_base & F::select(past_apex, weight_a, weight_b).greater(zero) | self.normal.x.is_nan();
        let from_b = above_base & past_apex;
        let side = Segment::new(Vector3::select(from_b, b, a), Vector3::select(above_base, c, b));

        let (gap, t) = if IS_NEW {
            let base = gap_to_segment(point, Segment::new(a, b));
            let slope = gap_to_segment(point, Segment::new(Vector3::select(past_apex, b, a), c));
            (Vector3::select(above_base, slope.0, base.0), F::select(above_base, slope.1, base.1))
        } else {
            gap_to_segment(point, side)
        };
        let on_side = Closest::new(gap, side.at(t), t);
        // Taken from the gap, the height is exactly 0 at a corner.
        let height = gap.dot(self.normal);

        let side_weights = Vector3::new(
            F::select(from_b, zero, one - t),
            F::select(above_base, F::select(past_apex, one - t, zero), t),
            F::select(above_base, t, zero),
        );
        let face_weights = Vector3::new(zero.max(weight_a), zero.max(weight_b), one.min(rise));
        let distance_squared = F::select(over_face, height * height, on_side.distance_squared);
        ClosestOnTriangle {
            distance: distance_squared.sqrt(),
            distance_squared,
            point: Vector3::select(over_face, point - self.normal * height, on_side.point),
            barycentric: Vector3::select(over_face, face_weights, side_weights),
        }
    }
}
