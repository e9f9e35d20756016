//! Runs generic work with the lane type of a backend.

use crate::float::Widths;
#[cfg(feature = "simd")]
use crate::packed::Packed;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
use crate::x86;
use crate::{Backend, Float, Real, Task};

/// Runs `task` with the lane type of `backend`. An unavailable backend gives way to the next
/// narrower one.
#[inline]
pub fn dispatch<T: Real, K: Task<T>>(backend: Backend, task: K) -> K::Output {
    T::run_on(backend, task)
}

/// [`dispatch`] for work that is at most [`NARROW_LANES`](crate::NARROW_LANES) wide by nature, or costly to
/// compile. It has three lane types, not five: `Avx2` stands in for `Avx512`, and `Wide256` for `Wide128`.
#[doc(hidden)]
#[inline]
pub fn dispatch_narrow<T: Real, K: Task<T>>(backend: Backend, task: K) -> K::Output {
    T::run_narrow(backend, task)
}

macro_rules! widths {
    ($float:ident, $wide128:ident, $wide256:ident, $run:ident) => {
        impl Widths for $float {
            #[inline]
            fn run_on<K: Task<Self>>(backend: Backend, task: K) -> K::Output {
                match backend {
                    #[cfg(feature = "simd")]
                    Backend::Wide128 => return run_as::<Packed<wide::$wide128>, K>(task),
                    #[cfg(feature = "sixteen")]
                    Backend::Wide512 => return run_as::<Packed<[wide::$wide256; 2]>, K>(task),
                    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
                    Backend::Avx512 => {
                        if let Some(cpu) = x86::HasAvx512::detect() {
                            return cpu.$run(task);
                        }
                    }
                    _ => {}
                }
                Self::run_narrow(backend, task)
            }

            #[inline]
            fn run_narrow<K: Task<Self>>(backend: Backend, task: K) -> K::Output {
                #[cfg(all(feature = "simd", target_arch = "x86_64"))]
                if let (Backend::Avx2 | Backend::Avx512, Some(cpu)) = (backend, x86::HasAvx2::detect()) {
                    return cpu.$run(task);
                }
                match backend {
                    #[cfg(feature = "simd")]
                    wide if wide != Backend::Scalar => run_as::<Packed<wide::$wide256>, K>(task),
                    _ => run_as::<Self, K>(task),
                }
            }
        }
    };
}

widths!(f32, f32x4, f32x8, run_f32);
widths!(f64, f64x2, f64x4, run_f64);

/// Keeps each width's copy of a task out of the dispatcher's frame.
#[inline(never)]
fn run_as<F: Float, K: Task<F::Scalar>>(task: K) -> K::Output {
    task.run::<F>()
}
