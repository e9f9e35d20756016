//! An index of polygons with holes.

use alloc::vec::Vec;
use core::ops::Deref;

use abreast_lanes::{Task, dispatch_narrow};

use super::found::Found;
use super::inside::crossings;
use super::kind::Segments;
use super::search::INSIDE;
use super::segments::{SegmentIndex, append_line};
use super::signed::{self, InsideTest};
use super::traversal::lanes::load_some;
use super::traversal::stack::Stack;
use crate::batch::{Batch, Input, Lazy};
use crate::math::{Float, Mask, Scalar, Vector2};
use crate::query::Closest;
use crate::shape::Segment;
use crate::soa::{Element, Flag};
use crate::{Engine, Error};

/// An index of 2D polygons with holes, which knows their inside.
///
/// It dereferences to the [`SegmentIndex`] of their edges, numbered ring after ring. A ring may run
/// either way, and gets a closing edge if it does not end where it starts.
///
/// ```
/// use abreast::prelude::*;
///
/// let square = |half: f32| [[-half, -half], [half, -half], [half, half], [-half, half]];
/// let frame = PolygonIndex::new([square(4.0), square(1.0)])?;
///
/// let points = [Vec2::ZERO, Vec2::X * 3.0, Vec2::X * 6.0];
/// assert_eq!(frame.contains(&points).to_vec()?, [false, true, false]);
/// assert_eq!(frame.signed_distance(&points).to_vec()?, [1.0, -1.0, 2.0]);
///
/// let union = PolygonIndex::from_polygons([[square(4.0)], [square(1.0)]])?;
/// assert_eq!(union.contains(&points).to_vec()?, [true, true, false]);
/// # Ok::<(), abreast::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PolygonIndex<T: Scalar = f32> {
    edges: SegmentIndex<Vector2<T>>,
    /// -1 for each edge that runs with the inside on its right, and otherwise 1. Without this, crossings count by parity.
    weights: Option<Vec<i8>>,
}

impl<T: Scalar> PolygonIndex<T> {
    /// Indexes rings in any order. A point is inside if an odd number of them surround it.
    ///
    /// # Errors
    /// [`Error::NotFinite`] names the first vertex that is not, counting through all rings.
    pub fn new<E: Element<Record = Vector2<T>>>(
        rings: impl IntoIterator<Item: AsRef<[E]>>,
    ) -> Result<Self, Error> {
        Self::new_on(rings, Engine::new())
    }

    /// [`new`](Self::new), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn new_on<E: Element<Record = Vector2<T>>>(
        rings: impl IntoIterator<Item: AsRef<[E]>>,
        engine: Engine,
    ) -> Result<Self, Error> {
        Ok(Self { weights: None, ..Self::from_polygons_on([rings], engine)? })
    }

    /// Indexes polygons that may overlap, each an outer ring and then its holes. A point is inside if
    /// it is inside any. Distances are still to the nearest edge of all.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_polygons<E: Element<Record = Vector2<T>>>(
        polygons: impl IntoIterator<Item: IntoIterator<Item: AsRef<[E]>>>,
    ) -> Result<Self, Error> {
        Self::from_polygons_on(polygons, Engine::new())
    }

    /// [`from_polygons`](Self::from_polygons), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`from_polygons`](Self::from_polygons).
    pub fn from_polygons_on<E: Element<Record = Vector2<T>>>(
        polygons: impl IntoIterator<Item: IntoIterator<Item: AsRef<[E]>>>,
        engine: Engine,
    ) -> Result<Self, Error> {
        let (mut edges, mut weights, mut vertices) = (Vec::new(), Vec::new(), 0);
        for (place, ring) in polygons.into_iter().flat_map(|rings| rings.into_iter().enumerate()) {
            let first = edges.len();
            append_line(ring.as_ref(), &mut edges, &mut vertices)?;
            let Some(&Segment { start, .. }) = edges.get(first) else { continue };
            let end = edges[edges.len() - 1].end;
            edges.extend((end != start).then_some(Segment::new(end, start)));

            let from_start = |vertex: Vector2<T>| vertex.cast::<f64>() - start.cast();
            let area: f64 =
                edges[first..].iter().map(|edge| from_start(edge.start).perp_dot(from_start(edge.end))).sum();
            weights.resize(edges.len(), if (area < 0.0) == (place == 0) { -1 } else { 1 });
        }
        Ok(Self { edges: SegmentIndex::build(edges, engine)?, weights: Some(weights) })
    }

    /// Whether each point is inside or on an edge. One within rounding of an edge may get either side.
    pub fn contains(&self, points: impl Input<Vector2<T>>) -> Lazy<impl Batch<Item = Flag<T>>> {
        signed::contains(&self.edges, points, self.inside())
    }

    /// The distance from each point to the nearest edge, negative inside. It is infinity where
    /// [`nearest`](super::Index::nearest) finds nothing.
    pub fn signed_distance(&self, points: impl Input<Vector2<T>>) -> Lazy<impl Batch<Item = T>> {
        self.signed_nearest(points).distance()
    }

    /// [`nearest`](super::Index::nearest), with the [`signed_distance`](Self::signed_distance) as each
    /// `distance`. It searches once for both.
    pub fn signed_nearest(
        &self,
        points: impl Input<Vector2<T>>,
    ) -> Lazy<impl Batch<Item = Found<Closest<Vector2<T>>>>> {
        self.signed_nearest_within(points, Float::infinity())
    }

    /// [`signed_nearest`](Self::signed_nearest) for the points at most `max_distance` away, on either
    /// side. The others find nothing.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let field = PolygonIndex::new([[[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]]])?;
    /// let points = [[7.5, 4.0], [4.0, 4.0], [9.0, 4.0]];
    /// assert_eq!(field.signed_nearest_within(&points, 1.0).distance().to_vec()?, [-0.5, f64::INFINITY, 1.0]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn signed_nearest_within(
        &self,
        points: impl Input<Vector2<T>>,
        max_distance: T,
    ) -> Lazy<impl Batch<Item = Found<Closest<Vector2<T>>>>> {
        signed::nearest(&self.edges, points, max_distance, self.inside())
    }

    fn inside(&self) -> impl InsideTest<Segments<Vector2<T>>> {
        |backend, points: &[_], answers: &mut [_]| {
            dispatch_narrow(backend, Inside { polygons: self, points, answers });
        }
    }
}

impl<T: Scalar> Deref for PolygonIndex<T> {
    type Target = SegmentIndex<Vector2<T>>;

    fn deref(&self) -> &Self::Target {
        &self.edges
    }
}

struct Inside<'a, T: Scalar> {
    polygons: &'a PolygonIndex<T>,
    points: &'a [Vector2<T>],
    answers: &'a mut [u32],
}

impl<T: Scalar> Task<T> for Inside<'_, T> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = T>>(self) {
        let (PolygonIndex { edges, weights }, mut stack) = (self.polygons, Stack::new());
        for (points, answers) in self.points.chunks(F::LANES).zip(self.answers.chunks_mut(F::LANES)) {
            let points = load_some::<Vector2<T>, F>(points);
            let (count, touching) = crossings::<_, F>(&edges.tree, points, 0, weights.as_deref(), &mut stack);
            let half = count * F::constant(0.5);
            let outside = if weights.is_some() { count.equals(F::zero()) } else { half.equals(half.floor()) };
            let inside = (touching | !outside).bits();
            for (lane, answer) in answers.iter_mut().enumerate() {
                *answer |= (inside >> lane & 1) * INSIDE;
            }
        }
    }
}
