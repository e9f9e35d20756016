//! Implementations of other crates' traits.

#[cfg(feature = "approx")]
mod approx;
#[cfg(any(feature = "glam", feature = "glam033"))]
mod glam;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "nalgebra")]
mod nalgebra;
mod pod;
#[cfg(feature = "serde")]
mod serde;
