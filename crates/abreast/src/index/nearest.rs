//! The nearest element, for every kind of index.

use core::marker::PhantomData;

use super::found::Searched;
use super::search::{self, Near, from_one, to_one};
use super::{Found, Index, Kind, Match};
use crate::batch::{Batch, Input, Kernel, Lazy};
use crate::math::{Float, Scalar};
use crate::soa::{Lanes, Value};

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
        self.matches(points, max_distance, &self.shapes).map(Measure::<K>(PhantomData))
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
        let element = search::best_of_one::<K, Near>(&self.tree, point, squared_limit(max_distance))?;
        let result = K::closest::<K::Scalar>(to_one(point), to_one(self.shapes[element as usize]));
        Some(Found { element, result: from_one(result) })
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
            search::best_of_each::<K, Near>(&self.tree, points, limit, None, engine)
        })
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

    #[inline(always)]
    fn apply<F: Float>(
        &self,
        (point, shape, answer): Lanes<Match<K::Point, K::Shape>, F>,
    ) -> Lanes<Self::Output, F> {
        answer.with::<K::Closest>(K::measured(K::closest::<F>(point, shape), answer.measure))
    }
}
