//! The nearest element, for every kind of index.

use core::any::TypeId;
use core::marker::PhantomData;

use super::base::Index;
use super::compiled::compiled;
use super::completed::{Completed, Outcome, Rows};
use super::found::{Found, Match, Searched};
use super::kind::{Kind, Triangles};
use super::search::{self, Answers, Goal, Queries};
use super::traversal::probe::Near;
use super::tree::Tree;
use crate::Engine;
use crate::batch::{Batch, Input, Kernel, Lazy, name};
use crate::math::{Float, Scalar};
use crate::soa::{Lanes, Value, from_one, to_one};

impl<K: Kind> Index<K> {
    /// Finds the element nearest to each point, and the closest point on it.
    ///
    /// A point that is not finite finds nothing, and nor does one whose squared distance passes half
    /// the largest float: from about 1e19 away in `f32`.
    pub fn nearest(&self, points: impl Input<K::Point>) -> Lazy<impl Batch<Item = Found<K::Closest>>> {
        self.nearest_within(points, Float::infinity())
    }

    /// Finds the element nearest to each point, if it is at most `max_distance` away. A small limit
    /// makes the search faster. See [`Found`] for an example.
    pub fn nearest_within(
        &self,
        points: impl Input<K::Point>,
        max_distance: K::Scalar,
    ) -> Lazy<impl Batch<Item = Found<K::Closest>>> {
        let limit = squared_limit(max_distance);
        self.closest(points, move |points, engine| {
            best_of_each(&self.tree, points, Goal::within(limit), engine)
        })
    }

    /// Finds the element nearest to one point, if it is at most `max_distance` away. It allocates nothing.
    ///
    /// ```
    /// use abreast::{index::SegmentIndex, prelude::*};
    ///
    /// let road = SegmentIndex::from_polylines([&[Vec2::ZERO, Vec2::X, Vec2::ONE]])?;
    /// let found = road.nearest_one(Vec2::new(3.0, 0.5), f32::INFINITY).unwrap();
    /// assert_eq!((found.element, found.distance, found.t), (1, 2.0, 0.5));
    /// # Ok::<(), abreast::Error>(())
    /// ```
    #[must_use]
    pub fn nearest_one(&self, point: K::Point, max_distance: K::Scalar) -> Option<Found<K::Closest>> {
        nearest_one(self, point, squared_limit(max_distance))
    }

    /// The closest point on the element that `search` finds for each point. Its distance is negative inside.
    pub(super) fn closest(
        &self,
        points: impl Input<K::Point>,
        search: impl Fn(Queries<'_, K::Point>, Engine) -> Answers<K::Scalar> + Sync,
    ) -> Lazy<impl Batch<Item = Found<K::Closest>>> {
        let measure = TypeId::of::<name::distance_squared>();
        Completed::<K, _, _, _>::lazy(points, &self.shapes, measure, complete::<K>, search)
    }

    /// Searches, and gives each point the row of `table` that has the number of its nearest element.
    pub(crate) fn matches<R: Value<Scalar = K::Scalar>>(
        &self,
        points: impl Input<K::Point>,
        max_distance: K::Scalar,
        table: &[R],
    ) -> Lazy<impl Batch<Item = Match<K::Point, R>>> {
        let limit = squared_limit(max_distance);
        Searched::lazy(points, table, move |points, engine| {
            best_of_each(&self.tree, points, Goal::within(limit), engine)
        })
    }
}

compiled! {
    for [Triangles<f32>]:
    pub(super) fn best_of_each<K: Kind>(
        tree: &Tree<K>,
        points: Queries<'_, K::Point>,
        goal: Goal<'_, K::Point>,
        engine: Engine,
    ) -> Answers<K::Scalar> {
        search::best_of_each::<K, Near>(tree, points, goal, engine)
    }
}

compiled! {
    for [Triangles<f32>]:
    fn complete<K: Kind>(outcome: &Outcome<K::Point>, shapes: &[K::Shape], rows: &mut Rows<K::Closest>) {
        outcome.complete(shapes, Measure::<K>(PhantomData), rows);
    }
}

compiled! {
    for [Triangles<f32>]:
    fn nearest_one<K: Kind>(index: &Index<K>, point: K::Point, limit: K::Scalar) -> Option<Found<K::Closest>> {
        let element = search::best_of_one::<K, Near>(&index.tree, point, limit)?;
        let result = K::closest::<K::Scalar>(to_one(point), to_one(index.shapes[element as usize]));
        Some(Found { element, result: from_one(result) })
    }
}

/// The greatest square whose root rounds to at most `distance`.
pub(super) fn squared_limit<T: Scalar>(distance: T) -> T {
    let square = distance * distance;
    if !(distance >= T::ZERO && square < T::MAX) {
        return if distance >= T::ZERO { square } else { -T::ONE };
    }
    // The answer is within three floats of the square, which is positive, so its bits count up with it.
    let mut near = (square.to_raw().saturating_sub(1)..=square.to_raw() + 3).rev().map(T::from_raw);
    near.find(|limit| limit.sqrt() <= distance).unwrap_or(T::ZERO)
}

struct Measure<K>(PhantomData<K>);

impl<K: Kind> Kernel<Match<K::Point, K::Shape>> for Measure<K> {
    type Output = Found<K::Closest>;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(
        &self,
        (point, shape, answer): Lanes<Match<K::Point, K::Shape>, F>,
    ) -> Lanes<Self::Output, F> {
        let distance = answer.measure.sqrt();
        // Subtracting from zero keeps a point on the surface at +0.
        let distance = F::select(answer.is_inside(), F::zero() - distance, distance);
        answer.with::<K::Closest>(K::closest_at::<F>(point, shape, distance, answer.measure))
    }
}
