//! When moving spheres first touch other shapes. In 2D, a sphere is a circle.
//!
//! Each sweep takes a sphere, a target, and the *motion* of each: its velocity times the step. Only
//! the difference of the motions decides the time and the normal. Neither shape turns: for that, and for
//! convex shapes, see [`NarrowPhase::impacts`](crate::contact::NarrowPhase::impacts). A function here
//! answers one pair, or one pair in each lane, and its namesake in [`batch`] answers many.
//!
//! ```
//! use abreast::prelude::*;
//! use abreast_physics::sweep;
//!
//! let bullet = Circle::new(Vec2::ZERO, 0.5);
//! let wall = Segment2::new(Vec2::new(10.5, -5.0), Vec2::new(10.5, 5.0));
//!
//! let impact = sweep::sphere_to_segment(bullet, Vec2::X * 40.0, wall, Vec2::ZERO);
//! assert_eq!((impact.t, impact.point, impact.normal), (0.25, Vec2::X * 10.5, Vec2::X));
//!
//! let motions = [Vec2::X * 20.0, Vec2::X * 5.0];
//! let times = sweep::batch::sphere_to_segment(bullet, &motions, wall, Vec2::ZERO).t().to_vec()?;
//! assert_eq!(times, [0.5, f32::INFINITY]);
//! # Ok::<(), abreast::Error>(())
//! ```
//!
//! # Accuracy
//!
//! Here L is at least the radii and the motions. Shapes that overlap by more than 16 u L at some time
//! are never missed, and at `t` the gap between them is within 16 u L of zero, unless they overlapped
//! at the start. Where the surface is curved, the normal is within 32 u L over the sum of the radii.
//! A pair that holds a NaN misses. The sign of a radius is ignored.

mod aabb;
pub mod batch;
mod plane;
mod round;

pub use crate::impact::Impact;
pub use aabb::{sphere_to_aabb, sphere_to_cuboid};
pub use plane::sphere_to_plane;
pub use round::{sphere_to_capsule, sphere_to_polygon, sphere_to_segment, sphere_to_sphere};
