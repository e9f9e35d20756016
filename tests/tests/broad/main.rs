//! The broad phase and the decomposition of polygons, through the public API.

mod decompose;
mod grid;
mod scenes;
