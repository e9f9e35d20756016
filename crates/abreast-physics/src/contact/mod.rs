//! Overlaps, contacts, distances and impacts of pairs of shapes, in 2D and 3D.
//!
//! [`NarrowPhase`] takes colliders of any [`shape`](crate::shape) and a list of pairs, such as
//! [`broad`](crate::broad) gives. Where all pairs are of one simple kind, the kernels here and their
//! forms in [`batch`] are faster.
//!
//! ```
//! use abreast::prelude::*;
//! use abreast_physics::contact::NarrowPhase;
//! use abreast_physics::shape::{Collider, Convex, Pose, Shapes};
//!
//! let mut shapes = Shapes::new();
//! let ground = shapes.add(Convex::capsule(Vec2::X * -10.0, Vec2::X * 10.0, 0.0)?);
//! let square = shapes.add(Convex::cuboid(Vec2::ONE)?);
//! let ball = shapes.add(Convex::sphere(0.5)?);
//! let colliders = [
//!     Collider::new(ground, Pose::default()),
//!     Collider::new(square, Pose::at(Vec2::new(0.0, 0.75))),
//!     Collider::new(ball, Pose::at(Vec2::new(5.0, 1.0))).with_margin(0.5),
//! ];
//!
//! let mut narrow = NarrowPhase::new();
//! let [sunk, falling] = narrow.contacts(&shapes, &colliders, &[[0, 1], [0, 2], [1, 2]])? else { panic!() };
//! assert_eq!((sunk.normal, sunk.separation(), sunk.points().len()), (Vec2::Y, -0.25, 2));
//! assert_eq!((falling.colliders, falling.separation()), ([0, 2], 0.5));
//! # Ok::<(), abreast_physics::Error>(())
//! ```

mod advance;
pub mod batch;
mod boxes;
mod contacts;
mod cores;
mod distance;
mod epa;
mod gjk;
mod lanes;
mod manifold;
mod narrow;
mod placed;
mod polygons;
mod scene;
mod sift;
mod simple;
mod touch;
mod worker;

pub use advance::{Motion, PairImpact};
pub use distance::PairDistance;
pub use manifold::{Manifold, ManifoldPoint};
pub use narrow::NarrowPhase;
pub use simple::{
    Contact, capsule_capsule, capsule_cuboid, cuboid_cuboid, cuboids_overlap, sphere_capsule, sphere_cuboid,
    sphere_sphere,
};
