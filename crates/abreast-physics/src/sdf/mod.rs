//! Signed distance fields: solids that tell how far any point is from their surface.
//!
//! A [`Field`] is built from shapes and baked [`DistanceGrid`]s, by union, intersection and difference. Its
//! methods answer one point, or one in each lane, and their namesakes in [`batch`] answer many.
//!
//! ```
//! use abreast::prelude::*;
//! use abreast_physics::sdf::{self, Field, Tracing};
//!
//! let ground = Field::half_space(Plane::new(Vec3::ZERO, Vec3::Y))?;
//! let terrain = ground.difference(Field::sphere(Sphere::new(Vec3::ZERO, 4.0))?);
//!
//! let points = [Vec3::Y * -3.0, Vec3::new(9.0, -1.0, 0.0)];
//! assert_eq!(sdf::batch::sample(&terrain, &points).distance().to_vec()?, [1.0, -1.0]);
//!
//! let fall = terrain.sweep(Sphere::new(Vec3::Y * 5.0, 1.0), Vec3::Y * -16.0, Tracing::default());
//! assert_eq!((fall.t, fall.point, fall.normal), (0.5, Vec3::Y * -4.0, -Vec3::Y));
//! # Ok::<(), abreast_physics::Error>(())
//! ```

pub mod batch;
pub(crate) mod exact;
mod field;
mod grid;
mod leaf;
mod sample;
mod solids;
mod trace;

pub use field::Field;
pub use grid::DistanceGrid;
pub use sample::Sample;
pub use trace::{Trace, Tracing};
