//! The choice of instruction set.

use core::fmt;

use crate::{Float, Real};

/// A way to run kernels on this CPU. Every backend gives the same bits.
///
/// ```
/// use abreast_lanes::Backend;
///
/// assert!(Backend::Scalar.is_available());
/// assert!(Backend::available().any(|backend| backend == Backend::best()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain floats, one at a time. The only backend without the `simd` feature.
    Scalar,
    /// Four `f32` or two `f64` lanes, in the instructions that the program was compiled for.
    Wide128,
    /// Eight `f32` or four `f64` lanes, in the instructions that the program was compiled for:
    /// by default, two SSE2 or NEON registers.
    Wide256,
    /// Eight `f32` or four `f64` lanes in AVX2, where the CPU is found to have it at run time.
    Avx2,
}

impl Backend {
    const ALL: [Self; 4] = [Self::Scalar, Self::Wide128, Self::Wide256, Self::Avx2];

    /// The backends that this CPU and this build have, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().filter(|backend| backend.is_available())
    }

    /// The fastest available backend.
    #[inline]
    #[must_use]
    pub fn best() -> Self {
        if Self::Avx2.is_available() {
            Self::Avx2
        } else if Self::Wide256.is_available() {
            Self::Wide256
        } else {
            Self::Scalar
        }
    }

    /// Whether this CPU and this build have the backend.
    #[inline]
    #[must_use]
    pub fn is_available(self) -> bool {
        match self {
            Self::Scalar => true,
            Self::Wide128 | Self::Wide256 => cfg!(feature = "simd"),
            #[cfg(all(feature = "simd", target_arch = "x86_64"))]
            Self::Avx2 => crate::avx2::Detected::new().is_some(),
            #[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
            Self::Avx2 => false,
        }
    }

    /// The name in lower case, such as `avx2`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Wide128 => "wide128",
            Self::Wide256 => "wide256",
            Self::Avx2 => "avx2",
        }
    }

    /// The backend with this [`name`](Self::name), in any case, whether it is available or not.
    #[must_use]
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|backend| backend.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Work on numbers of type `T` that is written once for lanes of any width.
pub trait Task<T> {
    /// What the work gives.
    type Output;

    /// Does the work with `F` as the lane type.
    ///
    /// Mark this, and every function and closure between it and the arithmetic,
    /// `#[inline(always)]`. Code that stays out of line is right, but loses AVX2.
    fn run<F: Float<Scalar = T>>(self) -> Self::Output;
}

/// Runs `task` with the lane type of `backend`. An unavailable backend gives way to the next
/// narrower one.
#[inline]
pub fn dispatch<T: Real, K: Task<T>>(backend: Backend, task: K) -> K::Output {
    T::run_on(backend, task)
}

/// Keeps each width's copy of a task out of the dispatcher's frame.
#[inline(never)]
pub(crate) fn run_as<F: Float, K: Task<F::Scalar>>(task: K) -> K::Output {
    task.run::<F>()
}
