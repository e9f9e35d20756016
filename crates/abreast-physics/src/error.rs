//! What can go wrong.

use core::fmt;

use abreast::math::Scalar;

#[cfg(feature = "std")]
use crate::decompose::OutlineError;
use crate::handle::Handle;

/// Why a call was refused. A call that fails has changed nothing.
///
/// ```
/// use abreast_physics::{Error, prelude::*};
///
/// let error = Particles::<Vec2>::new().unpin(3).unwrap_err();
/// assert!(matches!(error, Error::NoSuchParticle { index: 3, len: 0, .. }));
/// assert_eq!(error.to_string(), "the particle index is 3, but there are only 0 particles");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A batch or an index refused its input.
    Input(abreast::Error),
    /// A polygon cannot be cut into convex pieces.
    #[cfg(feature = "std")]
    Outline(OutlineError),
    /// A list does not have one entry for each of another's.
    #[non_exhaustive]
    LengthMismatch {
        /// What the list holds, such as `layers`.
        what: &'static str,
        /// The length of the other.
        expected: usize,
        /// Its own length.
        found: usize,
    },
    /// A number is outside of its range.
    #[non_exhaustive]
    Invalid {
        /// Which number, such as `cell size`.
        what: &'static str,
        /// What it must be, such as `positive and finite`.
        must_be: &'static str,
    },
    /// An outline that was given as convex has a dent, or crosses itself.
    /// The module `decompose` cuts one with dents into convex pieces.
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
    /// A handle names a body that was removed, or is of another world.
    #[non_exhaustive]
    NoSuchBody {
        /// The handle.
        body: Handle,
    },
    /// An index is past the last particle.
    #[non_exhaustive]
    NoSuchParticle {
        /// The index.
        index: usize,
        /// How many particles there are.
        len: usize,
    },
}

/// An error that says what `what` must be, unless that `holds`.
pub(crate) fn require(holds: bool, what: &'static str, must_be: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid { what, must_be }) }
}

pub(crate) fn require_not_negative<T: Scalar>(number: T, what: &'static str) -> Result<(), Error> {
    require(number >= T::ZERO && number.is_finite(), what, "finite and not negative")
}

pub(crate) fn require_positive<T: Scalar>(number: T, what: &'static str) -> Result<(), Error> {
    require(number > T::ZERO && number.is_finite(), what, "positive and finite")
}

pub(crate) fn require_length(found: usize, what: &'static str, expected: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::LengthMismatch { what, expected, found }) }
}

#[cfg(feature = "std")]
impl From<OutlineError> for Error {
    fn from(error: OutlineError) -> Self {
        Self::Outline(error)
    }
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
            #[cfg(feature = "std")]
            Self::Outline(error) => error.fmt(f),
            Self::LengthMismatch { what, expected, found } => {
                write!(f, "lengths differ: expected {expected} {what}, found {found}")
            }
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
            Self::NoSuchBody { body } => write!(f, "{body:?} names no body of this world"),
            Self::NoSuchParticle { index, len } => {
                write!(f, "the particle index is {index}, but there are only {len} particles")
            }
        }
    }
}

impl core::error::Error for Error {}
