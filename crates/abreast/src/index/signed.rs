//! Searches that also tell the side, for indexes that have an inside.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::found::{Searched, Succeeded};
use super::nearest::squared_limit;
use super::search::{self, NOTHING, Near};
use super::{Found, Index, Kind, Match, Segments, Triangles};
use crate::Backend;
use crate::batch::{Batch, Input, Kernel, Lazy};
use crate::math::{Float, PlainVector, Scalar};
use crate::soa::{Flag, Lanes};

/// A closure that fits [`search::MarkInside`].
pub(super) trait InsideTest<K: Kind>: Fn(Backend, &[K::Point], &mut [u32]) + Sync {}

impl<K: Kind, T: Fn(Backend, &[K::Point], &mut [u32]) + Sync> InsideTest<K> for T {}

/// A kind whose elements can bound something.
pub(super) trait Boundary: Kind {
    fn distance<F: Float>(closest: &mut Lanes<Self::Closest, F>) -> &mut F;
}

impl<T: Scalar> Boundary for Triangles<T> {
    #[inline(always)]
    fn distance<F: Float>(closest: &mut Lanes<Self::Closest, F>) -> &mut F {
        &mut closest.distance
    }
}

impl<V: PlainVector> Boundary for Segments<V> {
    #[inline(always)]
    fn distance<F: Float>(closest: &mut Lanes<Self::Closest, F>) -> &mut F {
        &mut closest.distance
    }
}

/// The nearest element within `max_distance`, with a distance that is negative where `inside` says so.
pub(super) fn nearest<K: Boundary>(
    index: &Index<K>,
    points: impl Input<K::Point>,
    max_distance: K::Scalar,
    inside: impl InsideTest<K>,
) -> Lazy<impl Batch<Item = Found<K::Closest>>> {
    sided(index, points, max_distance, where_found::<K>(inside)).map(Sign::<K>(PhantomData))
}

/// Whether each point is on an element, or `inside` says that it is inside.
pub(super) fn contains<K: Kind>(
    index: &Index<K>,
    points: impl Input<K::Point>,
    inside: impl InsideTest<K>,
) -> Lazy<impl Batch<Item = Flag<K::Scalar>>> {
    sided(index, points, Scalar::ZERO, inside).map(Succeeded)
}

fn sided<K: Kind>(
    index: &Index<K>,
    points: impl Input<K::Point>,
    max_distance: K::Scalar,
    inside: impl InsideTest<K>,
) -> Lazy<impl Batch<Item = Match<K::Point, K::Shape>>> {
    let limit = squared_limit(max_distance);
    Searched::lazy(points, &index.shapes, move |points, engine| {
        search::best_of_each::<K, Near>(&index.tree, points, limit, Some(&inside), engine)
    })
}

/// Spares the test for the points that found nothing, which under a small limit are most.
fn where_found<K: Kind>(inside: impl InsideTest<K>) -> impl InsideTest<K> {
    move |backend, points: &[K::Point], answers: &mut [u32]| {
        if !answers.contains(&NOTHING) {
            return inside(backend, points, answers);
        }
        let pairs = points.iter().copied().zip(answers.iter().copied());
        let (near, mut found): (Vec<_>, Vec<_>) = pairs.filter(|&(_, answer)| answer != NOTHING).unzip();
        inside(backend, &near, &mut found);
        for (answer, marked) in answers.iter_mut().filter(|answer| **answer != NOTHING).zip(found) {
            *answer = marked;
        }
    }
}

struct Sign<K>(PhantomData<K>);

impl<K: Boundary> Kernel<Match<K::Point, K::Shape>> for Sign<K> {
    type Output = Found<K::Closest>;

    #[inline(always)]
    fn apply<F: Float>(
        &self,
        (point, shape, answer): Lanes<Match<K::Point, K::Shape>, F>,
    ) -> Lanes<Self::Output, F> {
        let mut closest = K::measured(K::closest::<F>(point, shape), answer.measure);
        let distance = K::distance::<F>(&mut closest);
        // Subtracting from zero keeps a point on the surface at +0.
        *distance = F::select(answer.is_inside(), F::zero() - *distance, *distance);
        answer.with::<K::Closest>(closest)
    }
}
