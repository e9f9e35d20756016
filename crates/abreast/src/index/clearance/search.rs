//! The search of two meshes for their nearest pairs of triangles.

use alloc::vec::Vec;

use abreast_lanes::{Backend, Task, dispatch_narrow};

use super::gaps::{between_discs, triangles_may_be_within};
use super::placement::Placement;
use super::result::Clearance;
use crate::index::kind::Triangles;
use crate::index::limits::squared_reach;
use crate::index::mesh::MeshIndex;
use crate::index::traversal::pairs::{self, PairVisitor, Volume};
use crate::index::traversal::probe::{finite, gap_squared, reach};
use crate::index::tree::{Leaf, Slots, WIDTH, across};
use crate::math::{Float, Scalar, Transform3, Vector3};
use crate::query::{self, Frame, Way};
use crate::shape::{Aabb, Triangle};
use crate::soa::{gather_elements, splat};

/// A mesh, and another that a pose places beside it.
#[derive(Clone, Copy)]
pub(super) struct Meshes<'a, T: Scalar>(pub(super) &'a MeshIndex<T>, pub(super) &'a MeshIndex<T>);

/// Which of the pairs within the limit a search is after.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Nearest,
    Any,
}

/// A squared distance, and a triangle of each mesh. Pairs rank as these tuples do.
type Pair<T> = (T, u32, u32);

impl<T: Scalar> Meshes<'_, T> {
    pub(super) fn best(
        self,
        backend: Backend,
        pose: Transform3<T>,
        max_distance: T,
        goal: Goal,
    ) -> Option<Clearance<T>> {
        let placement = self.place(pose)?;
        // The squared reach of 0 would let a search for any pair stop at one that does not quite touch.
        let limit = if max_distance == T::ZERO { T::ZERO } else { squared_reach(max_distance, T::ZERO) };
        let mut best = Best { pair: (finite(limit), u32::MAX, u32::MAX), goal };
        dispatch_narrow(backend, Search { meshes: self, pose, keeper: &mut best });
        (best.pair.1 != u32::MAX)
            .then(|| self.finish(&placement, best.pair))
            .filter(|found| found.distance <= max_distance)
    }

    pub(super) fn all(self, backend: Backend, pose: Transform3<T>, max_distance: T) -> Vec<Clearance<T>> {
        let Some(placement) = self.place(pose) else { return Vec::new() };
        let limit = finite(squared_reach(max_distance, T::ZERO));
        let mut all = All { pairs: Vec::new(), limit };
        dispatch_narrow(backend, Search { meshes: self, pose, keeper: &mut all });
        all.pairs.sort_unstable_by_key(|&(square, a, b)| (square.to_raw(), a, b));
        let found = all.pairs.into_iter().map(|pair| self.finish(&placement, pair));
        found.filter(|found| found.distance <= max_distance).collect()
    }

    /// `None` where there is nothing to search.
    fn place(self, pose: Transform3<T>) -> Option<Placement<T>> {
        let placement = Placement::new(pose, self.1.tree.bounds);
        (!self.0.is_empty() && !self.1.is_empty() && placement.is_in_range(self.1.tree.bounds))
            .then_some(placement)
    }

    fn finish(self, placement: &Placement<T>, (_, element_a, element_b): Pair<T>) -> Clearance<T> {
        let (a, b) = (self.0.elements()[element_a as usize], self.1.elements()[element_b as usize]);
        Clearance { element_a, element_b, result: query::triangle_triangle(a, placement.triangle(b)) }
    }
}

/// Keeps some of the pairs that a search measures.
trait Keeper<T> {
    /// How many copies of one triangle can matter.
    const COPIES: usize;

    /// The greatest squared distance that it would still take. It is negative once it has enough.
    fn limit(&self) -> T;
    /// False if it would not take these triangles, however near they were.
    fn could_take(&self, a: u32, b: u32) -> bool;
    fn offer(&mut self, pair: Pair<T>);
}

struct Best<T> {
    pair: Pair<T>,
    goal: Goal,
}

impl<T: Scalar> Keeper<T> for Best<T> {
    const COPIES: usize = 1;

    #[inline]
    fn limit(&self) -> T {
        if self.goal == Goal::Any && self.pair.1 != u32::MAX { -T::ONE } else { self.pair.0 }
    }

    #[inline]
    fn could_take(&self, a: u32, b: u32) -> bool {
        (T::ZERO, a, b) < self.pair
    }

    #[inline]
    fn offer(&mut self, pair: Pair<T>) {
        if pair < self.pair {
            self.pair = pair;
        }
    }
}

struct All<T> {
    pairs: Vec<Pair<T>>,
    limit: T,
}

impl<T: Scalar> Keeper<T> for All<T> {
    const COPIES: usize = usize::MAX;

    #[inline]
    fn limit(&self) -> T {
        self.limit
    }

    #[inline]
    fn could_take(&self, _: u32, _: u32) -> bool {
        true
    }

    #[inline]
    fn offer(&mut self, pair: Pair<T>) {
        if pair.0 <= self.limit {
            self.pairs.push(pair);
        }
    }
}

struct Search<'a, T: Scalar, C> {
    meshes: Meshes<'a, T>,
    pose: Transform3<T>,
    keeper: &'a mut C,
}

impl<T: Scalar, C: Keeper<T>> Task<T> for Search<'_, T, C> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = T>>(self) {
        let Self { meshes, pose, keeper } = self;
        let bounds = splat::<Aabb<Vector3<T>>, F>(meshes.1.tree.bounds);
        let placement = Placement::new(splat::<Transform3<T>, F>(pose), bounds);
        let mut visitor = Visitor { meshes, placement, keeper, waiting: [[0; QUEUE]; 2], len: 0 };
        pairs::search::<Triangles<T>, F, _>([&meshes.0.tree, &meshes.1.tree], &mut visitor);
        if visitor.len > 0 {
            visitor.measure_packet();
        }
    }
}

/// All pairs of two leaves, and less than a packet from before.
const QUEUE: usize = WIDTH * WIDTH + WIDTH;

/// Few pairs of two leaves pass their bounds, and measuring is dear. So they wait until they fill a packet.
struct Visitor<'a, F: Float<Scalar: Scalar>, C> {
    meshes: Meshes<'a, F::Scalar>,
    placement: Placement<F>,
    keeper: &'a mut C,
    /// The triangles of each mesh in the pairs that wait.
    waiting: [[u32; QUEUE]; 2],
    len: usize,
}

impl<T: Scalar, F: Float<Scalar = T>, C: Keeper<T>> Visitor<'_, F, C> {
    /// Measures the last pairs that wait. Spare lanes read what the queue held before.
    #[cfg_attr(optimized, inline(always))]
    fn measure_packet(&mut self) {
        let first = self.len.saturating_sub(F::LANES);
        let (own, others) = (&self.waiting[0][first..], &self.waiting[1][first..]);
        let a = gather_elements::<Triangle<Vector3<T>>, F>(self.meshes.0.elements(), own);
        let b = self
            .placement
            .triangle(gather_elements::<Triangle<Vector3<T>>, F>(self.meshes.1.elements(), others));
        let squares = Way::to_triangle(Frame::new(b).0, Frame::new(a).0).length_squared;
        for lane in 0..self.len - first {
            self.keeper.offer((squares.lane(lane), own[lane], others[lane]));
        }
        self.len = first;
    }
}

impl<T: Scalar, F: Float<Scalar = T>, C: Keeper<T>> PairVisitor<Triangles<T>, F> for Visitor<'_, F, C> {
    const COPIES: usize = C::COPIES;

    #[cfg_attr(optimized, inline(always))]
    fn reach(&self) -> T {
        reach(self.keeper.limit())
    }

    #[cfg_attr(optimized, inline(always))]
    fn scale(&self) -> T {
        self.placement.stretch.lane(0)
    }

    #[cfg_attr(optimized, inline(always))]
    fn bound(&self, first: Volume<Vector3<F>>, second: Volume<Vector3<F>>) -> F {
        let bound = gap_squared(first.bounds, self.placement.aabb(second.bounds));
        match (first.disc, second.disc) {
            (Some(own), Some(other)) => between_discs(own, self.placement.disc(other)).max(bound),
            _ => bound,
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn leaves(&mut self, first: &Leaf<Triangles<T>>, second: &Leaf<Triangles<T>>) {
        let distance = F::splat(self.reach()).sqrt();
        for slot in Slots(second.filled().into()) {
            let other = second.elements.splat::<F>(slot);
            let other = (self.placement.triangle(other.corners), self.placement.direction(other.normal));
            let (_, near) = across(
                #[cfg_attr(optimized, inline(always))]
                |start| {
                    let own = first.elements.load::<F>(start);
                    (F::zero(), triangles_may_be_within(distance, (own.corners, own.normal), other))
                },
            );
            for own in near.among(first.filled()) {
                let (a, b) = (first.element(own), second.element(slot));
                (self.waiting[0][self.len], self.waiting[1][self.len]) = (a, b);
                self.len += usize::from(self.keeper.could_take(a, b));
            }
        }
        while self.len >= F::LANES {
            self.measure_packet();
        }
    }
}
