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
    /// An outline that was given as convex has a dent, or crosses itself.
    /// [`decompose`](mod@crate::decompose) cuts one with dents into convex pieces.
    #[non_exhaustive]
    Concave {
        /// The vertex at which it turns furthest the wrong way, counted from 0.
        vertex: usize,
    },
    /// A pair names a collider past the end of the list.
    #[non_exhaustive]
    NoSuchCollider {
        /// Which pair, counted from 0.
        pair: usize,
        /// The index that it holds.
        index: usize,
        /// How many colliders there are.
        len: usize,
    },
    /// A collider names a shape that was removed, or never added.
    #[non_exhaustive]
    NoSuchShape {
        /// Which collider, counted from 0.
        collider: usize,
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
            Self::Concave { vertex } => write!(
                f,
                "the outline is not convex at vertex {vertex}: cut it into convex pieces with \
                 `abreast_physics::decompose`, and add those as a compound"
            ),
            Self::NoSuchCollider { pair, index, len } => {
                write!(f, "pair {pair} names collider {index}, but there are only {len}")
            }
            Self::NoSuchShape { collider } => {
                write!(f, "collider {collider} names a shape that was removed or never added")
            }
        }
    }
}

impl core::error::Error for Error {}
