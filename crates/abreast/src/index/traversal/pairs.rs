//! The traversal of two trees together, nearest pair of nodes first.

use crate::index::kind::{Kind, Place};
use crate::index::tree::{DEEPEST, Disc, Leaf, Link, Subtree, Tree, WIDTH, across};
use crate::math::{Float, Scalar, Vector};
use crate::shape::Aabb;
use crate::soa::splat;

/// What holds a leaf or a node.
#[derive(Clone, Copy)]
pub(crate) struct Volume<V: Vector> {
    pub(crate) bounds: Aabb<V>,
    pub(crate) disc: Option<Disc<V>>,
}

/// Says which pairs of nodes matter, and takes the pairs of leaves. It alone knows where the trees stand.
pub(crate) trait PairVisitor<K: Kind, F: Float<Scalar = K::Scalar>> {
    /// How many copies of one element can matter.
    const COPIES: usize;

    /// The greatest bound that still matters.
    fn reach(&self) -> K::Scalar;
    /// How much larger the second tree is than its own coordinates say.
    fn scale(&self) -> K::Scalar;
    /// At most the measure of any pair of elements that these hold.
    fn bound(&self, first: Volume<Place<K, F>>, second: Volume<Place<K, F>>) -> F;
    fn leaves(&mut self, first: &Leaf<K>, second: &Leaf<K>);
}

/// Each step down either of two trees leaves fewer than [`WIDTH`] pairs waiting.
const CAPACITY: usize = 2 * DEEPEST * (WIDTH - 1) + 1;

/// Where a subtree hangs. The root hangs nowhere.
type Visit = Option<Link>;

/// Neither tree is empty.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn search<K: Kind, F: Float<Scalar = K::Scalar>, V: PairVisitor<K, F>>(
    trees: [&Tree<K>; 2],
    visitor: &mut V,
) {
    let (mut stack, mut len) = ([(K::Scalar::ZERO, [Visit::None; 2]); CAPACITY], 1);
    while len > 0 {
        len -= 1;
        let ((bound, pair), reach) = (stack[len], visitor.reach());
        if bound > reach {
            continue;
        }
        // Opening the larger of the two tightens the bound more.
        let is_larger = size(trees[1], pair[1]) * visitor.scale() > size(trees[0], pair[0]);
        let (side, id) = match (subtree(trees[0], pair[0]), subtree(trees[1], pair[1])) {
            (Subtree::Leaf(first), Subtree::Leaf(second)) => {
                visitor.leaves(trees[0].leaf(first), trees[1].leaf(second));
                continue;
            }
            (Subtree::Node(_), Subtree::Node(id)) if is_larger => (1, id),
            (Subtree::Node(id), _) => (0, id),
            (_, Subtree::Node(id)) => (1, id),
        };
        let closed = volume::<K, F>(trees[1 - side], pair[1 - side]);
        let (node, discs) = (trees[side].node(id), trees[side].discs(id));
        let (bounds, children) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| {
                let mut open = Volume { bounds: node.boxes.load::<F>(first), disc: None };
                if let Some(discs) = discs {
                    open.disc = Some(discs.load::<F>(first));
                }
                let (first, second) = if side == 0 { (open, closed) } else { (closed, open) };
                let bound = visitor.bound(first, second);
                (bound, bound.less_eq(F::splat(reach)))
            },
        );

        let floor = len;
        for slot in children.among(node.children_for(V::COPIES)) {
            let (mut child, mut place) = (pair, len);
            child[side] = Some(Link { node: id, slot: slot as u8 });
            while place > floor && stack[place - 1].0 < bounds.0[slot] {
                stack[place] = stack[place - 1];
                place -= 1;
            }
            stack[place] = (bounds.0[slot], child);
            len += 1;
        }
    }
}

#[cfg_attr(optimized, inline(always))]
fn subtree<K: Kind>(tree: &Tree<K>, visit: Visit) -> Subtree {
    visit.map_or(tree.root(), |link| tree.node(link.node).child(link.slot.into())).get()
}

/// The longest side of a subtree's box.
#[cfg_attr(optimized, inline(always))]
fn size<K: Kind>(tree: &Tree<K>, visit: Visit) -> K::Scalar {
    visit.map_or(tree.bounds, |link| tree.bounds_at(link)).size().max_element()
}

/// The volume of a subtree, in every lane.
#[cfg_attr(optimized, inline(always))]
fn volume<K: Kind, F: Float<Scalar = K::Scalar>>(tree: &Tree<K>, visit: Visit) -> Volume<Place<K, F>> {
    let Some(Link { node, slot }) = visit else {
        return Volume { bounds: splat::<Aabb<K::Point>, F>(tree.bounds), disc: None };
    };
    let bounds = tree.node(node).boxes.splat::<F>(slot.into());
    match tree.discs(node) {
        Some(discs) => Volume { bounds, disc: Some(discs.splat::<F>(slot.into())) },
        None => Volume { bounds, disc: None },
    }
}
