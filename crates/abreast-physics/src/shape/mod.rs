//! Convex and compound shapes, and the poses that place them.
//!
//! Every [`Convex`] shape is the hull of some vertices, its core, grown by a radius: a ball has one
//! vertex and a capsule two. [`Shapes`] stores them, alone or as the parts of a compound, and a
//! [`Collider`] puts one of those somewhere. Any number of colliders can share a shape.
//!
//! ```
//! use abreast::prelude::*;
//! use abreast_physics::shape::{Collider, Convex, Pose, Shapes};
//!
//! let mut shapes = Shapes::new();
//! let handle = Convex::capsule(Vec2::ZERO, Vec2::Y * 4.0, 0.25)?;
//! let head = Convex::cuboid(Vec2::new(1.0, 0.5))?.placed(Pose::at(Vec2::Y * 4.0))?;
//! let hammer = shapes.add_compound([handle, head])?;
//!
//! let collider = Collider::new(hammer, Pose::at(Vec2::X * 10.0));
//! assert_eq!(shapes.bounds(&collider).unwrap().center().x, 10.0);
//! # Ok::<(), abreast_physics::Error>(())
//! ```

mod convex;
mod cuboid;
pub(crate) mod frame;
mod outline;
mod pose;
pub(crate) mod store;

pub use convex::Convex;
pub use cuboid::Cuboid;
pub use pose::{Pose, Space};
pub use store::{Collider, ShapeId, Shapes};
