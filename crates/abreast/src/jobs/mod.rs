//! Ready-made jobs in which elements depend on others: whole sets compared, and hierarchies propagated.
//!
//! Jobs that take one element at a time are queries: see [`batch::in_cone`](crate::batch::in_cone),
//! [`batch::within_radius`](crate::batch::within_radius) and [`batch::yaw_toward`](crate::batch::yaw_toward).

mod distance_matrix;
mod hierarchy;
mod nearest_point;
mod route;

pub use distance_matrix::distance_matrix;
pub use hierarchy::Hierarchy;
pub use nearest_point::nearest_point;
pub use route::{Deviation, Route};
