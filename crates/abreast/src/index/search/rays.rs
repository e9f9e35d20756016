//! The first hits of a run of rays: in beams where they run close together, and in turns elsewhere.

use alloc::vec::Vec;

use abreast_lanes::bits::SetBits;
use abreast_lanes::{Backend, Task, dispatch_narrow};

use super::packing::local_leaf_size;
use super::run::{BestOfLanes, NOTHING, Run};
use crate::index::kind::{Kind, Place, nothing};
use crate::index::traversal::beam::{self, PACKETS};
use crate::index::traversal::lanes::{greatest_lane, load_some};
use crate::index::traversal::probe::{Probe, limit_of};
use crate::index::traversal::slabs::Beam;
use crate::index::traversal::stack::Stack;
use crate::math::{Float, Mask, Vector};
use crate::shape::{Aabb, Ray};
use crate::soa::splat;

/// Up to this many rays gain nothing from each other.
const FEW_RAYS: usize = 3;

/// A beam whose sides add up to more leaves than this opens more of them than its rays would in turns.
const WIDEST_BEAM: f64 = 12.0;

pub(super) fn search<K: Kind, P: Probe<K>>(run: Run<'_, K, P>) {
    if run.backend == Backend::Scalar || run.queries.len() <= FEW_RAYS {
        return run.search();
    }
    dispatch_narrow(run.backend, Rays(run));
}

struct Rays<'a, K: Kind, P: Probe<K>>(Run<'a, K, P>);

impl<K: Kind, P: Probe<K>> Task<K::Scalar> for Rays<'_, K, P> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = K::Scalar>>(mut self) {
        if const { F::LANES == 1 } {
            return self.0.search();
        }
        self.0.found.fill(NOTHING);
        let (mut stack, mut loners) = (Stack::new(), Vec::new());
        for first in (0..self.0.queries.len()).step_by(PACKETS * F::LANES) {
            let left = self.in_a_beam::<F>(first, &mut stack);
            loners.extend(SetBits(left).map(|at| first + at));
        }
        if !loners.is_empty() {
            self.0.in_turns::<F>(&loners);
        }
    }
}

impl<K: Kind, P: Probe<K>> Rays<'_, K, P> {
    /// Searches for the rays from `first` on if they make a thin beam. If not, it gives a bit for each that needs a search.
    #[cfg_attr(optimized, inline(always))]
    fn in_a_beam<F: Float<Scalar = K::Scalar>>(&mut self, first: usize, stack: &mut Stack<K::Scalar>) -> u32 {
        let Run { tree, queries, .. } = self.0;
        let mut bundle =
            Bundle::<K, F> { origins: nothing(), directions: nothing(), limit: -F::one(), needed: 0 };
        const { assert!(PACKETS == 4) };
        let mut packets = [
            self.packet::<F>(first, 0, &mut bundle),
            self.packet::<F>(first, F::LANES, &mut bundle),
            self.packet::<F>(first, 2 * F::LANES, &mut bundle),
            self.packet::<F>(first, 3 * F::LANES, &mut bundle),
        ];
        let len = (queries.len() - first).min(PACKETS * F::LANES);
        let needed = bundle.needed & u32::MAX >> (32 - len);
        if needed == 0 {
            return 0;
        }
        let bounds = splat::<Aabb<K::Point>, F>(tree.bounds);
        let beam = Beam::around::<K::Point>(bundle.origins, bundle.directions);
        let width = beam.width(bounds, F::splat(greatest_lane(bundle.limit))).lane(0);
        let is_thin = width <= local_leaf_size(tree, None) * Float::constant(WIDEST_BEAM);
        if !is_thin {
            return needed;
        }
        beam::search::<K, P, F, _>(tree, beam, &mut packets, stack);
        let answers =
            self.0.found[first..].chunks_mut(F::LANES).zip(self.0.measures[first..].chunks_mut(F::LANES));
        for ((_, best), (found, measures)) in packets.iter().zip(answers) {
            best.write(found, measures);
        }
        0
    }

    /// The packet that starts `offset` rays after `first`. It joins `bundle`. The last ray stands in for those past the end.
    #[cfg_attr(optimized, inline(always))]
    fn packet<F: Float<Scalar = K::Scalar>>(
        &self,
        first: usize,
        offset: usize,
        bundle: &mut Bundle<K, F>,
    ) -> (P::State<F>, BestOfLanes<F>) {
        let Run { tree, queries, limit, takes_any, .. } = self.0;
        let lanes = load_some::<P::Query, F>(&queries[(first + offset).min(queries.len() - 1)..]);
        let (_, needed) = P::path::<F>(lanes, splat::<Aabb<K::Point>, F>(tree.bounds));
        let limit = F::select(needed, limit_of::<K, P, F>(lanes, limit), -F::one());
        if let Some(Ray { origin, direction }) = P::ray::<F>(lanes) {
            bundle.origins = grown(bundle.origins, origin, needed);
            bundle.directions = grown(bundle.directions, direction, needed);
        }
        bundle.limit = bundle.limit.max(limit);
        bundle.needed |= needed.bits() << offset;
        (P::start::<F>(lanes), BestOfLanes::new(limit, None, takes_any))
    }
}

/// What the rays of some packets span between them, lane by lane.
struct Bundle<K: Kind, F: Float> {
    origins: Aabb<Place<K, F>>,
    directions: Aabb<Place<K, F>>,
    limit: F,
    /// A bit for each ray that needs a search. The others span nothing.
    needed: u32,
}

#[cfg_attr(optimized, inline(always))]
fn grown<V: Vector>(bounds: Aabb<V>, point: V, counts: <V::Float as Float>::Mask) -> Aabb<V> {
    Aabb::new(
        V::select(counts, bounds.min.min(point), bounds.min),
        V::select(counts, bounds.max.max(point), bounds.max),
    )
}
