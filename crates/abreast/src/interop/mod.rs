//! Implementations of other crates' traits.

#[cfg(feature = "approx")]
mod approx;
#[cfg(feature = "glam")]
mod glam;
#[cfg(feature = "mint")]
mod mint;
mod pod;
#[cfg(feature = "serde")]
mod serde;
