//! One answer, before its judge.

use super::{Answer, Form, Precision};
use crate::exact::{Dd, Dd3, extent};

/// A documented error bound: what it limits, a factor, and the unit of that factor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound(pub &'static str, pub f64, pub &'static str);

/// The error of one answer against one bound.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    /// The bound.
    pub bound: Bound,
    /// The error, in the unit of the bound. A NaN counts as infinite.
    pub error: f64,
    /// The absolute error that the bound allows for this input.
    pub allowed: f64,
}

/// An input and its answer. A judge reads the arguments in order, and reports the errors.
#[derive(Debug)]
pub struct Trial<'a> {
    /// The precision of the answer.
    pub precision: Precision,
    /// 2 or 3.
    pub dimensions: usize,
    /// The answer.
    pub answer: Answer<'a>,
    unread: &'a [f64],
    pub(super) findings: Vec<Finding>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(form: &Form, input: &'a [f64], answer: Answer<'a>) -> Self {
        let (precision, dimensions) = (form.precision, form.dimensions);
        let mut trial = Self { precision, dimensions, answer, unread: input, findings: Vec::new() };
        trial.require("finite input gives no NaN", !answer.numbers.iter().any(|x| x.is_nan()));
        trial
    }

    fn read(&mut self, count: usize) -> &'a [f64] {
        self.unread.split_off(..count).expect("a judge reads no more than the input")
    }

    /// The next vectors of the input.
    pub fn vectors<const N: usize>(&mut self) -> [Dd3; N] {
        [(); N].map(|()| Dd3::new(self.read(self.dimensions)))
    }

    /// The next numbers of the input.
    pub fn numbers<const N: usize>(&mut self) -> [Dd; N] {
        [(); N].map(|()| Dd::new(self.read(1)[0]))
    }

    /// A field of the answer that is a number.
    pub fn got(&self, field: &str) -> Dd {
        Dd::new(self.answer[field][0])
    }

    /// A field of the answer that is a vector.
    pub fn got_vector(&self, field: &str) -> Dd3 {
        Dd3::new(&self.answer[field])
    }

    /// `u`, the unit roundoff.
    pub fn u(&self) -> f64 {
        self.precision.roundoff()
    }

    /// The shortest supported length.
    pub fn shortest(&self) -> f64 {
        self.precision.pick(1e-9, 1e-70)
    }

    /// `L` of these points, or the shortest supported length if that is more.
    pub fn extent(&self, points: &[Dd3]) -> f64 {
        extent(points).max(self.shortest())
    }

    /// Reports an absolute error, against a bound whose unit is `u` times `size`.
    pub fn within(&mut self, bound: Bound, error: f64, size: f64) {
        let error = if error == 0.0 { 0.0 } else { error / size / self.u() };
        let error = if error.is_nan() { f64::INFINITY } else { error };
        self.findings.push(Finding { bound, error, allowed: bound.1 * self.u() * size });
    }

    /// Compares the number in the field that `bound` names with its exact value.
    pub fn number(&mut self, bound: Bound, exact: Dd, size: f64) {
        self.within(bound, (self.got(bound.0) - exact).size(), size);
    }

    /// Compares each component of the field that `bound` names with its exact value.
    pub fn vector(&mut self, bound: Bound, exact: Dd3, size: f64) {
        self.within(bound, (self.got_vector(bound.0) - exact).size(), size);
    }

    /// Reports a promise that allows no error.
    pub fn require(&mut self, promise: &'static str, holds: bool) {
        if !holds {
            self.within(Bound(promise, 0.0, ""), f64::INFINITY, 1.0);
        }
    }
}

/// The worst finding against each bound, with the input that it came from.
#[derive(Debug, Default)]
pub struct Worst(pub Vec<(Finding, String)>);

impl Worst {
    pub(super) fn note(&mut self, finding: Finding, describe: impl FnOnce() -> String) {
        match self.0.iter_mut().find(|(worst, _)| worst.bound == finding.bound) {
            Some((worst, _)) if worst.error >= finding.error => {}
            Some(entry) => *entry = (finding, describe()),
            None => self.0.push((finding, describe())),
        }
    }

    /// The worst of both.
    pub fn merge(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(finding, input)| self.note(finding, || input));
        self
    }

    /// The worst error against a bound, if any answer was held to it.
    pub fn error(&self, bound: Bound) -> Option<f64> {
        self.0.iter().find(|(finding, _)| finding.bound == bound).map(|(finding, _)| finding.error)
    }

    /// A line for each bound that was broken.
    pub fn broken(&self) -> Vec<String> {
        let line = |(Finding { bound: Bound(what, factor, unit), error, .. }, input): &(Finding, String)| {
            (error > factor).then(|| format!("{what}: off by {error:.3} {unit}, over {factor}, in {input}"))
        };
        self.0.iter().filter_map(line).collect()
    }
}
