//! The thread pool, or its absence in a build without `parallel`.

use std::num::NonZeroUsize;
use std::ops::Range;

use anyhow::Result;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Sizes the pool that parsing, searching and printing share.
pub fn start(count: Option<NonZeroUsize>) -> Result<()> {
    let count = count.map_or(0, NonZeroUsize::get);
    #[cfg(feature = "parallel")]
    anyhow::Context::context(
        rayon::ThreadPoolBuilder::new().num_threads(count).build_global(),
        "cannot start the threads; ask for fewer with --threads",
    )?;
    #[cfg(not(feature = "parallel"))]
    anyhow::ensure!(count <= 1, "this build has one thread: it lacks the feature `parallel`");
    Ok(())
}

/// Cuts `range` into pieces of `size`, and works on them side by side. The results are in order.
pub fn map_pieces<T: Send>(
    range: Range<usize>,
    size: usize,
    work: impl Fn(Range<usize>) -> T + Sync,
) -> Vec<T> {
    let end = range.end;
    #[cfg(feature = "parallel")]
    let range = range.into_par_iter();
    range.step_by(size).map(|start| work(start..end.min(start + size))).collect()
}
