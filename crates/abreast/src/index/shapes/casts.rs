//! The triangle that a moving ball or capsule touches first.

use core::marker::PhantomData;

use super::convex::{HasCore, Round};
use super::distances::is_in_range;
use super::hull::Hull;
use crate::batch::{self, Batch, Input, Kernel, Lazy};
use crate::index::found::{Found, Match, Searched};
use crate::index::kind::Triangles;
use crate::index::mesh::MeshIndex;
use crate::index::search::{self, Goal};
use crate::index::traversal::probe::Probe;
use crate::index::traversal::slabs::Slabs;
use crate::index::tree::{Disc, ROUNDING};
use crate::math::numeric::ratio;
use crate::math::{Float, Scalar, Vector, Vector3};
use crate::query::{Frame, Moving, Touch};
use crate::shape::{Aabb, Capsule, Ray, Segment, Triangle};
use crate::soa::{Lanes, to_one, tuple_record};

impl<T: Scalar> MeshIndex<T> {
    /// Finds the first triangle that each sphere or capsule touches as it moves by its motion.
    ///
    /// `t` runs from 0, also for a shape that touches at the start, to 1. The result is that of
    /// [`query::sphere_triangle_touch`](crate::query::sphere_triangle_touch) or
    /// [`query::capsule_triangle_touch`](crate::query::capsule_triangle_touch), so nothing slips between
    /// triangles. A shape so large that its square overflows, about 1e19 in `f32`, misses.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let floor = MeshIndex::new(&[Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0], &[[0, 1, 2]])?;
    /// let (ball, falls) = (Sphere::new(Vec3::new(1.0, 1.0, 3.0), 1.0), [Vec3::Z * -8.0, -Vec3::Z]);
    /// assert_eq!(floor.first_touch(ball, &falls).t().to_vec()?, [0.25, f32::INFINITY]);
    /// assert_eq!(floor.first_touch_one(ball, falls[0]).unwrap().normal, Vec3::Z);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn first_touch<S: Round<T>>(
        &self,
        shapes: impl Input<S>,
        motions: impl Input<Vector3<T>>,
    ) -> Lazy<impl Batch<Item = Found<Touch<Vector3<T>>>>> {
        let search = |casts: search::Queries<'_, _>, engine| {
            search::best_of_each::<_, FirstTouch<S>>(&self.tree, casts, Goal::within(T::ONE), engine)
        };
        Searched::lazy(batch::map(WithMotion, (shapes, motions)), &self.shapes, search).map(Contact)
    }

    /// [`first_touch`](Self::first_touch) for one shape. It allocates nothing.
    #[must_use]
    pub fn first_touch_one<S: Round<T>>(
        &self,
        shape: S,
        motion: Vector3<T>,
    ) -> Option<Found<Touch<Vector3<T>>>> {
        let element =
            search::best_of_one::<_, FirstTouch<S>>(&self.tree, ShapeCast { shape, motion }, T::ONE)?;
        let (frame, _) = Frame::new(self.shapes[element as usize]);
        let moving = moving::<S, T>(to_one(shape), motion);
        Some(Found { element, result: moving.touch_at(moving.time(frame), frame) })
    }
}

#[derive(Clone, Copy)]
struct ShapeCast<S, T> {
    shape: S,
    motion: Vector3<T>,
}

tuple_record!([T: Scalar, S: Round<T>] ShapeCast<S, T> { shape: S, motion: Vector3<T> });

#[cfg_attr(optimized, inline(always))]
fn moving<S: HasCore, F: Float>(shape: Lanes<S, F>, motion: Vector3<F>) -> Moving<F> {
    let (core, radius) = S::core::<F>(shape);
    Moving::new(Capsule::new(Segment::new(core.a, core.b), radius), motion, S::CORNERS > 1)
}

/// Looks for the first triangle that a shape touches.
struct FirstTouch<S>(PhantomData<S>);

/// A moving shape, ready to meet many bounds.
#[derive(Clone, Copy)]
struct Approach<S, F> {
    moving: Moving<F>,
    hull: Hull<S, F>,
    /// The path of the axis's start, from the origin and at unit speed.
    slabs: Slabs<Vector3<F>>,
    /// The shape's box, from that start.
    extent: Aabb<Vector3<F>>,
    size: F,
    per_length: F,
}

impl<S, F: Float> Approach<S, F> {
    /// How early the kernel and a bound can be between them, for a triangle that lies within `distance`.
    #[cfg_attr(optimized, inline(always))]
    fn margin(&self, distance: F) -> F {
        (self.size + distance) * (ROUNDING.of::<F>() * F::constant(2.0))
    }
}

impl<T: Scalar, S: Round<T>> Probe<Triangles<T>> for FirstTouch<S> {
    type Query = ShapeCast<S, T>;
    type State<F: Float> = Approach<S, F>;
    const IS_DISTANCE: bool = false;
    const PACKETS: bool = false;
    const DISCS: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn start<F: Float>((shape, motion): Lanes<Self::Query, F>) -> Approach<S, F> {
        let (moving, (core, radius)) = (moving::<S, F>(shape, motion), S::core::<F>(shape));
        let (axis, zero, radius) = (core.b - core.a, Vector3::zero(), Vector3::splat(radius));
        let extent = Aabb::new(axis.min(zero) - radius, axis.max(zero) + radius);
        Approach {
            moving,
            hull: Hull::new(core),
            slabs: Slabs::new(Ray::new(zero, moving.ahead)),
            extent,
            size: extent.size().max_element(),
            per_length: ratio(F::one(), moving.length),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn measure<F: Float>(approach: &Approach<S, F>, triangle: Frame<F>) -> F {
        approach.moving.time(triangle)
    }

    #[cfg_attr(optimized, inline(always))]
    fn box_bound<F: Float>(approach: &Approach<S, F>, bounds: Aabb<Vector3<F>>) -> F {
        // Far from the origin, the shape's extent would be lost in the box's own coordinates.
        let (start, extent) = (approach.moving.segment.start, approach.extent);
        let (low, high) = (bounds.min - start, bounds.max - start);
        let margin = Vector3::splat(approach.margin(high.max(-low).max_element()));
        approach.slabs.entry(Aabb::new(low - extent.max - margin, high - extent.min + margin))
            * approach.per_length
    }

    /// The shape goes freely as far as the ball around the disc, and from there to a plane between them.
    #[cfg_attr(optimized, inline(always))]
    fn disc_bound<F: Float>(approach: &Approach<S, F>, disc: Disc<Vector3<F>>) -> F {
        let (moving, zero) = (&approach.moving, F::zero());
        let (center, around) = (disc.center - moving.segment.start, disc.radius + disc.half_thickness);
        let reach = moving.radius + approach.margin(center.abs().max_element() + around);
        let free = moving.entry_of_point(center, reach + around).max(zero);

        let (gap, across) = approach.hull.gap_to_disc(center - moving.ahead * free, disc);
        let further = ((gap - reach) / moving.ahead.dot(across).max(zero)).max(zero);
        (free + further) * approach.per_length
    }

    #[cfg_attr(optimized, inline(always))]
    fn path<F: Float>(
        (shape, motion): Lanes<Self::Query, F>,
        _: Aabb<Vector3<F>>,
    ) -> (Segment<Vector3<F>>, F::Mask) {
        let (core, radius) = S::core::<F>(shape);
        let end = core.a + motion;
        (Segment::new(core.a, end), end.is_finite() & is_in_range(core, radius))
    }
}

struct WithMotion;

impl<T: Scalar, S: Round<T>> Kernel<(S, Vector3<T>)> for WithMotion {
    type Output = ShapeCast<S, T>;
    const COST: usize = 0;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(&self, both: Lanes<(S, Vector3<T>), F>) -> Lanes<ShapeCast<S, T>, F> {
        both
    }
}

struct Contact;

impl<T: Scalar, S: Round<T>> Kernel<Match<ShapeCast<S, T>, Triangle<Vector3<T>>>> for Contact {
    type Output = Found<Touch<Vector3<T>>>;
    const COST: usize = 500;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(
        &self,
        ((shape, motion), triangle, answer): Lanes<Match<ShapeCast<S, T>, Triangle<Vector3<T>>>, F>,
    ) -> Lanes<Self::Output, F> {
        let touch = moving::<S, F>(shape, motion).touch_at(answer.measure, Frame::new(triangle).0);
        answer.with::<Touch<Vector3<T>>>(touch)
    }
}
