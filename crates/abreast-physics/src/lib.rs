//! Collision detection in SIMD batches, built on [`abreast`].
//!
//! A lane holds one pair of shapes. Results come in a fixed order, with the same bits on every backend
//! and at any thread count. The conventions and features are those of `abreast`.

#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod broad;
mod clock;
pub mod contact;
pub mod decompose;
mod error;
pub mod particles;
pub mod sdf;
pub mod shape;
pub mod sweep;
pub mod world;

pub use clock::Clock;
pub use error::Error;
