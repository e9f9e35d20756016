//! Work in which each thread keeps buffers of its own from call to call.

use core::ops::Range;

use abreast::__private::share_each;
use abreast::Engine;

/// Cuts `range` into a stretch for each of `buffers`, in order, and runs them side by side. All stretches but
/// the last have one length, which is a multiple of `step`.
pub(crate) fn share_among<B: Send>(
    engine: Engine,
    range: Range<usize>,
    step: usize,
    buffers: &mut [B],
    run: impl Fn(Range<usize>, &mut B) + Sync,
) {
    let (count, each) = (buffers.len(), range.len() / buffers.len() / step * step);
    let start = |stretch: usize| if stretch == count { range.end } else { range.start + each * stretch };
    share_each(engine, (0..count, buffers), 1, |(stretch, buffer)| {
        run(start(stretch.start)..start(stretch.end), &mut buffer[0]);
    });
}
