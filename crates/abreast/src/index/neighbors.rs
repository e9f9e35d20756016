//! Several elements for each point: the k nearest, or all within a radius.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use abreast_lanes::{Task, dispatch};

use super::nearest::squared_limit;
use super::search::single::{Collector, search};
use super::search::{Near, Queries, Sorted, Stack, finite};
use super::tree::{Tree, labelled};
use super::{Index, Kind};
use crate::batch::{Input, Plan};
use crate::math::{Float, Scalar};
use crate::soa::splat;
use crate::{Engine, Error};

/// An element near a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Neighbor<T = f32> {
    /// The number of the element.
    pub element: u32,
    /// Its distance from the point.
    pub distance: T,
}

/// A list of elements for each point, nearest first and lowest number first among equals. Searches
/// fill it, and use its memory again.
///
/// ```
/// use abreast::{index::{Neighbors, PointIndex}, prelude::*};
///
/// let cloud = PointIndex::new(&[Vec2::ZERO, Vec2::X, Vec2::X * 5.0])?;
/// let mut neighbors = Neighbors::new();
///
/// cloud.k_nearest(&[Vec2::X * 4.0], 2, &mut neighbors, Engine::new())?;
/// let nearest: Vec<_> = neighbors.items().iter().map(|near| (near.element, near.distance)).collect();
/// assert_eq!(nearest, [(2, 1.0), (1, 3.0)]);
///
/// cloud.within_radius(&[Vec2::ZERO, Vec2::Y * 9.0], 1.0, &mut neighbors, Engine::new())?;
/// assert_eq!(neighbors.iter().map(<[_]>::len).collect::<Vec<_>>(), [2, 0]);
/// # Ok::<(), abreast::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Neighbors<T = f32> {
    offsets: Vec<usize>,
    items: Vec<Neighbor<T>>,
}

impl<T> Neighbors<T> {
    /// Lists for no points.
    #[must_use]
    pub const fn new() -> Self {
        Self { offsets: Vec::new(), items: Vec::new() }
    }

    /// How many points there are lists for.
    #[must_use]
    pub fn len(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    /// Whether there are lists for no points.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The list of one point, or `None` past the last.
    #[must_use]
    pub fn get(&self, point: usize) -> Option<&[Neighbor<T>]> {
        (point < self.len()).then(|| &self.items[self.offsets[point]..self.offsets[point + 1]])
    }

    /// The list of each point.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Neighbor<T>]> {
        self.offsets.windows(2).map(|ends| &self.items[ends[0]..ends[1]])
    }

    /// Where each point's list starts in [`items`](Self::items), and where the last one ends.
    #[must_use]
    pub fn offsets(&self) -> &[usize] {
        &self.offsets
    }

    /// All lists, one after another.
    #[must_use]
    pub fn items(&self) -> &[Neighbor<T>] {
        &self.items
    }
}

impl<K: Kind> Index<K> {
    /// Finds the `k` elements nearest to each point, or all if there are fewer. See [`Neighbors`] for
    /// an example.
    ///
    /// # Errors
    /// The error of `points`, if it is a batch that has one. `neighbors` is then unchanged.
    pub fn k_nearest(
        &self,
        points: impl Input<K::Point>,
        k: usize,
        neighbors: &mut Neighbors<K::Scalar>,
        engine: Engine,
    ) -> Result<(), Error> {
        self.k_nearest_within(points, k, Float::infinity(), neighbors, engine)
    }

    /// Finds the elements that are at most `radius` from each point.
    ///
    /// # Errors
    /// As for [`k_nearest`](Self::k_nearest).
    pub fn within_radius(
        &self,
        points: impl Input<K::Point>,
        radius: K::Scalar,
        neighbors: &mut Neighbors<K::Scalar>,
        engine: Engine,
    ) -> Result<(), Error> {
        self.k_nearest_within(points, usize::MAX, radius, neighbors, engine)
    }

    /// Finds the `k` nearest of the elements that are at most `radius` from each point.
    ///
    /// # Errors
    /// As for [`k_nearest`](Self::k_nearest).
    pub fn k_nearest_within(
        &self,
        mut points: impl Input<K::Point>,
        k: usize,
        radius: K::Scalar,
        neighbors: &mut Neighbors<K::Scalar>,
        engine: Engine,
    ) -> Result<(), Error> {
        let len = points.prepare(Plan::new(engine))?;
        let limit = finite(if k == 0 { -K::Scalar::ONE } else { squared_limit(radius) });
        let sorted = Sorted::new::<K, Near>(&self.tree, Queries::new(&points, len)?, engine);
        let runs = sorted.in_runs(engine, &|tickets, points| {
            (tickets.to_vec(), dispatch(engine.backend(), Run { tree: &self.tree, points, k, limit }))
        });
        let mut lists = alloc::vec![&[][..]; sorted.len()];
        for (ticket, list) in runs.iter().flat_map(|(tickets, lists)| tickets.iter().zip(lists.iter())) {
            lists[ticket.position()] = list;
        }

        let Neighbors { offsets, items } = neighbors;
        offsets.clear();
        offsets.push(0);
        items.clear();
        items.reserve(runs.iter().map(|(_, lists)| lists.items.len()).sum());
        offsets.extend((0..sorted.len()).map(|index| {
            items.extend_from_slice(lists[sorted.position(index)]);
            items.len()
        }));
        Ok(())
    }
}

/// The `k` best so far, with the worst on top. Squared distances order as their bits do.
struct Heap<T> {
    entries: BinaryHeap<(u64, u32)>,
    k: usize,
    limit: T,
    /// The position of the last element that was taken.
    seed: Option<u32>,
}

impl<T: Scalar> Collector<T> for Heap<T> {
    #[inline(always)]
    fn capacity(&self) -> usize {
        self.k
    }

    #[inline(always)]
    fn limit(&self) -> T {
        match self.entries.peek() {
            Some(&(worst, _)) if self.entries.len() == self.k => T::from_raw(worst),
            _ => self.limit,
        }
    }

    fn offer(&mut self, measure: T, label: T, position: u32) {
        let Some(element) = labelled(label) else { return };
        let entry = (measure.to_raw(), element);
        if self.entries.len() < self.k {
            self.entries.push(entry);
        } else if let Some(mut worst) = self.entries.peek_mut().filter(|worst| entry < **worst) {
            *worst = entry;
        } else {
            return;
        }
        self.seed = Some(position);
    }
}

struct Run<'a, K: Kind> {
    tree: &'a Tree<K>,
    points: &'a [K::Point],
    k: usize,
    limit: K::Scalar,
}

impl<K: Kind> Task<K::Scalar> for Run<'_, K> {
    type Output = Neighbors<K::Scalar>;

    #[inline(always)]
    fn run<F: Float<Scalar = K::Scalar>>(self) -> Self::Output {
        let mut lists = Neighbors { offsets: alloc::vec![0], items: Vec::new() };
        let mut heap = Heap { entries: BinaryHeap::new(), k: self.k, limit: self.limit, seed: None };
        let mut stack = Stack::new(Scalar::ZERO);
        for &point in self.points {
            search::<K, Near, F>(self.tree, &splat::<K::Point, F>(point), heap.seed, &mut stack, &mut heap);
            heap.drain_into(&mut lists);
        }
        lists
    }
}

impl<T: Scalar> Heap<T> {
    fn drain_into(&mut self, lists: &mut Neighbors<T>) {
        let mut entries = core::mem::take(&mut self.entries).into_vec();
        entries.sort_unstable();
        lists.items.extend(
            entries
                .drain(..)
                .map(|(square, element)| Neighbor { element, distance: T::from_raw(square).sqrt() }),
        );
        lists.offsets.push(lists.items.len());
        self.entries = entries.into();
    }
}
