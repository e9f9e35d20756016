//! Runs every check on every registered query.

mod right;
mod same;

use std::process::ExitCode;

use abreast_tests::Registry;
use abreast_tests::harness::Query;
use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let mut tests = Vec::new();
    for query in &Registry::get().queries {
        let mut add = |promise: &str, check: Box<dyn FnOnce(&Query) + Send>| {
            let name = format!("{}::{}", query.name(), promise.replace(' ', "_"));
            tests.push(Trial::test(name, move || {
                check(query);
                Ok(())
            }));
        };
        for example in &query.by_hand {
            add(example.promise, Box::new(|query| right::by_hand(query, example)));
        }
        if !query.symmetries.is_empty() {
            add("is symmetric", Box::new(right::symmetric));
        }
        add("is within its bounds", Box::new(right::within_bounds));
        add("gives no answer for nan", Box::new(right::no_answer_for_nan));
        add("has the same bits at every length", Box::new(same::at_every_length));
        add("has the same bits on any threads", Box::new(same::on_any_threads));
        add("keeps hostile numbers to their lane", Box::new(same::among_hostile_numbers));
    }
    libtest_mimic::run(&Arguments::from_args(), tests).exit_code()
}
