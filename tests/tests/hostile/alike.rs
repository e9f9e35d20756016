//! Comparing results that may hold NaN.

use std::fmt::Debug;

use abreast::prelude::*;

/// One thread of each backend.
pub fn engines() -> impl Iterator<Item = Engine> {
    Backend::available().map(|backend| Engine::new().single_threaded().with_backend(backend).unwrap())
}

/// Asserts that two results are equal, where any NaN equals any other.
#[track_caller]
pub fn assert_alike<R: Debug + PartialEq>(got: R, expected: R, context: impl Debug) {
    let is_alike = got == expected || format!("{got:?}") == format!("{expected:?}");
    assert!(is_alike, "{context:?} gives {got:?}, and not {expected:?}");
}

type Run<'a, Q, R> = dyn Fn(&[Q], Engine) -> Result<Vec<R>, abreast::Error> + 'a;

/// The result for each query on its own. Asserts that the whole batch gives the same on every backend.
#[track_caller]
pub fn as_if_alone<Q: Debug, R: Debug + PartialEq>(queries: &[Q], run: &Run<'_, Q, R>) -> Vec<R> {
    let first = engines().next().unwrap();
    let alone: Vec<_> = queries.chunks(1).flat_map(|query| run(query, first).unwrap()).collect();
    for engine in engines() {
        let together = run(queries, engine).unwrap();
        assert_eq!((together.len(), alone.len()), (queries.len(), queries.len()));
        for ((got, expected), query) in together.iter().zip(&alone).zip(queries) {
            assert_alike(got, expected, (engine.backend(), query));
        }
    }
    alone
}
