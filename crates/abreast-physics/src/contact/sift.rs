//! A first pass over the pairs, as they come: it answers those of two balls, and drops those that are far apart.

use alloc::vec::Vec;

use abreast::__private::SetBits;
use abreast::batch::{MAX_LANES, Task, packet};
use abreast::math::{Float, Mask, Vector};

use super::cores::Wide;
use super::lanes::first_lanes;
use super::manifold::Manifold;
use super::placed::Placed;
use super::touch::Axis;
use crate::shape::Space;
use crate::shape::frame::{from_row, tiny, unit};

/// Balls around two shapes must be this much too far apart, which is far more than any rounding.
const CLEARLY: f64 = 1.001;

pub(super) struct Sift<'a, V: Space> {
    pub(super) placed: &'a Placed<V>,
    pub(super) pairs: &'a [[u32; 2]],
    /// The number of the first of those pairs.
    pub(super) first: u32,
    pub(super) manifolds: &'a mut Vec<Manifold<V>>,
    /// Gets the numbers of the pairs that need a closer look.
    pub(super) rest: &'a mut Vec<u32>,
}

impl<V: Space> Task<V::Float> for Sift<'_, V> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = V::Float>>(mut self) {
        let mut padded = [[0; 2]; MAX_LANES];
        for pairs in self.pairs.chunks(F::LANES) {
            let wanted = first_lanes(pairs.len());
            if pairs.len() < F::LANES {
                padded[..pairs.len()].copy_from_slice(pairs);
            }
            self.packet::<F>(if pairs.len() < F::LANES { &padded } else { pairs }, wanted);
            self.first += pairs.len() as u32;
        }
    }
}

impl<V: Space> Sift<'_, V> {
    /// `wanted` has a bit for each pair that is no padding.
    #[cfg_attr(optimized, inline(always))]
    fn packet<F: Float<Scalar = V::Float>>(&mut self, pairs: &[[u32; 2]], wanted: u32) {
        let (zero, pairs) = (F::zero(), &pairs[..F::LANES]);
        let (a, b) = (Ball::<V, F>::load(self.placed, pairs, 0), Ball::<V, F>::load(self.placed, pairs, 1));
        let (apart, margin) = (b.position - a.position, a.margin + b.margin);

        let reach = (a.radius.abs() + b.radius.abs() + margin) * F::constant(CLEARLY);
        let square = apart.length_squared();
        let is_far = square.greater((reach * reach).max(tiny())) & square.is_finite() & reach.is_finite();
        let mut are_balls = a.radius.greater_eq(zero) & b.radius.greater_eq(zero);
        for axis in 0..V::DIMENSIONS {
            // Whether a -0 reaches the normal depends on the rotations, which only a job reads.
            let along = apart.component(axis);
            are_balls = are_balls & !(along.equals(zero) & F::one().times_sign(along).less(zero));
        }
        for lane in SetBits((!are_balls & !is_far).bits() & wanted) {
            self.rest.push(self.first + lane as u32);
        }
        if !are_balls.any() {
            return;
        }

        let Axis { normal, separation } = Axis::along(apart, unit(1));
        let separation = separation - (a.radius + b.radius);
        let offset = normal * (a.radius + separation * F::constant(0.5)) + Vector::zero();
        let is_near = are_balls & separation.less_eq(margin) & offset.is_finite();
        let [mut normals, mut offsets, mut points] = [[V::zero(); MAX_LANES]; 3];
        let mut separations = [Float::zero(); MAX_LANES];
        packet::store::<V, F>(&mut normals, normal);
        packet::store::<V, F>(&mut offsets, offset);
        packet::store::<V, F>(&mut points, a.position + offset);
        separation.store(&mut separations);
        let (mut lanes, first) = (SetBits(is_near.bits() & wanted), self.first);
        // A range has a length that `extend` trusts, so it checks the capacity once.
        self.manifolds.extend((0..lanes.0.count_ones()).map(|_| {
            let lane = lanes.next().unwrap_or(0) % F::LANES;
            let (pair, colliders) = (first + lane as u32, pairs[lane]);
            Manifold::of_balls(pair, colliders, normals[lane], points[lane], offsets[lane], separations[lane])
        }));
    }
}

/// One side of a packet of pairs.
struct Ball<V: Space, F: Float> {
    position: Wide<V, F>,
    margin: F,
    /// As in [`Placed::radii`].
    radius: F,
}

impl<V: Space, F: Float<Scalar = V::Float>> Ball<V, F> {
    #[cfg_attr(optimized, inline(always))]
    fn load(placed: &Placed<V>, pairs: &[[u32; 2]], side: usize) -> Self {
        let mut rows = [0; MAX_LANES];
        for (row, pair) in rows.iter_mut().zip(pairs) {
            *row = pair[side];
        }
        let row = packet::gather::<_, F>(&placed.positions, &rows);
        Self {
            position: from_row(row),
            margin: row.w,
            radius: packet::gather::<V::Float, F>(&placed.radii, &rows),
        }
    }
}
