//! Each query, for one element.
//!
//! These functions are also the kernels that [`batch`](crate::batch) runs over SIMD lanes, so both
//! give the same bits, and your own kernels can call them.

mod closest;
mod point_segment;
mod ray_plane;
mod reflect;
mod slerp;

pub use closest::Closest;
pub use point_segment::point_segment;
pub use ray_plane::ray_plane;
pub use reflect::reflect;
pub use slerp::slerp;
