//! Times abreast against its peers. The harness is this package's library.

#[cfg(feature = "kernels")]
mod kernels;

fn main() -> std::process::ExitCode {
    abreast_benches::main(&[
        #[cfg(feature = "kernels")]
        ("kernels", kernels::run),
    ])
}
