//! A program written against abreast 0.1.0. It passes if it compiles: see `README.md`.

#![allow(warnings, clippy::all, reason = "generated, and never called")]

mod implementer;

#[rustfmt::skip]
mod v0_1_0 {
    mod abreast;
    mod abreast_io;
    mod abreast_lanes;
    mod abreast_physics;
}
