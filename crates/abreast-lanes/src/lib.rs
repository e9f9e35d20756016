//! The lane types under `abreast`: one [`Float`] trait for plain floats
//! and SIMD registers, and the choice among instruction sets at run time.
//!
//! Depend on `abreast`, which re-exports what programs need. The rest of this crate serves
//! `abreast` alone.
//!
//! ```
//! use abreast_lanes::{Backend, Float, Task};
//!
//! struct Hypotenuse(f32, f32);
//!
//! impl Task<f32> for Hypotenuse {
//!     type Output = f32;
//!
//!     #[inline(always)]
//!     fn run<F: Float<Scalar = f32>>(self) -> f32 {
//!         let (a, b) = (F::splat(self.0), F::splat(self.1));
//!         (a * a + b * b).sqrt().lane(0)
//!     }
//! }
//!
//! for backend in Backend::available() {
//!     assert_eq!(abreast_lanes::dispatch(backend, Hypotenuse(3.0, 4.0)), 5.0);
//! }
//! ```

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(all(feature = "simd", target_arch = "x86_64"))]
#[macro_use]
mod x86;

mod backend;
mod dispatch;
mod float;
mod mask;
#[cfg(feature = "simd")]
mod packed;
#[cfg(feature = "simd")]
mod portable;
mod raw;
#[cfg(feature = "simd")]
mod register;
mod scalar;
mod trig;
#[cfg(feature = "simd")]
mod twice;

#[doc(hidden)]
pub mod bits;
#[doc(hidden)]
pub mod threads;

pub use backend::Backend;
pub use dispatch::dispatch;
#[doc(hidden)]
pub use dispatch::dispatch_narrow;
pub use float::{Float, Real, Task};
#[doc(hidden)]
pub use float::{Narrow, Raw, Twice};
pub use mask::Mask;
#[doc(hidden)]
pub use raw::{MAX_LANES, NARROW_LANES, polynomial, rarely};
