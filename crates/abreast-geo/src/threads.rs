//! Sharing rows among an engine's threads.

use std::ops::Range;

use abreast::__private::share_each;
use abreast::Engine;

/// Makes `len` results. `work` is given runs of at most `size` rows, and replaces the `blank` in each.
pub fn fill<T: Clone + Send>(
    engine: Engine,
    len: usize,
    size: usize,
    blank: T,
    work: &(dyn Fn(Range<usize>, &mut [T]) + Sync),
) -> Vec<T> {
    let mut results = vec![blank; len];
    share_each(engine, (0..len, &mut results[..]), size, |(rows, results)| work(rows, results));
    results
}
