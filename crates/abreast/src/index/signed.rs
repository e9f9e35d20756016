//! Searches that also tell the side, for indexes that have an inside.

use alloc::vec::Vec;

use super::base::Index;
use super::found::Found;
use super::kind::Kind;
use super::nearest::{best_of_each, squared_limit};
use super::search::{Goal, NOTHING};
use crate::Backend;
use crate::batch::{Batch, Input, Lazy};
use crate::math::{Float, Scalar};
use crate::soa::Flag;

/// A closure that fits [`MarkInside`](super::search::best::MarkInside).
pub(super) trait InsideTest<K: Kind>: Fn(Backend, &[K::Point], &mut [u32]) + Sync {}

impl<K: Kind, T: Fn(Backend, &[K::Point], &mut [u32]) + Sync> InsideTest<K> for T {}

/// The nearest element within `max_distance`, with a distance that is negative where `inside` says so.
pub(super) fn nearest<K: Kind>(
    index: &Index<K>,
    points: impl Input<K::Point>,
    max_distance: K::Scalar,
    inside: impl InsideTest<K>,
) -> Lazy<impl Batch<Item = Found<K::Closest>>> {
    sided(index, points, max_distance, where_found::<K>(inside))
}

/// Whether each point is on an element, or `inside` says that it is inside.
pub(super) fn contains<K: Kind>(
    index: &Index<K>,
    points: impl Input<K::Point>,
    inside: impl InsideTest<K>,
) -> Lazy<impl Batch<Item = Flag<K::Scalar>>> {
    // Asked for alone, the distance of a point inside that has found nothing is minus infinity.
    sided(index, points, Scalar::ZERO, inside).distance().less_than(K::Scalar::infinity())
}

fn sided<K: Kind>(
    index: &Index<K>,
    points: impl Input<K::Point>,
    max_distance: K::Scalar,
    inside: impl InsideTest<K>,
) -> Lazy<impl Batch<Item = Found<K::Closest>>> {
    let limit = squared_limit(max_distance);
    index.closest(points, move |points, engine| {
        best_of_each(&index.tree, points, Goal { mark_inside: Some(&inside), ..Goal::within(limit) }, engine)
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
