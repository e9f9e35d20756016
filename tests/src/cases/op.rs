//! What a case's op means, in terms of abreast.

use serde_json::Value;

use super::numbers;
use crate::Registry;
use crate::harness::{Answers, Mode, Precision, same_bits};

/// An operation that cases can name.
#[derive(Debug)]
pub struct Op {
    pub(super) name: &'static str,
    pub(super) run: fn(&Run) -> Outcome,
    is_sharper_in_f64: bool,
}

impl Op {
    /// An op whose tolerance in `f64` is that of `f32` times 2^-29.
    pub fn new(name: &'static str, run: fn(&Run) -> Outcome) -> Self {
        Self { name, run, is_sharper_in_f64: true }
    }

    /// Keeps the `f32` tolerance in `f64`, for input that is valid only to `f32` rounding.
    pub fn with_f32_tolerance(self) -> Self {
        Self { is_sharper_in_f64: false, ..self }
    }

    pub(super) fn tolerance_factor(&self, precision: Precision) -> f64 {
        if self.is_sharper_in_f64 { precision.roundoff() / Precision::F32.roundoff() } else { 1.0 }
    }
}

/// A case, to be run in one way.
#[derive(Debug)]
pub struct Run<'a> {
    /// The case's `in`.
    pub input: &'a Value,
    /// The precision to run in.
    pub precision: Precision,
    /// Single, or batched on an engine.
    pub mode: Mode,
}

impl Run<'_> {
    /// How often to repeat the input of a batch, to fill two of the widest packets and most of a third.
    pub const COPIES: usize = 41;

    /// The numbers of these inputs, in order.
    pub fn numbers(&self, names: &[&str]) -> Vec<f64> {
        names.iter().flat_map(|&name| numbers(&self.input[name])).collect()
    }

    /// The quaternion of this name, normalised in the precision under test.
    pub fn rotation(&self, name: &str) -> Vec<f64> {
        let components = self.numbers(&[name]);
        let length = components.iter().map(|x| x * x).sum::<f64>().sqrt();
        components.iter().map(|x| self.precision.round(x / length)).collect()
    }

    /// Runs a registered query on these inputs.
    pub fn query(&self, query: &str, inputs: &[&str]) -> Answers {
        self.query_on(query, self.numbers(inputs))
    }

    /// Runs a registered query on a row of numbers, whose length tells 2D from 3D.
    pub fn query_on(&self, query: &str, row: Vec<f64>) -> Answers {
        let query = Registry::get().query(query);
        let mut forms = query.forms().iter().filter(|form| form.precision == self.precision);
        let form = forms.find(|form| query.draw(form, [0])[0].len() == row.len());
        let form = form.unwrap_or_else(|| panic!("{} does not take {} numbers", query.name(), row.len()));
        let answers = (form.run)(&vec![row; Self::COPIES], self.mode);
        let first = answers.row(0);
        assert!(
            answers.rows().all(|answer| same_bits(answer.numbers, first.numbers)),
            "lanes differ: {answers:?}"
        );
        answers
    }
}

/// The fields that an op gives, by the names that cases use.
#[derive(Debug, Default)]
pub struct Outcome(Vec<(&'static str, Got)>);

#[derive(Debug)]
pub(super) struct Got {
    pub(super) numbers: Vec<f64>,
    pub(super) is_fall_back: bool,
    pub(super) is_exact: bool,
}

impl Outcome {
    /// Fields of a query's answer: each pair is a case's name, and then ours.
    pub fn of(answers: &Answers, names: &[(&'static str, &str)]) -> Self {
        names.iter().fold(Self::default(), |outcome, &(name, ours)| outcome.with(name, &answers.row(0)[ours]))
    }

    /// Adds a field. It matches `null` if it is a miss.
    pub fn with(self, name: &'static str, numbers: &[f64]) -> Self {
        self.with_fall_back(name, numbers, numbers == [f64::INFINITY])
    }

    /// Adds a field, and says whether it is the documented fall-back, which `null` stands for.
    pub fn with_fall_back(mut self, name: &'static str, numbers: &[f64], is_fall_back: bool) -> Self {
        self.0.push((name, Got { numbers: numbers.to_vec(), is_fall_back, is_exact: false }));
        self
    }

    /// Adds a field of flags or integers, which no tolerance applies to.
    pub fn with_exact(mut self, name: &'static str, numbers: &[f64]) -> Self {
        self.0.push((name, Got { numbers: numbers.to_vec(), is_fall_back: false, is_exact: true }));
        self
    }

    pub(super) fn get(&self, name: &str) -> Option<&Got> {
        self.0.iter().find(|(field, _)| *field == name).map(|(_, got)| got)
    }
}
