//! Why a polygon cannot be cut up.

use core::fmt;

/// One ring of an [`Outline`](super::Outline). See [`OutlineError`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ring {
    /// The outer ring.
    Outer,
    /// A hole, counted from 0.
    Hole(usize),
}

impl Ring {
    /// The ring at a position in a list that starts with the outer one.
    pub(super) fn at(position: usize) -> Self {
        position.checked_sub(1).map_or(Self::Outer, Self::Hole)
    }
}

impl fmt::Display for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outer => f.write_str("the outer ring"),
            Self::Hole(hole) => write!(f, "hole {hole}"),
        }
    }
}

/// Why an [`Outline`](super::Outline) was refused. Vertices count from 0 in their ring, as it was given.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::decompose::{Outline, OutlineError, Ring};
///
/// let bow_tie = [Vec2::ZERO, Vec2::ONE, Vec2::X, Vec2::Y];
/// let error = Outline::new(&bow_tie).convex_pieces().unwrap_err();
/// assert!(matches!(error, OutlineError::SelfIntersection { ring: Ring::Outer, vertex: 2, .. }));
/// assert_eq!(error.to_string(), "the outer ring crosses or touches itself on the edge from vertex 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutlineError {
    /// A vertex has a coordinate that is infinite or NaN.
    #[non_exhaustive]
    NotFinite {
        /// Its ring.
        ring: Ring,
        /// The first such vertex.
        vertex: usize,
    },
    /// A ring has fewer than three vertices, or they all lie on one line.
    #[non_exhaustive]
    NoArea {
        /// The ring.
        ring: Ring,
    },
    /// A ring crosses itself, touches itself or doubles back.
    #[non_exhaustive]
    SelfIntersection {
        /// The ring.
        ring: Ring,
        /// The corner at which an edge that does so starts.
        vertex: usize,
    },
    /// Two rings cross or share a stretch of an edge, or one hole lies in another.
    #[non_exhaustive]
    Overlap {
        /// The later of the two.
        ring: Ring,
        /// The earlier.
        other: Ring,
    },
    /// A hole is not inside the outer ring.
    #[non_exhaustive]
    Outside {
        /// The hole.
        ring: Ring,
    },
    /// Pieces were to have fewer than three vertices.
    MaxVerticesTooLow,
}

impl OutlineError {
    pub(super) fn overlap(a: usize, b: usize) -> Self {
        Self::Overlap { ring: Ring::at(a.max(b)), other: Ring::at(a.min(b)) }
    }
}

impl fmt::Display for OutlineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite { ring, vertex } => write!(f, "vertex {vertex} of {ring} is infinite or NaN"),
            Self::NoArea { ring } => write!(f, "{ring} needs three vertices that are not in line"),
            Self::SelfIntersection { ring, vertex } => {
                write!(f, "{ring} crosses or touches itself on the edge from vertex {vertex}")
            }
            Self::Overlap { ring, other: Ring::Outer } => {
                write!(f, "{ring} crosses or runs along the outer ring")
            }
            Self::Overlap { ring, other } => write!(f, "{ring} overlaps or runs along {other}"),
            Self::Outside { ring } => write!(f, "{ring} is not inside the outer ring"),
            Self::MaxVerticesTooLow => f.write_str("the most vertices of a piece must be 3 or more"),
        }
    }
}

impl core::error::Error for OutlineError {}
