//! AVX2 and AVX-512, for programs that were compiled without them and find them at run time.
//!
//! The `Register` implementations here are sound only after detection. No other module names
//! them: they are reached through [`HasAvx2`] and [`HasAvx512`] alone.

#[macro_use]
mod level;

/// Writes methods of two registers that are one intrinsic each. They give the type that is named second.
macro_rules! binary {
    ($level:ident, $register:ty => $output:ty: $($name:ident $intrinsic:expr),*) => {
        crate::register::instructions! { $output:
            $($name(a, b) => intrinsics!($level |a: $register, b: $register| -> $output { $intrinsic(a, b) });)*
        }
    };
}

mod avx2;
mod avx512;
mod permute;
mod prefetch;
mod run;
mod transpose;

pub(crate) use level::{HasAvx2, HasAvx512};
