//! Arithmetic of about 106 bits, in which oracles judge both `f32` and `f64`.

mod linear;
mod number;
mod triangle;
mod vector;

pub use linear::{Linear, Reach};
pub use number::Dd;
pub use triangle::{closest_on_triangle, triangle_distance};
pub use vector::{Dd3, extent};
