//! `Avx512` against our own `Avx2`.

use abreast::{Backend, Engine};
use abreast_benches::{Job, Peer, Side, one_thread};

/// Races a side against itself on `Avx2`, if the chosen backend is `Avx512`. Their `answers` must be equal.
pub fn against_avx2<'a, S, A: PartialEq>(
    job: &mut Job,
    elements: usize,
    side: impl Fn(Engine) -> Side<'a, S>,
    answers: impl Fn(&S) -> A,
) {
    if let (Backend::Avx512, Ok(avx2)) = (one_thread().backend(), one_thread().with_backend(Backend::Avx2)) {
        job.race(
            Peer::new("avx2").target(0.97),
            elements,
            &mut side(one_thread()),
            &mut side(avx2),
            |a, b| {
                if answers(a) == answers(b) { Ok(()) } else { Err("the bits differ".into()) }
            },
        );
    }
}
