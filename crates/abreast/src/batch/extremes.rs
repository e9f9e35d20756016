//! Sinks that find the least or the greatest number.

use core::ops::Range;

use abreast_lanes::Real;

use super::driver::{Packet, Packets, Sink, reader, run};
use super::{Batch, Lazy};
use crate::Error;
use crate::math::{Float, Scalar};

impl<B: Batch> Lazy<B> {
    /// The index and value of the least number, and the lowest index among equals.
    ///
    /// NaN and misses (positive infinity) never win: where there is nothing else, it gives `None`.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let walls = [[[0.0, 5.0], [1.0, 5.0]], [[0.0, 2.0], [1.0, 2.0]]];
    /// assert_eq!(batch::point_segment(Vec2::ZERO, &walls).distance().argmin()?, Some((1, 2.0)));
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`to_vec`](Self::to_vec).
    #[inline]
    pub fn argmin(mut self) -> Result<Option<(usize, B::Item)>, Error>
    where
        B::Item: Scalar,
    {
        let (engine, len) = self.start()?;
        Ok(run(engine, &self.batch, len, Extreme::<false>))
    }

    /// The index and value of the greatest number, and the lowest index among equals.
    ///
    /// NaN, misses and other infinities never win: where there is nothing else, it gives `None`.
    ///
    /// # Errors
    /// As for [`to_vec`](Self::to_vec).
    #[inline]
    pub fn argmax(mut self) -> Result<Option<(usize, B::Item)>, Error>
    where
        B::Item: Scalar,
    {
        let (engine, len) = self.start()?;
        Ok(run(engine, &self.batch, len, Extreme::<true>).map(|(index, negated)| (index, -negated)))
    }
}

/// Finds the least of the numbers, or of their negations.
struct Extreme<const NEGATE: bool>;

impl<T: Scalar, B: Batch<Item = T>, const NEGATE: bool> Sink<B> for Extreme<NEGATE> {
    type Result = Option<(usize, T)>;
    const COST: usize = 4;

    fn split(self, _: usize) -> (Self, Self) {
        (Self, Self)
    }

    #[cfg_attr(optimized, inline(always))]
    fn merge(a: Self::Result, b: Self::Result) -> Self::Result {
        match (a, b) {
            (Some((i, x)), Some((j, y))) => {
                if (y, j) < (x, i) {
                    b
                } else {
                    a
                }
            }
            _ => a.or(b),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn consume<F: Float<Scalar = T>>(self, batch: &B, range: Range<usize>) -> Self::Result {
        let read = reader::<B, F>(batch, range.clone());
        // Each lane keeps its least value, and the bits of the offset of the packet that held it.
        let (mut least, mut found_at) = (F::infinity(), F::zero());
        for Packet { at, .. } in Packets::new::<F>(range.end - range.start) {
            let value = read(at);
            let value = if NEGATE { F::select(value.is_finite(), -value, F::infinity()) } else { value };
            found_at = F::select(value.less(least), F::splat(Real::from_raw(at as u64)), found_at);
            least = value.min(least);
        }
        let mut best = None;
        for lane in (0..F::LANES).filter(|&lane| least.lane(lane) < T::infinity()) {
            let index = range.start + found_at.lane(lane).to_raw() as usize + lane;
            best = <Self as Sink<B>>::merge(best, Some((index, least.lane(lane))));
        }
        best
    }
}
