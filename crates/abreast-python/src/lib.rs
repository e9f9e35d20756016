//! `abreast._native`: moves numbers between NumPy's arrays and abreast's batches.
//!
//! The package in `python/` converts and broadcasts arguments, makes the arrays for the results, and cuts long
//! calls into chunks. Here every array is a table of rows, and every query is picked by its name.

#![expect(missing_debug_implementations, reason = "only Python can name these types")]

mod arguments;
mod direct;
mod files;
mod index;
mod kernels;
mod kinds;
mod layer;
mod mesh;
mod outputs;
mod pool;
mod route;
mod searches;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        files::read,
        index::{Index, Lists},
        kernels::run,
        layer::layer,
        pool::{Pool, processors},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
