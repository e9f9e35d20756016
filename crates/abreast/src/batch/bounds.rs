//! The box around a batch of points.

use core::ops::Range;

use super::driver::{Packet, Packets, Sink, reader, run};
use super::{Batch, Lazy, packet};
use crate::Error;
use crate::math::{Float, Mask, PlainVector, Vector};
use crate::shape::Aabb;

impl<V: PlainVector, B: Batch<Item = V>> Lazy<B> {
    /// The smallest box that holds the points, or `None` if there are none. A point with a NaN is left out.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let points = [Vec2::X, Vec2::new(9.0, f32::NAN), Vec2::new(-2.0, 3.0)];
    /// assert_eq!(batch::of(&points).bounds()?, Some(Aabb::new(Vec2::new(-2.0, 0.0), Vec2::new(1.0, 3.0))));
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`to_vec`](Self::to_vec).
    pub fn bounds(mut self) -> Result<Option<Aabb<V>>, Error> {
        let (engine, len) = self.start()?;
        let Aabb { min, max } = run(engine, &self.batch, len, Bounds);
        // Which of two zeros was kept depends on the order. Adding zero makes both positive.
        Ok((min.component(0) <= max.component(0)).then(|| Aabb::new(min + V::zero(), max + V::zero())))
    }
}

struct Bounds;

/// The box that any other replaces in a union.
#[cfg_attr(optimized, inline(always))]
fn empty<V: Vector>() -> Aabb<V> {
    Aabb::new(V::splat(Float::infinity()), V::splat(-V::Float::infinity()))
}

impl<V: PlainVector, B: Batch<Item = V>> Sink<B> for Bounds {
    type Result = Aabb<V>;
    const COST: usize = 4 * V::DIMENSIONS;

    fn split(self, _: usize) -> (Self, Self) {
        (Self, Self)
    }

    fn merge(first: Aabb<V>, second: Aabb<V>) -> Aabb<V> {
        first.union(second)
    }

    #[cfg_attr(optimized, inline(always))]
    fn consume<F: Float<Scalar = V::Float>>(self, batch: &B, range: Range<usize>) -> Aabb<V> {
        let (read, mut bounds) = (reader::<B, F>(batch, range.clone()), empty::<V::With<F>>());
        for Packet { at, .. } in Packets::new::<F>(range.end - range.start) {
            let point = read(at);
            let is_nan =
                point.component(0).is_nan() | point.component(1).is_nan() | point.component(2).is_nan();
            // All of such a point becomes NaN, which neither `min` nor `max` takes from the left.
            let point = if is_nan.any() {
                Vector::select(is_nan, Vector::splat(F::constant(f64::NAN)), point)
            } else {
                point
            };
            bounds = Aabb::new(point, point).union(bounds);
        }
        (0..F::LANES).map(|lane| packet::lane::<Aabb<V>, F>(bounds, lane)).fold(empty(), Aabb::union)
    }
}
