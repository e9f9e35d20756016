//! Rays that each have a least and a greatest `t`, and all hits along them.

use core::marker::PhantomData;

use super::base::Index;
use super::found::{Found, Match, Searched, Succeeded};
use super::kind::Place;
use super::lists::{Lists, list_each};
use super::search::{self, Goal};
use super::traversal::cast::{Cast, Hittable};
use super::traversal::probe::Probe;
use super::tree::Disc;
use crate::batch::{self, Batch, Input, Kernel, Lazy};
use crate::math::{Float, PlainVector, Vector};
use crate::shape::{Aabb, Ray, Segment};
use crate::soa::{Flag, Lanes, from_one, to_one};
use crate::{Engine, Error};

impl<K: Hittable> Index<K> {
    /// Finds the first element that each ray hits at a `t` from its `min_t` to its `max_t`.
    ///
    /// A ray that starts on a surface needs a small `min_t` to pass it. Its `t` still counts from its origin.
    /// Nothing behind the origin is hit, even if `min_t` is negative.
    ///
    /// ```
    /// use abreast::{index::Lists, prelude::*};
    ///
    /// let walls = SegmentIndex::new(&[[[0.0f32, -1.0], [0.0, 1.0]], [[2.0, -1.0], [2.0, 1.0]]])?;
    /// let ray = Ray2::new(Vec2::ZERO, Vec2::X);
    /// assert_eq!(walls.first_hit_between(ray, &[0.0, 1e-4], f32::INFINITY).t().to_vec()?, [0.0, 2.0]);
    /// assert_eq!(walls.any_hit_between(ray, 1e-4, &[1.0, 2.0]).to_vec()?, [false, true]);
    ///
    /// let mut hits = Lists::new();
    /// walls.all_hits(ray, 0.0, f32::INFINITY, &mut hits, Engine::new())?;
    /// assert_eq!(hits.items().iter().map(|hit| hit.t).collect::<Vec<_>>(), [0.0, 2.0]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn first_hit_between(
        &self,
        rays: impl Input<Ray<K::Point>>,
        min_t: impl Input<K::Scalar>,
        max_t: impl Input<K::Scalar>,
    ) -> Lazy<impl Batch<Item = Found<K::Hit>>> {
        self.cast_between(batch::map(WithRange, (rays, min_t, max_t)), false).map(Hit::<K>(PhantomData))
    }

    /// Whether each ray hits something at a `t` from its `min_t` to its `max_t`, as a shadow ray asks. See
    /// [`first_hit_between`](Self::first_hit_between) for an example.
    pub fn any_hit_between(
        &self,
        rays: impl Input<Ray<K::Point>>,
        min_t: impl Input<K::Scalar>,
        max_t: impl Input<K::Scalar>,
    ) -> Lazy<impl Batch<Item = Flag<K::Scalar>>> {
        self.cast_between(batch::map(WithRange, (rays, min_t, max_t)), true).map(Succeeded)
    }

    /// Lists every element that each ray hits at a `t` from its `min_t` to its `max_t`, in the order of
    /// `t`, and of their numbers among equals. See [`first_hit_between`](Self::first_hit_between) for an example.
    ///
    /// A ray through a shared edge or corner hits all the elements that share it, so the count does not
    /// tell inside from outside.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`], or the error of an input that is a batch. `hits` is then unchanged.
    pub fn all_hits(
        &self,
        rays: impl Input<Ray<K::Point>>,
        min_t: impl Input<K::Scalar>,
        max_t: impl Input<K::Scalar>,
        hits: &mut Lists<Found<K::Hit>>,
        engine: Engine,
    ) -> Result<(), Error> {
        let rays = batch::map(WithRange, (rays, min_t, max_t));
        list_each::<K, CastBetween, _>(&self.tree, rays, hits, engine, &|part, found, list| {
            list.extend(found.iter().map(|&(_, element)| Found {
                element,
                result: from_one(K::hit::<K::Scalar>(
                    to_one(part.ray),
                    to_one(self.shapes[element as usize]),
                )),
            }));
        })
    }

    fn cast_between(
        &self,
        rays: impl Batch<Item = RayPart<K::Point>>,
        takes_any: bool,
    ) -> Lazy<impl Batch<Item = Match<RayPart<K::Point>, K::Shape>>> {
        Searched::lazy(rays, &self.shapes, move |rays, engine| {
            search::best_of_each::<K, CastBetween>(
                &self.tree,
                rays,
                Goal { takes_any, ..Goal::within(Float::infinity()) },
                engine,
            )
        })
    }
}

#[derive(Clone, Copy)]
struct RayPart<V: Vector> {
    ray: Ray<V>,
    min_t: V::Float,
    max_t: V::Float,
}

crate::record!(RayPart<V: PlainVector> { ray: Ray<V>, min_t: V::Float, max_t: V::Float });

struct WithRange;

impl<V: PlainVector> Kernel<(Ray<V>, V::Float, V::Float)> for WithRange {
    type Output = RayPart<V>;
    const COST: usize = 0;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(
        &self,
        (ray, min_t, max_t): Lanes<(Ray<V>, V::Float, V::Float), F>,
    ) -> RayPart<V::With<F>> {
        RayPart { ray, min_t, max_t }
    }
}

/// [`Cast`], for a part of each ray.
struct CastBetween;

impl<K: Hittable> Probe<K> for CastBetween {
    type Query = RayPart<K::Point>;
    /// The ray, and its least `t`.
    type State<F: Float> = (<Cast as Probe<K>>::State<F>, F);
    const IS_DISTANCE: bool = false;
    const IS_RAY: bool = true;
    const DISCS: bool = K::LONG;

    #[cfg_attr(optimized, inline(always))]
    fn start<F: Float>(part: RayPart<Place<K, F>>) -> Self::State<F> {
        (<Cast as Probe<K>>::start::<F>(part.ray), part.min_t)
    }

    #[cfg_attr(optimized, inline(always))]
    fn limit<F: Float>(part: RayPart<Place<K, F>>) -> F {
        part.max_t
    }

    #[cfg_attr(optimized, inline(always))]
    fn measure<F: Float>((ray, min_t): &Self::State<F>, element: Lanes<K::Prepared, F>) -> F {
        let t = <Cast as Probe<K>>::measure::<F>(ray, element);
        F::select(t.greater_eq(*min_t), t, F::infinity())
    }

    #[cfg_attr(optimized, inline(always))]
    fn box_bound<F: Float>((ray, _): &Self::State<F>, bounds: Aabb<Place<K, F>>) -> F {
        <Cast as Probe<K>>::box_bound::<F>(ray, bounds)
    }

    #[cfg_attr(optimized, inline(always))]
    fn disc_bound<F: Float>((ray, _): &Self::State<F>, rod: Disc<Place<K, F>>) -> F {
        <Cast as Probe<K>>::disc_bound::<F>(ray, rod)
    }

    #[cfg_attr(optimized, inline(always))]
    fn ray<F: Float>(part: RayPart<Place<K, F>>) -> Option<Ray<Place<K, F>>> {
        Some(part.ray)
    }

    #[cfg_attr(optimized, inline(always))]
    fn path<F: Float>(
        part: RayPart<Place<K, F>>,
        bounds: Aabb<Place<K, F>>,
    ) -> (Segment<Place<K, F>>, F::Mask) {
        let (path, meets) = <Cast as Probe<K>>::path::<F>(part.ray, bounds);
        (path, meets & part.min_t.less_eq(part.max_t))
    }
}

struct Hit<K>(PhantomData<K>);

impl<K: Hittable> Kernel<Match<RayPart<K::Point>, K::Shape>> for Hit<K> {
    type Output = Found<K::Hit>;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(
        &self,
        (part, shape, answer): Lanes<Match<RayPart<K::Point>, K::Shape>, F>,
    ) -> Lanes<Self::Output, F> {
        answer.with::<K::Hit>(K::at(K::hit::<F>(part.ray, shape), answer.measure))
    }
}
