//! The k nearest elements for each of a run of points.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use abreast_lanes::{Backend, Narrow, Task, dispatch, dispatch_narrow};

use super::gathering::{Group, Unranked};
use super::packing::{Paths, local_leaf_size};
use super::ranking::{LONGEST_IN_LANES, Rankings};
use crate::index::kind::Kind;
use crate::index::traversal::lanes::load_some;
use crate::index::traversal::probe::Near;
use crate::index::traversal::single::{self, Collector};
use crate::index::traversal::stack::Stack;
use crate::index::tree::{LeafId, Row, Tree};
use crate::math::{Float, Scalar, Vector};
use crate::soa::splat;

/// An element near a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Neighbor<T = f32> {
    /// The number of the element.
    pub element: u32,
    /// Its distance from the point.
    pub distance: T,
}

/// Appends a list of neighbors to `items` for each point, and where it ends to `ends`.
pub(crate) struct KBest<'a, K: Kind> {
    pub(crate) tree: &'a Tree<K>,
    pub(crate) backend: Backend,
    pub(crate) points: &'a [K::Point],
    /// At least 1.
    pub(crate) k: usize,
    /// The greatest squared distance. It is [`finite`](crate::index::traversal::probe::finite).
    pub(crate) limit: K::Scalar,
    pub(crate) items: &'a mut Vec<Neighbor<K::Scalar>>,
    pub(crate) ends: &'a mut Vec<usize>,
}

impl<K: Kind> KBest<'_, K> {
    pub(crate) fn search(mut self) {
        // Triangles cost so much to measure that lanes gain more across a leaf.
        if const { !K::FLAT } && self.points.len() >= 4 {
            if self.k > LONGEST_IN_LANES {
                dispatch(self.backend, AllWithin(self));
            } else {
                dispatch_narrow(self.backend, self);
            }
        } else {
            self.one_by_one(self.points);
        }
    }

    fn one_by_one(&mut self, points: &[K::Point]) -> Option<LeafId> {
        dispatch_narrow(self.backend, OneByOne { run: self, points })
    }

    /// A packet has the lanes `Q`. `gather` takes it and one of its points, and ranks each part of the lanes `F`.
    #[cfg_attr(optimized, inline(always))]
    fn in_packets<F: Float<Scalar = K::Scalar>, Q: Float<Scalar = K::Scalar>>(
        mut self,
        mut gather: impl FnMut(Group<'_, K, F, Q>, K::Point, &mut [Rankings; 2]) -> Option<LeafId>,
    ) {
        let (tree, mut seed, mut roots, mut last_len) = (self.tree, None, Vec::new(), 0);
        let mut best = [Rankings::new(self.k, self.backend), Rankings::new(self.k, self.backend)];
        for queries in self.points.chunks(Q::LANES) {
            let points = load_some::<K::Point, Q>(queries);
            let width = Paths::<K, Q>::new::<Near>(tree, points).width(0..queries.len());
            let radius = self.items.last().map_or(Scalar::ZERO, |farthest| farthest.distance);
            let size = local_leaf_size(tree, seed);
            let widest = (size + radius.min(size * Float::constant(4.0))) * Float::constant(8.0);
            let is_done = last_len < LONGEST_IN_LANES && width <= widest && {
                best.iter_mut().for_each(Rankings::clear);
                let group = Group::new(tree, points, self.k, self.limit);
                seed = gather(group, queries[queries.len() / 2], &mut best).or(seed);
                !best.iter().any(Rankings::is_too_long)
            };
            let first = self.items.len();
            if is_done {
                for (part, best) in queries.chunks(F::LANES).zip(&best) {
                    self.append::<F>(best, part.len(), &mut roots);
                }
            } else {
                seed = self.one_by_one(queries);
            }
            last_len = (self.items.len() - first) / Q::LANES;
        }
    }

    /// Appends the lists of the first so many lanes.
    #[cfg_attr(optimized, inline(always))]
    fn append<F: Float<Scalar = K::Scalar>>(
        &mut self,
        best: &Rankings,
        lanes: usize,
        roots: &mut Vec<Row<K::Scalar>>,
    ) {
        for (lane, &len) in best.take_roots::<F>(roots).iter().enumerate().take(lanes) {
            let neighbor = |(element, root): (u32, &Row<_>)| Neighbor { element, distance: root.0[lane] };
            self.items.extend(best.elements::<K::Scalar>(lane).zip(&roots[..len]).map(neighbor));
            self.ends.push(self.items.len());
        }
    }
}

impl<K: Kind> Task<K::Scalar> for KBest<'_, K> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = K::Scalar>>(mut self) {
        if const { F::LANES == 1 } {
            self.one_by_one(self.points);
        } else {
            let mut stack = Stack::new();
            self.in_packets::<F, F>(
                #[cfg_attr(optimized, inline(always))]
                |group, guide, [best, _]| group.gather_nearest(guide, &mut stack, best),
            );
        }
    }
}

/// A search whose `k` is more than a packet's lists can hold, so that only the limit counts.
struct AllWithin<'a, K: Kind>(KBest<'a, K>);

impl<K: Kind> Task<K::Scalar> for AllWithin<'_, K> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<Q: Float<Scalar = K::Scalar>>(mut self) {
        if const { Q::LANES == 1 } {
            self.0.one_by_one(self.0.points);
        } else if const { size_of::<Q>() == 16 } {
            dispatch_narrow(Backend::Wide128, self);
        } else {
            let (mut stack, mut unranked) = (Stack::new(), [Unranked::new(), Unranked::new()]);
            self.0.in_packets::<Narrow<Q>, Q>(
                #[cfg_attr(optimized, inline(always))]
                |group, _, best| group.gather_all(&mut stack, &mut unranked, best),
            );
        }
    }
}

/// It gives the last leaf that held a neighbor.
struct OneByOne<'a, 'b, K: Kind> {
    run: &'a mut KBest<'b, K>,
    points: &'a [K::Point],
}

impl<K: Kind> Task<K::Scalar> for OneByOne<'_, '_, K> {
    type Output = Option<LeafId>;

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = K::Scalar>>(self) -> Option<LeafId> {
        let (Self { run, points }, mut stack) = (self, Stack::new());
        let mut heap = Heap { entries: BinaryHeap::new(), k: run.k, limit: run.limit, leaf: None };
        for &point in points {
            if point.is_finite() {
                single::search::<K, Near, F>(run.tree, &splat::<K::Point, F>(point), &mut stack, &mut heap);
                heap.drain_into(run.items);
            }
            run.ends.push(run.items.len());
        }
        heap.leaf
    }
}

/// The `k` best so far, with the worst on top. Squared distances order as their bits do.
struct Heap<T> {
    entries: BinaryHeap<(u64, u32)>,
    k: usize,
    limit: T,
    leaf: Option<LeafId>,
}

impl<T: Scalar> Collector<T> for Heap<T> {
    #[cfg_attr(optimized, inline(always))]
    fn capacity(&self) -> usize {
        self.k
    }

    #[cfg_attr(optimized, inline(always))]
    fn limit(&self) -> T {
        match self.entries.peek() {
            Some(&(worst, _)) if self.entries.len() == self.k => T::from_raw(worst),
            _ => self.limit,
        }
    }

    #[inline(never)]
    fn offer(&mut self, measure: T, element: u32, leaf: LeafId) {
        let entry = (measure.to_raw(), element);
        self.leaf = Some(leaf);
        if self.entries.len() < self.k {
            self.entries.push(entry);
        } else if let Some(mut worst) = self.entries.peek_mut().filter(|worst| entry < **worst) {
            *worst = entry;
        }
    }
}

impl<T: Scalar> Heap<T> {
    #[inline(never)]
    fn drain_into(&mut self, items: &mut Vec<Neighbor<T>>) {
        let mut entries = core::mem::take(&mut self.entries).into_vec();
        entries.sort_unstable();
        let neighbor = |(square, element)| Neighbor { element, distance: T::from_raw(square).sqrt() };
        items.extend(entries.drain(..).map(neighbor));
        self.entries = entries.into();
    }
}
