//! The `abreast` command.

mod advice;
mod args;
mod compare;
mod distance;
mod input;
mod layout;
mod names;
mod output;
mod row;
mod search;
mod space;
mod stderr;
mod summary;
mod target;
mod threads;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::args::Command;
use crate::stderr::tell;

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
