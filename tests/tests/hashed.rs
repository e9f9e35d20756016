//! `abreast-bits` leaves out no batch function. It takes minutes to build, so this reads its source.

use std::collections::BTreeSet;

use abreast_tests::repository;
use abreast_tests::source::{files, first_name, source};

fn without_comments(text: &str) -> String {
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// How each function that is lifted, gives a batch or runs one is called: `sweep::batch::sphere_plane(`,
/// or `.nearest(` for a method.
fn batch_functions() -> BTreeSet<String> {
    let mut calls = BTreeSet::new();
    for root in ["crates/abreast/src", "crates/abreast-physics/src"].map(repository) {
        for (path, text) in files(&root) {
            let code = without_comments(&text);
            let top = first_name(path.strip_prefix(&root).unwrap().to_str().unwrap()).unwrap();
            let module = if path.ends_with("batch.rs") { format!("{top}::batch") } else { top.to_owned() };

            let lifted = code.lines().filter(|line| line.contains(", cost ") && line.ends_with(';'));
            let names = lifted.filter(|line| !line.contains('!')).filter_map(|line| first_name(line.trim()));
            calls.extend(names.map(|name| format!("{module}::{name}(")));

            for function in code.split("pub fn ").skip(1) {
                let Some(name) = first_name(function) else { continue };
                let signature = function.split('{').next().unwrap();
                let takes_a_batch = ["impl Input<", "impl Batch<"].iter().any(|it| signature.contains(it));
                if !(signature.contains("Lazy<") || takes_a_batch) {
                    continue;
                }
                calls.insert(match (signature.contains("self"), signature.contains("Result<Self")) {
                    (true, _) => format!(".{name}("),
                    (false, true) => format!("::{name}("),
                    (false, false) => format!("{module}::{name}("),
                });
            }
        }
    }
    calls
}

fn hashed() -> String {
    without_comments(&source(&repository("tests/bits/src")))
}

#[test]
fn every_batch_function_is_in_the_hash() {
    let hashed = hashed();
    let missing: Vec<_> = batch_functions().into_iter().filter(|call| !hashed.contains(call)).collect();
    assert!(missing.is_empty(), "add these to tests/bits/src, and run `.ci/cross renew`: {missing:#?}");
}

/// If kernels came to be declared in another way, the test above would pass by finding none.
#[test]
fn every_kernel_in_the_hash_is_found_in_the_libraries() {
    let (hashed, known) = (hashed(), batch_functions());
    let calls = hashed.lines().filter_map(|line| line.trim_start().split_inclusive('(').next());
    let kernels: Vec<_> = calls.filter(|call| call.contains("batch::") && call.ends_with('(')).collect();
    let unknown: Vec<_> =
        kernels.iter().filter(|call| !call.contains(' ') && !known.contains(**call)).collect();
    assert!(!kernels.is_empty() && unknown.is_empty(), "{unknown:#?}");
}
