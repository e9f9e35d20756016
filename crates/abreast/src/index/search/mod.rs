//! Takes a batch of queries through a tree: in an order that keeps neighbors together, and in packets
//! where they are dense.

pub(crate) mod best;
mod curve;
mod gathering;
pub(crate) mod k_best;
mod packing;
pub(crate) mod queries;
mod ranking;
mod rays;
mod run;
pub(crate) mod sort;
pub(crate) mod sorted;

pub(crate) use best::{Answers, Goal, best_of_each, best_of_one};
pub(crate) use packing::FEW_QUERIES;
pub(crate) use queries::Queries;
pub(crate) use run::{INSIDE, NOTHING};
