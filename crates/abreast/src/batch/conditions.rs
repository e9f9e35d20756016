//! Batches of true and false, and their sinks.

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use abreast_lanes::MAX_LANES;

use super::driver::{Packet, Packets, Sink, longest_alone, reader, run, run_part};
use super::kernel::Map;
use super::{Batch, Input, Kernel, Lazy};
use crate::Error;
use crate::math::{Float, Mask, Scalar};
use crate::soa::{Flag, Lanes};

/// Writes methods that make a condition of this batch and another.
macro_rules! conditions {
    ($item:ty: $($(#[$meta:meta])* $name:ident($other:ident) => |$a:ident, $b:ident| $test:expr;)+) => {$(
        $(#[$meta])*
        pub fn $name<T: Scalar>(self, $other: impl Input<$item>) -> Lazy<impl Batch<Item = Flag<T>>>
        where
            B: Batch<Item = $item>,
        {
            struct Test;

            impl<T: Scalar> Kernel<($item, $item)> for Test {
                type Output = Flag<T>;
                const COST: usize = 1;

                #[cfg_attr(optimized, inline(always))]
                fn apply<F: Float>(&self, ($a, $b): Lanes<($item, $item), F>) -> F::Mask {
                    $test
                }
            }

            self.wrap(|batch| Map { kernel: Test, input: (batch, $other) })
        }
    )+};
}

impl<B: Batch> Lazy<B> {
    /// The absolute value of each number.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// assert_eq!(batch::of(&[0.1, -0.7, 0.6]).abs().greater_than(0.5).indices()?, [1, 2]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn abs(self) -> Lazy<impl Batch<Item = B::Item>>
    where
        B::Item: Scalar,
    {
        struct Abs;

        impl<T: Scalar> Kernel<T> for Abs {
            type Output = T;
            const COST: usize = 1;

            #[cfg_attr(optimized, inline(always))]
            fn apply<F: Float>(&self, value: F) -> F {
                value.abs()
            }
        }

        self.map(Abs)
    }

    conditions! { T:
        /// Where the number is less than `limit`. NaN is not. With infinity as the limit, it tells hits from misses.
        less_than(limit) => |value, limit| value.less(limit);
        /// Where the number is less than or equal to `limit`. NaN is not.
        at_most(limit) => |value, limit| value.less_eq(limit);
        /// Where the number is greater than `limit`. NaN is not.
        greater_than(limit) => |value, limit| value.greater(limit);
        /// Where the number is greater than or equal to `limit`. NaN is not.
        at_least(limit) => |value, limit| value.greater_eq(limit);
    }

    conditions! { Flag<T>:
        /// Where both conditions hold.
        and(other) => |a, b| a & b;
        /// Where either condition holds.
        or(other) => |a, b| a | b;
        /// Where this condition holds and the other does not.
        and_not(other) => |a, b| a & !b;
    }
}

impl<T: Scalar, B: Batch<Item = Flag<T>>> Lazy<B> {
    /// The indices at which the condition holds, in order, ready for [`gather`](super::gather).
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let heights = [0.5f32, 3.0, 1.5, 9.0];
    /// let between = || batch::of(&heights).at_least(1.0).and(batch::of(&heights).less_than(5.0));
    /// assert_eq!(between().indices()?, [1, 2]);
    /// assert_eq!(between().count()?, 2);
    /// assert!(between().any()?);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`to_vec`](Self::to_vec), and [`Error::TooLong`] if an index might not fit.
    pub fn indices(self) -> Result<Vec<u32>, Error> {
        let mut indices = Vec::new();
        self.append_indices(&mut indices)?;
        Ok(indices)
    }

    /// Adds the [`indices`](Self::indices) to a list that is used again, such as once a frame.
    ///
    /// # Errors
    /// As for [`indices`](Self::indices). The list is then unchanged.
    pub fn append_indices(mut self, list: &mut Vec<u32>) -> Result<(), Error> {
        let (engine, len) = self.start()?;
        Error::check_u32(len)?;
        *list = run(engine, &self.batch, len, Indices(core::mem::take(list)));
        Ok(())
    }

    /// For how many elements the condition holds.
    ///
    /// # Errors
    /// As for [`to_vec`](Self::to_vec).
    pub fn count(mut self) -> Result<usize, Error> {
        let (engine, len) = self.start()?;
        Ok(run(engine, &self.batch, len, Count))
    }

    /// Whether the condition holds for some element. It stops early where it can.
    ///
    /// # Errors
    /// As for [`to_vec`](Self::to_vec).
    pub fn any(mut self) -> Result<bool, Error> {
        let (engine, len) = self.start()?;
        let found = AtomicBool::new(false);
        // An early find would be over before the pool woke, so the search starts on this thread.
        let head = len.min(longest_alone::<B>(<Any<'_> as Sink<B>>::COST));
        for range in [0..head, head..len] {
            if !range.is_empty() && !found.load(Relaxed) {
                run_part(engine, &self.batch, range, Any(&found));
            }
        }
        Ok(found.into_inner())
    }
}

struct Count;

impl<T: Scalar, B: Batch<Item = Flag<T>>> Sink<B> for Count {
    type Result = usize;
    const COST: usize = 2;

    fn split(self, _: usize) -> (Self, Self) {
        (Self, Self)
    }

    fn merge(first: usize, second: usize) -> usize {
        first + second
    }

    #[cfg_attr(optimized, inline(always))]
    fn consume<F: Float<Scalar = T>>(self, batch: &B, range: Range<usize>) -> usize {
        let read = reader::<B, F>(batch, range.clone());
        let mut count = 0;
        for Packet { at, repeated } in Packets::new::<F>(range.end - range.start) {
            count += (read(at).bits() >> repeated).count_ones() as usize;
        }
        count
    }
}

/// Raises a flag that all shares watch, so that a find in one stops the others.
#[derive(Clone, Copy)]
struct Any<'a>(&'a AtomicBool);

impl<T: Scalar, B: Batch<Item = Flag<T>>> Sink<B> for Any<'_> {
    type Result = ();
    const COST: usize = 2;

    fn split(self, _: usize) -> (Self, Self) {
        (self, self)
    }

    fn merge((): (), (): ()) {}

    #[cfg_attr(optimized, inline(always))]
    fn consume<F: Float<Scalar = T>>(self, batch: &B, range: Range<usize>) {
        let (Self(found), read) = (self, reader::<B, F>(batch, range.clone()));
        for Packet { at, .. } in Packets::new::<F>(range.end - range.start) {
            if found.load(Relaxed) || read(at).any() {
                return found.store(true, Relaxed);
            }
        }
    }
}

struct Indices(Vec<u32>);

impl<T: Scalar, B: Batch<Item = Flag<T>>> Sink<B> for Indices {
    type Result = Vec<u32>;
    const COST: usize = 8;

    fn split(self, _: usize) -> (Self, Self) {
        (self, Self(Vec::new()))
    }

    fn merge(mut first: Vec<u32>, second: Vec<u32>) -> Vec<u32> {
        first.extend(second);
        first
    }

    #[cfg_attr(optimized, inline(always))]
    fn consume<F: Float<Scalar = T>>(self, batch: &B, range: Range<usize>) -> Vec<u32> {
        /// Elements are tested in runs of this many packets, and then listed. One loop for both waits on latency.
        const RUN: usize = 64;
        const { assert!(F::LANES <= u16::BITS as usize) };
        let (Self(mut list), mut first) = (self, range.start as u32);
        let (mut masks, mut buffer) = ([0; RUN + 1], [0; (RUN + 1) * MAX_LANES]);
        let mut start = range.start;
        while start < range.end {
            // The last run takes in what would be less than a packet.
            let end =
                if range.end - start < (RUN + 1) * F::LANES { range.end } else { start + RUN * F::LANES };
            // Made before this loop, the reader's constants would be spilt around the call that extends the list.
            let read = reader::<B, F>(batch, start..end);
            let (mut tested, mut filled) = (0, 0);
            for Packet { at, .. } in Packets::new::<F>(end - start) {
                masks[tested] = read(at).bits() as u16;
                tested += 1;
            }
            // The last packet has stepped back over some lanes.
            masks[tested - 1] >>= tested * F::LANES - (end - start);
            start = end;
            for &bits in &masks[..tested] {
                F::list_lanes(bits, first, &mut buffer[filled..]);
                filled += bits.count_ones() as usize;
                first = first.wrapping_add(F::LANES as u32);
            }
            list.extend_from_slice(&buffer[..filled]);
        }
        list
    }
}

#[cfg(test)]
mod tests {
    use core::sync::atomic::AtomicUsize;

    use super::*;
    use crate::batch::{self, Kernel};

    /// Tests for positive numbers, and counts them all. Its cost puts 1,024 on the calling thread.
    struct Positive<'a>(&'a AtomicUsize);

    impl Kernel<f32> for Positive<'_> {
        type Output = Flag<f32>;
        const COST: usize = (16 << 10) - 5;

        fn apply<F: Float<Scalar = f32>>(&self, number: F) -> F::Mask {
            self.0.fetch_add(F::LANES, Relaxed);
            number.greater(F::zero())
        }
    }

    fn search(len: usize, at: usize) -> (bool, usize) {
        let numbers: Vec<f32> = (0..len).map(|index| f32::from(index == at)).collect();
        let seen = AtomicUsize::new(0);
        (batch::map(Positive(&seen), &numbers).any().unwrap(), seen.into_inner())
    }

    #[test]
    fn any_finds_an_element_on_either_side_of_where_threads_start() {
        for len in [1024, 1025, 1031, 5000] {
            for at in (1015..1033).chain([0, 4999, 5000]) {
                assert_eq!(search(len, at).0, at < len, "element {at} of {len}");
            }
        }
    }

    #[test]
    fn an_early_find_leaves_the_rest_of_a_long_batch_unread() {
        assert!(search(100_000, 3).1 <= MAX_LANES);
    }
}
