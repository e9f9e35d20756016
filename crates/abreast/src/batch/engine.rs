//! Where batches run.

use abreast_lanes::{Backend, Task, dispatch, threads};

use crate::Error;
use crate::math::Scalar;

/// A backend, and whether to use threads. Neither changes any result.
///
/// Threads come from rayon's current pool: run a batch inside `ThreadPool::install` to choose them.
/// A batch too short to gain from threads stays on the caller's.
///
/// ```
/// use abreast::prelude::*;
///
/// for backend in Backend::available() {
///     let engine = Engine::new().single_threaded().with_backend(backend)?;
///     assert_eq!(batch::reflect(&[Vec2::Y; 9], Vec2::Y).on(engine).to_vec()?, [-Vec2::Y; 9]);
/// }
/// # Ok::<(), abreast::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Engine {
    backend: Backend,
    threaded: bool,
}

impl Engine {
    /// The best backend, and rayon's current pool.
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        Self { backend: Backend::best(), threaded: true }
    }

    /// This engine, kept to the calling thread.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { threaded: false, ..self }
    }

    /// This engine, on another backend.
    ///
    /// # Errors
    /// [`Error::BackendUnavailable`] if this CPU or this build lacks it.
    pub fn with_backend(self, backend: Backend) -> Result<Self, Error> {
        if backend.is_available() {
            Ok(Self { backend, ..self })
        } else {
            Err(Error::BackendUnavailable(backend))
        }
    }

    /// The backend that batches run on.
    #[inline]
    #[must_use]
    pub fn backend(self) -> Backend {
        self.backend
    }

    /// How many threads a long batch would use if it were run here and now.
    #[must_use]
    pub fn threads(self) -> usize {
        if self.threaded { threads::count() } else { 1 }
    }

    /// Runs `task` on the calling thread, with this engine's lane type. See [`packet`](super::packet)
    /// for an example.
    #[inline]
    pub fn run<T: Scalar, K: Task<T>>(self, task: K) -> K::Output {
        dispatch(self.backend, task)
    }

    /// Runs both closures, side by side if this engine has threads. Waking a thread takes tens of
    /// microseconds.
    ///
    /// ```
    /// assert_eq!(abreast::Engine::new().join(|| 1, || "two"), (1, "two"));
    /// ```
    pub fn join<A: Send, B: Send>(
        self,
        left: impl FnOnce() -> A + Send,
        right: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.threads() == 1 {
            return (left(), right());
        }
        let (mut left, mut right, mut a, mut b) = (Some(left), Some(right), None, None);
        threads::join(&mut || a = left.take().map(|run| run()), &mut || b = right.take().map(|run| run()));
        a.zip(b).expect("both sides have run")
    }
}

impl Default for Engine {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}
