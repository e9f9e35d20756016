//! The choice of instruction set.

use core::fmt;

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
    /// Sixteen `f32` or eight `f64` lanes in AVX-512, where the CPU is found to have it at run time.
    Avx512,
    /// The lanes of `Avx512` in portable instructions, so that abreast's tests check them on any CPU.
    #[cfg(feature = "sixteen")]
    #[doc(hidden)]
    Wide512,
}

impl Backend {
    const ALL: &[Self] = &[
        Self::Scalar,
        Self::Wide128,
        Self::Wide256,
        Self::Avx2,
        #[cfg(feature = "sixteen")]
        Self::Wide512,
        Self::Avx512,
    ];

    /// The backends that this CPU and this build have, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(|backend| backend.is_available())
    }

    /// The fastest available backend.
    #[inline]
    #[must_use]
    pub fn best() -> Self {
        if Self::Avx512.is_available() {
            Self::Avx512
        } else if Self::Avx2.is_available() {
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
            Self::Avx2 => crate::x86::HasAvx2::detect().is_some(),
            #[cfg(all(feature = "simd", target_arch = "x86_64"))]
            Self::Avx512 => crate::x86::HasAvx512::detect().is_some(),
            #[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
            Self::Avx2 | Self::Avx512 => false,
            #[cfg(feature = "sixteen")]
            Self::Wide512 => true,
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
            Self::Avx512 => "avx512",
            #[cfg(feature = "sixteen")]
            Self::Wide512 => "wide512",
        }
    }

    /// The backend that stands in for this one in code of at most [`NARROW_LANES`](crate::NARROW_LANES) lanes.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn narrow(self) -> Self {
        match self {
            Self::Avx512 => Self::Avx2,
            #[cfg(feature = "sixteen")]
            Self::Wide512 => Self::Wide256,
            _ => self,
        }
    }

    /// The backend with this [`name`](Self::name), in any case, whether it is available or not.
    #[must_use]
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|backend| backend.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
