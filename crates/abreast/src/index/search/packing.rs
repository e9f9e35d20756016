//! Whether neighboring queries lie close enough to search as a packet.

use core::ops::Range;

use abreast_lanes::MAX_LANES;

use super::queries::Queries;
use crate::index::kind::Kind;
use crate::index::traversal::probe::{Probe, path_of};
use crate::index::tree::{LeafId, Tree};
use crate::math::{Float, Mask, Scalar, Vector};
use crate::shape::{Aabb, Segment};
use crate::soa::{Lanes, Record, in_lane, splat};

/// Up to this many queries, sorting costs more than it gains.
pub(crate) const FEW_QUERIES: usize = 256;

/// Whether a batch is best searched in the order that it has: it is short, or coherent already, as a
/// camera's rays are.
pub(super) fn is_in_order<K: Kind, P: Probe<K>>(tree: &Tree<K>, queries: Queries<'_, P::Query>) -> bool {
    const SAMPLES: usize = 48;
    if queries.len() <= FEW_QUERIES {
        return true;
    }
    // Sorted points make far tighter packets than a scanner's rows do. Rays gain little from more than a warm cache.
    let leaves = match (P::IS_DISTANCE, P::IS_RAY) {
        (true, _) => 0.5,
        (_, true) => 16.0,
        _ => 2.0,
    };
    let widest = tree.leaf_size * Float::constant(leaves);
    let (mut tight, mut loose) = (0, 0);
    for packet in queries.sample(SAMPLES.min(queries.len() / FEW_QUERIES + 4), MAX_LANES).chunks(MAX_LANES) {
        match [0, MAX_LANES / 2, MAX_LANES - 1].map(|lane| path_of::<K, P>(packet[lane], tree.bounds)) {
            [Some(a), Some(b), Some(c)] if width([a, b, c]) <= widest => tight += 1,
            [None, None, None] => {}
            _ => loose += 1,
        }
    }
    tight > 3 * loose
}

/// How far apart some paths lie. Along a curve, the first, the middle and the last tell about all.
#[cfg_attr(optimized, inline(always))]
fn width<V: Vector>([a, b, c]: [Segment<V>; 3]) -> V::Float {
    let starts = a.start.max(b.start).max(c.start) - a.start.min(b.start).min(c.start);
    starts.max(a.end.max(b.end).max(c.end) - a.end.min(b.end).min(c.end)).max_element()
}

/// The [`Probe::path`] of the query in each lane.
pub(super) struct Paths<K: Kind, Q: Float> {
    paths: <Segment<K::Point> as Record>::Fields<Q>,
    /// A bit for each lane that has one.
    needed: u32,
}

impl<K: Kind, Q: Float<Scalar = K::Scalar>> Paths<K, Q> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new<P: Probe<K>>(tree: &Tree<K>, queries: Lanes<P::Query, Q>) -> Self {
        let (paths, needed) = P::path::<Q>(queries, splat::<Aabb<K::Point>, Q>(tree.bounds));
        Self { paths: Segment::<K::Point>::split::<Q>(paths), needed: needed.bits() }
    }

    /// A bit for each of `lanes` that needs a search, from the first of them.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn needed(&self, lanes: Range<usize>) -> u32 {
        self.needed >> lanes.start & ((1 << lanes.len()) - 1)
    }

    /// How far apart the paths in `lanes` lie. It is NaN if one needs no search, or if they are too few for a packet.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn width(&self, lanes: Range<usize>) -> K::Scalar {
        if lanes.len() < 3 || self.needed(lanes.clone()).count_ones() as usize != lanes.len() {
            return Float::constant(f64::NAN);
        }
        width([
            in_lane::<Segment<K::Point>, Q>(&self.paths, lanes.start),
            in_lane::<Segment<K::Point>, Q>(&self.paths, lanes.start + lanes.len() / 2),
            in_lane::<Segment<K::Point>, Q>(&self.paths, lanes.end - 1),
        ])
    }
}

/// The size of the leaf where the last search ended, or else of an average one.
#[cfg_attr(optimized, inline(always))]
pub(super) fn local_leaf_size<K: Kind>(tree: &Tree<K>, leaf: Option<LeafId>) -> K::Scalar {
    match leaf {
        _ if tree.is_small() => Float::infinity(),
        Some(leaf) => tree.size_at(tree.parent_of(leaf)),
        None => tree.leaf_size.max(K::Scalar::ZERO),
    }
}
