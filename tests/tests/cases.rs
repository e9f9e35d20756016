//! Runs the hard cases in `tests/cases`, or those in the file that `ABREAST_CASES` names.

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use abreast_tests::cases::{Case, Verdict};
use abreast_tests::repository;
use libtest_mimic::{Arguments, Completion, Trial};

fn files() -> Vec<PathBuf> {
    // Cargo runs a test in its package's folder, so a relative path counts from the root instead.
    if let Some(file) = env::var_os("ABREAST_CASES").filter(|file| !file.is_empty()) {
        let from_root = repository("").join(&file);
        return vec![if from_root.exists() { from_root } else { file.into() }];
    }
    let entries = fs::read_dir(repository("tests/cases")).expect("the folder of cases");
    let mut files: Vec<_> = entries.map(|entry| entry.expect("a readable folder").path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "jsonl"));
    files.sort();
    files
}

fn main() -> ExitCode {
    let accuracy = &*fs::read_to_string(repository("docs/accuracy.md")).expect("the list of limits").leak();
    let mut tests = Vec::new();
    for file in files() {
        let text = fs::read_to_string(&file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        assert!(!text.trim().is_empty(), "{} holds no cases", file.display());
        for (at, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let case = serde_json::from_str(line).map(Case);
            let case = case.unwrap_or_else(|error| panic!("{}:{}: {error}", file.display(), at + 1));
            tests.push(Trial::ignorable_test(case.text("id").to_owned(), move || {
                match case.judge(accuracy) {
                    Verdict::Passed => Ok(Completion::Completed),
                    Verdict::Excused(reason) => Ok(Completion::ignored_with(format!("excused: {reason}"))),
                    Verdict::Failed(faults) => {
                        Err(format!("{}\n{}", case.text("kind"), faults.join("\n")).into())
                    }
                }
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), tests).exit_code()
}
