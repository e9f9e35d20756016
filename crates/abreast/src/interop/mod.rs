//! Implementations of other crates' traits.

#[cfg(feature = "approx")]
mod approx;
mod pod;
