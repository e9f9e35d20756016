//! The group `kernels`, with every kernel compiled in this crate.

#[path = "../../src/bin/peers/kernels.rs"]
mod kernels;

fn main() -> std::process::ExitCode {
    abreast_benches::main(&[("kernels", kernels::run)])
}
