//! Arithmetic of about 106 bits, in which oracles judge both `f32` and `f64`.

mod number;
mod vector;

pub use number::Dd;
pub use vector::{Dd3, extent};
