//! Several elements for each point: the k nearest, or all within a radius.

use alloc::vec::Vec;

use super::base::Index;
use super::compiled::compiled;
use super::kind::{Kind, Points};
use super::lists::Lists;
use super::nearest::squared_limit;
use super::search::k_best::{KBest, Neighbor};
use super::search::sorted::Sorted;
use super::search::{FEW_QUERIES, Queries};
use super::traversal::probe::{Near, finite};
use super::tree::Tree;
use crate::batch::{Input, Plan};
use crate::math::{Float, Scalar, Vec3};
use crate::{Engine, Error};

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
pub type Neighbors<T = f32> = Lists<Neighbor<T>>;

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
        let k = k.min(self.len()).max(1);
        k_best(&self.tree, Queries::new(&points, len, engine)?, k, limit, neighbors, engine);
        Ok(())
    }
}

compiled! {
    for [Points<Vec3>]:
    fn k_best<K: Kind>(
        tree: &Tree<K>,
        points: Queries<'_, K::Point>,
        k: usize,
        limit: K::Scalar,
        neighbors: &mut Neighbors<K::Scalar>,
        engine: Engine,
    ) {
        let fill = |points: &[K::Point], Lists { offsets, items }: &mut Neighbors<K::Scalar>| {
            offsets.clear();
            offsets.push(0);
            items.clear();
            KBest { tree, backend: engine.backend(), points, k, limit, items, ends: offsets }.search();
        };
        if points.len() <= FEW_QUERIES {
            return fill(&points.read(0..points.len()), neighbors);
        }
        let search = |points: &[K::Point]| {
            let (offsets, items) = (Vec::with_capacity(points.len() + 1), Vec::with_capacity(points.len() * k.min(64)));
            let mut lists = Lists { offsets, items };
            fill(points, &mut lists);
            lists.items.shrink_to_fit();
            lists
        };
        let sorted = Sorted::new::<K, Near>(tree, points, engine);
        if limit == finite(K::Scalar::infinity()) {
            neighbors.refill_in_place(k, &sorted, engine, &search);
        } else {
            neighbors.refill_from_runs(&sorted, engine, &search);
        }
    }
}
