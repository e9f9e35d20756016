//! What the pages claim about the source text.

use std::fs;
use std::path::{Path, PathBuf};

/// Each layer of `abreast` and the names that the crate's root has for it, from the top.
const LAYERS: [&[&str]; 9] = [
    &["error", "fields", "Error", "Backend"],
    &["math"],
    &["shape"],
    &["query"],
    &["soa", "record", "__impl_record"],
    &["batch", "Engine", "__lift"],
    &["index"],
    &["jobs"],
    &["interop", "prelude", "lib"],
];

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Every file under `folder` that has the extension, and its text.
fn files(folder: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|has| has == extension) {
            found.push((path.clone(), fs::read_to_string(path).unwrap()));
        }
    }
    found
}

fn layer(name: &str) -> Option<usize> {
    LAYERS.iter().position(|names| names.contains(&name))
}

/// The names that code, `depth` modules down, takes from the crate's root. Comments and tests do not count.
fn names_from_root(source: &str, depth: usize) -> Vec<String> {
    let lines = source.lines().take_while(|&line| line != "#[cfg(test)]");
    let code: String =
        lines.filter(|line| !line.trim().starts_with("//")).flat_map(|line| [line, " "]).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut starts = vec![0];
        if path.starts_with('{') {
            let mut nesting = 0;
            for (at, letter) in path.char_indices() {
                nesting += i32::from(letter == '{') - i32::from(letter == '}');
                match (nesting, letter) {
                    (0, _) => break,
                    (1, '{' | ',') => starts.push(at + 1),
                    _ => {}
                }
            }
        }
        let word =
            |at: usize| path[at..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
        names.extend(starts.into_iter().filter_map(word).filter(|word| !word.is_empty()).map(String::from));
    }
    names
}

#[test]
fn every_way_to_name_a_layer_is_seen() {
    let source =
        "use crate::{Engine, soa::{Id, Soa},\n jobs};\n// crate::math\nsuper::super::index::f(super::query);";
    assert_eq!(names_from_root(source, 2), ["Engine", "soa", "jobs", "index"]);
}

#[test]
fn each_module_uses_only_those_above_it() {
    let root = in_checkout("crates/abreast/src");
    let mut uses = 0;
    for (path, source) in files(&root, "rs") {
        let path = path.strip_prefix(&root).unwrap().with_extension("");
        let own = layer(path.iter().next().unwrap().to_str().unwrap()).expect("every module has a layer");
        for name in names_from_root(&source, path.iter().filter(|&part| part != "mod").count()) {
            assert!(layer(&name).is_none_or(|used| used <= own), "{} uses `{name}`", path.display());
            uses += usize::from(layer(&name).is_some());
        }
    }
    assert!(uses > 100, "only {uses} uses were seen");
}

#[test]
fn every_page_is_a_doctest() {
    for (path, _) in files(&in_checkout("docs"), "md") {
        let entry = format!("\"docs/{}\"", path.file_name().unwrap().display());
        assert!(include_str!("../src/lib.rs").contains(&entry), "src/lib.rs lacks {entry}");
    }
}

/// A block that cannot run by itself is marked `ignore`, and must be a quotation.
#[test]
fn excerpts_are_lines_of_the_source() {
    let sources =
        ["crates", "manual/examples", "tests/src"].map(|folder| files(&in_checkout(folder), "rs")).concat();
    let mut pages = files(&in_checkout("docs"), "md");
    pages.push(("README.md".into(), include_str!("../../README.md").into()));
    for (page, text) in pages {
        for block in text.split("```rust,ignore").skip(1).filter_map(|rest| rest.split("```").next()) {
            let has_block = |source: &str| block.lines().all(|line| source.contains(line.trim()));
            assert!(sources.iter().any(|(_, source)| has_block(source)), "{}: {block}", page.display());
        }
    }
}
