//! Hard cases: small inputs on which textbook formulas go wrong. `tests/cases/README.md` gives the format.

mod op;

use serde_json::Value;

pub use op::{Op, Outcome, Run};

use crate::Registry;
use crate::harness::{Mode, Precision};

/// The numbers in a JSON value, in order. A flag is 0 or 1.
pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(list) => list.iter().flat_map(numbers).collect(),
        Value::Bool(flag) => vec![f64::from(*flag)],
        _ => vec![value.as_f64().unwrap_or_else(|| panic!("expected a number, found {value}"))],
    }
}

/// How a case ended.
#[derive(Debug)]
pub enum Verdict {
    /// Every answer was right.
    Passed,
    /// Some were wrong, for this documented reason.
    Excused(String),
    /// A line for each fault.
    Failed(Vec<String>),
}

/// One line of a file of cases.
#[derive(Debug)]
pub struct Case(pub Value);

impl Case {
    /// A field that is text, such as `id`, `op` or `kind`.
    pub fn text(&self, field: &str) -> &str {
        self.0[field].as_str().unwrap_or_default()
    }

    /// Runs the case in both precisions, single and on every backend.
    ///
    /// `accuracy` is the text of `docs/accuracy.md`. A wrong answer is excused if the case needs
    /// something that is named there as a limit of its op. A panic never is.
    pub fn judge(&self, accuracy: &str) -> Verdict {
        let Some(op) = Registry::get().ops.iter().find(|op| op.name == self.text("op")) else {
            return Verdict::Failed(vec![format!("unknown op `{}`", self.text("op"))]);
        };
        let (mut faults, mut excuse) = (Vec::new(), None);
        for precision in Precision::ALL {
            for mode in Mode::all() {
                let outcome = (op.run)(&Run { input: &self.0["in"], precision, mode });
                let wrong = self.compare(&outcome, op.tolerance_factor(precision));
                match self.limit(accuracy, precision) {
                    Some(reason) if !wrong.is_empty() => excuse = Some(reason.to_owned()),
                    _ => faults.extend(wrong.iter().map(|fault| format!("{precision}, {mode}: {fault}"))),
                }
            }
        }
        if faults.is_empty() {
            excuse.map_or(Verdict::Passed, Verdict::Excused)
        } else {
            Verdict::Failed(faults)
        }
    }

    /// What the table of limits says happens to this case, if it names it.
    fn limit<'a>(&self, accuracy: &'a str, precision: Precision) -> Option<&'a str> {
        let reason = |need: &str| {
            let start = format!("| `{}` | `{need}` |", self.text("op"));
            let mut rows = accuracy.lines().filter_map(|row| row.strip_prefix(&start)?.split_once('|'));
            let (_, reason) = rows.find(|(precisions, _)| precisions.contains(&precision.to_string()))?;
            Some(reason.trim_matches([' ', '|']))
        };
        self.0["needs"].as_array()?.iter().filter_map(Value::as_str).find_map(reason)
    }

    fn compare(&self, outcome: &Outcome, factor: f64) -> Vec<String> {
        let Some(expected) = self.0["expect"].as_object().filter(|fields| !fields.is_empty()) else {
            return vec!["the case expects nothing".into()];
        };
        let fault = |(name, expected): (&String, &Value)| {
            let Some(got) = outcome.get(name) else {
                return Some(format!("the op gives no `{name}`"));
            };
            let tolerances = numbers(self.0["tols"].get(name).unwrap_or(&self.0["tol"]));
            let factor = if got.is_exact { 0.0 } else { factor };
            let is_right = if expected.is_null() {
                got.is_fall_back
            } else {
                let (expected, allowed) = (numbers(expected), tolerances.iter().cycle());
                let mut errors =
                    got.numbers.iter().zip(&expected).map(|(got, exact)| (got - exact).abs()).zip(allowed);
                got.numbers.len() == expected.len()
                    && errors.all(|(error, allowed)| error <= allowed * factor)
            };
            let allowed = tolerances[0] * factor;
            (!is_right).then(|| format!("{name} is {:?}, not {expected} within {allowed:.2e}", got.numbers))
        };
        expected.iter().filter_map(fault).collect()
    }
}
