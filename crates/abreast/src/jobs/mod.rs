//! Ready-made jobs that compare every element of one set with another set.
//!
//! Jobs that take one element at a time are queries: see [`batch::in_cone`](crate::batch::in_cone),
//! [`batch::within_radius`](crate::batch::within_radius) and [`batch::yaw_toward`](crate::batch::yaw_toward).

mod distance_matrix;
mod nearest_point;
mod route;

pub use distance_matrix::distance_matrix;
pub use nearest_point::nearest_point;
pub use route::{Deviation, Route};
