//! Sets `cfg(optimized)`, which forces kernels to inline. Without the optimiser, forced inlining gains
//! nothing, and costs minutes to compile and megabytes of stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
