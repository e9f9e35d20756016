//! The separating axes of two polygons, and the stretch along which they face each other.

use abreast::math::{Float, Mask, Vector, Vector4};

use super::cores::{Core, Wide};
use super::scene::FEW;
use super::touch::{Axis, Touch};
use crate::shape::Space;
use crate::shape::frame::{Frame, MaskOf, from_row, perp, vector};

/// The outward normal of the edge that starts at a row's vertex.
#[cfg_attr(optimized, inline(always))]
fn edge_normal<W: Vector>(row: Vector4<W::Float>) -> W {
    vector(row.z, row.w, Float::zero())
}

/// The widest separation along the normal of an edge. Neither core has more than [`FEW`] vertices.
#[cfg_attr(optimized, inline(always))]
pub(super) fn widest_axis<V: Space, F: Float<Scalar = V::Float>>(
    a: &Core<'_, V, F>,
    b: &Core<'_, V, F>,
) -> Axis<Wide<V, F>> {
    let from_b = widest_edge(b, a);
    widest_edge(a, b).or_wider(Axis { normal: -from_b.normal, ..from_b })
}

#[cfg_attr(optimized, inline(always))]
fn widest_edge<V: Space, F: Float<Scalar = V::Float>>(
    own: &Core<'_, V, F>,
    other: &Core<'_, V, F>,
) -> Axis<Wide<V, F>> {
    let x_axis = own.frame.unrotate(other.frame.axes[0]);
    let origin = own.frame.unrotate(other.frame.origin - own.frame.origin);
    let between = Frame { origin, axes: [x_axis, perp(x_axis), Vector::zero()] };
    let mut corners = [Wide::<V, F>::zero(); FEW];
    // Whole fours, of which the spare places repeat the last vertex, let the inner loop unroll.
    let corners = &mut corners[..other.len.next_multiple_of(4)];
    for (vertex, corner) in corners.iter_mut().enumerate() {
        *corner = between.place(from_row(other.row(vertex.min(other.len - 1))));
    }
    let mut best = Axis::worst();
    for edge in 0..own.len {
        let row = own.row(edge);
        let normal: Wide<V, F> = edge_normal(row);
        let mut least = F::infinity();
        for [a, b, c, d] in corners.as_chunks().0 {
            least = least.min(a.dot(normal).min(b.dot(normal)).min(c.dot(normal).min(d.dot(normal))));
        }
        best = best.or_wider(Axis { normal, separation: least - normal.dot(from_row(row)) });
    }
    Axis { normal: own.frame.rotate(best.normal), ..best }
}

/// The first vertex of a core that is furthest along a direction: its number, its row, and the rows beside it.
struct Summit<F> {
    vertex: F,
    before: Vector4<F>,
    at: Vector4<F>,
    after: Vector4<F>,
}

impl<F: Float> Summit<F> {
    /// Selects the rows as they pass, which is quicker than gathering each lane's own afterwards.
    #[cfg_attr(optimized, inline(always))]
    fn of<V: Space<Float = F::Scalar>>(core: &Core<'_, V, F>, direction: Wide<V, F>) -> Self {
        let (first, mut vertex) = (core.row(0), F::zero());
        let mut best = Self { vertex, before: core.row(core.len - 1), at: first, after: first };
        let mut highest = direction.dot(from_row(first)).max(-F::infinity());
        let (mut previous, mut is_higher) = (first, F::Mask::splat(true));
        for index in 1..core.len {
            let row = core.row(index);
            let height = direction.dot(from_row(row));
            vertex += F::one();
            best.after = Vector4::select(is_higher, row, best.after);
            is_higher = height.greater(highest);
            best.vertex = F::select(is_higher, vertex, best.vertex);
            best.before = Vector4::select(is_higher, previous, best.before);
            best.at = Vector4::select(is_higher, row, best.at);
            (previous, highest) = (row, height.max(highest));
        }
        Self { after: Vector4::select(best.vertex.equals(core.last()), first, best.after), ..best }
    }
}

/// The edge that a core turns toward the other, as heights along the normal over places across it.
struct Profile<F> {
    edge: F,
    /// Both in order of place.
    places: [F; 2],
    heights: [F; 2],
}

impl<F: Float> Profile<F> {
    /// `outward` is 1 for the first core, and -1 for the second, which faces against the normal.
    #[cfg_attr(optimized, inline(always))]
    fn of<V: Space<Float = F::Scalar>>(core: &Core<'_, V, F>, normal: Wide<V, F>, outward: f64) -> Self {
        let toward = core.frame.unrotate(normal * F::constant(outward));
        let Summit { vertex: top, before, at, after } = Summit::of(core, toward);
        let previous = F::select(top.equals(F::zero()), core.last(), top - F::one());
        let (facing_before, facing_after) = (toward.dot(edge_normal(before)), toward.dot(edge_normal(at)));
        let is_before = facing_before.greater(facing_after);
        // On an edge steeper than 45 degrees, a small error of place is a large one of height.
        let is_steep = facing_before.max(facing_after).less(F::constant(0.7));
        let at: Wide<V, F> = from_row(at);
        let start = core.frame.place(Vector::select(is_before & !is_steep, from_row(before), at));
        let end = core.frame.place(Vector::select(is_before | is_steep, at, from_row(after)));
        let (low, high) = if outward > 0.0 { (start, end) } else { (end, start) };
        Self {
            edge: F::select(is_before, previous, top),
            places: [low.dot(perp(normal)), high.dot(perp(normal))],
            heights: [low.dot(normal), high.dot(normal)],
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn height_at(&self, place: F) -> F {
        let share = (place - self.places[0]).div_or_zero(self.places[1] - self.places[0]);
        self.heights[0] + (self.heights[1] - self.heights[0]) * share.clamp(F::zero(), F::one())
    }
}

/// The two ends of the stretch along which two cores face each other.
#[derive(Clone, Copy)]
pub(super) struct Stretch<W: Vector> {
    pub(super) normal: W,
    pub(super) on_a: [W; 2],
    /// Infinite for the second end, if the stretch is one point.
    pub(super) separations: [W::Float; 2],
    /// The edge of each core.
    pub(super) edges: [W::Float; 2],
}

impl<W: Vector> Stretch<W> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn point(touch: Touch<W>) -> Self {
        Self {
            normal: touch.axis.normal,
            on_a: [touch.on_a; 2],
            separations: [touch.axis.separation, Float::infinity()],
            edges: [Float::zero(); 2],
        }
    }

    /// This stretch where `is_sound`, and elsewhere the one point of `touch`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn or_point(mut self, is_sound: MaskOf<W>, touch: Touch<W>) -> Self {
        let point = Self::point(touch);
        self.on_a[0] = W::select(is_sound, self.on_a[0], point.on_a[0]);
        for end in 0..2 {
            self.separations[end] = Float::select(is_sound, self.separations[end], point.separations[end]);
        }
        self
    }
}

/// Clips the facing edges of two cores to each other. Neither is favoured, so an edge's number does not
/// depend on which of two parallel edges gave the normal.
///
/// The mask tells where the stretch bears out the axis. Where it does not, corner faces corner.
#[cfg_attr(optimized, inline(always))]
pub(super) fn clip<V: Space, F: Float<Scalar = V::Float>>(
    a: &Core<'_, V, F>,
    b: &Core<'_, V, F>,
    axis: Axis<Wide<V, F>>,
    tolerance: F,
) -> (Stretch<Wide<V, F>>, F::Mask) {
    let (normal, slack) = (axis.normal, tolerance * F::constant(4.0));
    let (lower, upper) = (Profile::of(a, normal, 1.0), Profile::of(b, normal, -1.0));
    let (start, end) = (lower.places[0].max(upper.places[0]), lower.places[1].min(upper.places[1]));
    let heights = [lower.height_at(start), lower.height_at(end)];
    let gaps = [upper.height_at(start) - heights[0], upper.height_at(end) - heights[1]];
    let least = gaps[0].min(gaps[1]);
    let is_point = (end - start).less_eq(slack);
    let stretch = Stretch {
        normal,
        on_a: [perp(normal) * start + normal * heights[0], perp(normal) * end + normal * heights[1]],
        separations: [F::select(is_point, least, gaps[0]), F::select(is_point, F::infinity(), gaps[1])],
        edges: [lower.edge, upper.edge],
    };
    (stretch, start.less_eq(end + slack) & least.less_eq(axis.separation + slack))
}
