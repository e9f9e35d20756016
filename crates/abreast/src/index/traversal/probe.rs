//! What a search looks for. Each probe measures elements, and bounds that measure from below.

use abreast_lanes::Real;

use super::lanes::least_of_row;
use crate::index::kind::{Kind, Place};
use crate::index::tree::{Disc, Leaf, NodeId, ROUNDING, Tree, across};
use crate::math::{Float, Mask, Vector};
use crate::shape::{Aabb, Ray, Segment};
use crate::soa::{Lanes, Value, from_one, to_one};

pub(crate) trait Probe<K: Kind>: Sync + 'static {
    type Query: Value<Scalar = K::Scalar>;
    /// A query, with the work that no element changes already done.
    type State<F: Float>: Copy;
    /// Whether the measure is the squared distance from a point, which discs and groups also bound.
    const IS_DISTANCE: bool;
    /// Whether the query is a [`ray`](Self::ray), and the measure is its `t`.
    const IS_RAY: bool = false;
    /// Whether neighboring queries may search as a packet. That takes the query of a distance for a point.
    const PACKETS: bool = !Self::IS_RAY;
    /// Whether a single search asks for [`disc_bound`](Self::disc_bound).
    const DISCS: bool = Self::IS_DISTANCE;

    fn start<F: Float>(query: Lanes<Self::Query, F>) -> Self::State<F>;
    fn measure<F: Float>(state: &Self::State<F>, element: Lanes<K::Prepared, F>) -> F;
    fn box_bound<F: Float>(state: &Self::State<F>, bounds: Aabb<Place<K, F>>) -> F;

    /// The greatest measure that this query takes. If it is negative or NaN, the query finds nothing.
    #[cfg_attr(optimized, inline(always))]
    fn limit<F: Float>(_: Lanes<Self::Query, F>) -> F {
        F::infinity()
    }

    #[cfg_attr(optimized, inline(always))]
    fn disc_bound<F: Float>(_: &Self::State<F>, _: Disc<Place<K, F>>) -> F {
        F::zero()
    }

    /// False only where what the disc holds is further than `distance`.
    #[cfg_attr(optimized, inline(always))]
    fn near_disc<F: Float>(_: &Self::State<F>, _: Disc<Place<K, F>>, _distance: F) -> F::Mask {
        Mask::splat(true)
    }

    /// The query's ray, if it is one. A beam around those of its neighbors then stands for them all.
    #[cfg_attr(optimized, inline(always))]
    fn ray<F: Float>(_: Lanes<Self::Query, F>) -> Option<Ray<Place<K, F>>> {
        None
    }

    /// Where a query starts and ends its work in a tree with these bounds, and whether it has any.
    /// Queries that agree in both places visit the same nodes.
    fn path<F: Float>(
        query: Lanes<Self::Query, F>,
        bounds: Aabb<Place<K, F>>,
    ) -> (Segment<Place<K, F>>, F::Mask);

    /// Whether the end of each of these queries' paths decides its start.
    fn is_one_family<'a>(_: impl Iterator<Item = &'a Self::Query> + Clone) -> bool {
        true
    }
}

/// For one query, at most the measure of anything in each of a node's children from the slot `first` on.
#[cfg_attr(optimized, inline(always))]
pub(super) fn child_bounds<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>>(
    tree: &Tree<K>,
    state: &P::State<F>,
    node: NodeId,
    first: usize,
) -> F {
    let bound = P::box_bound::<F>(state, tree.node(node).boxes.load::<F>(first));
    match if P::DISCS { tree.discs(node) } else { None } {
        Some(discs) => P::disc_bound::<F>(state, discs.load::<F>(first)).max(bound),
        None => bound,
    }
}

/// For the query in each lane, at most the measure of anything in one child of a node.
#[cfg_attr(optimized, inline(always))]
pub(super) fn child_bound<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>>(
    tree: &Tree<K>,
    state: &P::State<F>,
    node: NodeId,
    slot: usize,
) -> F {
    let bound = P::box_bound::<F>(state, tree.node(node).boxes.splat::<F>(slot));
    match if P::DISCS { tree.discs(node) } else { None } {
        Some(discs) => P::disc_bound::<F>(state, discs.splat::<F>(slot)).max(bound),
        None => bound,
    }
}

/// For one query, the least measure in a leaf, and its slot. A leaf's elements are in the order of their numbers,
/// so the first of equals is the lowest.
#[cfg_attr(optimized, inline(always))]
pub(super) fn best_in_leaf<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>>(
    state: &P::State<F>,
    leaf: &Leaf<K>,
) -> (K::Scalar, usize) {
    let (measures, _) = across(
        #[cfg_attr(optimized, inline(always))]
        |first| {
            (P::measure::<F>(state, leaf.elements.load::<F>(first)).min(F::infinity()), Mask::splat(true))
        },
    );
    least_of_row::<F>(&measures)
}

/// [`Probe::path`] of one query, if it has one.
#[inline]
pub(crate) fn path_of<K: Kind, P: Probe<K>>(
    query: P::Query,
    bounds: Aabb<K::Point>,
) -> Option<Segment<K::Point>> {
    let (path, needed) = P::path::<K::Scalar>(to_one(query), to_one(bounds));
    needed.then(|| from_one::<Segment<K::Point>>(path))
}

/// A limit whose reach is finite, so that a bound of infinity is always beyond it. NaN admits nothing.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn finite<F: Float>(limit: F) -> F {
    F::select(limit.greater_eq(F::zero()), limit.min(F::splat(Real::MAX) * F::constant(0.5)), -F::one())
}

/// The lesser of a query's own limit and that of its batch.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn limit_of<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>>(
    query: Lanes<P::Query, F>,
    of_batch: K::Scalar,
) -> F {
    finite(P::limit::<F>(query)).min(F::splat(of_batch))
}

/// The greatest bound that can still hide a measure of `best` or less.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn reach<F: Float>(best: F) -> F {
    best * (F::one() + ROUNDING.of()) + F::splat(Real::MIN_POSITIVE)
}

/// The squared distance between two boxes.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn gap_squared<V: Vector>(a: Aabb<V>, b: Aabb<V>) -> V::Float {
    (a.min - b.max).max(b.min - a.max).max(V::zero()).length_squared()
}

/// Looks for the element nearest to a point.
pub(crate) struct Near;

impl<K: Kind> Probe<K> for Near {
    type Query = K::Point;
    type State<F: Float> = Place<K, F>;
    const IS_DISTANCE: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn start<F: Float>(point: Place<K, F>) -> Place<K, F> {
        point
    }

    #[cfg_attr(optimized, inline(always))]
    fn measure<F: Float>(point: &Place<K, F>, element: Lanes<K::Prepared, F>) -> F {
        K::distance_squared(*point, element)
    }

    #[cfg_attr(optimized, inline(always))]
    fn box_bound<F: Float>(point: &Place<K, F>, bounds: Aabb<Place<K, F>>) -> F {
        point.distance_squared(point.max(bounds.min).min(bounds.max))
    }

    #[cfg_attr(optimized, inline(always))]
    fn disc_bound<F: Float>(point: &Place<K, F>, disc: Disc<Place<K, F>>) -> F {
        if K::LONG { disc.rod_distance_squared(*point) } else { disc.distance_squared(*point) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn near_disc<F: Float>(point: &Place<K, F>, disc: Disc<Place<K, F>>, distance: F) -> F::Mask {
        disc.may_be_within(distance, *point)
    }

    #[cfg_attr(optimized, inline(always))]
    fn path<F: Float>(point: Place<K, F>, _: Aabb<Place<K, F>>) -> (Segment<Place<K, F>>, F::Mask) {
        (Segment::new(point, point), point.is_finite())
    }
}
