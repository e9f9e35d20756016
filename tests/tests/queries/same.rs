//! A batch gives the bits of the single query.

use std::sync::LazyLock;

use abreast::Engine;
use abreast_tests::harness::{Answers, Form, Mode, Query, same_bits};
use rayon::{ThreadPool, ThreadPoolBuilder};

fn assert_same(form: &Form, rows: &[Vec<f64>], single: &Answers, mode: Mode) {
    let batched = (form.run)(rows, mode);
    assert_eq!(batched.rows().len(), rows.len());
    for (at, (got, expected)) in batched.rows().zip(single.rows()).enumerate() {
        assert!(
            same_bits(got.numbers, expected.numbers),
            "{form}, {mode}, element {at} of {}: {:?} gives {got:?}, but alone {expected:?}",
            rows.len(),
            rows[at]
        );
    }
}

pub fn at_every_length(query: &Query) {
    for form in query.forms() {
        let rows = query.draw(form, 0..500);
        let single = (form.run)(&rows, Mode::Single);
        for mode in Mode::backends() {
            (0..=33).chain([rows.len()]).for_each(|len| assert_same(form, &rows[..len], &single, mode));
        }
    }
}

pub fn on_any_threads(query: &Query) {
    static POOLS: LazyLock<[ThreadPool; 3]> =
        LazyLock::new(|| [1, 2, 5].map(|count| ThreadPoolBuilder::new().num_threads(count).build().unwrap()));
    for form in query.forms() {
        let rows = query.draw(form, 500..703);
        let single = (form.run)(&rows, Mode::Single);
        for pool in &*POOLS {
            pool.install(|| assert_same(form, &rows, &single, Mode::Batched(Engine::new())));
        }
    }
}

/// Every third element is spoilt, in one number or in several.
pub fn among_hostile_numbers(query: &Query) {
    let mut rng = fastrand::Rng::with_seed(1);
    for form in query.forms() {
        let (least, most) = form.precision.normal_range();
        let tiniest = least * form.precision.roundoff() * 2.0;
        let hostile =
            [f64::NAN, f64::INFINITY, most, most.sqrt(), least.sqrt(), least, least / 3.0, tiniest, 0.0];
        let mut rows = query.draw(form, 1_000..1_600);
        for row in rows.iter_mut().step_by(3) {
            for _ in 0..if rng.bool() { 1 } else { rng.usize(2..=2 * row.len()) } {
                let (at, number) = (rng.usize(..row.len()), hostile[rng.usize(..hostile.len())]);
                row[at] = if rng.bool() { number } else { -number };
            }
        }
        let single = (form.run)(&rows, Mode::Single);
        Mode::backends().for_each(|mode| assert_same(form, &rows, &single, mode));
    }
}
