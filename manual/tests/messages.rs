//! Common mistakes get a compiler message that says what to do.

use std::process::Command;

use serde_json::Value;

/// The line and the text of each message about `src/{module}.rs`.
fn messages(module: &str) -> Vec<(u64, String)> {
    let output = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args([
            "rustc",
            "--lib",
            "--profile=check",
            "--no-default-features",
            "--offline",
            "--message-format=json",
        ])
        .args(["--target-dir", concat!(env!("CARGO_TARGET_TMPDIR"), "/messages")])
        .args(["--", "--cfg", &format!("mistakes=\"{module}\"")])
        .output()
        .unwrap();
    eprintln!("{}", String::from_utf8_lossy(&output.stderr));
    let about_module = |line: &str| {
        let message = &serde_json::from_str::<Value>(line).ok()?["message"];
        let span = message["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
        span["file_name"].as_str().filter(|file| file.ends_with(&format!("{module}.rs")))?;
        // The rendered text would also quote the source, and with it the phrase that is sought.
        let parts = [message].into_iter().chain(message["children"].as_array()?);
        let text = parts.filter_map(|part| part["message"].as_str()).collect::<Vec<_>>().join("\n");
        Some((span["line_start"].as_u64()?, text))
    };
    String::from_utf8(output.stdout).unwrap().lines().filter_map(about_module).collect()
}

fn check(module: &str, source: &str) {
    let mut messages = messages(module);
    messages.sort_by_key(|message| message.0);
    messages.dedup_by_key(|message| message.0);
    let comments = source.lines().map(|line| line.trim().strip_prefix("// "));
    let (lines, phrases): (Vec<_>, Vec<_>) =
        (2..).zip(comments).filter_map(|(below, phrase)| Some((below, phrase?))).unzip();
    assert!(!lines.is_empty());
    assert_eq!(Vec::from_iter(messages.iter().map(|message| message.0)), lines, "{messages:#?}");
    for ((line, text), phrase) in messages.iter().zip(phrases) {
        assert!(text.contains(phrase), "line {line} of {module}.rs lacks \"{phrase}\":\n{text}");
    }
}

#[test]
fn a_mismatch_is_a_readable_error() {
    check("errors", include_str!("../src/errors.rs"));
}

#[test]
fn an_unused_result_is_a_warning() {
    check("warnings", include_str!("../src/warnings.rs"));
}
