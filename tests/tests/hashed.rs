//! `abreast-bits` leaves out no batch function. It takes minutes to build, so this reads its source.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use abreast_tests::repository;

/// Calls `visit` with each file under `folder`, and its text without comments.
fn read_all(folder: &Path, visit: &mut impl FnMut(&Path, &str)) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            read_all(&path, visit);
        } else {
            let text = fs::read_to_string(&path).unwrap();
            let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            visit(&path, &code.join("\n"));
        }
    }
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

/// How each function that is lifted, gives a batch or runs one is called: `sweep::batch::sphere_plane(`,
/// or `.nearest(` for a method.
fn batch_functions() -> BTreeSet<String> {
    let mut calls = BTreeSet::new();
    for root in ["crates/abreast/src", "crates/abreast-physics/src"].map(repository) {
        read_all(&root, &mut |path, code| {
            let top = first_word(path.strip_prefix(&root).unwrap().to_str().unwrap());
            let module = if path.ends_with("batch.rs") { format!("{top}::batch") } else { top.to_owned() };

            let lifted = code.lines().filter(|line| line.contains(", cost ") && line.ends_with(';'));
            let names = lifted.filter(|line| !line.contains('!')).map(first_word);
            calls.extend(names.filter(|name| !name.is_empty()).map(|name| format!("{module}::{name}(")));

            for function in code.split("pub fn ").skip(1) {
                let (name, signature) = (first_word(function), function.split('{').next().unwrap());
                let takes_a_batch = ["impl Input<", "impl Batch<"].iter().any(|it| signature.contains(it));
                if name.is_empty() || !(signature.contains("Lazy<") || takes_a_batch) {
                    continue;
                }
                calls.insert(match (signature.contains("self"), signature.contains("Result<Self")) {
                    (true, _) => format!(".{name}("),
                    (false, true) => format!("::{name}("),
                    (false, false) => format!("{module}::{name}("),
                });
            }
        });
    }
    calls
}

fn hashed() -> String {
    let mut all = String::new();
    read_all(&repository("tests/bits/src"), &mut |_, code| all += code);
    all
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
