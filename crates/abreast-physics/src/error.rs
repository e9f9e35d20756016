//! What can go wrong.

use core::fmt;

/// Why a call was refused. A call that fails has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Lengths differ, an index is out of range, or a vertex is not finite.
    Input(abreast::Error),
    /// A number is outside of its range.
    #[non_exhaustive]
    Invalid {
        /// Which number, such as `cell size`.
        what: &'static str,
        /// What it must be, such as `positive and finite`.
        must_be: &'static str,
    },
}

impl From<abreast::Error> for Error {
    fn from(error: abreast::Error) -> Self {
        Self::Input(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Invalid { what, must_be } => write!(f, "the {what} must be {must_be}"),
        }
    }
}

impl core::error::Error for Error {}
