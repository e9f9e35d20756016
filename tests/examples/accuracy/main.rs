//! Measures every query against its oracle, and rewrites the tables of `docs/accuracy.md`.
//!
//! ```sh
//! cargo run --release -p abreast-tests --example accuracy -F peers [-- NAME...]
//! ```
//!
//! With names, it measures only those queries and leaves the other rows as they are.

mod peers;

use std::process::ExitCode;
use std::{env, fs};

use abreast_tests::harness::{Bound, Form, Precision, Query, Worst};
use abreast_tests::{Registry, repository, trig};
use rayon::prelude::*;

/// Inputs for each query and precision, shared equally among its dimensions.
const INPUTS: u64 = 1_000_000;
const CHUNK: u64 = 2_000;

/// The inputs of one form, a chunk at a time.
fn chunks(query: &Query, form: &Form) -> impl ParallelIterator<Item = Vec<Vec<f64>>> {
    let count = INPUTS * Precision::ALL.len() as u64 / query.forms().len() as u64;
    (0..count / CHUNK).into_par_iter().map(move |at| query.draw(form, at * CHUNK..(at + 1) * CHUNK))
}

fn measure(query: &Query, precision: Precision) -> Worst {
    let forms = query.forms().par_iter().filter(|form| form.precision == precision);
    let measured = forms.flat_map(|form| chunks(query, form).map(move |rows| query.measure(form, &rows)));
    measured.reduce(Worst::default, Worst::merge)
}

/// Two or three digits, rounded up.
fn figure(value: f64) -> String {
    if value == 0.0 || (0.1..100.0).contains(&value) {
        return format!("{}", (value * 10.0).ceil() / 10.0);
    }
    let step = 10f64.powf(value.log10().floor() - 1.0);
    format!("{:.1e}", (value / step - 1e-9).ceil() * step)
}

fn row(query: &Query, worst: &[Worst; 2]) -> String {
    let mut bounds: Vec<_> = worst[0].0.iter().map(|(finding, _)| finding.bound).collect();
    bounds.sort_by_key(|bound| !["distance", "signed_distance", "t"].contains(&bound.0));
    let cell = |line: &dyn Fn(Bound) -> String| {
        bounds.iter().map(|&bound| line(bound)).collect::<Vec<_>>().join("<br>")
    };
    let limits = cell(&|Bound(what, factor, unit)| {
        let label = if what == "value" { String::new() } else { format!("{what}: ") };
        format!("{label}{} {unit}", figure(factor)).trim_end().into()
    });
    let [single, double] =
        worst.each_ref().map(|worst| cell(&|bound| worst.error(bound).map(figure).unwrap_or_default()));
    let [glam, parry] = ["glam", "parry"].map(|peer| peers::errors(peer, query, &bounds));
    format!(
        "| `{}` | {} | {limits} | {single} | {double} | {glam} | {parry} |",
        query.name(),
        query.degenerate
    )
}

/// Puts `rows` under the header of the table that follows `heading`. `None` keeps the row of that name.
fn rewrite(page: &str, heading: &str, rows: Vec<(&str, Option<String>)>) -> String {
    let lines: Vec<_> = page.lines().collect();
    let section = lines.iter().position(|line| *line == heading).expect("the table's heading");
    let start =
        section + lines[section..].iter().position(|line| line.starts_with("|--")).expect("a table") + 1;
    let end = start + lines[start..].iter().take_while(|line| line.starts_with('|')).count();
    let old =
        |name| lines[start..end].iter().find(|line| line.starts_with(&format!("| `{name}` |"))).copied();
    let rows = rows.iter().filter_map(|(name, new)| new.as_deref().or_else(|| old(name)));
    let lines = lines[..start].iter().copied().chain(rows).chain(lines[end..].iter().copied());
    lines.flat_map(|line| [line, "\n"]).collect()
}

fn main() -> ExitCode {
    let (names, mut all_hold) = (env::args().skip(1).collect::<Vec<_>>(), true);
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    names.iter().for_each(|name| _ = Registry::get().query(name));

    let mut rows = Vec::new();
    for query in &Registry::get().queries {
        let measured = is_wanted(query.name()).then(|| {
            let worst = Precision::ALL.map(|precision| measure(query, precision));
            let broken: Vec<_> = worst.iter().flat_map(Worst::broken).collect();
            eprintln!(
                "{}: {}",
                query.name(),
                if broken.is_empty() { "ok".into() } else { broken.join("\n  ") }
            );
            all_hold &= broken.is_empty();
            row(query, &worst)
        });
        rows.push((query.name(), measured));
    }
    let path = repository("docs/accuracy.md");
    let mut page = rewrite(&fs::read_to_string(&path).expect("the page"), "## Queries", rows);

    if names.is_empty() {
        let measure = |precision| trig::worst_ulps(precision, 0..INPUTS);
        let (single, double) = rayon::join(|| measure(Precision::F32), || measure(Precision::F64));
        let row = |(at, name)| {
            (name, Some(format!("| `{name}` | {} | {} |", figure(single[at]), figure(double[at]))))
        };
        page = rewrite(&page, "## Trigonometry", trig::NAMES.into_iter().enumerate().map(row).collect());
        all_hold &= single.iter().chain(&double).all(|&ulps| ulps <= 4.0);
    }
    fs::write(path, page).expect("a writable page");
    if all_hold { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
