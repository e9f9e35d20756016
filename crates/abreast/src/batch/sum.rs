//! Sums whose order is set by the elements' positions alone, so that neither lanes nor threads change them.

use core::ops::Range;

use abreast_lanes::{Backend, Real, Task, dispatch};

use super::arithmetic::Quantity;
use super::driver::{longest_alone, longest_share, reader};
use super::share::share;
use super::source::Number;
use super::{Batch, Engine, Lazy};
use crate::Error;
use crate::fields::Fields;
use crate::math::{Float, Scalar};
use crate::soa::{Record, width};

/// Element `i` of a block goes into accumulator `i % ACCUMULATORS`. Every lane count divides it.
const ACCUMULATORS: usize = 16;

/// The elements in a block.
const BLOCK: usize = 4096;

/// A value for each component of the batch's items.
type Each<B, X> = <<B as Batch>::Item as Record>::Fields<X>;

impl<B: Batch<Item: Quantity>> Lazy<B> {
    /// The sum of the numbers, or of the vectors. It is zero if there are none, and NaN where any is.
    ///
    /// It has the same bits on every backend and at any thread count. Each block of 4,096 elements is added
    /// into 16 accumulators in turn, and accumulators and blocks are then added in pairs. The error for `n`
    /// elements is within (260 + log2 `n`) u of the sum of their magnitudes, and is seldom over a few u.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let (velocities, masses) = ([Vec2::X, Vec2::Y], [2.0, 3.0]);
    /// assert_eq!((batch::of(&velocities) * &masses).sum()?, Vec2::new(2.0, 3.0));
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`to_vec`](Self::to_vec).
    pub fn sum(mut self) -> Result<B::Item, Error> {
        let (engine, len) = self.start()?;
        Ok(B::Item::from_fields(sum(engine, &self.batch, len)))
    }

    /// The [`sum`](Self::sum) over the number of elements, or `None` if there are none.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let (points, floor) = ([Vec2::new(0.0, 1.0), Vec2::new(2.0, 7.0)], Plane::new(Vec2::ZERO, Vec2::Y));
    /// assert_eq!(batch::of(&points).mean()?, Some(Vec2::new(1.0, 4.0)));
    /// let rms = batch::point_plane(&points, floor).distance_squared().mean()?.map(f32::sqrt);
    /// assert_eq!(rms, Some(5.0));
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`to_vec`](Self::to_vec).
    pub fn mean(mut self) -> Result<Option<B::Item>, Error> {
        let (engine, len) = self.start()?;
        let mut means = sum(engine, &self.batch, len);
        // An `f32` would round a long batch's length.
        means.visit(|_, total| *total = Real::from_f64(total.to_f64() / len as f64));
        Ok((len > 0).then(|| B::Item::from_fields(means)))
    }
}

fn sum<B: Batch>(engine: Engine, batch: &B, len: usize) -> Each<B, Number<B>> {
    let block = |blocks: Range<usize>| {
        sum_block(engine.backend(), batch, blocks.start * BLOCK..len.min(blocks.end * BLOCK))
    };
    let add = |mut first: Each<B, Number<B>>, second: Each<B, Number<B>>| {
        first.visit(|field, total| *total += *second.get(field));
        first
    };
    // Both levels halve the blocks alike, so it makes no difference where threads stop and the inner one starts.
    let longest =
        if len <= longest_alone::<B>(width::<B::Item>()) { len } else { longest_share(engine, len) };
    let alone = |blocks| share(engine.single_threaded(), blocks, 1, &block, &add);
    share(engine, 0..len.div_ceil(BLOCK), longest.div_ceil(BLOCK), &alone, &add)
}

fn sum_block<B: Batch>(backend: Backend, batch: &B, range: Range<usize>) -> Each<B, Number<B>> {
    let mut sums: Each<B, [Number<B>; ACCUMULATORS]> = Fields::make(|_| [Scalar::ZERO; ACCUMULATORS]);
    let rest = range.end - range.len() % ACCUMULATORS;
    for (backend, range) in [(backend, range.start..rest), (Backend::Scalar, rest..range.end)] {
        if !range.is_empty() {
            dispatch(backend, Accumulate { batch, range, sums: &mut sums });
        }
    }
    Fields::make(|field| {
        let sums = sums.get_mut(field);
        for half in [8, 4, 2, 1] {
            for at in 0..half {
                sums[at] += sums[at + half];
            }
        }
        sums[0]
    })
}

/// Adds whole packets, of which the first element goes into the first accumulator.
struct Accumulate<'a, B: Batch> {
    batch: &'a B,
    range: Range<usize>,
    sums: &'a mut Each<B, [Number<B>; ACCUMULATORS]>,
}

impl<B: Batch> Task<Number<B>> for Accumulate<'_, B> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = Number<B>>>(self) {
        const { assert!(ACCUMULATORS.is_multiple_of(F::LANES)) };
        let (len, read) = (self.range.len(), reader::<B, F>(self.batch, self.range));
        // A local copy can stay in registers.
        let mut sums: Each<B, [Number<B>; ACCUMULATORS]> = Fields::make(
            #[cfg_attr(optimized, inline(always))]
            |field| *self.sums.get(field),
        );
        for round in 0..len.div_ceil(ACCUMULATORS) {
            for part in 0..ACCUMULATORS / F::LANES {
                let (first, at) = (part * F::LANES, round * ACCUMULATORS + part * F::LANES);
                if at + F::LANES <= len {
                    let terms = B::Item::split(read(at));
                    sums.visit(
                        #[cfg_attr(optimized, inline(always))]
                        |field, sums| (F::load(&sums[first..]) + *terms.get(field)).store(&mut sums[first..]),
                    );
                }
            }
        }
        *self.sums = sums;
    }
}
