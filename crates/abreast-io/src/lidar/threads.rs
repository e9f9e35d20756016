//! The threads of rayon's current pool, or without `parallel` this one.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

pub fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Works on the jobs side by side. The results are in order.
pub fn map_all<J: Send, T: Send>(jobs: Vec<J>, work: impl Fn(J) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    return jobs.into_par_iter().with_max_len(1).map(work).collect();
    #[cfg(not(feature = "parallel"))]
    jobs.into_iter().map(work).collect()
}
