//! Shares work among threads.

use core::ops::Range;

use super::Engine;

/// Work that can be cut in two at any element.
pub trait Split: Send + Sized {
    /// Cuts fall on multiples of this, where a part is long enough for that.
    const STEP: usize = 1;

    /// How many elements it has.
    fn size(&self) -> usize;

    /// The first `mid` elements, and the rest.
    fn split(self, mid: usize) -> (Self, Self);
}

/// Halves `work` until no part is longer than `longest`, and runs the parts side by side if `engine` has threads.
/// Results are merged in order. The parts depend on `longest` alone, and not on the threads.
pub fn share<W: Split, R: Send>(
    engine: Engine,
    work: W,
    longest: usize,
    run: &(impl Fn(W) -> R + Sync),
    merge: &(impl Fn(R, R) -> R + Sync),
) -> R {
    let len = work.size();
    if len <= longest.max(1) {
        return run(work);
    }
    let (first, second) = work.split(if len < 2 * W::STEP { len / 2 } else { len / 2 / W::STEP * W::STEP });
    let (first, second) = engine
        .join(|| share(engine, first, longest, run, merge), || share(engine, second, longest, run, merge));
    merge(first, second)
}

/// [`share`] for work that gives nothing.
pub fn share_each<W: Split>(engine: Engine, work: W, longest: usize, run: impl Fn(W) + Sync) {
    share(engine, work, longest, &run, &|(), ()| ());
}

impl Split for Range<usize> {
    fn size(&self) -> usize {
        self.len()
    }

    fn split(self, mid: usize) -> (Self, Self) {
        (self.start..self.start + mid, self.start + mid..self.end)
    }
}

impl<T: Sync> Split for &[T] {
    fn size(&self) -> usize {
        self.len()
    }

    fn split(self, mid: usize) -> (Self, Self) {
        self.split_at(mid)
    }
}

impl<T: Send> Split for &mut [T] {
    fn size(&self) -> usize {
        self.len()
    }

    fn split(self, mid: usize) -> (Self, Self) {
        self.split_at_mut(mid)
    }
}

/// Two lists of one length, cut at the same place. A range as the first tells a part where it lies.
impl<A: Split, B: Split> Split for (A, B) {
    const STEP: usize = if A::STEP > B::STEP { A::STEP } else { B::STEP };

    fn size(&self) -> usize {
        self.0.size()
    }

    fn split(self, mid: usize) -> (Self, Self) {
        let (a, b) = (self.0.split(mid), self.1.split(mid));
        ((a.0, b.0), (a.1, b.1))
    }
}

/// A slice that is cut between its rows. The number is the length of a row, and is not 0.
#[derive(Debug)]
pub struct InRows<'a, T>(pub &'a mut [T], pub usize);

impl<T: Send> Split for InRows<'_, T> {
    fn size(&self) -> usize {
        self.0.len() / self.1
    }

    fn split(self, mid: usize) -> (Self, Self) {
        let (first, second) = self.0.split_at_mut(mid * self.1);
        (Self(first, self.1), Self(second, self.1))
    }
}

/// Work that is cut between packets of the widest lanes, which is also between cache lines of numbers.
#[derive(Debug)]
pub struct InPackets<W>(pub W);

impl<W: Split> Split for InPackets<W> {
    const STEP: usize = abreast_lanes::MAX_LANES;

    fn size(&self) -> usize {
        self.0.size()
    }

    fn split(self, mid: usize) -> (Self, Self) {
        let (first, second) = self.0.split(mid);
        (Self(first), Self(second))
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn parts_cover_the_work_in_order_and_hold_whole_packets() {
        for len in [0, 1, 32, 33, 47, 1000] {
            let part = |InPackets(part): InPackets<Range<usize>>| vec![part];
            let parts = share(Engine::new(), InPackets(0..len), 32, &part, &|a: Vec<_>, b| [a, b].concat());
            assert!(parts.iter().cloned().flatten().eq(0..len));
            assert!(
                parts.iter().all(|part| part.start % 16 == 0 && (len.min(16)..=32).contains(&part.len()))
            );
        }
    }
}
