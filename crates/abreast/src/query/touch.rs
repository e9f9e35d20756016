//! When a moving ball or capsule first touches a triangle.
//!
//! A capsule touches the triangle when the start of its axis comes within the radius of a prism: the
//! triangle, drawn out against the axis. So the time is the least at which a ball meets one of the
//! prism's edges or faces. For a ball, the prism is the triangle itself. Nothing is iterated.

use abreast_lanes::Real;

use super::point_triangle::Frame;
use super::{Touch, Way};
use crate::math::numeric::ratio;
use crate::math::vector::{Rescaled, is_zero};
use crate::math::{Float, Mask, Vector, Vector3};
use crate::shape::{Capsule, Segment, Sphere, Triangle};

/// Finds when `sphere`, as it moves by `motion`, first touches either side of `triangle`.
///
/// `t` runs from 0, also for a ball that touches at the start, to 1. At `t` the gap is under 64 u L, and
/// before it the ball was never deeper than 16 u L, with L at least the radius. No ball slips between
/// triangles, even if it has no radius. A triangle of no area acts as its longest side.
///
/// ```
/// use abreast::prelude::*;
///
/// let floor = Triangle::new(Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0);
/// let touch = query::sphere_triangle_touch(Sphere::new(Vec3::new(1.0, 1.0, 3.0), 1.0), Vec3::Z * -8.0, floor);
/// assert_eq!((touch.t, touch.point, touch.normal), (0.25, Vec3::new(1.0, 1.0, 0.0), Vec3::Z));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn sphere_triangle_touch<F: Float>(
    sphere: Sphere<Vector3<F>>,
    motion: Vector3<F>,
    triangle: Triangle<Vector3<F>>,
) -> Touch<Vector3<F>> {
    let capsule = Capsule::new(Segment::new(sphere.center, sphere.center), sphere.radius);
    let (moving, (frame, _)) = (Moving::new(capsule, motion, false), Frame::new(triangle));
    moving.touch_at(moving.time(frame), frame)
}

/// Finds when `capsule`, as it moves by `motion` without turning, first touches either side of `triangle`.
///
/// All is as for [`sphere_triangle_touch`]. Where it touches along a line, the point is one of that line.
///
/// ```
/// use abreast::prelude::*;
///
/// let ledge = Triangle::new(Vec3::new(5.0, 1.0, 0.0), Vec3::new(9.0, 1.0, -2.0), Vec3::new(9.0, 1.0, 2.0));
/// let walker = Capsule::new(Segment::new(Vec3::ZERO, Vec3::Y * 2.0), 1.0);
/// let touch = query::capsule_triangle_touch(walker, Vec3::X * 8.0, ledge);
/// assert_eq!((touch.t, touch.point, touch.normal), (0.5, ledge.a, -Vec3::X));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn capsule_triangle_touch<F: Float>(
    capsule: Capsule<Vector3<F>>,
    motion: Vector3<F>,
    triangle: Triangle<Vector3<F>>,
) -> Touch<Vector3<F>> {
    let (moving, (frame, _)) = (Moving::new(capsule, motion, true), Frame::new(triangle));
    moving.touch_at(moving.time(frame), frame)
}

/// An edge that is passed by this many epsilons of L is hit. That seals the seams between faces.
const SEAM: f64 = 4.0;

/// A shape that was at the triangle before its start, and is this many seams from it, has not yet left.
const SEAMS_TO_LEAVE: f64 = 3.0;

/// A capsule and its motion, ready to meet many triangles.
#[derive(Clone, Copy)]
pub(crate) struct Moving<F> {
    /// False for a ball. It is a constant wherever this is inlined.
    has_axis: bool,
    pub(crate) segment: Segment<Vector3<F>>,
    pub(crate) radius: F,
    /// The length of the motion. It is NaN if any of the input is not finite.
    pub(crate) length: F,
    /// Three unit vectors at right angles, the last along the motion.
    right: Vector3<F>,
    up: Vector3<F>,
    pub(crate) ahead: Vector3<F>,
    /// The axis from its end to its start, in the [`view`](Self::view).
    back: Vector3<F>,
}

impl<F: Float> Moving<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(
        Capsule { segment, radius }: Capsule<Vector3<F>>,
        motion: Vector3<F>,
        has_axis: bool,
    ) -> Self {
        let (zero, one, scaled) = (F::zero(), F::one(), Rescaled::new(motion));
        let ahead = Vector3::select(is_zero(motion), Vector3::new(zero, zero, one), scaled.unit());
        // The basis of Duff and others (2017), which has no branch, and is exact along an axis.
        let (Vector3 { x, y, z }, sign) = (ahead, F::select(ahead.z.less(zero), -one, one));
        let scale = -one / (sign + z);
        let right = Vector3::new(one + sign * x * x * scale, sign * x * y * scale, -sign * x);
        let up = Vector3::new(x * y * scale, sign + y * y * scale, -y);

        let (back, length) = (segment.start - segment.end, scaled.original_length());
        let nan = back.dot(Vector3::zero()) + radius * zero + length * zero;
        let moving =
            Self { has_axis, segment, radius: radius.abs(), length: length + nan, right, up, ahead, back };
        Self { back: moving.view(back), ..moving }
    }

    /// A vector as seen along the motion, which runs along z.
    #[cfg_attr(optimized, inline(always))]
    fn view(&self, vector: Vector3<F>) -> Vector3<F> {
        Vector3::new(vector.dot(self.right), vector.dot(self.up), vector.dot(self.ahead))
    }

    /// The `t` of the first touch, or infinity.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn time(&self, frame: Frame<F>) -> F {
        let (zero, radius, back) = (F::zero(), self.radius, self.back);
        let (Triangle { a, b, c }, start) = (frame.corners, self.segment.start);
        let mut corners = Triangle::new(self.view(a - start), self.view(b - start), self.view(c - start));
        let seam = self.seam(frame);

        let mut entry = self.face_entry(frame);
        for _ in 0..3 {
            let (corner, side) = (corners.a, corners.b - corners.a);
            entry = edge_entry(corner, side, radius, seam).min(entry);
            if self.has_axis {
                entry = edge_entry(corner + back, side, radius, seam).min(entry);
                entry = edge_entry(corner, back, radius, seam).min(entry);
                entry = parallelogram_entry(corner, side, back, radius, seam).min(entry);
            }
            corners = corners.turned();
        }
        let arrives = entry.greater_eq(zero) & entry.less_eq(self.length + seam);
        let mut t = F::select(arrives, F::one().min(entry.abs().div_or_zero(self.length)), F::infinity());

        // An entry before the start means that the shape is either on the triangle or past it.
        let nearest = corners.a.z.min(corners.b.z).min(corners.c.z) + back.z.min(zero);
        let may_touch = entry.less(F::infinity()) & nearest.less_eq(radius + seam);
        if may_touch.any() {
            let allowed = radius + F::select(entry.less(zero), seam * F::constant(SEAMS_TO_LEAVE), zero);
            let touches = self.way(frame, self.segment).length_squared.sqrt().less_eq(allowed);
            t = F::select(may_touch & touches, zero, t);
        }
        F::select((self.length + frame.normal.x).is_nan(), F::infinity(), t)
    }

    /// How far the shape goes until its axis comes within `reach` of a point, or infinity. The point counts
    /// from the axis's start.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn entry_of_point(&self, point: Vector3<F>, reach: F) -> F {
        let point = self.view(point);
        if self.has_axis {
            return edge_entry(point, self.back, reach, F::zero());
        }
        let chord_squared = reach * reach - point.truncate().length_squared();
        F::select(chord_squared.less(F::zero()), F::infinity(), point.z - chord_squared.abs().sqrt())
    }

    /// The point and the normal, for a `t` that is known.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn touch_at(&self, t: F, frame: Frame<F>) -> Touch<Vector3<F>> {
        let (origin, travel) = (frame.corners.a, self.ahead * (self.length * t));
        let (start, end) = (self.segment.start - origin, self.segment.end - origin);
        let way = self.way(frame.at_origin(), Segment::new(start + travel, end + travel));

        // With no radius to speak of, the gap is noise, and may even point through the face.
        let noise = self.seam(frame) * F::constant(SEAMS_TO_LEAVE);
        let face = Vector3::select(is_zero(frame.normal), -self.ahead, frame.normal_toward(start + end));
        let normal = Vector3::select(way.length_squared.less_eq(noise * noise), face, way.gap.normalize());
        let (hit, miss) = (t.less(F::infinity()), Vector3::splat(F::infinity()));
        Touch {
            t,
            point: Vector3::select(hit, origin + way.point, miss),
            normal: Vector3::select(hit, normal, miss),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn way(&self, frame: Frame<F>, axis: Segment<Vector3<F>>) -> Way<F> {
        if self.has_axis { Way::to_segment(frame, axis) } else { Way::to_point(frame, axis.start) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn seam(&self, frame: Frame<F>) -> F {
        let Segment { start, end } = self.segment;
        let all = frame.corners.bounds();
        let size = (all.max.max(start.max(end)) - all.min.min(start.min(end))).max_element();
        size.max(self.radius) * (F::splat(Real::EPSILON) * F::constant(SEAM))
    }

    /// How far the shape goes until its leading end lands on the face, or infinity.
    #[cfg_attr(optimized, inline(always))]
    fn face_entry(&self, frame: Frame<F>) -> F {
        let normal = frame.normal_toward(-self.ahead);
        let Segment { start, end } = self.segment;
        let leading = if self.has_axis {
            Vector3::select((end - start).dot(normal).less(F::zero()), end, start)
        } else {
            start
        };
        let offset = leading - frame.corners.a;
        let entry = (self.radius - offset.dot(normal)) / self.ahead.dot(normal);
        F::select(frame.covers(offset + self.ahead * entry), entry, F::infinity())
    }
}

/// Where a ball that comes along the z axis first meets the edge from `corner` along `side`, or infinity.
///
/// It finds the point of the edge that is met, and then the entry for that point alone. So even where an
/// edge runs almost along the motion, and that point is ill-determined, the result is a true contact.
#[cfg_attr(optimized, inline(always))]
fn edge_entry<F: Float>(corner: Vector3<F>, side: Vector3<F>, radius: F, seam: F) -> F {
    let (zero, one, radius_squared) = (F::zero(), F::one(), radius * radius);
    let (start, across) = (corner.truncate(), side.truncate());
    let across_squared = across.length_squared();
    let abeam = ratio(-start.dot(across), across_squared);
    let reach = radius + seam;
    let meets = (start + across * abeam.clamp(zero, one)).length_squared().less_eq(reach * reach);
    if !meets.any() {
        return F::infinity();
    }

    // The more the edge leans along the motion, the further toward its near end it is met.
    let chord_squared = zero.max(radius_squared - (start + across * abeam).length_squared());
    let lean = ratio(chord_squared * ratio(side.z * side.z, side.length_squared()), across_squared).sqrt();
    let met = corner + side * (abeam - lean.times_sign(side.z)).clamp(zero, one);
    let entry = met.z - zero.max(radius_squared - met.truncate().length_squared()).sqrt();
    F::select(meets, entry, F::infinity())
}

/// Where a ball that comes along the z axis lands inside a parallelogram, or infinity.
#[cfg_attr(optimized, inline(always))]
fn parallelogram_entry<F: Float>(
    corner: Vector3<F>,
    base: Vector3<F>,
    side: Vector3<F>,
    radius: F,
    seam: F,
) -> F {
    let (zero, one) = (F::zero(), F::one());
    // The cross product of almost parallel sides cancels, and that of the base and the altitude does not.
    let base_length = base.length_squared().sqrt();
    let along = base * ratio(one, base_length);
    let shear = side.dot(along);
    let normal = along.cross(side - along * shear);
    let height = normal.length_squared().sqrt();
    let normal = normal * ratio(one, height).times_sign(normal.z);

    let entry = (corner.dot(normal) - radius) / normal.z;
    let offset = Vector3::new(zero, zero, entry) - corner;
    let up = normal.cross(along);
    let rise = offset.dot(up) / side.dot(up);
    let run = offset.dot(along) - rise * shear;
    // Where the height is noise, so is the normal, and the edges cover all there is.
    let inside = rise.greater(zero) & rise.less(one) & run.greater(zero) & run.less(base_length);
    F::select(inside & (height + height).greater(seam), entry, F::infinity())
}
