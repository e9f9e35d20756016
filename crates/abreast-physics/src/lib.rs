//! Collision detection in SIMD batches, and a small stepper for very many simple bodies, built on [`abreast`].
//!
//! ```
//! use abreast_physics::prelude::*;
//!
//! let mut shapes = Shapes::new();
//! let square = shapes.add(Convex::cuboid(Vec2::ONE)?);
//! let colliders = [0.0, 1.5, 9.0].map(|x| Collider::new(square, Pose::at(Vec2::X * x)));
//! let boxes = colliders.map(|collider| shapes.bounds(&collider).expect("its shape is stored"));
//!
//! let (mut broad, mut narrow) = (BroadPhase::new(), NarrowPhase::new());
//! let [touch] = narrow.contacts(&shapes, &colliders, broad.within(&boxes)?.pairs)? else { panic!() };
//! assert_eq!((touch.colliders, touch.normal, touch.separation()), ([0, 1], Vec2::X, -0.5));
//! # Ok::<(), abreast_physics::Error>(())
//! ```
//!
//! | Module | Holds |
//! |---|---|
//! | [`shape`] | Convex and compound shapes, poses and colliders |
//! | [`decompose`] | Concave polygons, cut into convex pieces. This module alone needs `std`. |
//! | [`broad`] | Which boxes overlap |
//! | [`contact`] | Contacts, distances and impacts of pairs of shapes |
//! | [`sweep`] | When moving spheres first touch other shapes |
//! | [`sdf`] | Signed distance fields, of shapes or baked from meshes |
//! | [`particles`] | Ropes and cloth |
//! | [`world`] | 2D rigid bodies |
//!
//! # Conventions
//!
//! Those of `abreast` hold, and so do its features `simd`, `parallel` and `std`.
//!
//! - Results come in a fixed order, with the same bits on every backend and at any thread count.
//! - The normal of every result points from the first shape to the second.
//! - A type that serves both 2D and 3D takes its vector, as in `Field<Vec2>`. The others take their
//!   number, which is `f32` unless it is given, as in `World<f64>`.
//! - What keeps buffers is made by `new`, and `.on(engine)` chooses where it runs.

#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod broad;
mod clock;
mod coloring;
pub mod contact;
#[cfg(feature = "std")]
pub mod decompose;
mod error;
mod handle;
mod impact;
pub mod particles;
mod picked;
pub mod sdf;
pub mod shape;
pub mod sweep;
mod threads;
pub mod world;

pub use clock::Clock;
pub use error::Error;

/// Everything that most programs need, with the prelude of `abreast`: `use abreast_physics::prelude::*`.
pub mod prelude {
    #[cfg(feature = "std")]
    #[doc(no_inline)]
    pub use crate::decompose::Outline;
    #[doc(no_inline)]
    pub use crate::{
        Clock,
        broad::{BroadPhase, Layered, Layers},
        contact::{self, Motion, NarrowPhase},
        particles::{Link, Particle, Particles},
        sdf::{self, DistanceGrid, Field, Tracing},
        shape::{Collider, Convex, Cuboid, Pose, ShapeId, Shapes},
        sweep,
        world::{Body, BodyShape, Event, Handle, World},
    };
    #[doc(no_inline)]
    pub use abreast::prelude::*;
}
