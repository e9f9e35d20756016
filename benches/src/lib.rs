//! The harness of the `peers` table, and the inputs that it shares with the criterion suites.
//!
//! A group is a function that offers jobs to a [`Bench`]. A job sets up its input, and races one
//! [`Side`] of ours against each peer's:
//!
//! ```
//! use abreast::prelude::*;
//! use abreast_benches::{Bench, Peer, Random, Side, agree};
//!
//! fn group(bench: &mut Bench) {
//!     bench.job("least", |job| {
//!         let numbers = Random::new(1).many(2000, Random::number);
//!         let mut ours = Side::returning(|| batch::of(&numbers).argmin().unwrap().unwrap().1);
//!         let mut fold = Side::returning(|| numbers.iter().copied().fold(f32::INFINITY, f32::min));
//!         job.race(Peer::new("fold").target(2.0), numbers.len(), &mut ours, &mut fold, |ours, fold| {
//!             agree(*ours, *fold, 0.0)
//!         });
//!     });
//! }
//! ```
//!
//! To add a group, give it a file or folder in `src/bin/peers`, a line in that folder's `main.rs`,
//! and a default feature that switches on its peers.

mod agree;
mod bench;
mod command;
mod data;
mod engine;
#[cfg(feature = "loops")]
pub mod loops;
#[cfg(feature = "loops")]
pub mod native;
mod random;
mod report;
mod side;
mod smoke;

pub use agree::{Verdict, agree};
pub use bench::{Bench, Job, Peer};
pub use command::{Group, main};
pub use data::data_file;
pub use engine::one_thread;
pub use random::Random;
pub use side::Side;
pub use smoke::{is_smoke, sized};
