//! What reading and writing LAS and LAZ share. Each module uses only those before it.
//!
//! Points stay the raw records that the file has, so that a copy loses nothing and costs little.

pub(crate) mod fields;

mod crs;

pub(crate) mod header;

mod threads;

pub(crate) mod chunks;

pub(crate) mod write;
