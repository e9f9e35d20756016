//! The core of a shape, and how near it can be to what a box or a disc holds.
//!
//! Each bound is the width of a gap along one direction, so it holds whichever direction is tried.

use core::marker::PhantomData;

use super::convex::HasCore;
use crate::index::tree::{Disc, ROUNDING};
use crate::math::numeric::ratio;
use crate::math::{Float, Vector, Vector3};
use crate::query::{Frame, Way};
use crate::shape::{Aabb, Segment, Triangle};

/// The point, segment or triangle at the core of a shape `S`, ready to meet many others.
#[derive(Clone, Copy)]
pub(crate) struct Hull<S, F> {
    corners: Triangle<Vector3<F>>,
    /// Its corners are turned. Only a triangle reads it.
    frame: Frame<F>,
    /// The corners as seen from the first, and their box.
    local: Triangle<Vector3<F>>,
    bounds: Aabb<Vector3<F>>,
    /// A dot product with this is the parameter along the first side.
    per_side: Vector3<F>,
    /// How far a kernel and a bound can err on account of the core's own size.
    margin: F,
    shape: PhantomData<S>,
}

impl<S: HasCore, F: Float> Hull<S, F> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(corners: Triangle<Vector3<F>>) -> Self {
        let Triangle { a, b, c } = corners;
        let local = Triangle::new(Vector3::zero(), b - a, c - a);
        let (bounds, per_side) = (local.bounds(), local.b * ratio(F::one(), local.b.length_squared()));
        let margin = bounds.size().max_element() * ROUNDING.of();
        Self { corners, frame: Frame::new(corners).0, local, bounds, per_side, margin, shape: PhantomData }
    }

    /// The bits that the core's own query gives as its squared distance.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn distance_squared(&self, triangle: Frame<F>) -> F {
        match S::CORNERS {
            1 => triangle.closest(self.corners.a).distance_squared,
            2 => Way::to_segment(triangle, Segment::new(self.corners.a, self.corners.b)).length_squared,
            _ => Way::to_triangle(triangle, self.frame).length_squared,
        }
    }

    /// At most the squared distance to anything in the box.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn box_bound(&self, bounds: Aabb<Vector3<F>>) -> F {
        let (low, high) = (bounds.min - self.corners.a, bounds.max - self.corners.a);
        let between_boxes = (low - self.bounds.max).max(self.bounds.min - high).max(Vector3::zero());
        if S::CORNERS == 1 {
            return between_boxes.length_squared();
        }
        // A slanted core is far from most of its own box.
        let near = self.nearest((low + high) * F::constant(0.5));
        let (slanted, _) = self.gap_along(near.max(low).min(high) - near, near);
        let gap = (slanted.max(between_boxes.length_squared().sqrt()) - self.margin).max(F::zero());
        gap * gap
    }

    /// At most the squared distance to anything in the disc.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn disc_bound(&self, disc: Disc<Vector3<F>>) -> F {
        let (gap, _) = self.gap_to_disc(disc.center - self.corners.a, disc);
        let gap = gap.max(F::zero());
        gap * gap
    }

    /// The width of a gap to a disc whose center, from the first corner, is `center`, and the unit vector
    /// across that gap. The width is not positive where no gap was found.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn gap_to_disc(&self, center: Vector3<F>, disc: Disc<Vector3<F>>) -> (F, Vector3<F>) {
        let near = self.nearest(center);
        let (gap, direction) = self.gap_along(disc.way_out(center - near), near);
        (gap - self.margin, direction)
    }

    /// The gap between the core and the plane across `way` at its end, if `way` starts at `near`.
    #[cfg_attr(optimized, inline(always))]
    fn gap_along(&self, way: Vector3<F>, near: Vector3<F>) -> (F, Vector3<F>) {
        let length = way.length_squared().sqrt();
        let direction = way * ratio(F::one(), length);
        let front = match S::CORNERS {
            1 => return (length, direction),
            2 => self.local.b.dot(direction),
            _ => self.local.b.dot(direction).max(self.local.c.dot(direction)),
        };
        (length + near.dot(direction) - front.max(F::zero()), direction)
    }

    /// The point of the core that is nearest to `point`. Both count from the first corner.
    #[cfg_attr(optimized, inline(always))]
    fn nearest(&self, point: Vector3<F>) -> Vector3<F> {
        match S::CORNERS {
            1 => Vector3::zero(),
            2 => self.local.b * point.dot(self.per_side).clamp(F::zero(), F::one()),
            _ => self.frame.closest(self.corners.a + point).point - self.corners.a,
        }
    }
}
