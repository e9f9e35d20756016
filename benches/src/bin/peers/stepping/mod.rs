//! Whole steps.

pub fn run(_: &mut abreast_benches::Bench) {}
