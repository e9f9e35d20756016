//! The answers are right.

use abreast_tests::harness::{ByHand, Mode, Query, Symmetry, Worst};

pub fn by_hand(query: &Query, example: &ByHand) {
    let fits = |form: &&_| query.draw(form, [0])[0].len() == example.input.len();
    let forms: Vec<_> = query.forms().iter().filter(fits).collect();
    assert!(!forms.is_empty(), "the query does not take {} numbers", example.input.len());
    for form in forms {
        let answers = (form.run)(std::slice::from_ref(&example.input), Mode::Single);
        for (field, expected) in &example.expected {
            let got = &answers.row(0)[field];
            let allowed = 4.0 * form.precision.roundoff();
            let is_near = |(got, exact): (&f64, &f64)| got == exact || (got / exact - 1.0).abs() <= allowed;
            let is_right = got.len() == expected.len() && got.iter().zip(expected).all(is_near);
            assert!(is_right, "{form}: {field} is {got:?}, not {expected:?}");
        }
    }
}

/// A slice of the inputs behind `docs/accuracy.md`.
pub fn within_bounds(query: &Query) {
    let count = if cfg!(debug_assertions) { 1_000 } else { 20_000 };
    let measured = query.forms().iter().map(|form| query.measure(form, &query.draw(form, 0..count)));
    let worst = measured.fold(Worst::default(), Worst::merge);
    assert!(!worst.0.is_empty(), "the judge measured nothing");
    assert!(worst.broken().is_empty(), "{}", worst.broken().join("\n"));
}

pub fn symmetric(query: &Query) {
    for form in query.forms() {
        let rows = query.draw(form, 0..200);
        let answers = (form.run)(&rows, Mode::Single);
        let findings = query.judge(form, &rows, &answers);
        for &Symmetry { field, order } in &query.symmetries {
            let reorder = |row: &Vec<f64>| {
                let vectors = order.iter().flat_map(|at| &row[at * form.dimensions..][..form.dimensions]);
                vectors.chain(&row[order.len() * form.dimensions..]).copied().collect()
            };
            let others = (form.run)(&rows.iter().map(reorder).collect::<Vec<_>>(), Mode::Single);
            let mut compared = 0;
            for (at, findings) in findings.iter().enumerate() {
                let Some(finding) = findings.iter().find(|finding| finding.bound.0 == field) else {
                    continue;
                };
                let (a, b) = (&answers.row(at)[field], &others.row(at)[field]);
                let is_near = a.iter().zip(b).all(|(a, b)| a == b || (a - b).abs() <= 2.0 * finding.allowed);
                assert!(
                    is_near,
                    "{form}: {field} is {a:?} for {:?}, but {b:?} in the order {order:?}",
                    rows[at]
                );
                compared += 1;
            }
            assert!(compared > 0, "the judge has no bound on {field}");
        }
    }
}

pub fn no_answer_for_nan(query: &Query) {
    for form in query.forms() {
        let mut rows = query.draw(form, 0..1_000);
        for (at, row) in rows.iter_mut().enumerate() {
            let read: Vec<_> = (0..row.len()).filter(|&at| !(query.is_unread)(at, form.dimensions)).collect();
            row[read[at % read.len()]] = f64::NAN;
        }
        for (row, answer) in rows.iter().zip((form.run)(&rows, Mode::Single).rows()) {
            let real = answer.real_fields().find(|field| !query.partial_fields.contains(field));
            assert_eq!(real, None, "{form}: {row:?} gives {answer:?}");
        }
    }
}
