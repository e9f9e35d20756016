//! Each query, for many elements.
//!
//! Each argument is any [`Batch`]: one value, a column, or what another of these functions returned.
//! The result is [`Lazy`]: nothing runs until a sink asks, so a chain is one pass over memory, and
//! fields that nobody asks for are never computed.
//!
//! | For one element | For many | Such as |
//! |---|---|---|
//! | A [`query`](crate::query) | The same name | [`point_segment`] |
//! | A method | Its type, then its name | [`quat_look_at`], [`mat4_inverse`] |
//! | `new` | Its type | [`sphere`], [`transform`] |
//!
//! ```
//! use abreast::prelude::*;
//!
//! let points: Soa<Vec2> = (0..100).map(|i| Vec2::new(0.5, i as f32)).collect();
//! let wall = Segment2::new(Vec2::ZERO, Vec2::X);
//!
//! let mut distances = vec![0.0; points.len()];
//! batch::point_segment(batch::reflect(&points, Vec2::Y), wall).distance().write(&mut distances)?;
//! assert_eq!(distances[42], 42.0);
//!
//! let near = batch::point_segment(&points, wall).distance().less_than(2.5).indices()?;
//! assert_eq!(near, [0, 1, 2]);
//! # Ok::<(), abreast::Error>(())
//! ```
//!
//! Lengths and indices are checked once, before anything is written. A batch of single values alone
//! fits any output, and otherwise has one element.

mod argument;
mod arithmetic;
mod bounds;
mod conditions;
mod driver;
mod engine;
mod extremes;
mod gather;
mod input;
mod kernel;
mod lazy;
mod lift;
pub mod packet;
mod parts;
mod queries;
mod shapes;
pub(crate) mod share;
mod skin;
mod source;
pub(crate) mod staged;
mod sum;
pub(crate) mod table;
mod transforms;
mod write;

pub(crate) use driver::{Packet, Packets, fitting, reader};
pub(crate) use source::Plan;
pub(crate) use write::{collect, read_into};

pub use abreast_lanes::Task;
pub use argument::Input;
pub use engine::Engine;
pub use gather::gather;
pub use input::field;
pub use kernel::Kernel;
pub use lazy::{Lazy, map, of};
#[doc(hidden)]
pub use parts::{Has, name};
pub use queries::*;
pub use shapes::*;
pub use skin::{skin, skin_matrix};
pub use source::Batch;
pub use transforms::*;
pub use write::{Current, update};

/// No packet has more lanes than this, so it sizes an array with an entry for each lane. It may grow.
///
/// ```
/// use abreast::{batch::MAX_LANES, prelude::*};
///
/// fn greatest<F: Float<Scalar = f32>>(packet: F) -> f32 {
///     let mut lanes = [f32::NEG_INFINITY; MAX_LANES];
///     packet.store(&mut lanes);
///     lanes.into_iter().fold(f32::NEG_INFINITY, f32::max)
/// }
///
/// assert_eq!(greatest(2f32), 2.0);
/// ```
pub const MAX_LANES: usize = abreast_lanes::MAX_LANES;
