//! What the command says beside its output.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}
