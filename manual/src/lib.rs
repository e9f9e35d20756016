//! The README and the pages under `docs/`, as doctests.

// `tests/messages.rs` compiles the mistakes, which must fail or warn.
#![expect(unexpected_cfgs)]

#[cfg(mistakes = "errors")]
pub mod errors;
#[cfg(mistakes = "warnings")]
pub mod warnings;

macro_rules! pages {
    ($($name:ident: $path:literal,)+) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )+};
}

pages! {
    readme: "README.md",
    accuracy: "docs/accuracy.md",
    adding_a_query: "docs/adding-a-query.md",
    architecture: "docs/architecture.md",
    batches: "docs/batches.md",
    broad_phase: "docs/broad-phase.md",
    collision: "docs/collision.md",
    command: "docs/command.md",
    formats: "docs/formats.md",
    glossary: "docs/glossary.md",
    indexes: "docs/indexes.md",
    kernels: "docs/kernels.md",
    layers: "docs/layers.md",
    particles: "docs/particles.md",
    performance: "docs/performance.md",
    physics: "docs/physics.md",
    platforms: "docs/platforms.md",
    python: "docs/python.md",
    queries: "docs/queries.md",
    shapes: "docs/shapes.md",
    signs: "docs/signs.md",
    sweeps_and_fields: "docs/sweeps-and-fields.md",
    transforms: "docs/transforms.md",
    tutorial: "docs/tutorial.md",
}
