//! A 2D world of rigid bodies, for scenes with very many simple ones.
//!
//! It has no joints, fluids or 3D bodies: for those, see [rapier](https://rapier.rs).
//!
//! ```
//! use core::time::Duration;
//! use abreast::prelude::*;
//! use abreast_physics::Clock;
//! use abreast_physics::shape::Convex;
//! use abreast_physics::world::{Body, World};
//!
//! let mut world = World::new();
//! world.enclose(Aabb::new(Vec2::ZERO, Vec2::splat(10.0)))?;
//! let ball = world.add(Body::dynamic(Convex::sphere(0.5)?).at(Vec2::new(5.0, 3.0)))?;
//!
//! let mut clock = Clock::default();
//! for _frame in 0..100 {
//!     for _ in 0..clock.advance(Duration::from_millis(20)) {
//!         world.step(clock.step())?;
//!     }
//! }
//! let drawn = world.pose_at(ball, clock.fraction()).unwrap();
//! assert!((drawn.position.y - 0.5).abs() < 0.01);
//! # Ok::<(), abreast_physics::Error>(())
//! ```

mod access;
mod body;
mod bvh;
mod cast;
mod columns;
mod detect;
mod events;
mod fields;
mod graph;
mod group;
mod guard;
mod joints;
mod layout;
mod mass;
mod near;
mod pairing;
mod piece;
mod pieces;
mod plane;
mod query;
mod sensors;
mod settings;
mod sleep;
mod solver;
mod state;
mod step;
mod touch;

pub use access::BodyState;
pub use body::{Body, BodyShape};
pub use events::Event;
pub use query::{BodyHit, WorldQuery};
pub use settings::WorldSettings;
pub use state::World;

pub use crate::handle::Handle;
