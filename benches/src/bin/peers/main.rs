//! Times abreast against its peers. The harness is this package's library.

#[cfg(feature = "backends")]
mod backends;
#[cfg(feature = "collision")]
mod collision;
#[cfg(feature = "geo")]
mod geo;
#[cfg(feature = "index")]
mod index;
#[cfg(feature = "kernels")]
mod kernels;
#[cfg(feature = "layouts")]
mod layouts;
#[cfg(feature = "queries")]
mod queries;
#[cfg(feature = "scaling")]
mod scaling;
#[cfg(feature = "stepping")]
mod stepping;
#[cfg(feature = "transforms")]
mod transforms;

fn main() -> std::process::ExitCode {
    abreast_benches::main(&[
        #[cfg(feature = "kernels")]
        ("kernels", kernels::run),
        #[cfg(feature = "backends")]
        ("backends", backends::run),
        #[cfg(feature = "layouts")]
        ("layouts", layouts::run),
        #[cfg(feature = "queries")]
        ("queries", queries::run),
        #[cfg(feature = "scaling")]
        ("scaling", scaling::run),
        #[cfg(feature = "index")]
        ("index", index::run),
        #[cfg(feature = "geo")]
        ("geo", geo::run),
        #[cfg(feature = "transforms")]
        ("transforms", transforms::run),
        #[cfg(feature = "collision")]
        ("collision", collision::run),
        #[cfg(feature = "stepping")]
        ("stepping", stepping::run),
    ])
}
