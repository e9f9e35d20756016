//! The `abreast` command.

mod args;
mod compare;
mod distance;
mod geodesy;
mod input;
mod output;
mod search;
mod summary;
mod threads;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::args::Command;

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Distance(args) => distance::run(&args),
        Command::Compare => compare::run(),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Whether the reader of our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}
