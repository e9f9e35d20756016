//! The command line of `peers`.

use std::process::ExitCode;
use std::time::Duration;

use abreast::{Backend, Engine};
use clap::Parser;

use crate::Bench;
use crate::bench::matches;
use crate::report::Report;

/// A name, and the function that offers its jobs.
pub type Group = (&'static str, fn(&mut Bench));

/// Times abreast and its peers in turn on the same input, and checks that their answers agree.
///
/// Times are for one element. A ratio above 1 means that abreast is faster.
#[derive(Parser)]
#[command(name = "peers")]
struct Arguments {
    /// The group of jobs, such as `kernels`
    group: String,
    /// Only these jobs. `slerp*` means all that start with `slerp`
    jobs: Vec<String>,
    /// Print a line of JSON for each job and peer
    #[arg(long)]
    json: bool,
    /// How long to keep timing each pair
    #[arg(long, default_value_t = 200)]
    milliseconds: u32,
    /// Only check each job once, on a hundredth of its input
    #[arg(long)]
    smoke: bool,
    /// Our backend in the jobs on one thread, such as `avx2`
    #[arg(long, value_parser = engine)]
    backend: Option<Engine>,
}

fn engine(name: &str) -> Result<Engine, String> {
    let backend = Backend::from_name(name).ok_or("no backend has this name")?;
    Engine::new().with_backend(backend).map_err(|error| error.to_string())
}

/// Runs the group that the command line names. Wrong answers fail it; a missed target does not.
#[must_use]
pub fn main(groups: &[Group]) -> ExitCode {
    let failures = run(Arguments::parse(), groups).unwrap_or_else(|failure| vec![failure]);
    for failure in &failures {
        eprintln!("error: {failure}");
    }
    if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(arguments: Arguments, groups: &[Group]) -> Result<Vec<String>, String> {
    let (_, group) = groups.iter().find(|(name, _)| *name == arguments.group).ok_or_else(|| {
        let names: Vec<_> = groups.iter().map(|(name, _)| *name).collect();
        format!("no group `{}` in this build, which has: {}", arguments.group, names.join(", "))
    })?;
    crate::engine::CHOSEN.get_or_init(|| arguments.backend.unwrap_or_default());
    crate::smoke::set_smoke(arguments.smoke);
    if cfg!(debug_assertions) && !arguments.smoke {
        eprintln!("note: this is a debug build, so its times mean nothing; add --release");
    }
    let mut bench = Bench {
        filters: arguments.jobs,
        race_time: Duration::from_millis(arguments.milliseconds.into()),
        report: Report::new(arguments.json),
        offered: Vec::new(),
        failures: Vec::new(),
    };
    group(&mut bench);
    for filter in &bench.filters {
        if !bench.offered.iter().any(|name| matches(filter, name)) {
            bench.failures.push(format!("no job `{filter}` among: {}", bench.offered.join(", ")));
        }
    }
    Ok(bench.failures)
}
