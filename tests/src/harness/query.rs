//! The promises of one query.

use serde_json::Value;

use super::{Answers, Finding, Form, Kernel, Mode, Scene, Trial, Worst};
use crate::cases::numbers;

/// A query, with all that is needed to check it.
#[derive(Debug)]
pub struct Query {
    kernel: Kernel,
    judge: fn(&mut Trial),
    /// What it gives for degenerate input, for the table of `docs/accuracy.md`.
    pub degenerate: &'static str,
    /// Its answers that can be derived by hand.
    pub by_hand: Vec<ByHand>,
    /// Its symmetries.
    pub symmetries: Vec<Symmetry>,
    /// The fields that do not depend on all of the input, so that a NaN need not reach them.
    pub partial_fields: &'static [&'static str],
    /// Whether the number at a place of the input, in so many dimensions, has no part in the answer.
    pub is_unread: fn(usize, usize) -> bool,
}

/// An answer that can be derived by hand.
#[derive(Debug)]
pub struct ByHand {
    /// What it shows.
    pub promise: &'static str,
    /// The numbers of the arguments. Their count tells 2D from 3D.
    pub input: Vec<f64>,
    /// Fields of the result, and their numbers.
    pub expected: Vec<(String, Vec<f64>)>,
}

/// An order of the input's vectors that leaves a field as it is.
#[derive(Debug)]
pub struct Symmetry {
    /// The field.
    pub field: &'static str,
    /// Which vector comes at each place. Any numbers after them stay where they are.
    pub order: &'static [usize],
}

impl Query {
    /// A query whose answers `judge` compares with an oracle.
    pub fn new(kernel: Kernel, judge: fn(&mut Trial)) -> Self {
        Self {
            kernel,
            judge,
            degenerate: "",
            by_hand: vec![],
            symmetries: vec![],
            partial_fields: &[],
            is_unread: |_, _| false,
        }
    }

    /// Says what degenerate input gives.
    pub fn degenerate(self, degenerate: &'static str) -> Self {
        Self { degenerate, ..self }
    }

    /// Adds an answer, as the JSON `[argument, ..., {"field": value, ...}]`. A result with no fields
    /// stands for itself, and `null` is a miss.
    pub fn by_hand(mut self, promise: &'static str, example: Value) -> Self {
        let (expected, input) = example.as_array().and_then(|list| list.split_last()).expect("a list");
        let field = |value: &Value| if value.is_null() { vec![f64::INFINITY] } else { numbers(value) };
        let expected = match expected {
            Value::Object(fields) => {
                fields.iter().map(|(name, value)| (name.clone(), field(value))).collect()
            }
            value => vec![("value".into(), field(value))],
        };
        self.by_hand.push(ByHand { promise, input: input.iter().flat_map(numbers).collect(), expected });
        self
    }

    /// Adds orders of the input's vectors in which `field` differs by no more than its bound allows.
    pub fn symmetric(mut self, field: &'static str, orders: &[&'static [usize]]) -> Self {
        self.symmetries.extend(orders.iter().map(|order| Symmetry { field, order }));
        self
    }

    /// Names the [`partial_fields`](Self::partial_fields).
    pub fn partial(self, partial_fields: &'static [&'static str]) -> Self {
        Self { partial_fields, ..self }
    }

    /// Says which numbers [are unread](Self::is_unread).
    pub fn unread(self, is_unread: fn(usize, usize) -> bool) -> Self {
        Self { is_unread, ..self }
    }

    /// Draws all arguments together, where drawing them one by one would seldom be of interest.
    pub fn drawn_by(mut self, draw: fn(&mut Scene)) -> Self {
        self.kernel.draw = draw;
        self
    }

    /// Its name in `query` and `batch`.
    pub fn name(&self) -> &'static str {
        self.kernel.name
    }

    /// Its precisions and dimensions.
    pub fn forms(&self) -> &[Form] {
        &self.kernel.forms
    }

    /// An input for each seed, with the same bits on every CPU.
    pub fn draw(&self, form: &Form, seeds: impl IntoIterator<Item = u64>) -> Vec<Vec<f64>> {
        let row = |seed| {
            let mut scene = Scene::new(form.precision, form.dimensions, seed);
            (self.kernel.draw)(&mut scene);
            scene.row
        };
        seeds.into_iter().map(row).collect()
    }

    /// The errors of the answer in each row.
    pub fn judge(&self, form: &Form, rows: &[Vec<f64>], answers: &Answers) -> Vec<Vec<Finding>> {
        let judge = |(row, answer): (&Vec<f64>, _)| {
            let mut trial = Trial::new(form, row, answer);
            (self.judge)(&mut trial);
            trial.findings
        };
        rows.iter().zip(answers.rows()).map(judge).collect()
    }

    /// The worst error against each bound, on `rows`.
    pub fn measure(&self, form: &Form, rows: &[Vec<f64>]) -> Worst {
        let (answers, mut worst) = ((form.run)(rows, Mode::Single), Worst::default());
        for (at, findings) in self.judge(form, rows, &answers).into_iter().enumerate() {
            for finding in findings {
                worst.note(finding, || format!("{form}: {:?} gives {:?}", rows[at], answers.row(at)));
            }
        }
        worst
    }
}
