//! Searches from points in which each has a limit of its own.

use core::marker::PhantomData;

use abreast_lanes::Real;

use super::base::Index;
use super::found::{Found, Match, Searched};
use super::kind::{Kind, Place};
use super::lists::list_each;
use super::neighbors::Neighbors;
use super::search::k_best::Neighbor;
use super::search::{self, Goal};
use super::traversal::probe::{Near, Probe};
use super::tree::Disc;
use crate::batch::{self, Batch, Input, Kernel, Lazy};
use crate::math::{Float, Scalar};
use crate::shape::{Aabb, Segment};
use crate::soa::{Lanes, Value, tuple_record};
use crate::{Engine, Error};

impl<K: Kind> Index<K> {
    /// [`nearest_within`](Self::nearest_within), with a greatest distance for each point.
    ///
    /// ```
    /// use abreast::{index::Neighbors, prelude::*};
    ///
    /// let cloud = PointIndex::new(&[Vec2::ZERO, Vec2::X])?;
    /// let (points, reaches) = ([Vec2::X * 3.0; 2], [1.0, 3.0]);
    /// assert_eq!(cloud.nearest_within_each(&points, &reaches).element().to_vec()?, [u32::MAX, 1]);
    ///
    /// let mut neighbors = Neighbors::new();
    /// cloud.within_radius_each(&points, &reaches, &mut neighbors, Engine::new())?;
    /// assert_eq!(neighbors.offsets(), [0, 0, 2]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn nearest_within_each(
        &self,
        points: impl Input<K::Point>,
        max_distances: impl Input<K::Scalar>,
    ) -> Lazy<impl Batch<Item = Found<K::Closest>>> {
        let search = |points: search::Queries<'_, _>, engine| {
            search::best_of_each::<K, NearWithin>(&self.tree, points, Goal::within(Float::infinity()), engine)
        };
        Searched::lazy(batch::map(WithLimit, (points, max_distances)), &self.shapes, search)
            .map(Closest::<K>(PhantomData))
    }

    /// [`within_radius`](Self::within_radius), with a radius for each point. See
    /// [`nearest_within_each`](Self::nearest_within_each) for an example.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`], or the error of an input that is a batch. `neighbors` is then unchanged.
    pub fn within_radius_each(
        &self,
        points: impl Input<K::Point>,
        radii: impl Input<K::Scalar>,
        neighbors: &mut Neighbors<K::Scalar>,
        engine: Engine,
    ) -> Result<(), Error> {
        let queries = batch::map(WithLimit, (points, radii));
        list_each::<K, NearWithin, _>(&self.tree, queries, neighbors, engine, &|query, found, list| {
            let all = found.iter().map(|&(square, element)| Neighbor { element, distance: square.sqrt() });
            list.extend(all.filter(|neighbor| neighbor.distance <= query.limit));
        })
    }
}

/// A query, and the greatest distance at which it finds anything.
#[derive(Clone, Copy)]
pub(super) struct Limited<Q, T> {
    pub(super) query: Q,
    pub(super) limit: T,
}

tuple_record!([T: Scalar, Q: Value<Scalar = T>] Limited<Q, T> { query: Q, limit: T });

/// The kernel that makes a [`Limited`].
pub(super) struct WithLimit;

impl<T: Scalar, Q: Value<Scalar = T>> Kernel<(Q, T)> for WithLimit {
    type Output = Limited<Q, T>;
    const COST: usize = 0;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(&self, both: Lanes<(Q, T), F>) -> Lanes<Limited<Q, T>, F> {
        both
    }
}

/// A little more than the greatest square whose root, less `radius`, rounds to at most `distance`. It is
/// negative if there is none. What a search finds within it must still be compared with `distance`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn squared_reach<F: Float>(distance: F, radius: F) -> F {
    let (reach, more) = (distance + radius, F::one() + F::splat(Real::EPSILON) * F::constant(4.0));
    F::select(distance.greater_eq(F::zero()), reach * reach * more + F::splat(Real::MIN_POSITIVE), -F::one())
}

/// [`Near`], within a limit for each point.
struct NearWithin;

impl<K: Kind> Probe<K> for NearWithin {
    type Query = Limited<K::Point, K::Scalar>;
    type State<F: Float> = Place<K, F>;
    const IS_DISTANCE: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn start<F: Float>((point, _): Lanes<Self::Query, F>) -> Place<K, F> {
        point
    }

    #[cfg_attr(optimized, inline(always))]
    fn limit<F: Float>((_, max_distance): Lanes<Self::Query, F>) -> F {
        squared_reach(max_distance, F::zero())
    }

    #[cfg_attr(optimized, inline(always))]
    fn measure<F: Float>(point: &Place<K, F>, element: Lanes<K::Prepared, F>) -> F {
        <Near as Probe<K>>::measure::<F>(point, element)
    }

    #[cfg_attr(optimized, inline(always))]
    fn box_bound<F: Float>(point: &Place<K, F>, bounds: Aabb<Place<K, F>>) -> F {
        <Near as Probe<K>>::box_bound::<F>(point, bounds)
    }

    #[cfg_attr(optimized, inline(always))]
    fn disc_bound<F: Float>(point: &Place<K, F>, disc: Disc<Place<K, F>>) -> F {
        <Near as Probe<K>>::disc_bound::<F>(point, disc)
    }

    #[cfg_attr(optimized, inline(always))]
    fn near_disc<F: Float>(point: &Place<K, F>, disc: Disc<Place<K, F>>, distance: F) -> F::Mask {
        <Near as Probe<K>>::near_disc::<F>(point, disc, distance)
    }

    #[cfg_attr(optimized, inline(always))]
    fn path<F: Float>(
        (point, _): Lanes<Self::Query, F>,
        bounds: Aabb<Place<K, F>>,
    ) -> (Segment<Place<K, F>>, F::Mask) {
        <Near as Probe<K>>::path::<F>(point, bounds)
    }
}

struct Closest<K>(PhantomData<K>);

impl<K: Kind> Kernel<Match<Limited<K::Point, K::Scalar>, K::Shape>> for Closest<K> {
    type Output = Found<K::Closest>;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(
        &self,
        ((point, max_distance), shape, answer): Lanes<Match<Limited<K::Point, K::Scalar>, K::Shape>, F>,
    ) -> Lanes<Self::Output, F> {
        let closest = K::closest_at::<F>(point, shape, answer.measure.sqrt(), answer.measure);
        answer.only_if(answer.measure.sqrt().less_eq(max_distance)).with::<K::Closest>(closest)
    }
}
