//! Real files, where they are at hand.

use std::path::PathBuf;

/// The path of a file under `ABREAST_DATA`, such as `data/stanford-bunny.obj`. The default folder is
/// `shared`, beside the repository.
///
/// If the file is missing, this says so on standard error, and the caller generates a stand-in.
#[must_use]
pub fn data_file(name: &str) -> Option<PathBuf> {
    let beside_repository = || concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared").into();
    let path = PathBuf::from(std::env::var_os("ABREAST_DATA").unwrap_or_else(beside_repository)).join(name);
    if !path.is_file() {
        eprintln!("note: {} is missing (see ABREAST_DATA), so generated data stands in", path.display());
        return None;
    }
    Some(path)
}
