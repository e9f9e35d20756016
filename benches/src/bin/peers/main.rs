//! Times abreast against its peers. The harness is this package's library.

#[cfg(feature = "kernels")]
mod kernels;
#[cfg(feature = "layouts")]
mod layouts;
#[cfg(feature = "queries")]
mod queries;
#[cfg(feature = "scaling")]
mod scaling;

fn main() -> std::process::ExitCode {
    abreast_benches::main(&[
        #[cfg(feature = "kernels")]
        ("kernels", kernels::run),
        #[cfg(feature = "layouts")]
        ("layouts", layouts::run),
        #[cfg(feature = "queries")]
        ("queries", queries::run),
        #[cfg(feature = "scaling")]
        ("scaling", scaling::run),
    ])
}
