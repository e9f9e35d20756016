//! The shortest way from a triangle to another shape, which distances and casts share.

use abreast_lanes::Real;

use super::ClosestToTriangle;
use super::point_triangle::Frame;
use super::segment_segment::gap_between;
use crate::math::vector::is_zero;
use crate::math::{Float, Vector, Vector3};
use crate::shape::{Segment, Triangle};

/// A gap of up to this many epsilons of the longest side is rounding. Closing it lets no segment slip
/// between two triangles, and gives shapes that touch at a slant a distance of exactly 0.
const CLOSED_GAP: f64 = 2.5;

/// A point of a triangle, and the vector from there to a point of another shape.
#[derive(Clone, Copy)]
pub(crate) struct Way<F> {
    pub(crate) point: Vector3<F>,
    pub(crate) gap: Vector3<F>,
    pub(crate) length_squared: F,
}

impl<F: Float> Way<F> {
    #[cfg_attr(optimized, inline(always))]
    fn new(point: Vector3<F>, gap: Vector3<F>) -> Self {
        Self { point, gap, length_squared: gap.length_squared() }
    }

    /// Its length has the bits of [`point_triangle`](super::point_triangle).
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn to_point(frame: Frame<F>, point: Vector3<F>) -> Self {
        let (closest, offset) = (frame.closest(point), point - frame.corners.a);
        // Far from the origin, the difference of the two points would lose the direction.
        let gap = offset - frame.at_origin().closest(offset).point;
        let gap = Vector3::select(closest.distance_squared.equals(F::zero()), Vector3::zero(), gap);
        Self { point: closest.point, gap, length_squared: closest.distance_squared }
    }

    /// It starts on a side, unless the segment's nearest point to the plane lies over the face.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn to_segment(frame: Frame<F>, segment: Segment<Vector3<F>>) -> Self {
        let (from_face, is_over_face) = Self::from_face(frame, segment);
        Self::select(is_over_face, from_face, Self::from_sides(frame.corners, segment))
            .closed(frame.longest_squared().max(segment.direction().length_squared()))
    }

    /// It starts or ends on a side.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn to_triangle(frame: Frame<F>, other: Frame<F>) -> Self {
        let (mut own, mut others) = (frame.corners, other.corners);
        let mut best = Self::new(own.a, others.a - own.a);
        for _ in 0..3 {
            let side = Segment::new(others.a, others.b);
            best = best.or_shorter(Self::from_sides(frame.corners, side));
            let (outward, is_over_face) = Self::from_face(frame, side);
            best = Self::select(is_over_face & best.is_no_shorter_than(outward), outward, best);
            let (inward, is_over_face) = Self::from_face(other, Segment::new(own.a, own.b));
            best = Self::select(is_over_face & best.is_no_shorter_than(inward), inward.reversed(), best);
            (own, others) = (own.turned(), others.turned());
        }
        best.closed(frame.longest_squared().max(other.longest_squared()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn from_sides(mut triangle: Triangle<Vector3<F>>, segment: Segment<Vector3<F>>) -> Self {
        let mut best = Self { length_squared: F::infinity(), ..Self::new(triangle.a, Vector3::zero()) };
        for _ in 0..3 {
            let side = Segment::new(triangle.a, triangle.b);
            let (gap, s) = gap_between(side, segment);
            let way = Self::new(side.at(s), gap);
            best = Self::select(best.is_no_shorter_than(way), way, best);
            triangle = triangle.turned();
        }
        best
    }

    /// The way from the plane to the nearest point of the segment, and whether it starts on the face.
    #[cfg_attr(optimized, inline(always))]
    fn from_face(frame: Frame<F>, segment: Segment<Vector3<F>>) -> (Self, F::Mask) {
        let (start, end) = (segment.start - frame.corners.a, segment.end - frame.corners.a);
        let (first, last) = (start.dot(frame.normal), end.dot(frame.normal));
        let crosses = first.min(last).less(F::zero()) & first.max(last).greater(F::zero());
        let ends_lower = last.abs().less(first.abs());
        let crossing = start + segment.direction() * (first / (first - last));
        let offset = Vector3::select(crosses, crossing, Vector3::select(ends_lower, end, start));
        let gap = frame.normal * F::select(crosses, F::zero(), F::select(ends_lower, last, first));
        (Self::new(frame.corners.a + (offset - gap), gap), frame.covers(offset) & !(first + last).is_nan())
    }

    /// True also where `other` is NaN, which then stays to the end.
    #[cfg_attr(optimized, inline(always))]
    fn is_no_shorter_than(self, other: Self) -> F::Mask {
        other.length_squared.less_eq(self.length_squared) | other.length_squared.is_nan()
    }

    #[cfg_attr(optimized, inline(always))]
    fn or_shorter(self, other: Self) -> Self {
        Self::select(self.is_no_shorter_than(other), other, self)
    }

    #[cfg_attr(optimized, inline(always))]
    fn reversed(self) -> Self {
        Self { point: self.point + self.gap, gap: -self.gap, ..self }
    }

    /// With no length, if it is within rounding of a side whose squared length is given.
    #[cfg_attr(optimized, inline(always))]
    fn closed(self, longest_squared: F) -> Self {
        let rounding = F::splat(Real::EPSILON) * F::constant(CLOSED_GAP);
        let touches = self.length_squared.less(longest_squared * (rounding * rounding));
        Self::select(touches, Self::new(self.point, Vector3::zero()), self)
    }

    #[cfg_attr(optimized, inline(always))]
    fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            point: Vector3::select(mask, if_true.point, if_false.point),
            gap: Vector3::select(mask, if_true.gap, if_false.gap),
            length_squared: F::select(mask, if_true.length_squared, if_false.length_squared),
        }
    }

    /// `face` is the normal for a way of no length.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn finish(self, face: Vector3<F>) -> ClosestToTriangle<Vector3<F>> {
        let distance = self.length_squared.sqrt();
        ClosestToTriangle {
            distance,
            distance_squared: self.length_squared,
            separation: distance,
            point_a: self.point + self.gap,
            point_b: self.point,
            normal: Vector3::select(is_zero(self.gap), face, self.gap.normalize()),
        }
    }
}

impl<F: Float> Frame<F> {
    /// Whether a point, given from corner `a`, lies over the face. A triangle of no area has none.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn covers(self, offset: Vector3<F>) -> F::Mask {
        let (zero, one) = (F::zero(), F::one());
        let (along, rise) =
            (offset.dot(self.corners.b - self.corners.a) * self.per_base, offset.dot(self.up));
        let (weight_a, weight_b) = ((one - along) - rise * (one - self.apex), along - rise * self.apex);
        rise.greater(zero) & weight_a.greater(zero) & weight_b.greater(zero)
    }

    /// The normal, on the side of a point that is given from corner `a`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn normal_toward(self, offset: Vector3<F>) -> Vector3<F> {
        Vector3::select(offset.dot(self.normal).less(F::zero()), -self.normal, self.normal)
    }

    /// Moved so that corner `a` is the origin.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn at_origin(self) -> Self {
        let Triangle { a, b, c } = self.corners;
        Self { corners: Triangle::new(Vector3::zero(), b - a, c - a), ..self }
    }

    #[cfg_attr(optimized, inline(always))]
    fn longest_squared(self) -> F {
        self.corners.a.distance_squared(self.corners.b)
    }
}
