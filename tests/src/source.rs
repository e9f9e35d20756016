//! The repository's own source, for the tests that no public function is left out.

use std::fs;
use std::path::{Path, PathBuf};

/// Each file under `path`, with its text.
pub fn files(path: &Path) -> Vec<(PathBuf, String)> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![(path.to_owned(), fs::read_to_string(path).unwrap())],
    }
}

/// The text of all files under `path`.
pub fn source(path: &Path) -> String {
    files(path).into_iter().map(|(_, text)| text).collect()
}

/// Whether an identifier can hold `c`.
pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The identifier that `text` starts with.
pub fn first_name(text: &str) -> Option<&str> {
    text.split(|c| !is_in_name(c)).next().filter(|name| !name.is_empty())
}
