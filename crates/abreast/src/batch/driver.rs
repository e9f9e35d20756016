//! Shares a batch out among threads, and each share among lanes.

use core::ops::Range;

use abreast_lanes::{Backend, MAX_LANES, NARROW_LANES, Task, Twice, dispatch, dispatch_narrow};

use super::share::{Split, share};
use super::source::Number;
use super::{Batch, Engine};
use crate::fields::One;
use crate::math::Float;
use crate::soa::Lanes;

/// The least work, in cost times elements of `f32` on AVX2, that repays waking the pool: 200
/// microseconds or more. On a virtual machine, waking the pool and being woken by it takes about 100.
const WORK_FOR_THREADS: usize = 16 << 20;

/// Shares for each thread. More than one lets a thread that wakes late take less.
const SHARES_PER_THREAD: usize = 8;

/// Positions within a share fit the bits of an `f32` lane.
const LONGEST_SHARE: usize = 1 << 30;

/// What becomes of a batch's packets.
pub(super) trait Sink<B: Batch>: Send + Sized {
    type Result: Send;

    /// About how many instructions the sink adds to a packet. At least 1.
    const COST: usize;

    /// Whether it can take two packets at once.
    const TAKES_TWO: bool = false;

    /// Whether it has been measured to lose from more than [`NARROW_LANES`].
    const IS_NARROW: bool = false;

    /// The sinks of the first `mid` elements, and of the rest.
    fn split(self, mid: usize) -> (Self, Self);

    fn merge(first: Self::Result, second: Self::Result) -> Self::Result;

    /// Takes in `range`, which is empty or holds at least one packet.
    fn consume<F: Float<Scalar = Number<B>>>(self, batch: &B, range: Range<usize>) -> Self::Result;
}

/// Runs a batch that has been prepared.
#[inline]
pub(super) fn run<B: Batch, S: Sink<B>>(engine: Engine, batch: &B, len: usize, sink: S) -> S::Result {
    run_part(engine, batch, 0..len, sink)
}

/// The most elements that stay on the calling thread, with a sink of this cost.
pub(super) const fn longest_alone<B: Batch>(sink_cost: usize) -> usize {
    WORK_FOR_THREADS / B::COST.saturating_add(sink_cost) / (size_of::<Number<B>>() / 4)
}

/// Runs some elements of a batch that has been prepared.
#[inline]
pub(super) fn run_part<B: Batch, S: Sink<B>>(
    engine: Engine,
    batch: &B,
    range: Range<usize>,
    sink: S,
) -> S::Result {
    let whole = Share { batch, range, sink };
    if whole.size() <= longest_alone::<B>(S::COST) {
        return whole.on(engine.backend());
    }
    let longest = longest_share(engine, whole.size());
    share(engine, whole, longest, &|part| part.on(engine.backend()), &S::merge)
}

/// How long the shares of a batch may be, if it is long enough for threads.
pub(super) fn longest_share(engine: Engine, len: usize) -> usize {
    let even = match engine.threads() {
        1 => len,
        // Cuts fall between packets, which can leave a half that much longer.
        threads => len.div_ceil(threads * SHARES_PER_THREAD) + 2 * MAX_LANES,
    };
    even.min(LONGEST_SHARE)
}

/// The backend for `len` elements: the widest up to `backend` whose packets they fill, and gain from.
#[inline]
pub(crate) fn fitting(backend: Backend, len: usize) -> Backend {
    /// From here on, half a packet that is computed twice costs less than wide packets gain.
    const LONG: usize = 8 * MAX_LANES;
    if len < NARROW_LANES {
        Backend::Scalar
    } else if len < MAX_LANES || len < LONG && (len - 1) % MAX_LANES < NARROW_LANES {
        backend.narrow()
    } else {
        backend
    }
}

struct Share<'a, B, S> {
    batch: &'a B,
    range: Range<usize>,
    sink: S,
}

impl<B: Batch, S: Sink<B>> Split for Share<'_, B, S> {
    /// Whole cache lines on each side, so that threads write to none in common.
    const STEP: usize = MAX_LANES;

    #[inline]
    fn size(&self) -> usize {
        self.range.len()
    }

    fn split(self, mid: usize) -> (Self, Self) {
        let (batch, ranges, sinks) = (self.batch, self.range.split(mid), self.sink.split(mid));
        (Self { batch, range: ranges.0, sink: sinks.0 }, Self { batch, range: ranges.1, sink: sinks.1 })
    }
}

impl<B: Batch, S: Sink<B>> Share<'_, B, S> {
    const TWICE: bool = B::LATENCY_BOUND && S::TAKES_TWO;

    #[inline]
    fn on(self, backend: Backend) -> S::Result {
        let len = self.size();
        let backend = if Self::TWICE && len < MAX_LANES { Backend::Scalar } else { fitting(backend, len) };
        if const { S::IS_NARROW } { dispatch_narrow(backend, self) } else { dispatch(backend, self) }
    }
}

impl<B: Batch, S: Sink<B>> Task<Number<B>> for Share<'_, B, S> {
    type Output = S::Result;

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float<Scalar = Number<B>>>(self) -> S::Result {
        if const { Self::TWICE } {
            self.sink.consume::<Twice<F>>(self.batch, self.range)
        } else {
            self.sink.consume::<F>(self.batch, self.range)
        }
    }
}

/// A reader of the packets in `range`, for a sink that is no update.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn reader<B: Batch, F: Float<Scalar = Number<B>>>(
    batch: &B,
    range: Range<usize>,
) -> impl Fn(usize) -> Lanes<B::Item, F> {
    let read = batch.packets::<F, One<F>>(range);
    #[cfg_attr(optimized, inline(always))]
    move |at| read(at, &One(F::zero()))
}

/// The packets that cover some elements.
///
/// The last packet steps back to end with the last element. So there is no tail to pad, and one copy
/// of the kernel serves for all.
pub(crate) struct Packets {
    covered: usize,
    len: usize,
    lanes: usize,
}

pub(crate) struct Packet {
    /// The offset of its first element.
    pub(crate) at: usize,
    /// How many of its first lanes the packet before it has covered.
    pub(crate) repeated: usize,
}

impl Packets {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new<F: Float>(len: usize) -> Self {
        debug_assert!(len == 0 || len >= F::LANES);
        Self { covered: 0, len, lanes: F::LANES }
    }
}

impl Iterator for Packets {
    type Item = Packet;

    #[cfg_attr(optimized, inline(always))]
    fn next(&mut self) -> Option<Packet> {
        if self.covered >= self.len {
            return None;
        }
        // Told that this cannot wrap, the compiler sees that every packet fits, and drops the bounds checks.
        let last = self.len.checked_sub(self.lanes)?;
        let at = if self.lanes == 1 { self.covered } else { self.covered.min(last) };
        let repeated = self.covered - at;
        self.covered += self.lanes;
        Some(Packet { at, repeated })
    }
}
