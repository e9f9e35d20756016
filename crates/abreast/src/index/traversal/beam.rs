//! The search of rays that run close together, as a camera's do. One beam goes through the tree for them all.

use abreast_lanes::bits::SetBits;

use super::lanes::greatest_lane;
use super::packet_search::PacketCollector;
use super::probe::{Probe, child_bound, reach};
use super::single::{Visitor, traverse};
use super::slabs::Beam;
use super::stack::Stack;
use crate::index::kind::{Kind, Place};
use crate::index::tree::{LeafId, NodeId, Row, SlotRecords, Slots, Tree, WIDTH, across, label, widened};
use crate::math::{Float, Mask};
use crate::shape::Aabb;

/// How many packets share a beam. Each pair of a packet and a slot has a bit in a `u32`.
pub(crate) const PACKETS: usize = 4;

/// Offers each packet's collector every element that one of its rays may hit within its limit.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn search<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>, C: PacketCollector<F>>(
    tree: &Tree<K>,
    beam: Beam<Place<K, F>>,
    packets: &mut [(P::State<F>, C); PACKETS],
    stack: &mut Stack<K::Scalar>,
) {
    let mut search = Search::<K, P, F, C> { tree, beam, packets, farthest: Float::zero() };
    search.tighten();
    traverse::<K, F, _>(tree, stack, &mut search);
}

struct Search<'a, K: Kind, P: Probe<K>, F: Float, C> {
    tree: &'a Tree<K>,
    beam: Beam<Place<K, F>>,
    packets: &'a mut [(P::State<F>, C); PACKETS],
    /// The greatest bound that matters to any ray.
    farthest: K::Scalar,
}

impl<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>, C: PacketCollector<F>> Search<'_, K, P, F, C> {
    #[cfg_attr(optimized, inline(always))]
    fn tighten(&mut self) {
        let mut limit = -F::one();
        for (_, found) in &*self.packets {
            limit = limit.max(found.limit());
        }
        self.farthest = reach(greatest_lane(limit));
    }

    /// A bit for each packet in which a ray reaches the leaf.
    #[cfg_attr(optimized, inline(always))]
    fn packets_at(&self, leaf: LeafId) -> u32 {
        let (link, mut packets) = (self.tree.parent_of(leaf), 0);
        for (at, (state, found)) in self.packets.iter().enumerate() {
            let bound = child_bound::<K, P, F>(self.tree, state, link.node, link.slot.into());
            packets |= u32::from(bound.less_eq(reach(found.limit())).any()) << at;
        }
        packets
    }
}

impl<K: Kind, P: Probe<K>, F: Float<Scalar = K::Scalar>, C: PacketCollector<F>> Visitor<K>
    for Search<'_, K, P, F, C>
{
    #[cfg_attr(optimized, inline(always))]
    fn reach(&self) -> K::Scalar {
        self.farthest
    }

    #[cfg_attr(optimized, inline(always))]
    fn children(&self, id: NodeId) -> (Row<K::Scalar>, Slots) {
        let node = self.tree.node(id);
        let (bounds, slots) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| self.beam.entry(node.boxes.load::<F>(first), F::splat(self.farthest)),
        );
        (bounds, slots.among(node.children_for(1)))
    }

    /// An element's box turns a packet away at a fifth of the cost of the element itself.
    #[cfg_attr(optimized, inline(always))]
    fn leaf(&mut self, id: LeafId) {
        let packets = self.packets_at(id);
        if packets == 0 {
            return;
        }
        let (leaf, mut boxes) = (self.tree.leaf(id), SlotRecords::<Aabb<K::Point>>::default());
        let (_, slots) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| {
                let own = widened(K::prepared_bounds::<F>(leaf.elements.load::<F>(first)));
                boxes.store::<F>(first, own);
                self.beam.entry(own, F::splat(self.farthest))
            },
        );
        let mut pairs = 0;
        for at in SetBits(packets) {
            pairs |= slots.among(leaf.filled()).0 << (at * WIDTH);
        }
        for pair in SetBits(pairs) {
            let (state, found) = &self.packets[pair / WIDTH % PACKETS];
            let bound = P::box_bound::<F>(state, boxes.splat::<F>(pair % WIDTH));
            pairs ^= u32::from(!bound.less_eq(reach(found.limit())).any()) << pair;
        }
        for pair in SetBits(pairs) {
            let ((state, found), slot) = (&mut self.packets[pair / WIDTH % PACKETS], pair % WIDTH);
            let measure = P::measure::<F>(state, leaf.elements.splat::<F>(slot));
            found.offer(measure, F::splat(label(leaf.element(slot))), (id, slot as u32));
        }
        self.tighten();
    }
}
