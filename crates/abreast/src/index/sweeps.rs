//! Moving balls against segments.

use super::found::{Found, Match, Searched};
use super::kind::{Place, Segments};
use super::search::{self, Goal};
use super::segments::SegmentIndex;
use super::traversal::probe::Probe;
use super::traversal::slabs::Slabs;
use super::tree::{Disc, ROUNDING};
use crate::batch::{self, Batch, Input, Kernel, Lazy};
use crate::math::{Float, PlainVector, Scalar, Vector};
use crate::query::{self, SegmentHit};
use crate::shape::{Aabb, Capsule, Ray, Segment, Sphere};
use crate::soa::Lanes;

impl<V: PlainVector> SegmentIndex<V> {
    /// Finds the first segment that each ball touches as it moves by its motion.
    ///
    /// `t` runs from 0, also for a ball that touches at the start, to 1. The result is that of
    /// [`query::ray_capsule`]. A ball so large that its square overflows, about 1e19 in `f32`, misses.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let walls = SegmentIndex::new(&[[[5.0f32, -1.0], [5.0, 1.0]]])?;
    /// let motions = [Vec2::X * 8.0, Vec2::X * 3.0];
    /// assert_eq!(walls.first_touch(Circle::new(Vec2::ZERO, 1.0), &motions).t().to_vec()?, [0.5, f32::INFINITY]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn first_touch(
        &self,
        balls: impl Input<Sphere<V>>,
        motions: impl Input<V>,
    ) -> Lazy<impl Batch<Item = Found<SegmentHit<V::Float>>>> {
        let search = |sweeps: search::Queries<'_, _>, engine| {
            search::best_of_each::<_, Touch>(&self.tree, sweeps, Goal::within(Scalar::ONE), engine)
        };
        Searched::lazy(batch::map(Touch, (balls, motions)), &self.shapes, search).map(Touch)
    }

    /// [`first_touch`](Self::first_touch) for one ball. It allocates nothing.
    #[must_use]
    pub fn first_touch_one(&self, ball: Sphere<V>, motion: V) -> Option<Found<SegmentHit<V::Float>>> {
        let sweep = Sweep::new(ball, motion);
        let element = search::best_of_one::<_, Touch>(&self.tree, sweep, Scalar::ONE)?;
        Some(Found { element, result: sweep.against(self.shapes[element as usize]) })
    }
}

#[derive(Clone, Copy)]
struct Sweep<V: Vector> {
    ray: Ray<V>,
    radius: V::Float,
}

crate::record!(Sweep<V: PlainVector> { ray: Ray<V>, radius: V::Float });

impl<V: Vector> Sweep<V> {
    #[cfg_attr(optimized, inline(always))]
    fn new(ball: Sphere<V>, motion: V) -> Self {
        Self { ray: Ray::new(ball.center, motion), radius: ball.radius.abs() }
    }

    #[cfg_attr(optimized, inline(always))]
    fn against(self, segment: Segment<V>) -> SegmentHit<V::Float> {
        query::ray_capsule(self.ray, Capsule::new(segment, self.radius))
    }
}

struct Touch;

impl<V: PlainVector> Probe<Segments<V>> for Touch {
    type Query = Sweep<V>;
    /// The sweep, its path from the origin, and how far boxes are grown for it.
    type State<F: Float> = (Sweep<V::With<F>>, Slabs<V::With<F>>, V::With<F>);
    const IS_DISTANCE: bool = false;
    const DISCS: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn start<F: Float>(sweep: Sweep<V::With<F>>) -> Self::State<F> {
        let Sweep { ray, radius } = sweep;
        let margin = radius + (radius + ray.direction.abs().max_element()) * ROUNDING.of();
        (sweep, Slabs::new(Ray::new(Vector::zero(), ray.direction)), Vector::splat(margin))
    }

    #[cfg_attr(optimized, inline(always))]
    fn measure<F: Float>((sweep, ..): &Self::State<F>, segment: Segment<V::With<F>>) -> F {
        sweep.against(segment).t
    }

    #[cfg_attr(optimized, inline(always))]
    fn box_bound<F: Float>(
        &(Sweep { ray, .. }, slabs, margin): &Self::State<F>,
        bounds: Aabb<V::With<F>>,
    ) -> F {
        // Far from the origin, the margin would be lost in the box's own coordinates.
        slabs.entry(Aabb::new(bounds.min - ray.origin - margin, bounds.max - ray.origin + margin))
    }

    #[cfg_attr(optimized, inline(always))]
    fn disc_bound<F: Float>(&(Sweep { ray, .. }, _, margin): &Self::State<F>, rod: Disc<V::With<F>>) -> F {
        rod.rod_entry(ray, margin.component(0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn path<F: Float>(
        Sweep { ray, radius }: Sweep<V::With<F>>,
        _: Aabb<Place<Segments<V>, F>>,
    ) -> (Segment<V::With<F>>, F::Mask) {
        let (end, diameter) = (ray.at(F::one()), radius + radius);
        // A ball whose square overflows would touch what its boxes do not, if a neighbour led it there.
        (Segment::new(ray.origin, end), end.is_finite() & (diameter * diameter).is_finite())
    }
}

impl<V: PlainVector> Kernel<(Sphere<V>, V)> for Touch {
    type Output = Sweep<V>;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(&self, (ball, motion): Lanes<(Sphere<V>, V), F>) -> Sweep<V::With<F>> {
        Sweep::new(ball, motion)
    }
}

impl<V: PlainVector> Kernel<Match<Sweep<V>, Segment<V>>> for Touch {
    type Output = Found<SegmentHit<V::Float>>;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(
        &self,
        (sweep, segment, answer): Lanes<Match<Sweep<V>, Segment<V>>, F>,
    ) -> Lanes<Self::Output, F> {
        answer.with::<SegmentHit<V::Float>>(sweep.against(segment))
    }
}
