//! The distance between two convex sets, by the method of Gilbert, Johnson and Keerthi.
//!
//! The differences `b - a` of their points make a convex set too, whose point nearest the origin is the
//! gap. A simplex inside that set takes in its furthest point toward the origin, again and again.

use abreast::math::{Float, Mask, Vector};

use crate::shape::frame::{MaskOf, epsilon, tiny};

/// Hulls of 16 vertices take about 5 rounds, and finely divided round ones about 20.
const MOST_ROUNDS: usize = 64;

/// A round may turn the gap without shortening it by as much as a rounding, and still lead on.
const MOST_STALLS: f64 = 8.0;

/// A convex set, in each lane.
pub(super) trait Support<V: Vector> {
    /// One of its points, or near enough to one to start from.
    fn middle(&self) -> V;

    /// A point that is furthest along `direction`.
    fn support(&self, direction: V) -> V;
}

/// The shortest way from one set to another.
#[derive(Clone, Copy)]
pub(super) struct Gap<V> {
    /// Where it starts, on the first set.
    pub(super) from: V,
    /// Zero, or within the tolerance of it, if the sets meet.
    pub(super) vector: V,
}

/// A point of the set of differences, and the point of the first set that it came from.
#[derive(Clone, Copy)]
struct Corner<V> {
    difference: V,
    on_a: V,
}

impl<V: Vector> Corner<V> {
    #[cfg_attr(optimized, inline(always))]
    fn select(mask: MaskOf<V>, if_true: Self, if_false: Self) -> Self {
        Self {
            difference: V::select(mask, if_true.difference, if_false.difference),
            on_a: V::select(mask, if_true.on_a, if_false.on_a),
        }
    }
}

/// Finds the gap from `a` to `b` moved by `shift`, in the lanes that are `wanted`, and the room between
/// the sets along it. That is less than its length if the gap is so short that rounding has tilted it.
///
/// A lane stops once its gap is proved to be within `tolerance` of the least, and is then left alone,
/// so it does not depend on how long its neighbours take.
#[cfg_attr(optimized, inline(always))]
pub(super) fn gap<V: Vector>(
    a: &impl Support<V>,
    b: &impl Support<V>,
    shift: V,
    tolerance: V::Float,
    wanted: MaskOf<V>,
) -> (Gap<V>, V::Float) {
    let (zero, one) = (V::Float::zero(), V::Float::one());
    let mut gap = Gap { from: a.middle(), vector: b.middle() + shift - a.middle() };
    // A simplex of fewer corners repeats one.
    let mut simplex = [Corner { difference: V::zero(), on_a: V::zero() }; 3];
    let (mut active, mut least, mut stalls) = (wanted, V::Float::infinity(), zero);
    let (mut best, mut best_room) = (gap, zero);
    for round in 0..MOST_ROUNDS {
        let on_a = a.support(gap.vector);
        let new = Corner { difference: b.support(-gap.vector) + shift - on_a, on_a };
        if round == 0 {
            (simplex, gap) = ([new; 3], Gap { from: on_a, vector: new.difference });
            continue;
        }
        let length = gap.vector.length_squared().sqrt();
        let room = new.difference.dot(gap.vector) / length;
        // A search along a tilted gap can lead uphill, so the last gap need not be the shortest.
        let is_best = active & !length.greater(least + tolerance);
        best.from = V::select(is_best, gap.from, best.from);
        best.vector = V::select(is_best, gap.vector, best.vector);
        best_room = Float::select(is_best, room, best_room);
        active = active & (length - room).greater(tolerance) & length.greater(tolerance);
        for corner in &simplex[..V::DIMENSIONS] {
            active = active & corner.difference.distance_squared(new.difference).greater(zero);
        }
        stalls += Float::select(length.less(least), zero, one);
        least = least.min(length);
        active = active & stalls.less(Float::constant(MOST_STALLS));
        if !active.any() {
            break;
        }
        let nearest = nearest_face(new, &simplex, tolerance);
        simplex = [new, nearest.others[0], nearest.others[1]];
        gap = nearest.gap;
    }
    (best, best_room)
}

/// The best face so far: its corners beside the new one, and its point nearest the origin.
struct Face<V: Vector> {
    others: [Corner<V>; 2],
    gap: Gap<V>,
    length_squared: V::Float,
}

impl<V: Vector> Face<V> {
    #[cfg_attr(optimized, inline(always))]
    fn offer(&mut self, is_valid: MaskOf<V>, others: [Corner<V>; 2], gap: Gap<V>, length_squared: V::Float) {
        let better = is_valid & length_squared.less(self.length_squared);
        self.others[0] = Corner::select(better, others[0], self.others[0]);
        self.others[1] = Corner::select(better, others[1], self.others[1]);
        self.gap.from = V::select(better, gap.from, self.gap.from);
        self.gap.vector = V::select(better, gap.vector, self.gap.vector);
        self.length_squared = Float::select(better, length_squared, self.length_squared);
    }
}

/// A direction that can be taken out of other vectors.
#[derive(Clone, Copy)]
struct Direction<V: Vector> {
    vector: V,
    inverse_square: V::Float,
}

impl<V: Vector> Direction<V> {
    #[cfg_attr(optimized, inline(always))]
    fn new(vector: V) -> Self {
        Self { vector, inverse_square: V::Float::one() / vector.length_squared().max(tiny()) }
    }

    /// How many of this direction `other` holds, and what is left of it without them.
    #[cfg_attr(optimized, inline(always))]
    fn split(self, other: V) -> (V::Float, V) {
        let share = other.dot(self.vector) * self.inverse_square;
        (share, other - self.vector * share)
    }
}

/// Finds the nearest of the faces that join `new` to corners of the simplex.
///
/// Projections go by modified Gram-Schmidt, whose answer is exact for corners a rounding away.
/// Determinants would lose every digit on the slivers that a small shape makes with a large one.
#[cfg_attr(optimized, inline(always))]
fn nearest_face<V: Vector>(new: Corner<V>, simplex: &[Corner<V>; 3], tolerance: V::Float) -> Face<V> {
    let (zero, one, apex) = (V::Float::zero(), V::Float::one(), new.difference);
    let at_apex = Gap { from: new.on_a, vector: apex };
    let mut best = Face { others: [new; 2], gap: at_apex, length_squared: V::Float::infinity() };
    // A face is never further than its own edges, so it must not lose to them by a rounding.
    let favor = one - epsilon::<V::Float>() * Float::constant(8.0);

    for index in 0..V::DIMENSIONS {
        let (first, second) = (simplex[index], simplex[(index + 1) % V::DIMENSIONS]);
        let edge = Direction::new(first.difference - apex);
        let (back, beside_edge) = edge.split(apex);
        // A second pass leaves a short gap at right angles to a long edge, and so fit to search along.
        let beside_edge = edge.split(beside_edge).1;
        let along = (-back).clamp(zero, one);
        let end = V::select(along.greater(zero), first.difference, apex);
        let vector = V::select(along.greater(zero) & along.less(one), beside_edge, end);
        let from = new.on_a + (first.on_a - new.on_a) * along;
        best.offer(Mask::splat(true), [first; 2], Gap { from, vector }, vector.length_squared());
        if V::DIMENSIONS == 2 && index == 1 {
            break;
        }

        let (lean, across) = edge.split(second.difference - apex);
        let across = Direction::new(edge.split(across).1);
        let (back_across, above) = across.split(beside_edge);
        let (s, t) = (back_across * lean - back, -back_across);
        let is_triangle =
            across.vector.length_squared().greater(tolerance * tolerance * Float::constant(0.01));
        let inside = is_triangle & s.greater_eq(zero) & t.greater_eq(zero) & (s + t).less_eq(one);
        let above = if V::DIMENSIONS == 2 { V::zero() } else { across.split(edge.split(above).1).1 };
        let from = new.on_a + (first.on_a - new.on_a) * s + (second.on_a - new.on_a) * t;
        best.offer(inside, [first, second], Gap { from, vector: above }, above.length_squared() * favor);

        if V::DIMENSIONS == 3 && index == 0 {
            let third = simplex[2];
            let (lean_along, rest) = edge.split(third.difference - apex);
            let (lean_across, up) = across.split(rest);
            let up = Direction::new(across.split(edge.split(up).1).1);
            let r = -up.split(above).0;
            // Each weight comes from the later ones as they were rounded, so that their errors cancel.
            let t = t - lean_across * r;
            let s = -(back + lean * t + lean_along * r);
            let is_solid = is_triangle & up.vector.length_squared().greater(tolerance * tolerance);
            let inside = is_solid & s.min(t).min(r).greater_eq(zero) & (s + t + r).less_eq(one);
            let from = new.on_a
                + (first.on_a - new.on_a) * s
                + (second.on_a - new.on_a) * t
                + (third.on_a - new.on_a) * r;
            best.offer(inside, [first, second], Gap { from, vector: V::zero() }, zero);
        }
    }
    best
}
