//! The broad phase and the decomposition of polygons, through the public API.

mod grid;
mod scenes;
