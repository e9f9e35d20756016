//! The types of glam 0.33 and nalgebra, and the stored forms of serde.

mod maths;
mod samples;
mod stored;
