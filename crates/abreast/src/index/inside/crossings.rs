//! Counts how often a ray along +X leaves a surface, less how often it enters.

use crate::index::kind::Place;
use crate::index::search::{Stack, around_lanes};
use crate::index::tree::{Tree, across, labelled};
use crate::index::{Kind, Segments, Triangles};
use crate::math::numeric::difference_of_products;
use crate::math::{Float, Mask, Scalar, Vector, Vector2, Vector3};
use crate::query::Frame;
use crate::shape::{Aabb, Segment, Triangle};
use crate::soa::{Lanes, splat};

/// Elements that can make up the boundary of a solid.
pub(in crate::index) trait Boundary: Kind {
    fn bounds<F: Float>(element: Lanes<Self::Prepared, F>) -> Aabb<Place<Self, F>>;

    /// 1 where the ray leaves through the element, -1 where it enters, and otherwise 0.
    fn crossing<F: Float>(origin: Place<Self, F>, element: Lanes<Self::Prepared, F>) -> F;

    /// Whether the element holds a point of its box. This takes no division, so it is exact on a grid,
    /// where the distance to a slanted element is not.
    fn holds<F: Float>(point: Place<Self, F>, element: Lanes<Self::Prepared, F>) -> F::Mask;
}

/// The crossing of the edge from `a` to `b` with the ray from (0, 0).
///
/// An end on the ray's line counts as below it, and reversing the edge negates the result exactly. So
/// a ray through a shared corner or edge is counted once.
#[inline(always)]
fn edge_crossing<F: Float>(a: Vector2<F>, b: Vector2<F>) -> F {
    let zero = F::zero();
    let direction =
        F::select(b.y.greater(zero), F::one(), zero) - F::select(a.y.greater(zero), F::one(), zero);
    // An edge that lies wholly ahead must count even where the products underflow, as boxes take it to.
    F::select((a.perp_dot(b) * direction).max(a.x.min(b.x)).greater(zero), direction, zero)
}

impl<T: Scalar> Boundary for Segments<Vector2<T>> {
    #[inline(always)]
    fn bounds<F: Float>(Segment { start, end }: Segment<Vector2<F>>) -> Aabb<Vector2<F>> {
        Aabb::new(start.min(end), start.max(end))
    }

    #[inline(always)]
    fn crossing<F: Float>(origin: Vector2<F>, edge: Segment<Vector2<F>>) -> F {
        edge_crossing(edge.start - origin, edge.end - origin)
    }

    #[inline(always)]
    fn holds<F: Float>(point: Vector2<F>, edge: Segment<Vector2<F>>) -> F::Mask {
        (edge.start - point).perp_dot(edge.end - point).equals(F::zero())
    }
}

impl<T: Scalar> Boundary for Triangles<T> {
    #[inline(always)]
    fn bounds<F: Float>(frame: Frame<F>) -> Aabb<Vector3<F>> {
        let Triangle { a, b, c } = frame.corners;
        Aabb::new(a.min(b).min(c), a.max(b).max(c))
    }

    #[inline(always)]
    fn crossing<F: Float>(origin: Vector3<F>, frame: Frame<F>) -> F {
        let (zero, Triangle { a, b, c }) = (F::zero(), frame.corners);
        let (a, b, c) = (a - origin, b - origin, c - origin);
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

    #[inline(always)]
    fn holds<F: Float>(point: Vector3<F>, frame: Frame<F>) -> F::Mask {
        let (zero, Triangle { a, b, c }) = (F::zero(), frame.corners);
        let (a, b, c) = (a - point, b - point, c - point);
        let (ab, bc, ca) = (a.cross(b), b.cross(c), c.cross(a));
        // Seen along each axis, no two edges turn opposite ways about the point.
        let (least, most) = (ab.min(bc).min(ca), ab.max(bc).max(ca));
        a.dot(bc).equals(zero) & (-least).min(most).max_element().less_eq(zero)
    }
}

/// Whether a ray from somewhere in `origins` can meet the box.
#[inline(always)]
fn in_the_way<V: Vector>(origins: Aabb<V>, bounds: Aabb<V>) -> <V::Float as Float>::Mask {
    let swept = V::from_fn(
        #[inline(always)]
        |axis| if axis == 0 { Float::infinity() } else { origins.max.component(axis) },
    );
    Aabb::new(origins.min, swept).overlaps(bounds)
}

/// The signed count for the ray from each lane, and whether it starts on an element. `reversed` says
/// which elements face inward.
#[inline(always)]
pub(in crate::index) fn crossings<K: Boundary, F: Float<Scalar = K::Scalar>>(
    tree: &Tree<K>,
    origins: Place<K, F>,
    reversed: Option<&[bool]>,
    stack: &mut Stack<F::Mask>,
) -> (F, F::Mask) {
    let group = splat::<Aabb<K::Point>, F>(around_lanes::<K::Point, F>(origins));
    let (mut count, mut touching) = (F::zero(), F::Mask::splat(false));
    stack.start(tree.top(), None, Mask::splat(true));
    while let Some((visit, _)) = stack.pop() {
        let (level, index) = visit.place();
        if level > 0 {
            let node = tree.node(level, index);
            let (_, children) = across(
                #[inline(always)]
                |first| (F::zero(), in_the_way(group, node.boxes.load::<F>(first))),
            );
            for child in children.among(node.children_for(usize::MAX)) {
                let lanes = in_the_way(Aabb::new(origins, origins), node.boxes.splat::<F>(child));
                stack.push_if(lanes.any(), visit.child(child), lanes);
            }
            continue;
        }
        let leaf = &tree.leaves[index];
        let (_, slots) = across(
            #[inline(always)]
            |first| (F::zero(), in_the_way(group, K::bounds::<F>(leaf.elements.load::<F>(first)))),
        );
        for slot in slots.among(tree.filled(index)) {
            let element = leaf.elements.splat::<F>(slot);
            let in_box = Aabb::new(origins, origins).overlaps(K::bounds::<F>(element));
            if in_box.any() {
                touching = touching | in_box & K::holds::<F>(origins, element);
            }
            let crossing = K::crossing::<F>(origins, element);
            let inward = reversed
                .zip(labelled(leaf.labels.0[slot]))
                .is_some_and(|(reversed, element)| reversed[element as usize]);
            count += if inward { -crossing } else { crossing };
        }
    }
    (count, touching)
}
