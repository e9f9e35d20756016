//! The thread pool, or its absence in a build without `parallel`.

use std::num::NonZeroUsize;

use anyhow::Result;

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
