//! No public function of `abreast` that computes with numbers escapes the tests on hostile ones.

use abreast_tests::source::{first_name, is_in_name, source};
use abreast_tests::{Registry, repository};

/// These only hand on what an index holds, or move numbers in and out of a packet.
const NO_ARITHMETIC: &[&str] =
    &["get", "items", "memory", "offsets", "from_fn", "lane", "load", "scatter", "select", "splat", "store"];

pub fn every_public_function_meets_hostile_numbers() {
    let tests = source(&repository("tests/tests/hostile"));
    let is_called =
        |name: &str| [format!(".{name}"), format!("::{name}")].iter().any(|call| mentions(&tests, call));
    let is_registered = |name: &str| Registry::get().queries.iter().any(|query| query.name() == name);
    let module = |name: &str| source(&repository("crates/abreast/src").join(name));

    let batch = module("batch");
    let lifted: Vec<_> = batch.lines().filter_map(lifted).collect();
    let batches: Vec<_> = lifted.iter().map(|&(name, _)| name).chain(public_functions(&batch, "")).collect();
    assert!(batches.contains(&"point_segment") && batches.contains(&"gather"), "the source was misread");
    let mut missing: Vec<_> = batches
        .into_iter()
        .filter(|name| !is_registered(name) && !mentions(&tests, &format!("batch::{name}")))
        .filter(|name| !NO_ARITHMETIC.contains(name))
        .map(|name| format!("batch::{name}"))
        .collect();

    // A registered batch is compared with the function that it lifts.
    let is_lifted = |name: &str| lifted.iter().any(|&(batch, single)| single == name && is_registered(batch));
    for name in ["math", "shape", "query", "index", "jobs"] {
        let text = module(name);
        let untested = public_functions(&text, "").chain(public_functions(&text, "    ")).filter(|name| {
            !is_registered(name) && !is_lifted(name) && !is_called(name) && !NO_ARITHMETIC.contains(name)
        });
        missing.extend(untested.map(|function| format!("{name}: {function}")));
    }
    assert!(
        missing.is_empty(),
        "register these in tests/src, or call them in tests/tests/hostile: {missing:?}"
    );
}

fn mentions(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| !text[at + name.len()..].starts_with(is_in_name))
}

fn public_functions<'a>(text: &'a str, indent: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| {
        let item = line.strip_prefix(indent)?.strip_prefix("pub ")?;
        first_name(item.trim_start_matches("const ").strip_prefix("fn ")?)
    })
}

/// The batch that a line of `lift!` makes, and the function that it lifts.
fn lifted(line: &str) -> Option<(&str, &str)> {
    let (signature, _) =
        line.trim_start().split_once(", cost ").filter(|(text, _)| text.contains(") -> "))?;
    let name = first_name(signature)?;
    Some((name, signature.split_once(" = ").and_then(|(_, path)| path.rsplit("::").next()).unwrap_or(name)))
}
