//! Counts how often a ray along an axis leaves a surface, less how often it enters.

use crate::index::kind::{Kind, Place, Segments, Triangles};
use crate::index::traversal::lanes::around_lanes;
use crate::index::traversal::packet::{PacketVisitor, traverse};
use crate::index::traversal::stack::Stack;
use crate::index::tree::{LeafId, Node, NodeId, Row, Slots, Tree, across};
use crate::math::numeric::difference_of_products;
use crate::math::{Float, Mask, Scalar, Vector, Vector2, Vector3};
use crate::query::Frame;
use crate::shape::{Aabb, Segment, Triangle};
use crate::soa::{Lanes, splat};

/// Elements that can make up the boundary of a solid.
pub(crate) trait Crossable: Kind {
    /// 1 where the ray along `axis` leaves through the element, -1 where it enters, and otherwise 0. In 2D, `axis` is 0.
    fn crossing<F: Float>(origin: Place<Self, F>, axis: usize, element: Lanes<Self::Prepared, F>) -> F;

    /// Whether the element holds a point of its box. This takes no division, so it is exact on a grid,
    /// where the distance to a slanted element is not.
    fn holds<F: Float>(point: Place<Self, F>, element: Lanes<Self::Prepared, F>) -> F::Mask;
}

/// Turns space so that `axis` becomes X.
#[cfg_attr(optimized, inline(always))]
pub(super) fn to_x<F: Float>(Vector3 { x, y, z }: Vector3<F>, axis: usize) -> Vector3<F> {
    match axis {
        0 => Vector3::new(x, y, z),
        1 => Vector3::new(y, z, x),
        _ => Vector3::new(z, x, y),
    }
}

/// The crossing of the edge from `a` to `b` with the ray from (0, 0).
///
/// An end on the ray's line counts as below it, and reversing the edge negates the result exactly. So
/// a ray through a shared corner or edge is counted once.
#[cfg_attr(optimized, inline(always))]
fn edge_crossing<F: Float>(a: Vector2<F>, b: Vector2<F>) -> F {
    let zero = F::zero();
    let direction =
        F::select(b.y.greater(zero), F::one(), zero) - F::select(a.y.greater(zero), F::one(), zero);
    // An edge that lies wholly ahead must count even where the products underflow, as boxes take it to.
    F::select((a.perp_dot(b) * direction).max(a.x.min(b.x)).greater(zero), direction, zero)
}

impl<T: Scalar> Crossable for Segments<Vector2<T>> {
    #[cfg_attr(optimized, inline(always))]
    fn crossing<F: Float>(origin: Vector2<F>, _: usize, edge: Segment<Vector2<F>>) -> F {
        edge_crossing(edge.start - origin, edge.end - origin)
    }

    #[cfg_attr(optimized, inline(always))]
    fn holds<F: Float>(point: Vector2<F>, edge: Segment<Vector2<F>>) -> F::Mask {
        (edge.start - point).perp_dot(edge.end - point).equals(F::zero())
    }
}

impl<T: Scalar> Crossable for Triangles<T> {
    #[cfg_attr(optimized, inline(always))]
    fn crossing<F: Float>(origin: Vector3<F>, axis: usize, frame: Frame<F>) -> F {
        let (zero, Triangle { a, b, c }) = (F::zero(), frame.corners);
        let (a, b, c) = (to_x(a - origin, axis), to_x(b - origin, axis), to_x(c - origin, axis));
        let (seen_a, seen_b, seen_c) =
            (Vector2::new(a.y, a.z), Vector2::new(b.y, b.z), Vector2::new(c.y, c.z));
        let turns =
            edge_crossing(seen_a, seen_b) + edge_crossing(seen_b, seen_c) + edge_crossing(seen_c, seen_a);

        let depths = Vector3::new(a.x, b.x, c.x);
        let mut ahead = depths.min_element().greater(zero);
        let abreast = !ahead & depths.max_element().greater(zero) & !turns.equals(zero);
        if abreast.any() {
            // Seen edge-on, the weights of the corners cancel almost to nothing.
            let weights = Vector3::new(
                difference_of_products(b.y, c.z, b.z, c.y),
                difference_of_products(c.y, a.z, c.z, a.y),
                difference_of_products(a.y, b.z, a.z, b.y),
            );
            ahead = ahead | abreast & weights.abs().dot(depths).greater(zero);
        }
        F::select(ahead, turns, zero)
    }

    #[cfg_attr(optimized, inline(always))]
    fn holds<F: Float>(point: Vector3<F>, frame: Frame<F>) -> F::Mask {
        let (zero, Triangle { a, b, c }) = (F::zero(), frame.corners);
        let (a, b, c) = (a - point, b - point, c - point);
        let (ab, bc, ca) = (a.cross(b), b.cross(c), c.cross(a));
        // Seen along each axis, no two edges turn opposite ways about the point.
        let (least, most) = (ab.min(bc).min(ca), ab.max(bc).max(ca));
        a.dot(bc).equals(zero) & (-least).min(most).max_element().less_eq(zero)
    }
}

/// The box around the rays that start in `origins`.
#[cfg_attr(optimized, inline(always))]
fn swept<V: Vector>(origins: Aabb<V>, along: usize) -> Aabb<V> {
    let max = V::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |axis| if axis == along { Float::infinity() } else { origins.max.component(axis) },
    );
    Aabb::new(origins.min, max)
}

/// The signed count for the ray from each lane, and whether it starts on an element. `weights` says how
/// often each element counts, and is negative for those that face inward.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn crossings<K: Crossable, F: Float<Scalar = K::Scalar>>(
    tree: &Tree<K>,
    origins: Place<K, F>,
    axis: usize,
    weights: Option<&[i8]>,
    stack: &mut Stack<F>,
) -> (F, F::Mask) {
    let rays = swept(Aabb::new(origins, origins), axis);
    let group = swept(splat::<Aabb<K::Point>, F>(around_lanes::<K::Point, F>(origins)), axis);
    let mut counter =
        Counter { tree, axis, rays, group, weights, count: F::zero(), touching: Mask::splat(false) };
    traverse(tree, None, stack, &mut counter);
    (counter.count, counter.touching)
}

struct Counter<'a, K: Kind, F: Float> {
    tree: &'a Tree<K>,
    axis: usize,
    /// Each lane's ray, as a box.
    rays: Aabb<Place<K, F>>,
    /// The box around them all.
    group: Aabb<Place<K, F>>,
    weights: Option<&'a [i8]>,
    count: F,
    touching: F::Mask,
}

impl<K: Crossable, F: Float<Scalar = K::Scalar>> PacketVisitor<K, F> for Counter<'_, K, F> {
    type Across = F;
    const IS_ORDERED: bool = false;

    #[cfg_attr(optimized, inline(always))]
    fn reach(&self) -> F {
        F::zero()
    }

    #[cfg_attr(optimized, inline(always))]
    fn children(&self, node: &Node<K>) -> (Row<K::Scalar>, Slots) {
        let (ranks, slots) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| (F::zero(), self.group.overlaps(node.boxes.load::<F>(first))),
        );
        (ranks, slots.among(node.children_for(usize::MAX)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn bound(&mut self, _: NodeId, node: &Node<K>, slot: usize, _: F) -> F {
        let meets = self.rays.overlaps(node.boxes.splat::<F>(slot));
        F::select(meets, F::zero(), F::infinity())
    }

    #[cfg_attr(optimized, inline(always))]
    fn leaf(&mut self, id: LeafId, _: F::Mask) {
        let (leaf, origins) = (self.tree.leaf(id), self.rays.min);
        let (_, slots) = across(
            #[cfg_attr(optimized, inline(always))]
            |first| (F::zero(), self.group.overlaps(K::prepared_bounds::<F>(leaf.elements.load::<F>(first)))),
        );
        for slot in slots.among(leaf.filled()) {
            let element = leaf.elements.splat::<F>(slot);
            let in_box = Aabb::new(origins, origins).overlaps(K::prepared_bounds::<F>(element));
            if in_box.any() {
                self.touching = self.touching | in_box & K::holds::<F>(origins, element);
            }
            let weight = self.weights.map_or(1, |weights| weights[leaf.element(slot) as usize]);
            self.count += K::crossing::<F>(origins, self.axis, element) * F::constant(weight.into());
        }
    }
}
