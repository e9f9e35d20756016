//! Rays against triangles, and against segments in 2D.

use core::any::TypeId;
use core::marker::PhantomData;

use super::base::Index;
use super::compiled::compiled;
use super::completed::{Completed, Outcome, Rows};
use super::found::{Found, Match};
use super::kind::Triangles;
use super::search::{self, Answers, Goal, Queries};
use super::traversal::cast::{Cast, Hittable};
use super::tree::Tree;
use crate::Engine;
use crate::batch::{Batch, Input, Kernel, Lazy, name};
use crate::math::Float;
use crate::shape::Ray;
use crate::soa::{Flag, Lanes, from_one, to_one};

impl<K: Hittable> Index<K> {
    /// Finds the first element that each ray hits, from either side. No ray slips between neighbours.
    /// A direction no longer than 1e-30 along any axis in `f32`, or 1e-290 in `f64`, misses.
    ///
    /// ```
    /// use abreast::{index::SegmentIndex, prelude::*};
    ///
    /// let walls = SegmentIndex::new(&[[[4.0f32, -1.0], [4.0, 1.0]], [[2.0, -1.0], [2.0, 1.0]]])?;
    /// let rays = [Ray2::new(Vec2::ZERO, Vec2::X), Ray2::new(Vec2::ZERO, Vec2::Y)];
    /// assert_eq!(walls.first_hit(&rays).t().to_vec()?, [2.0, f32::INFINITY]);
    /// assert_eq!(walls.any_hit(&rays, 2.0).to_vec()?, [true, false]);
    /// assert_eq!(walls.first_hit_one(rays[0], 1.5), None);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn first_hit(&self, rays: impl Input<Ray<K::Point>>) -> Lazy<impl Batch<Item = Found<K::Hit>>> {
        self.first_hit_within(rays, Float::infinity())
    }

    /// Finds the first element that each ray hits at a `t` of at most `max_t`.
    pub fn first_hit_within(
        &self,
        rays: impl Input<Ray<K::Point>>,
        max_t: K::Scalar,
    ) -> Lazy<impl Batch<Item = Found<K::Hit>>> {
        self.cast(rays, max_t, false)
    }

    /// Whether each ray hits something at a `t` of at most `max_t`. Each search stops at the first
    /// element that will do. For a line of sight, aim at the target and take 1 as the limit.
    pub fn any_hit(
        &self,
        rays: impl Input<Ray<K::Point>>,
        max_t: K::Scalar,
    ) -> Lazy<impl Batch<Item = Flag<K::Scalar>>> {
        self.cast(rays, max_t, true).t().less_than(K::Scalar::infinity())
    }

    /// Finds the first element that one ray hits at a `t` of at most `max_t`. It allocates nothing.
    #[must_use]
    pub fn first_hit_one(&self, ray: Ray<K::Point>, max_t: K::Scalar) -> Option<Found<K::Hit>> {
        first_hit_one(self, ray, max_t)
    }

    fn cast(
        &self,
        rays: impl Input<Ray<K::Point>>,
        max_t: K::Scalar,
        takes_any: bool,
    ) -> Lazy<impl Batch<Item = Found<K::Hit>>> {
        Completed::<K, _, _, _>::lazy(
            rays,
            &self.shapes,
            TypeId::of::<name::t>(),
            complete::<K>,
            move |rays, engine| {
                best_of_each(&self.tree, rays, Goal { takes_any, ..Goal::within(max_t) }, engine)
            },
        )
    }
}

compiled! {
    for [Triangles<f32>]:
    fn best_of_each<K: Hittable>(
        tree: &Tree<K>,
        rays: Queries<'_, Ray<K::Point>>,
        goal: Goal<'_, Ray<K::Point>>,
        engine: Engine,
    ) -> Answers<K::Scalar> {
        search::best_of_each::<K, Cast>(tree, rays, goal, engine)
    }
}

compiled! {
    for [Triangles<f32>]:
    fn complete<K: Hittable>(outcome: &Outcome<Ray<K::Point>>, shapes: &[K::Shape], rows: &mut Rows<K::Hit>) {
        outcome.complete(shapes, Hit::<K>(PhantomData), rows);
    }
}

compiled! {
    for [Triangles<f32>]:
    fn first_hit_one<K: Hittable>(index: &Index<K>, ray: Ray<K::Point>, max_t: K::Scalar) -> Option<Found<K::Hit>> {
        let element = search::best_of_one::<K, Cast>(&index.tree, ray, max_t)?;
        let result = K::hit::<K::Scalar>(to_one(ray), to_one(index.shapes[element as usize]));
        Some(Found { element, result: from_one(result) })
    }
}

struct Hit<K>(PhantomData<K>);

impl<K: Hittable> Kernel<Match<Ray<K::Point>, K::Shape>> for Hit<K> {
    type Output = Found<K::Hit>;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(
        &self,
        (ray, shape, answer): Lanes<Match<Ray<K::Point>, K::Shape>, F>,
    ) -> Lanes<Self::Output, F> {
        answer.with::<K::Hit>(K::at(K::hit::<F>(ray, shape), answer.measure))
    }
}
