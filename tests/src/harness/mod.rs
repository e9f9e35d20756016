//! Describes a query once, for every check.
//!
//! Input and answers are rows of `f64` numbers here, whatever their types. So each kernel is
//! compiled once for each precision and dimension, and the checks are not generic at all.

mod answers;
mod form;
mod query;
mod scene;
mod trial;

pub use answers::{Answer, Answers, Flatten, same_bits};
pub use form::{Form, Kernel, Mode, Precision, costly};
pub use query::{ByHand, Query, Symmetry};
pub use scene::Scene;
pub use trial::{Bound, Finding, Trial, Worst};

pub(crate) use answers::fields;
pub(crate) use form::{Arguments, answers, kernel};
