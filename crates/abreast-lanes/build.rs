//! Sets `cfg(optimized)`, which forces kernels to inline. Without the optimiser, forced inlining gains
//! nothing, and costs minutes to compile and megabytes of stack.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    // `--cfg abreast_unforced` is for abreast's own checks, which need right results sooner than fast ones.
    let is_wanted = env::var_os("CARGO_CFG_ABREAST_UNFORCED").is_none();
    if is_wanted && env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
